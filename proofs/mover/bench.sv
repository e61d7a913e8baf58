// One move after another of any box, from anywhere, by any distance, with or without a tile map.
//
//! induction 2
//> a box of {traits_width} by {traits_height} pixels, vertical = {vertical}, at {across} across the move
//> was to go {-distance} pixels from {from}
//> it is at {position}: done = {done}, blocked = {blocked}, by a tile = {blocked_by_tile}
`include "bundles.svh"
`include "contracts/promise.svh"
`include "contracts/steady.svh"
`include "contracts/trip.svh"
module bench (
    input clock,
    input AssetAccess map_asset,
    input Trip trip,
    input Traits traits
);
  `include "circuit.svh"
  `include "common/boxes.svh"

  Arrival arrival;
  CellIndex column, row;
  Query map_query;
  dut dut (.passes_edge(1'b0), .map_edge_change('0), .map_sort('0), .*);
  wire done = arrival.done, blocked = arrival.blocked, blocked_by_tile = arrival.by_tile;
  wire [PIXEL_BITS-1:0] position = arrival.position;
  wire [7:0] shortfall = arrival.shortfall;
  always @* the_box_is_in_the_arena : assert (arrival.position < ARENA);

  // The move under way.
  logic moving = 0, vertical;
  Pixel from, across;
  logic signed [7:0] distance;
  logic [6:0] traits_width, traits_height;
  always @(posedge clock)
    if (moving) moving <= !done;
    else begin
      moving <= trip.start;
      {distance, vertical} <= {trip.distance, trip.vertical};
      from <= trip.from;
      across <= trip.across;
      {traits_width, traits_height} <= {traits.width, traits.height};
    end
  wire [6:0] length = vertical ? traits_height : traits_width;
  wire [6:0] breadth = vertical ? traits_width : traits_height;
  wire [31:0] screen = vertical ? BOTTOM_EDGE : RIGHT_EDGE;

  localparam BOX_BITS = 1 + COORDINATE_BITS + 14;
  wire [BOX_BITS-1:0] box_before;
  steady_contract #(.TRUSTS("sender"), .WIDTH(BOX_BITS)) box_in_motion (
      clock, moving, {trip.vertical, trip.across, traits.width, traits.height}, box_before);
  trip_contract #(.TRUSTS("sender"), .ARENA(ARENA)) trips (moving, distance != 0, length, breadth, 16'(box_before[14+:COORDINATE_BITS]));

  always @*
    if (moving) begin
      lemma_box : assert (box_before == {vertical, COORDINATE_BITS'(across), traits_width, traits_height});
      if (SOLID_EDGES) chosen_to_start_inside : assume (from + length <= screen);
    end

  logic has_arrived = 0;
  logic [PIXEL_BITS+8:0] outcome;
  always @(posedge clock) begin
    has_arrived <= has_arrived || done;
    if (done) outcome <= {position, shortfall, blocked};
  end
  always @* begin
    if (has_arrived && !moving) an_arrival_holds_until_the_next_trip : assert ({position, shortfall, blocked} == outcome);
    the_cell_named_is_the_one_read : assert ({map_query.column, map_query.row} == {column, row});
  end

  `include "mover/stays_inside.svh"
`ifdef HAS_TILE_SIZE
  `include "tile/map.svh"
  `include "tile/stays_clear.svh"
  `include "tile/real_walls.svh"
`else
  always @* begin
    if (done) only_edges_block : assert (!blocked_by_tile);
    no_map_is_read : assert (!map_query.read);
  end
`endif
endmodule
