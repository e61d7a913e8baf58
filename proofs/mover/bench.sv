// Theorem: the map collider moves a box as far as it is asked, unless a solid edge or a solid cell stops it,
// and never into either. The included files state each part in full.
//
// The bench runs one move after another, of any box, from anywhere, by any distance, with or without a tile
// map. The box may pass edges or walls, and the level may be of any size.
//
//! induction 3
//> a box of {attrs_width} by {attrs_height} pixels, vertical = {vertical}, at {across} across the move
//> was to go {-distance} pixels from {from}
//> it is at {position}: done = {done}, blocked = {blocked}, by a tile = {blocked_by_tile}
`include "bundles.svh"
`include "contracts/promise.svh"
`include "contracts/steady.svh"
`include "contracts/request.svh"
`include "contracts/distance.svh"
module bench (
    input clock,
    input AssetAccess map_asset,
    input MoveRequest request,
    input Attributes attrs,
    input [1:0] any_passes,
    input Corner any_edge_change,
    input TileAttributes map_tile_attrs
);
  `include "circuit.svh"
  `include "common/boxes.svh"

  MoveResult result;
  CellIndex column, row;
  MapQuery map_query;
  logic moving = 0, passes_edge, passes_walls;
  Corner map_edge_change;
  always @(posedge clock) if (!moving) {passes_edge, passes_walls, map_edge_change} <= {any_passes, any_edge_change};
  dut dut (.*);
  wire done = result.done, blocked = result.blocked, blocked_by_tile = result.by_tile;
  wire [PIXEL_BITS-1:0] position = result.position;
  wire [7:0] shortfall = result.shortfall;
  always @* the_box_is_in_bounds : assert (result.position < WRAP_SIZE);

  // These registers describe the move that is under way.
  logic vertical;
  Pixel from, across;
  logic signed [7:0] distance;
  logic [6:0] attrs_width, attrs_height;
  always @(posedge clock)
    if (moving) moving <= !done;
    else begin
      moving <= request.start;
      {distance, vertical} <= {request.distance, request.vertical};
      from <= request.from;
      across <= request.across;
      {attrs_width, attrs_height} <= {attrs.width, attrs.height};
    end
  wire [6:0] length = vertical ? attrs_height : attrs_width;
  wire [6:0] breadth = vertical ? attrs_width : attrs_height;
  wire [31:0] screen = vertical ? BOTTOM_EDGE ^ map_edge_change.y : RIGHT_EDGE ^ map_edge_change.x;
  wire is_confined = SOLID_EDGES && !passes_edge;

  localparam BOX_BITS = 1 + COORDINATE_BITS + 14;
  wire [BOX_BITS-1:0] box_before;
  steady_contract #(.TRUSTS("sender"), .WIDTH(BOX_BITS)) box_in_motion (
      clock, moving, {request.vertical, request.across, attrs.width, attrs.height}, box_before);
  request_contract #(.TRUSTS("sender"), .WRAP_SIZE(WRAP_SIZE)) requests (moving, distance != 0, length, breadth, 16'(box_before[14+:COORDINATE_BITS]));
  distance_contract #(.TRUSTS("sender"), .LONGEST(LONGEST)) distances ({request[$bits(request)-1:1], request.start && !moving});

  always @*
    if (moving) begin
      lemma_distance : assert (-LONGEST <= distance && distance <= LONGEST);
      lemma_box : assert (box_before == {vertical, COORDINATE_BITS'(across), attrs_width, attrs_height});
      if (is_confined) chosen_to_start_inside : assume (from + length <= screen && screen < WRAP_SIZE);
    end

  logic has_arrived = 0;
  logic [PIXEL_BITS+8:0] outcome;
  always @(posedge clock) begin
    has_arrived <= has_arrived || done;
    if (done) outcome <= {position, shortfall, blocked};
  end
  always @* begin
    if (has_arrived && !moving) a_result_holds_until_the_next_request : assert ({position, shortfall, blocked} == outcome);
    the_cell_named_is_the_one_read : assert ({map_query.column, map_query.row} == {column, row});
  end

  `include "mover/stays_inside.svh"
`ifdef HAS_WALL_SIZE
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
