// These wires and lemmas follow whichever tile sweep is running: the motion stage's, or the position
// solver's. Its box has the attributes that the world's port returns.

typedef struct packed {
  logic [2:0] state;
  MoveResult result;
  Coordinate lead;
  logic vertical;
} Walk;
Walk request;
MoveResult result;
Manifold push_manifold;
assign result = request.result;

// With no edges and no walls, nothing can stop a sweep, so it does not keep its leading edge.
`ifdef HAS_SOLID_EDGES
`define CAN_BE_STOPPED
`elsif HAS_WALL_SIZE
`define CAN_BE_STOPPED
`endif
always @* begin
  request = {travel, dut.motion.collider.result, COORDINATE_BITS'(0), on_y};
`ifdef CAN_BE_STOPPED
  request.lead = dut.motion.collider.sweep.lead_q;
`endif
`ifdef HAS_PUSHES
  if (push != 0) request = {push_sweep_state, dut.position_solver.collider.result, COORDINATE_BITS'(0), push_manifold.vertical};
`ifdef CAN_BE_STOPPED
  if (push != 0) request.lead = dut.position_solver.collider.sweep.lead_q;
`endif
`endif
end

wire in_a_move = request.state != dut.motion.collider.sweep.Travel_Idle;
wire probing = request.state == dut.motion.collider.sweep.Travel_Probe;
wire deciding = request.state == dut.motion.collider.sweep.Travel_Decide;
wire checking_tiles = request.state == dut.motion.collider.sweep.Travel_CheckTiles;
`ifdef HAS_PUSHES
wire backward = result.shortfall == 0 && push != 0 ? dut.split.backward : result.shortfall[7];
`else
wire backward = result.shortfall[7];
`endif
wire [7:0] to_go = backward ? -result.shortfall : result.shortfall;
wire [6:0] length = request.vertical ? shown.height : shown.width, breadth = request.vertical ? shown.width : shown.height;
// `next_pixels` is the row or column of pixels that the box would enter next.
Pixel here, next_pixels;
assign here = result.position;
assign next_pixels = backward ? here - 1 : here + length;
always @* if (deciding || checking_tiles) lemma_lead : assert (to_go != 0 && (request.lead == next_pixels || (!SOLID_EDGES && WALL_SIZE == 0)));

localparam CELL = WALL_SIZE == 0 ? 1 : WALL_SIZE;
`include "common/cells.svh"
`ifdef HAS_WALL_SIZE
typedef struct packed {
  logic [1:0] state;
  Coordinate cursor, last;
} Check;
Check movers_check, push_check, check;
assign movers_check =
    {dut.motion.collider.sweep.tiles.state_q, dut.motion.collider.sweep.tiles.cursor_q, dut.motion.collider.sweep.tiles.last_q};
`ifdef HAS_PUSHES
assign push_check =
    {dut.position_solver.collider.sweep.tiles.state_q, dut.position_solver.collider.sweep.tiles.cursor_q, dut.position_solver.collider.sweep.tiles.last_q};
`else
assign push_check = 0;
`endif
assign check = push != 0 ? push_check : movers_check;
wire asking = check.state == dut.motion.collider.sweep.tiles.Check_Read;
always @* begin
  lemma_checks :
  assert ((movers_check.state != 0) == (travel == dut.motion.collider.sweep.Travel_CheckTiles)
          && (push_check.state != 0) == (push_sweep_state == dut.motion.collider.sweep.Travel_CheckTiles)
          && check.state <= dut.motion.collider.sweep.tiles.Check_Decide);
  if (checking_tiles) lemma_crossing : assert (enters_cell(next_pixels, backward));
end
`else
always @* lemma_no_checks : assert (!checking_tiles);
`endif

wire [3:0] exchanged = velocity_state + 5 * dut.velocity_solver.on_y_q;
`ifdef HAS_PUSHES
assign push_manifold = dut.position_solver.manifold;
wire [1:0] turn = dut.split.turns_q;
wire reviewing = push == dut.position_solver.push_fsm.Push_Review;
wire in_a_turn = push != 0 && push < dut.position_solver.push_fsm.Push_Review;
always @* begin
  if (in_a_turn) lemma_turn : assert (turn != 3);
  else if (push != 0) lemma_turns_taken : assert (turn != 0 && (turn != 1 || (reviewing && !dut.split.whole_q)));
  if (push == dut.position_solver.push_fsm.Push_Launch || push_sweep_state != 0) lemma_pushed_shown : assert (shows(turn[0] ? contact.b : contact.a));
end
`endif
always @* begin
  if (velocity_state == 0) lemma_exchange_begins_on_x : assert (!dut.velocity_solver.on_y_q);
  if (dut.velocity_solver.stores_q || dut.velocity_solver.goes_back_q)
    lemma_stores : assert (velocity_state == dut.velocity_solver.State_WriteA || velocity_state == dut.velocity_solver.State_WriteB);
end
