// These lemmas give the manifold builder's intermediate results. Proving them first splits z3's work by axis.

// The builder's four rounds take five clocks each. They come first in a job, so the clock count tells which
// round is running.
wire building_manifold = !at_rest && !done;
wire [1:0] round = all_clocks <= 5 ? 0 : all_clocks <= 10 ? 1 : all_clocks <= 15 ? 2 : 3;
wire comparing = building_manifold && all_clocks == 5 * round + 4, measured = building_manifold && all_clocks == 5 * round + 5;
wire measured_pair = building_manifold && all_clocks == 21, chosen = building_manifold && all_clocks == 22;
wire [POSITION-1:0] a_position = round == 0 ? a_x_then : round == 1 ? a_y_then : round == 2 ? a_x : a_y;
wire [POSITION-1:0] b_position = round == 0 ? b_x_then : round == 1 ? b_y_then : round == 2 ? b_x : b_y;
AxisOrder order;
Manifold latest, along, other;
Approach approach;
`ifdef HAS_OBSTACLE_QUERIES
QueryResult query_result;
assign query_result = dut.obstacle_query.query_result;
`endif
assign {order, latest} = {dut.manifold_builder.penetration.order, dut.manifold_builder.penetration.manifold};
assign {along, other, approach} = {dut.manifold_builder.along, dut.manifold_builder.other, dut.manifold_builder.approach};

function automatic logic orders(input AxisOrder order, input logic signed [15:0] centres);
  orders = order.a_first == (centres >= 0) && order.concentric == (centres == 0);
endfunction

function automatic logic reads(input Manifold manifold, input a_first, input [6:0] depth, input int closing);
  reads = manifold.a_first == a_first && manifold.depth == depth
      && manifold.closing == (closing > 0) && manifold.same_speed == (closing == 0);
endfunction

always @* begin
  if (comparing)
    lemma_gaps :
    assert (dut.manifold_builder.penetration.gap_q == PIXEL_BITS'(b_position[POSITION-1:8] - a_position[POSITION-1:8])
        && dut.manifold_builder.penetration.fraction_gap_q == 18'(18'(b_position[7:0]) - 18'(a_position[7:0]))
        && dut.manifold_builder.penetration.length_a == (round[0] ? ah : aw) && dut.manifold_builder.penetration.length_b == (round[0] ? bh : bw));
  if (comparing)
    lemma_centres :
    assert ($signed(16'(dut.manifold_builder.penetration.centre_gap))
        == (round == 0 ? centres_x_then : round == 1 ? centres_y_then : round == 2 ? centres_x : centres_y));
  if (measured) lemma_untouched : assert (velocities == was_velocities && rewound == 0 && turned == 0);
  if (measured && round == 0) lemma_x_then : assert (order.apart == x_was_apart && orders(order, centres_x_then));
  if (measured && round == 1) lemma_y_then : assert (order.apart == y_was_apart && orders(order, centres_y_then));
  if (measured && round < 2 && !order.apart) lemma_depth_then : assert (latest.depth == (round ? depth_y_then : depth_x_then));
  if (measured && round >= 2 && overlapping) lemma_order : assert (orders(order, round == 2 ? centres_x : centres_y));
  if (measured && round == 2 && overlapping) lemma_x : assert (reads(latest, a_left, depth_x, closing_x));
  if (measured && round == 3 && overlapping) lemma_y : assert (reads(latest, a_above, depth_y, closing_y));
  if (measured_pair) lemma_apart : assert (approach.parted == !overlapping && approach.entered == entered);
  if (chosen && overlapping)
    lemma_along :
    assert (along.vertical == along_y && other.closing == (closing_across > 0)
        && reads(along, along_y ? a_above : a_left, along_y ? depth_y : depth_x, closing_along));
`ifdef HAS_OBSTACLE_QUERIES
  // A swept move's query finds nothing on the first axis, and finds the pair's own depth on the second.
  if (building_manifold && all_clocks == 34 && querying) lemma_first_axis : assert (query_result.excess == 0 && !query_result.embedded);
  if (building_manifold && all_clocks == 47 && querying)
    lemma_second_axis :
    assert (along.depth > 31 ? query_result.excess == 0
        : query_result.excess == along.depth && query_result.ahead == (along.a_first != attrs_a.immovable));
`endif
  if (!at_rest && all_clocks > 21) lemma_measured_once : assert (dut.manifold_builder.state_q == dut.manifold_builder.Measure_Idle);

  lemma_responding : assert (responding == !at_rest);
  if (at_rest)
    lemma_rest :
    assert (dut.response_fsm.velocity_solver.state_q == dut.response_fsm.velocity_solver.State_Idle && !dut.response_fsm.velocity_solver.on_y_q
        && dut.manifold_builder.state_q == dut.manifold_builder.Measure_Idle && dut.manifold_builder.round_q == 0
        && !dut.response_fsm.velocity_solver.stores_q && !dut.response_fsm.velocity_solver.goes_back_q && !dut.response_fsm.deciding_q && !dut.swept_move.first_axis_q && !dut.swept_move.second_axis_q
        && !dut.swept_move.launching_q && !dut.swept_move.querying_q && !dut.swept_move.depth_fallback_q
        && dut.obstacle_query.obstacle_agu.phase_q == 0 && !dut.obstacle_query.obstacle_agu.returning_own_q);
end
