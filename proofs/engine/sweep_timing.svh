// These functions and wires bound the clocks that are left of a tile sweep (a *walk*) and of a sprite's whole
// move, including this clock.

localparam CHECK = WALL_SIZE == 0 ? 0 : 2 * ((LARGEST + CELL - 1) / CELL + 1);
typedef logic [11:0] Clocks;
function automatic Clocks sweep_clocks(input [8:0] pixels);
  sweep_clocks = 2 * pixels + 2 + CHECK * 9'((pixels + CELL - 1) / CELL);
endfunction

`ifdef HAS_WALL_SIZE
wire [PIXEL_BITS-$clog2(CELL)-1:0] cells_left = check.last / CELL - check.cursor / CELL;
wire [4:0] lead_in = (into_cell + CELL - 1) % CELL;
always @* if (checking_tiles) lemma_cells_left : assert (cells_left < CHECK / 2);
`else
wire cells_left = 0, lead_in = 0, asking = 0;
`endif
// Returns the most clocks that would be left of the current sweep if it had `pixels` to go.
function automatic Clocks walk_left(input [8:0] pixels);
  Clocks checks;
  checks = CHECK * 9'((pixels + lead_in) / CELL);
  if (checking_tiles) checks = checks - CHECK + 2 * 4'(cells_left) + asking;
  walk_left = result.done ? 1 : 2 * pixels + 1 + probing + checks;
endfunction

// While `moving` is low, a box is swept along X into its position, to find the cells under it.
wire [11:0] move_walk = sweep_clocks((FASTEST + 15) / 16 + PROBES_AHEAD), sweep_walk = sweep_clocks(LARGEST + CELL - 1);
wire [11:0] y_walk = moving ? move_walk : 2, x_walk = moving ? move_walk : sweep_walk;
wire [11:0] per_sprite = 8 + x_walk + y_walk;
wire on_a_round = round != dut.motion_fsm.State_Idle && round != dut.motion_fsm.State_Done;
wire [11:0] move_left = (on_y ? 0 : 4 + y_walk)
    + (round == dut.motion_fsm.State_Store ? 1 : travel != 0 ? walk_left(to_go) + 1 : 5 - round + (on_y ? y_walk : x_walk));

request_contract #(.TRUSTS("nobody"), .WRAP_SIZE(WRAP_SIZE)) requests (in_a_move, to_go != 0, length, breadth, 16'(dut.step.world.port_across));
