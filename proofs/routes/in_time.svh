// Theorem: a flood ends in time, on any map and even if its queue fills up.
//
// Each clock of a flood but one is charged to a cell of the window, or to a pair of neighbours in it. The theorems bound what
// A is charged, and A with B. `timing::route` adds those bounds up over the window.

// The first pass is charged to the cell that it visits. Later a cell pays for its turn in the queue, and a pair for a test of one from the other.
Cell payer;
assign payer = is_clearing ? visited : takes ? {oldest.y, oldest.x} : parent;
wire ends_the_first_pass = is_clearing && !is_visiting;
wire is_of_a_and_b = (parent == a && visited == b) || (parent == b && visited == a);

logic [9:0] clocks_of_a, clocks_of_a_start, clocks_of_the_pair;
logic [1:0] uncharged_clocks;
always @(posedge clock)
  if (begins) {clocks_of_a, clocks_of_a_start, clocks_of_the_pair, uncharged_clocks} <= 0;
  else if (ends_the_first_pass) uncharged_clocks <= uncharged_clocks + 1;
  else if (is_testing && !is_clearing) clocks_of_the_pair <= clocks_of_the_pair + is_of_a_and_b;
  else if (is_testing) clocks_of_a_start <= clocks_of_a_start + (payer == a);
  else if (busy) clocks_of_a <= clocks_of_a + (payer == a);

wire [4:0] footprint_columns = footprint.across + 1, footprint_rows = footprint.down + 1;
wire [9:0] clocks_of_a_test = 10'(footprint_columns * footprint_rows) << 1;

always @* begin
  if (busy) a_cell_of_the_window_pays : assert (is_in_window(payer));
  if (is_testing && !is_clearing) only_a_neighbour_is_tested : assert (is_in_window(visited) && are_neighbours(parent, visited));
  if (has_begun) begin
    one_clock_is_not_charged : assert (uncharged_clocks <= 1);
    a_cell_has_one_turn : assert (clocks_of_a <= ROUTE_CELL);
    only_the_quarry_is_a_start : assert (clocks_of_a_start <= (covers_the_quarry(a) ? clocks_of_a_test : 0));
    neighbours_have_one_test : assert (clocks_of_the_pair <= clocks_of_a_test);
  end
end

`include "routes/timing_lemmas.svh"
