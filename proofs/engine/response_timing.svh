// These lemmas bound the clocks that are left of a response, including this clock. The clocks of its obstacle
// queries have a separate bound.

ResponseFlags response;
assign response = dut.detector.response;
wire first_axis = dut.swept_move.first_axis_q, second_axis = dut.swept_move.second_axis_q, depth_fallback = dut.swept_move.depth_fallback_q;
wire on_an_axis = first_axis || second_axis, axis_begins = dut.swept_move.launching_q;
wire preparing = dut.response_fsm.preparing_q;
wire querying = dut.solver.querying, resolved = dut.solver.done;
wire [1:0] measure_round = dut.manifold_builder.round_q;
wire measuring = measure != dut.manifold_builder.Measure_Idle && measure != dut.manifold_builder.Measure_Done;

// A manifold is at most DEEPEST pixels deep, and one axis of a swept move at most DEEPEST_AXIS.
localparam DEEPEST = CROSSINGS && LARGEST < 64 ? 127 : 2 * LARGEST, DEEPEST_AXIS = FAST ? 127 : 31;
function automatic Clocks push_of(input [8:0] depth);
  push_of = 23 + sweep_clocks(depth / 2 + 1) + sweep_clocks(depth + 1) + sweep_clocks(1);
endfunction
wire [11:0] plain_response = 11 + (PUSHES ? 1 + push_of(DEEPEST) : 0), axis_response = 11 + (PUSHES ? 1 + push_of(DEEPEST_AXIS) : 0);
wire [11:0] measured_again = 22 + plain_response;
wire [11:0] after_first_query = measured_again + CROSSINGS > 2 * axis_response + 2 ? measured_again + CROSSINGS : 2 * axis_response + 2;
wire [11:0] after_response = first_axis ? axis_response + 2 : 1;

`ifdef HAS_OBSTACLE_QUERIES
localparam QUERY = 4 * (FIXED_SPAN + 2);
PairFlags flags;
IndexRange range;
QueryResult query_result, stop;
assign {flags, range, query_result, stop} = {dut.manifold_builder.flags, dut.immovable_range.range_q, dut.obstacle_query.query_result, dut.swept_move.stop_q};
wire [INDEX_BITS-1:0] obstacle = dut.obstacle_agu.cursor_q;
wire [INDEX_BITS:0] obstacles_left = dut.obstacle_agu.at_own_q ? FIXED_SPAN + 2 : dut.obstacle_agu.iterating_q ? 14'(range.last - obstacle) + 2 : 1;
wire may_miss_both = CROSSINGS && second_axis && stop.excess == 0;
wire [17:0] query_left = querying ? 4 * obstacles_left - dut.obstacle_agu.phase_q : 0;
always @* begin
  if (range.any)
    lemma_range :
    assert (FIRST_FIXED <= range.first && range.first <= range.last && range.last < FIRST_FIXED + FIXED_SPAN
            && (!committing || 2 * range.last + 3 <= copied));
  if (dut.obstacle_agu.iterating_q) lemma_obstacle : assert (range.any && range.first <= obstacle && obstacle <= range.last);
  if (!querying) lemma_phase : assert (dut.obstacle_agu.phase_q == 0);
  if (on_an_axis) lemma_one_is_fixed : assert (flags.a_immovable != flags.b_immovable);
  if (on_an_axis && !axis_begins && !swept_move_queries) lemma_axis_is_stopped : assert (stop.excess != 0);
  if (on_an_axis && !axis_begins) lemma_axis_depth : assert ((swept_move_queries ? query_result.excess : stop.excess) <= DEEPEST_AXIS);
end
`else
localparam QUERY = 0;
wire query_left = 0, may_miss_both = 0;
`endif

`ifdef HAS_PUSHES
// These are the greatest depth that the push can have, and the most clocks that its tile sweeps can then
// take. `first_walk` is for `a`'s first turn, and `later_walks` is for `b`'s turn and the last turn.
wire [7:0] deepest = on_an_axis ? DEEPEST_AXIS : DEEPEST;
wire [11:0] first_walk = on_an_axis ? sweep_clocks(DEEPEST_AXIS / 2 + 1) : sweep_clocks(DEEPEST / 2 + 1);
wire [11:0] later_walks = (on_an_axis ? sweep_clocks(DEEPEST_AXIS + 1) : sweep_clocks(DEEPEST + 1)) + sweep_clocks(1);
wire [7:0] rest = dut.split.rest_q, share = dut.split.share_q;
wire [7:0] allotted = reviewing || push == dut.position_solver.push_fsm.Push_Allot ? rest : share;
// `a` may have to move whatever part of the depth `b` does not.
wire [8:0] left_to_a = to_go + 8'(push_manifold.depth - share);
wire [11:0] walks_left = push_sweep_state == 0
    ? (turn == 0 ? first_walk + later_walks : turn == 1 ? later_walks : sweep_clocks(allotted))
    : turn == 0 ? walk_left(to_go) + later_walks : turn == 2 ? walk_left(to_go)
    : result.done ? 1 + sweep_clocks(left_to_a) : walk_left(left_to_a + 1) + sweep_clocks(1);
wire [2:0] turn_left = reviewing ? 7 : push < dut.position_solver.push_fsm.Push_Query ? 7 - push : push_queries ? 4 : 8 - push;
wire [11:0] push_left = preparing ? 24 + first_walk + later_walks
    : in_a_turn || (reviewing && turn != 3) ? turn_left + 6 * 2'(2 - turn) + 5 + walks_left : 4'(14 - push);

AxisOrder order;
Manifold latest, selected_manifold, rejected_manifold;
assign {order, latest} = {dut.penetration.order, dut.penetration.manifold};
assign {selected_manifold, rejected_manifold} = {dut.normal.selected_q, dut.normal.rejected_q};
wire parted = dut.normal.parted_q;
always @* begin
  if (measuring && measure != dut.manifold_builder.Measure_ReadA)
    lemma_measured_shown : assert (shows(measure == dut.manifold_builder.Measure_ReadB ? contact.a : contact.b));
  if (measuring && measure > dut.manifold_builder.Measure_ReadB) lemma_first_length : assert (dut.penetration.length_a <= LARGEST);
  if (measure == dut.manifold_builder.Measure_Keep && !order.apart) lemma_depth : assert (latest.depth <= DEEPEST);
  if (measure_round == 3 && !parted) lemma_depth_along_x : assert (rejected_manifold.depth <= DEEPEST);
  if (dut.solver.busy_q && !measuring && !(parted && measure != 0))
    lemma_depths : assert (selected_manifold.depth <= DEEPEST && rejected_manifold.depth <= DEEPEST);
  if (preparing || push != 0) lemma_pushes : assert (response.push_out && push_manifold.depth <= deepest);
  if (in_a_turn || reviewing) lemma_shares : assert (turn == 3 || allotted <= (turn == 0 ? push_manifold.depth / 2 : push_manifold.depth));
  if (push_sweep_state != 0) lemma_share_walked : assert (to_go <= share && (to_go == 0 || backward == dut.split.backward));
end
`else
wire push_left = 0;
`endif

`ifdef HAS_PUSHES
`ifdef HAS_OBSTACLE_QUERIES
`define PUSHES_QUERY
`endif
`endif
`ifdef PUSHES_QUERY
// An immovable sprite takes no share of a push, so it makes no obstacle query.
wire [1:0] next_query = preparing ? 0 : reviewing || push <= dut.position_solver.push_fsm.Push_Setup ? turn : turn + 1;
wire [1:0] push_queries_left = !(preparing || in_a_turn || reviewing) ? 0
    : 2'(next_query == 0 && !flags.a_immovable) + (next_query <= 1 && !flags.b_immovable) + (next_query <= 2 && !flags.a_immovable);
always @*
  if (push == dut.position_solver.push_fsm.Push_Setup && (turn[0] ? flags.b_immovable : flags.a_immovable)) lemma_no_share : assert (share == 0);
`else
wire push_queries_left = 0;
`endif

localparam AXIS_QUERIES = 1 + 2 * PUSHES, MOST_QUERIES = 2 * AXIS_QUERIES;
wire [2:0] queries_to_begin = measure != 0 ? (depth_fallback ? 3 * PUSHES : MOST_QUERIES)
    : may_miss_both ? axis_begins + 3 * PUSHES
    : (first_axis ? AXIS_QUERIES : 0) + (axis_begins ? AXIS_QUERIES : swept_move_queries ? AXIS_QUERIES - 1 : push_queries_left);
wire [17:0] queries_left = query_left + queries_to_begin * QUERY;

wire [11:0] response_left = resolved ? 1
    : measure != 0 ? (measuring ? 5'(22 - 5 * measure_round - measure) : 1) + (depth_fallback || !OBSTACLE_QUERIES ? plain_response : after_first_query) + 1
    : axis_begins || swept_move_queries ? axis_begins + (first_axis ? after_first_query : may_miss_both && measured_again > axis_response ? measured_again : axis_response + 1)
    : after_response + (velocity_state != 0 ? 4'(11 - exchanged) : dut.response_fsm.deciding_q ? 11 : 11 + push_left);

wire responding;
wire [11:0] response_clocks;
wire [17:0] queried;
response_contract #(.TRUSTS("nobody")) handshake (.*);
pair_contract #(.TRUSTS("nobody"), .SPRITES(SPRITES), .CLOCKS(PER_RESPONSE)) pair (.clocks(response_clocks), .*);
contact_contract #(.TRUSTS("nobody"), .SPRITES(SPRITES)) names (contact);

always @* begin
  lemma_responding : assert (responding == awaiting);
  lemma_axes :
  assert (!(first_axis && second_axis) && (on_an_axis || !(axis_begins || swept_move_queries))
          && (!on_an_axis || (dut.solver.busy_q && measure == 0)) && (!depth_fallback || measure != 0)
          && (measuring || measure_round == 0));
  if (responding) lemma_response_timing : assert (response_clocks != 0 && 13'(response_clocks) + response_left <= PER_RESPONSE + 1);
  if (responding) lemma_query_timing : assert (19'(queried) + queries_left <= MOST_QUERIES * QUERY);
end
