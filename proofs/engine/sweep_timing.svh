// These functions and wires bound the clocks that are left of a tile sweep (a *walk*) and of a sprite's whole
// move, including this clock.

localparam CHECK = WALL_SIZE == 0 ? 0 : 2 * ((LARGEST + CELL - 1) / CELL + HAS_NARROW_CELL + 1);
typedef logic [11:0] Clocks;
function automatic Clocks sweep_clocks(input [8:0] pixels);
  sweep_clocks = 2 * pixels + 2 + CHECK * grid_lines(pixels);
endfunction

`ifdef HAS_WALL_SIZE
CellNumber cells_left;
assign cells_left = cells_between(cell_of(check.cursor), cell_of(check.last));
always @* if (checking_tiles) lemma_cells_left : assert (cells_left < CHECK / 2);
`else
wire cells_left = 0, asking = 0;
`endif
// Returns how many cells the leading edge enters in the next `pixels`.
function automatic [8:0] lines_ahead(input [8:0] pixels);
  Pixel lead;
  logic [5:0] lead_in;
  lead = backward ? next_pixels + 1 : next_pixels - 1;
  lead_in = (backward ? ~lead : lead) % CELL;
  if (!HAS_NARROW_CELL) lines_ahead = (pixels + lead_in) / CELL;
  else if (backward) lines_ahead = cells_between(cell_of(lead - pixels), cell_of(lead));
  else lines_ahead = cells_between(cell_of(lead), cell_of(lead + pixels));
endfunction
// Returns the most clocks that would be left of the current sweep if it had `pixels` to go.
function automatic Clocks walk_left(input [8:0] pixels);
  Clocks checks;
  checks = CHECK * lines_ahead(pixels);
  if (checking_tiles) checks = checks - CHECK + 2 * 4'(cells_left) + asking;
  walk_left = result.done ? 1 : 2 * pixels + 1 + probing + checks;
endfunction

// While `moving` is low, a box is swept along X into its position, to find the cells under it.
wire [11:0] move_walk = sweep_clocks((FASTEST + 255) / 256 + PROBES_AHEAD), sweep_walk = sweep_clocks(LARGEST + CELL - 1);
wire [11:0] y_walk = moving ? move_walk : 2, x_walk = moving ? move_walk : sweep_walk;
wire [11:0] per_sprite = 8 + x_walk + y_walk;
wire on_a_round = round != dut.motion_fsm.State_Idle && round != dut.motion_fsm.State_Done;
wire [11:0] move_left = (on_y ? 0 : 4 + y_walk)
    + (round == dut.motion_fsm.State_Store ? 1 : travel != 0 ? walk_left(to_go) + 1 : 5 - round + (on_y ? y_walk : x_walk));

request_contract #(.TRUSTS("nobody"), .WRAP_SIZE(WRAP_SIZE)) requests (in_a_move, to_go != 0, length, breadth, 16'(dut.step.world.port_across));
distance_contract #(.TRUSTS("nobody"), .LONGEST(LONGEST)) distances (dut.motion.collider.request);
