// Theorem: after a flood, each cell's label is its shortest distance from the quarry through open cells, modulo 3, and a cell
// with no way has none. That holds unless the queue has been full. In any case the flood ends in time, as `in_time.svh` says.
//
// The solver picks two cells of the window, A and B. The bench notes a distance for each when it is reached. The theorems
// say that these are 0 at the quarry, that some neighbour's is one less, and that no neighbour's is less than that. Only
// the shortest distances do all three. The map may give any answers.
//
//! induction 3
//> A is ({ax}, {ay}) in the window, and B is ({bx}, {by})
`include "bundles.svh"
`include "common/for_all.svh"
`include "contracts/promise.svh"
`include "contracts/steady.svh"
module bench (
    input clock,
    input start, solid,
    input CellAddress quarry, asked, given_last_cell,
    input Footprint given_footprint
);
  `include "circuit.svh"
  localparam WINDOW = 2 * REACH + 1;
  typedef struct packed {logic [5:0] y, x;} Cell;
  typedef logic [10:0] Distance;

  wire busy;
  wire [1:0] label;
  MapQuery query;
  Footprint footprint;
  CellAddress last_cell, origin;
  dut dut (.footprint(given_footprint), .last_cell(given_last_cell), .*);

  wire [$bits(footprint)+2*CELL_BITS-1:0] earlier_limits;
  steady_contract #(.TRUSTS("sender"), .WIDTH($bits(footprint) + 2 * CELL_BITS)) limits_of_a_flood (clock, busy, {given_footprint, given_last_cell}, earlier_limits);
  always @* if (busy) lemma_limits : assert (earlier_limits == {footprint, last_cell});

  logic has_begun = 0;
  wire begins = start && !busy;
  always @(posedge clock)
    if (begins) begin
      {has_begun, footprint, last_cell} <= {1'b1, given_footprint, given_last_cell};
      {origin.column, origin.row} <= {CELL_BITS'(quarry.column - REACH), CELL_BITS'(quarry.row - REACH)};
    end

  function automatic logic is_in_window(input Cell it);
    is_in_window = it.x < WINDOW && it.y < WINDOW;
  endfunction
  function automatic logic covers_the_quarry(input Cell it);
    covers_the_quarry = it.x <= REACH && REACH <= 7'(it.x) + footprint.across && it.y <= REACH && REACH <= 7'(it.y) + footprint.down;
  endfunction
  function automatic logic are_neighbours(input Cell one, input Cell other);
    are_neighbours = (one.x == other.x && (one.y + 1 == other.y || other.y + 1 == one.y)) || (one.y == other.y && (one.x + 1 == other.x || other.x + 1 == one.x));
  endfunction
  function automatic [1:0] label_for(input Distance distance);
    label_for = distance % 2'd3 + 1;
  endfunction
  function automatic [1:0] label_of(input Cell it);
    label_of = dut.labels.word_at(11'(it.y) * WINDOW + it.x);
  endfunction

  (* anyconst *) Cell a, b;
  // This is one cell of the footprint, counted from its corner.
  (* anyconst *) Footprint part;
  always @* chosen_cells : assume (is_in_window(a) && is_in_window(b));
  wire [5:0] ax = a.x, ay = a.y, bx = b.x, by = b.y;

  // These note what the map and the world's edges have said of the cells under a footprint at A.
  wire [CELL_BITS-1:0] across = query.column - origin.column - a.x, down = query.row - origin.row - a.y;
  logic was_under_a = 0, was_the_part = 0, was_in_world, a_is_blocked, the_part_is_open;
  wire is_open = was_in_world && !solid;
  always @(posedge clock) begin
    was_under_a <= query.read && across <= footprint.across && down <= footprint.down;
    was_the_part <= query.read && across == part.across && down == part.down;
    was_in_world <= query.column <= last_cell.column && query.row <= last_cell.row;
    a_is_blocked <= !begins && (a_is_blocked || (was_under_a && !is_open));
    the_part_is_open <= !begins && (the_part_is_open || (was_the_part && is_open));
  end
  wire has_the_part = part.across <= footprint.across && part.down <= footprint.down;

  `include "routes/distances.svh"

  Cell looked_up;
  logic was_asked = 0, was_in_window;
  wire [CELL_BITS-1:0] asked_x = asked.column - origin.column, asked_y = asked.row - origin.row;
  always @(posedge clock) begin
    {was_asked, was_in_window} <= {has_begun && !busy && !start, asked_x < WINDOW && asked_y < WINDOW};
    looked_up <= {asked_y[5:0], asked_x[5:0]};
  end

  always @* begin
    if (is_followed && a_is_reached) begin
      a_label_is_a_distance : assert (label_of(a) == label_for(a_distance));
      if (has_the_part) no_way_leads_through_a_wall : assert (the_part_is_open);
      if (a_distance == 0) only_the_quarry_is_no_way_off : assert (covers_the_quarry(a));
      else some_neighbour_is_nearer : assert (has_a_nearer_neighbour);
    end
    if (is_followed && !busy) begin
      if (!a_is_reached) a_cell_with_no_way_has_no_label : assert (label_of(a) == 0);
      if (covers_the_quarry(a) && !a_is_blocked) the_flood_starts_at_the_quarry : assert (a_is_reached && a_distance == 0);
      if (b_is_reached && are_neighbours(a, b) && !a_is_blocked) no_way_is_shorter : assert (is_as_near_as_b_allows);
    end
    if (was_asked) a_cell_is_looked_up : assert (label == (was_in_window ? label_of(looked_up) : 0));
    if (!busy) the_map_is_left_alone : assert (!query.read);
    no_register_needs_a_spare_bit : assert (!a_spare_bit_is_set);

    a_way_is_found : cover (is_followed && !busy && a_is_reached && a_distance == 5 && a_parent == b);
  end

  `include "routes/flood_lemmas.svh"
  `include "routes/in_time.svh"
endmodule
