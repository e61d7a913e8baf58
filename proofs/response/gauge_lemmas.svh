// What the gauge has found on the way. Proving these first splits the solver's work by axis.

// Its four rounds take five clocks each. They come first in a job, and tell by the clock.
wire gauging = !at_rest && !done;
wire [1:0] round = all_clocks <= 5 ? 0 : all_clocks <= 10 ? 1 : all_clocks <= 15 ? 2 : 3;
wire comparing = gauging && all_clocks == 5 * round + 4, measured = gauging && all_clocks == 5 * round + 5;
wire gauged = gauging && all_clocks == 21, chosen = gauging && all_clocks == 22;
wire [PLACE-1:0] a_place = round == 0 ? a_x_then : round == 1 ? a_y_then : round == 2 ? a_x : a_y;
wire [PLACE-1:0] b_place = round == 0 ? b_x_then : round == 1 ? b_y_then : round == 2 ? b_x : b_y;
Lie lie;
Reading latest, along, other;
Approach approach;
`ifdef HAS_LOOKS_OUT
Sighting sighting;
assign sighting = dut.lookout.sighting;
`endif
assign {lie, latest} = {dut.judge.gauge.ruler.lie, dut.judge.gauge.ruler.reading};
assign {along, other, approach} = {dut.judge.gauge.along, dut.judge.gauge.other, dut.judge.gauge.approach};

function automatic logic orders(input Lie lie, input logic signed [11:0] centres);
  orders = lie.a_first == (centres >= 0) && lie.concentric == (centres == 0);
endfunction

function automatic logic reads(input Reading reading, input a_first, input [6:0] depth, input int closing);
  reads = reading.a_first == a_first && reading.depth == depth
      && reading.closing == (closing > 0) && reading.level == (closing == 0);
endfunction

always @* begin
  if (comparing)
    lemma_gaps :
    assert (dut.judge.gauge.ruler.gap_q == PIXEL_BITS'(b_place[PLACE-1:4] - a_place[PLACE-1:4])
        && dut.judge.gauge.ruler.fraction_gap_q == 12'(12'(b_place[3:0]) - 12'(a_place[3:0]))
        && dut.judge.gauge.ruler.length_a == (round[0] ? ah : aw) && dut.judge.gauge.ruler.length_b == (round[0] ? bh : bw));
  if (comparing)
    lemma_centres :
    assert ($signed(dut.judge.gauge.ruler.lean)
        == (round == 0 ? centres_x_then : round == 1 ? centres_y_then : round == 2 ? centres_x : centres_y));
  if (measured) lemma_untouched : assert (velocities == was_velocities && rewound == 0 && turned == 0);
  if (measured && round == 0) lemma_x_then : assert (lie.apart == x_was_apart && orders(lie, centres_x_then));
  if (measured && round == 1) lemma_y_then : assert (lie.apart == y_was_apart && orders(lie, centres_y_then));
  if (measured && round < 2 && !lie.apart) lemma_depth_then : assert (latest.depth == (round ? depth_y_then : depth_x_then));
  if (measured && round >= 2 && overlapping) lemma_order : assert (orders(lie, round == 2 ? centres_x : centres_y));
  if (measured && round == 2 && overlapping) lemma_x : assert (reads(latest, a_left, depth_x, closing_x));
  if (measured && round == 3 && overlapping) lemma_y : assert (reads(latest, a_above, depth_y, closing_y));
  if (gauged) lemma_apart : assert (approach.parted == !overlapping && approach.entered == entered);
  if (chosen && overlapping)
    lemma_along :
    assert (along.vertical == along_y && other.closing == (closing_across > 0)
        && reads(along, along_y ? a_above : a_left, along_y ? depth_y : depth_x, closing_along));
`ifdef HAS_LOOKS_OUT
  // A replay's first leg finds nothing, and its second the pair's own depth.
  if (gauging && all_clocks == 34 && looking) lemma_first_leg : assert (sighting.excess == 0 && !sighting.embedded);
  if (gauging && all_clocks == 47 && looking)
    lemma_second_leg :
    assert (along.depth > 31 ? sighting.excess == 0
        : sighting.excess == along.depth && sighting.ahead == (along.a_first != traits_a.immovable));
`endif
  if (!at_rest && all_clocks > 21) lemma_measured_once : assert (dut.judge.gauge.state_q == dut.judge.gauge.Measure_Idle);

  lemma_responding : assert (responding == !at_rest);
  if (at_rest)
    lemma_rest :
    assert (dut.answer.exchanger.state_q == dut.answer.exchanger.Exchange_Idle && !dut.answer.exchanger.on_y_q
        && dut.judge.gauge.state_q == dut.judge.gauge.Measure_Idle && dut.judge.gauge.round_q == 0
        && !dut.answer.exchanger.stores_q && !dut.answer.deciding_q && !dut.judge.replay.first_leg_q && !dut.judge.replay.second_leg_q
        && !dut.judge.replay.launching_q && !dut.judge.replay.looking_q && !dut.judge.replay.shallow_q
        && dut.lookout.patrol.phase_q == 0 && !dut.lookout.patrol.showing_own_q);
end
