// Theorem: each response changes the velocities exactly as the manual says, and at no other time.

wire only_rounding = grazing && closing_x <= 0 && closing_y <= 0;
wire one_immovable = traits_a.immovable || traits_b.immovable;

// A replay leaves out a corner that a braced sprite meets, and a face that no move could be so far past.
wire replayed = LOOKS_OUT && entered && traits_a.immovable != traits_b.immovable;
wire any_braced = a_along_x.braced || a_along_y.braced || b_along_x.braced || b_along_y.braced;
wire left_out = replayed && ((x_was_apart && y_was_apart && any_braced) || (along_y ? depth_y : depth_x) > 31);

wire responds = enabled && overlapping && (
    reverse ? fresh && approaching :
    rollback ? apart_before && ((fresh && !only_rounding) || traits_a.steered || traits_b.steered) :
    elastic && closing_along > 0 && (fresh || entered || !one_immovable) && !left_out);

// `reverse` and `rollback` change whole velocities, so a sprite that stands on either axis is left alone.
wire a_stands = elastic ? (along_y ? a_stands_y : a_stands_x) : a_stands_x || a_stands_y;
wire b_stands = elastic ? (along_y ? b_stands_y : b_stands_x) : b_stands_x || b_stands_y;

// `reverse` spares a sprite that is already moving away, if either has just been turned or it is penned.
wire recoiling = a_along_x.recoil || a_along_y.recoil || b_along_x.recoil || b_along_y.recoil;
wire a_penned = reverse && !one_immovable && a_along_x.reversals == 3 && a_along_y.reversals == 3;
wire b_penned = reverse && !one_immovable && b_along_x.reversals == 3 && b_along_y.reversals == 3;
wire a_turns = responds && !a_stands && !(reverse && a_flees && (recoiling || a_penned));
wire b_turns = responds && !b_stands && !(reverse && b_flees && (recoiling || b_penned));

function automatic [7:0] after(input vertical, input turns, input penned, input [7:0] own, input [7:0] other);
  if (!turns || ((elastic || penned) && vertical != judged_on_y)) after = own;
  else after = reverse || a_stands || b_stands ? -own : other;
endfunction

always @* begin
  if (done) begin
    velocities_follow_the_rule :
    assert (velocities == {after(1, b_turns, b_penned, bvy, avy),
                           after(0, b_turns, b_penned, bvx, avx),
                           after(1, a_turns, a_penned, avy, bvy),
                           after(0, a_turns, a_penned, avx, bvx)});
    rollback_sends_both_back : assert (rewound == (rollback ? {{2{b_turns}}, {2{a_turns}}} : 0));
  end

  a_pair_reverses : cover (done && reverse && velocities != was_velocities);
  a_pair_rolls_back : cover (done && rewound == 4'b1111);
  a_ball_bounces_off_a_wall : cover (done && elastic && entered && one_immovable && velocities != was_velocities);
end
