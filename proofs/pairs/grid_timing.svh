// These wires and this lemma describe how far a search has walked through the grid's bins.

localparam SIDE_BITS = $clog2(GRID_SIDE);
typedef logic [2*SIDE_BITS-1:0] Bin;

wire [13:0] home_row = dut.broad_phase.candidates.grid.around.home_row_q, home_column = dut.broad_phase.candidates.grid.around.home_column_q;
Bin home;
assign home = {home_row[SIDE_BITS-1:0], home_column[SIDE_BITS-1:0]};
wire [2:0] walk = dut.broad_phase.candidates.grid.state_q;
wire grid_idle = walk == dut.broad_phase.candidates.grid.Walk_Idle, wiping = walk == dut.broad_phase.candidates.grid.Walk_Clear;
wire reading_bin = walk == dut.broad_phase.candidates.grid.Walk_ReadBin;
wire walking = walk == dut.broad_phase.candidates.grid.Walk_First || walk == dut.broad_phase.candidates.grid.Walk_Follow;

// The nine neighbours are numbered 0 to 8 in the order of the walk. The grid's address is that of the bin
// after the one that is being walked.
wire [1:0] across_ahead = dut.broad_phase.candidates.grid.around.across_q + 1, down_ahead = dut.broad_phase.candidates.grid.around.down_q + 1;
wire in_last_bin = dut.broad_phase.candidates.grid.in_last_bin_q;
wire [1:0] across = !walking ? across_ahead : in_last_bin || across_ahead == 0 ? 2 : across_ahead - 1;
wire [1:0] down = !walking ? down_ahead : in_last_bin ? 2 : down_ahead - (across_ahead == 0);
wire [3:0] neighbour = 3 * down + across;

localparam INDICES = 1 << INDEX_BITS;
// These wires serve the budget's proof. Every candidate is charged, and each bin takes one more clock.
wire checking = comparing.valid;
wire [1:0] in_flight = reading.valid + comparing.valid;
wire [INDEX_BITS+3:0] most_candidates = 2 - in_flight
    + (grid_idle ? 9 * INDICES : candidate.valid ? {neighbour, ~candidate.sprite} : INDICES * (neighbour + walking));
wire [5:0] most_search_clocks = grid_idle ? 14 : 3 + neighbour + walking + in_flight;
wire [14:0] bins_to_clear = wiping ? GRID_SIDE * GRID_SIDE - home : 0;

wire is_home = across_ahead == 1 && down_ahead == 1, is_first = across_ahead == 0 && down_ahead == 0;
always @*
  lemma_grid_states :
  assert (home_row < GRID_SIDE && home_column < GRID_SIDE && across_ahead < 3 && down_ahead < 3
      && (grid_idle || wiping ? is_home && (grid_idle || clearing)
          : searching && (reading_bin ? is_first : walking && (in_last_bin ? is_home : !is_first))));
