// Theorem: no velocity is ever faster than the engine is built for, so each has a negative.

function automatic logic is_slow_enough(input Flight flight);
  is_slow_enough = -FASTEST <= $signed(flight.velocity) && $signed(flight.velocity) <= FASTEST;
endfunction

(* anyconst *) logic [INDEX_BITS:0] any_axis;
Flight any_flight;
assign any_flight = dut.motions.flights.word_at(any_axis);
held_a_clock_ago flight_in_hand (clock, is_slow_enough(dut.motions.flights.word_at({slot.sprite, slot.vertical})));
velocity_contract #(.TRUSTS("nobody")) velocity (1'b1, any_flight.velocity);

always @* begin
  lemma_speeds : assert (is_slow_enough(any_flight));
  if (has_shown) lemma_shown_speed : assert (is_slow_enough(dut.motions.flight));
`ifdef HAS_SWAPS
  lemma_swapped_speed : assert (is_slow_enough(dut.exchanger.other_q));
`endif
end
