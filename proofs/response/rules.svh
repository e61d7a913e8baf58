// Theorem: each response changes the velocities exactly as the manual says, and at no other time.

typedef struct packed {Velocity y, x;} Vector;

wire one_immovable = attrs_a.immovable || attrs_b.immovable;
wire any_pinned = a_along_x.pinned || a_along_y.pinned || b_along_x.pinned || b_along_y.pinned;
// `elastic` changes one component. The other responses change both, so they leave a sprite alone if it counts
// as standing still on either axis.
wire a_fixed = elastic ? (along_y ? a_fixed_y : a_fixed_x) : a_fixed_x || a_fixed_y;
wire b_fixed = elastic ? (along_y ? b_fixed_y : b_fixed_x) : b_fixed_x || b_fixed_y;

function automatic Vector backwards(input Vector velocity);
  backwards = {VELOCITY_BITS'(-velocity.y), VELOCITY_BITS'(-velocity.x)};
endfunction

// Returns `own`, with its component on one axis taken from `given`.
function automatic Vector with_component(input vertical, input Vector own, input Vector given);
  with_component = vertical ? {given.y, own.x} : {own.y, given.x};
endfunction

// Under `reverse`, each sprite negates its whole velocity on a fresh hit that is approaching. A sprite that
// is already moving away keeps its velocity if either sprite has just been turned. A trapped sprite negates
// only the component on the deciding axis, and only if it is not moving away.
wire reverses = reverse && fresh && approaching;
wire just_turned = a_along_x.cooldown || a_along_y.cooldown || b_along_x.cooldown || b_along_y.cooldown;

function automatic Vector reversed(input Vector own, input separating, input MotionState along_x, input MotionState along_y);
  logic trapped;
  trapped = !one_immovable && along_x.reversals == 3 && along_y.reversals == 3;
  if (separating && (just_turned || trapped)) reversed = own;
  else if (trapped) reversed = with_component(reverse_on_y, own, backwards(own));
  else reversed = backwards(own);
endfunction

// Under `elastic`, a pair that is closing along its axis swaps the components on that axis. A bounce off an
// immovable sprite also needs a fresh hit, or an entry from outside. An entry gives no bounce at a corner
// that a pinned sprite meets, or at a face that the sprite is further past than any move could take it.
wire came_at_a_wall = OBSTACLE_QUERIES && entered && attrs_a.immovable != attrs_b.immovable;
wire hidden_face = came_at_a_wall && ((x_was_apart && y_was_apart && any_pinned) || (along_y ? depth_y : depth_x) > 31);
wire bounces = elastic && closing_along > 0 && (!one_immovable || fresh || entered) && !hidden_face;

// Under `rollback`, two sprites that were apart before the move return to where they were, and swap their
// whole velocities. Unless one is a player, the hit must be fresh, and it must be more than a graze or else
// be closing on some axis.
wire has_a_player = attrs_a.steered || attrs_b.steered;
wire rolls_back = rollback && apart_before && (has_a_player || (fresh && (!grazing || closing_x > 0 || closing_y > 0)));

// A sprite that would take the velocity of one that counts as standing still negates its own instead.
wire responds = enabled && overlapping;
Vector a_had, b_had, a_gets, b_gets, a_has, b_has;
always @* begin
  {b_had, a_had} = was_velocities;
  a_gets = b_fixed ? backwards(a_had) : b_had;
  b_gets = a_fixed ? backwards(b_had) : a_had;
  {a_has, b_has} = {a_had, b_had};
  if (responds && reverses)
    {a_has, b_has} = {reversed(a_had, a_separating, a_along_x, a_along_y), reversed(b_had, b_separating, b_along_x, b_along_y)};
  if (responds && bounces) {a_has, b_has} = {with_component(along_y, a_had, a_gets), with_component(along_y, b_had, b_gets)};
  if (responds && rolls_back) {a_has, b_has} = {a_gets, b_gets};
  if (a_fixed) a_has = a_had;
  if (b_fixed) b_has = b_had;
end

always @* begin
  if (done) begin
    velocities_follow_the_rule : assert (velocities == {b_has, a_has});
    rollback_sends_both_back : assert (rewound == (responds && rolls_back ? {{2{!b_fixed}}, {2{!a_fixed}}} : 0));
  end

  a_pair_reverses : cover (done && reverse && velocities != was_velocities);
  a_pair_rolls_back : cover (done && rewound == 4'b1111);
  a_ball_bounces_off_a_wall : cover (done && elastic && entered && one_immovable && velocities != was_velocities);
end
