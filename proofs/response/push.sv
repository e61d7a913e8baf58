// Theorem: a push separates a pair by exactly its depth, or else moves neither sprite. The lower-numbered
// sprite is offered half of the depth, rounded down, and the other is offered the rest. Whatever one cannot
// move is offered to the other. An immovable or pinned sprite takes no share, and each sprite stops short by
// the excess that the obstacle query reports.
//
// The bench models the world and the obstacle query. mover/bench.sv proves how far a tile sweep gets.
//
//! induction 2
//> the depth is {depth}; in turn {turn}, A has gone {a_went} and B {b_went}
`include "bundles.svh"

module bench (
    input clock,
    input asks, finds,
    input [7:0] excess,
    input AssetAccess map_asset,
    input Corner map_edge_change,
    input TileAttributes map_tile_attrs
);
  `include "circuit.svh"
  `include "common/boxes.svh"

  (* anyconst *) Manifold manifold;
  (* anyconst *) PairFlags flags;
  (* anyconst *) Attributes attrs_a, attrs_b;
  (* anyconst *) Pixel a_along, b_along;
  (* anyseq *) Coordinate across;
  logic busy = 0, querying = 0;
  wire done, parted, write;
  Coordinate new_pixel;
  QueryRequest query;
  QueryResult query_result;
  PairAddress address;
  Position position;
  Attributes attrs;
  assign {query_result.done, query_result.excess, query_result.ahead, query_result.closing, query_result.embedded} = {querying && finds, excess, 3'b0};
  dut dut (
      .clock, .start(asks && !busy), .manifold, .flags, .done, .parted, .query, .query_result, .address, .position, .across,
      .attrs, .write, .new_pixel, .map_asset, .map_edge_change, .map_tile_attrs
  );

  MoveRequest request;
  MoveResult result;
  assign {request, result} = {dut.collider.request, dut.collider.result};
  wire [7:0] depth = manifold.depth;
  logic [1:0] turn = 0;
  logic [7:0] a_went, b_went, found_excess;
  logic walking = 0, has_queried, wrote_a, wrote_b;
  PairAddress aimed, aimed_before;

  // In each turn, one of the two sprites moves away from the other: first A, then B, and then A again.
  wire is_b = turn == 1, backward = manifold.a_first != is_b;
  wire stands = is_b ? flags.b_immovable || manifold.b_pinned : flags.a_immovable || manifold.a_pinned;
  wire [7:0] offer = stands ? 0 : turn == 0 ? depth / 2 : depth - (is_b ? a_went : b_went);
  wire [7:0] share = !has_queried ? offer : found_excess > offer ? 0 : offer - found_excess;
  Pixel from, went, a_ends, b_ends;
  assign from = is_b ? b_along : a_along;
  assign went = backward ? from - result.position : result.position - from;
  assign a_ends = manifold.a_first ? a_along - a_went : a_along + a_went;
  assign b_ends = manifold.a_first ? b_along + b_went : b_along - b_went;
  wire has_room = turn >= 2 && a_went + b_went == depth;

  always @(posedge clock) begin
    busy <= busy ? !done : asks;
    querying <= querying ? !finds : query.start;
    walking <= walking ? !result.done : request.start;
    {aimed, aimed_before} <= {address, aimed};
    attrs <= address.at_b ? attrs_b : attrs_a;
    position <= {COORDINATE_BITS'(address.at_b ? b_along : a_along), 8'b0};
    if (query_result.done) {has_queried, found_excess} <= {1'b1, excess};
    if (result.done) begin
      {turn, has_queried} <= {2'(turn + 1), 1'b0};
      if (is_b) b_went <= went;
      else a_went <= went;
    end
    if (write && address.at_b) wrote_b <= 1;
    else if (write) wrote_a <= 1;
    if (!busy) {turn, has_queried, wrote_a, wrote_b} <= 0;
  end

  always @* begin
    it_has_the_port_while_it_works : assert (address.busy == busy && (busy || !(done || write || query.start || request.start)));
    if (query.start || querying)
      it_queries_along_the_offer :
      assert (!has_queried && offer != 0 && query.shift == 8'(backward ? -offer : offer) && query.at_b == is_b
              && query.vertical == manifold.vertical && {query.backward, query.forward} == {backward, !backward}
              && query.from_here == (!flags.a_immovable && !flags.b_immovable) && !query.swept && !query.first_axis);
    if (request.start) begin
      a_sprite_walks_its_share : assert ((has_queried || offer == 0 || !OBSTACLE_QUERIES) && !has_room && request.distance == 8'(backward ? -share : share));
      it_sets_off_from_its_own_position :
      assert (request.from == from && aimed == address && aimed_before == (address ^ 4'b0100) && address.at_b == is_b && !address.at_start);
    end
    if (request.start || walking)
      it_walks_along_their_axis :
      assert (address.vertical == manifold.vertical && request.vertical == manifold.vertical && request.across == across
              && address.at_b == is_b && !address.at_start && !query.start && dut.collider.attrs == (is_b ? attrs_b : attrs_a));
    if (write) begin
      only_a_whole_push_is_made : assert (has_room && new_pixel == (address.at_b ? b_ends : a_ends));
      each_position_is_read_and_then_written : assert (aimed == address && address.vertical == manifold.vertical && !address.at_start);
    end
    if (done) both_move_or_neither : assert (parted == has_room && {wrote_a, wrote_b} == {2{has_room}} && (has_room || turn == 3));

    a_wall_gives_the_rest_to_a : cover (write && turn == 3 && a_went > b_went + 1);
    there_is_no_room : cover (done && !parted);
  end

  `include "response/push_lemmas.svh"
endmodule
