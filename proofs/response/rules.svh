// Theorem: each response changes the velocities exactly as the manual says, and at no other time. It marks each one that it
// changes, and sends a sprite back only where the manual does.

wire signed [1:0] closing_along = along_y ? closing_y : closing_x;
wire grazing = along_y ? grazes(a_above, a_y, ah, b_y, bh) : grazes(a_left, a_x, aw, b_x, bw);
wire is_stopped = stopped_axes != 0;

// `elastic` and `push-out` change one component. The other responses change both, so they leave a sprite alone if it counts
// as standing still on either axis.
function automatic logic is_fixed(input immovable, input fixed_x, input fixed_y);
  is_fixed = is_swept ? immovable : reverse || rollback ? fixed_x || fixed_y : along_y ? fixed_y : fixed_x;
endfunction
wire a_fixed = is_fixed(attrs_a.immovable, a_fixed_x, a_fixed_y), b_fixed = is_fixed(attrs_b.immovable, b_fixed_x, b_fixed_y);

// Under `reverse`, a pair is approaching if it is closing along its axis. If the two speeds on that axis are
// equal, the other axis decides.
wire reverse_on_y = reverse && closing_along == 0 ? !along_y : along_y;
wire approaching = (reverse_on_y ? closing_y : closing_x) > 0;

// A sprite is separating if, on the axis that decides, its own velocity takes it away from the other sprite.
wire a_separating = reverse_on_y ? (a_above ? avy < 0 : avy > 0) : (a_left ? avx < 0 : avx > 0);
wire b_separating = reverse_on_y ? (a_above ? bvy > 0 : bvy < 0) : (a_left ? bvx > 0 : bvx < 0);

// Under `reverse`, each sprite negates its whole velocity on a fresh hit or a crossing that is approaching. A sprite that
// is already moving away keeps its velocity if either sprite has just been turned. A trapped sprite negates
// only the component on the deciding axis, and only if it is not moving away.
wire reverses = reverse && is_stopped && (fresh || crossed) && approaching;
wire just_turned = a_along_x.cooldown || a_along_y.cooldown || b_along_x.cooldown || b_along_y.cooldown;

function automatic [1:0] reversed_axes(input separating, input MotionState along_x, input MotionState along_y);
  logic trapped;
  trapped = !one_immovable && along_x.reversals == 3 && along_y.reversals == 3;
  if (separating && (just_turned || trapped)) reversed_axes = 0;
  else if (trapped) reversed_axes = {reverse_on_y, !reverse_on_y};
  else reversed_axes = 2'b11;
endfunction

// Under `elastic` and `push-out`, a pair bounces on each axis on which it is stopped and closing. A bounce off an
// immovable sprite also needs a fresh hit, an entry from outside, or a push that found room.
wire [1:0] closing_axes = is_swept ? {wall_on_y.closing, wall_on_x.closing} : {closing_y > 0, closing_x > 0};
wire bounces = (elastic || push_out) && (!one_immovable || fresh || entered || was_parted != 0);

// Under `rollback`, two sprites that were apart before the move return to where they were, and swap their
// whole velocities. Unless one is a player, the hit must be fresh, and it must be more than a graze or else
// be closing on some axis.
wire has_a_player = attrs_a.steered || attrs_b.steered;
wire rolls_back = rollback && is_stopped && apart_before && (has_a_player || (fresh && (!grazing || closing_x > 0 || closing_y > 0)));

// These are the words whose velocity changes.
logic [3:0] turning;
always @* begin
  turning = 0;
  if (reverses) turning = {reversed_axes(b_separating, b_along_x, b_along_y), reversed_axes(a_separating, a_along_x, a_along_y)};
  if (bounces) turning = {2{stopped_axes & closing_axes}};
  if (rolls_back) turning = 4'b1111;
  turning = turning & {{2{!b_fixed}}, {2{!a_fixed}}};
end

// A sprite that would take the velocity of one that counts as standing still negates its own instead.
wire [VELOCITY_BITS-1:0] turned_velocity[4];
for (genvar i = 0; i < 4; i++) begin : each_turn
  assign turned_velocity[i] = reverse || a_fixed || b_fixed ? -was_velocities[VELOCITY_BITS*i+:VELOCITY_BITS] : was_velocities[VELOCITY_BITS*(i^2)+:VELOCITY_BITS];
end
function automatic [4*VELOCITY_BITS-1:0] velocities_after(input [3:0] words);
  for (int i = 0; i < 4; i++)
    velocities_after[VELOCITY_BITS*i+:VELOCITY_BITS] = words[i] ? turned_velocity[i] : was_velocities[VELOCITY_BITS*i+:VELOCITY_BITS];
endfunction

// A turn starts the cooldown. It pins a sprite that is left inside an immovable one, and counts towards trapping a free one.
MotionState marked;
always @* begin
  marked = motions[word];
  {marked.velocity, marked.cooldown, marked.entered_band} = {turned_velocity[word], 4'd15, 1'b0};
  marked.pinned = one_immovable && !was_parted[word[0]];
  if (reverse && !one_immovable && marked.reversals < 3) marked.reversals = marked.reversals + 1;
end

// Of a pair that has crossed and is not pushed, each movable one goes back. A movable sprite does not send one back into a wall.
function automatic logic goes_back(input immovable, input fixed, input was_in_a_wall);
  goes_back = (rolls_back && !fixed) || (is_stopped && crossed && !push_out && !immovable && (rollback || one_immovable || !was_in_a_wall));
endfunction
wire [3:0] going_back = {{2{goes_back(attrs_b.immovable, b_fixed, b_along_x.was_pinned || b_along_y.was_pinned)}},
                         {2{goes_back(attrs_a.immovable, a_fixed, a_along_x.was_pinned || a_along_y.was_pinned)}}};

always @* begin
  if (edit.write_motion) a_turn_is_marked : assert (turning[word] && !turned[word] && written == marked);
  if (edit.write_position && !push_out) no_sprite_is_pushed : assert (going_back[word] && edit.position == starts[word]);
  if (done) begin
    velocities_follow_the_rule : assert (turned == turning && velocities == velocities_after(turning));
    if (!push_out) the_right_sprites_go_back : assert (moved == going_back);
  end

  a_pair_is_turned : cover (done && velocities != was_velocities);
`ifdef HAS_EVERY_RESPONSE
  a_pair_reverses : cover (done && reverse && velocities != was_velocities);
  a_pair_swaps_components : cover (done && elastic && avy != bvy && now_avy == bvy);
  a_pair_rolls_back : cover (done && rollback && moved == 4'b1111);
  a_ball_bounces_off_a_wall : cover (done && elastic && entered && one_immovable && velocities != was_velocities);
`endif
end
