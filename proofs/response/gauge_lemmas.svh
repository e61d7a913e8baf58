// What the gauge has found on the way. Proving these first splits the solver's work by axis.

wire ordering = dut.gauge.state_q == dut.gauge.Measure_Order;
wire measured = dut.gauge.state_q == dut.gauge.Measure_Keep;
wire measured_x = measured && !dut.gauge.vertical_q, measured_y = measured && dut.gauge.vertical_q;
Reading latest, least, deeper;
assign {latest, least, deeper} = {dut.gauge.latest, dut.gauge.least, dut.gauge.deeper};

function automatic logic reads(input Reading reading, input a_first, input [9:0] depth, input int closing);
  reads = reading.a_first == a_first && reading.depth == depth
      && reading.closing == (closing > 0) && reading.level == (closing == 0);
endfunction

always @* begin
  if (measured) lemma_untouched : assert (velocities == was_velocities);
  if (ordering || dut.gauge.state_q == dut.gauge.Measure_Overlap)
    lemma_gap : assert (dut.gauge.gap_q == (dut.gauge.vertical_q ? gap_y : gap_x));
  if (ordering || measured)
    lemma_depths :
    assert ({dut.gauge.depth_if_a_first_q[6:0], dut.gauge.depth_if_b_first_q[6:0]}
        == (dut.gauge.vertical_q ? {y_if_before, y_if_after} : {x_if_before, x_if_after}));
  if (ordering) lemma_centres : assert (dut.gauge.lean == (dut.gauge.vertical_q ? centres_y : centres_x));
  if (measured) lemma_order : assert (dut.gauge.a_first_q == (measured_y ? a_above : a_left));
  if (measured_x && overlapping) lemma_x : assert (reads(latest, a_left, depth_x, closing_x));
  if (measured_y && overlapping) lemma_y : assert (reads(latest, a_above, depth_y, closing_y));
  if (dut.gauge.done) lemma_apart : assert (dut.gauge.apart == !overlapping);
  if (dut.gauge.done && overlapping)
    lemma_least :
    assert (least.vertical == along_y && deeper.closing == (closing_across > 0)
        && reads(least, along_y ? a_above : a_left, along_y ? depth_y : depth_x, closing_along));
end
