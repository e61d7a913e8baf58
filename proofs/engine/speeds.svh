// Theorem: no velocity is ever faster than the engine is built for, so every velocity can be negated without
// overflow.

function automatic logic is_slow_enough(input Velocity velocity);
  is_slow_enough = -FASTEST <= $signed(velocity) && $signed(velocity) <= FASTEST;
endfunction

// An engine for slow sprites stores only the low twelve bits of a velocity.
function automatic Velocity stored_velocity(input MotionState word);
  stored_velocity = FAST ? word.velocity : {{3{word.velocity[11]}}, word.velocity[11:0]};
endfunction

(* anyconst *) logic [INDEX_BITS:0] any_axis;
MotionState shown_motion;
Velocity any_velocity;
assign {shown_motion, any_velocity} = {dut.motion_ram.motion, stored_velocity(dut.motion_ram.motions.word_at(any_axis))};
held_a_clock_ago current_motion (clock, is_slow_enough(stored_velocity(dut.motion_ram.motions.word_at({slot.sprite, slot.vertical}))));
velocity_contract #(.TRUSTS("nobody")) velocity (1'b1, any_velocity);

always @* begin
  lemma_speeds : assert (is_slow_enough(any_velocity));
  if (has_shown) lemma_shown_speed : assert (is_slow_enough(shown_motion.velocity));
`ifdef HAS_SWAPS
  lemma_swapped_speed : assert (is_slow_enough(dut.velocity_solver.other_q));
`endif
end
