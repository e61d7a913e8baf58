// Theorem: each response changes the velocities exactly as the manual says, and at no other time.

wire only_rounding = grazing && closing_x <= 0 && closing_y <= 0;
wire one_immovable = traits_a.immovable || traits_b.immovable;
wire responds = enabled && overlapping && (
    reverse ? fresh && approaching :
    rollback ? apart_before && ((fresh && !only_rounding) || traits_a.steered || traits_b.steered) :
    elastic && closing_along > 0 && (fresh || !one_immovable));

wire changes_x = responds && (reverse || rollback || !along_y);
wire changes_y = responds && (reverse || rollback || along_y);

// If either has just been turned, `reverse` spares one that is already moving away.
wire a_stays = traits_a.immovable || (reverse && recoils != 0 && a_flees);
wire b_stays = traits_b.immovable || (reverse && recoils != 0 && b_flees);

function automatic [7:0] after(input changes, input stays, input [7:0] own, input [7:0] other);
  after = !changes || stays ? own : reverse || one_immovable ? -own : other;
endfunction

always @* begin
  if (done) begin
    velocities_follow_the_rule :
    assert (velocities == {after(changes_y, b_stays, bvy, avy),
                           after(changes_x, b_stays, bvx, avx),
                           after(changes_y, a_stays, avy, bvy),
                           after(changes_x, a_stays, avx, bvx)});
    rollback_sends_both_back :
    assert (rewound == (responds && rollback ? {{2{!traits_b.immovable}}, {2{!traits_a.immovable}}} : 0));
  end

  a_pair_reverses : cover (done && reverse && velocities != was_velocities);
  a_pair_rolls_back : cover (done && rewound == 4'b1111);
end
