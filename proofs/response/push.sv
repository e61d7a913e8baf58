// Theorem: a push parts a pair by exactly its depth, or else moves neither. The lower index is offered
// half, rounded down, and the other the rest. What one is denied, the other is offered. One that is
// immovable or braced takes none, and each stops short by as much as the lookout sights.
//
// The bench plays the world and the lookout. mover/bench.sv proves how far a walk gets.
//
//! induction 2
//> the depth is {depth}; in turn {turn}, A has gone {a_went} and B {b_went}
`include "bundles.svh"

module bench (
    input clock,
    input asks, sights,
    input [7:0] excess
);
  `include "circuit.svh"
  `include "common/boxes.svh"

  (* anyconst *) Reading reading;
  (* anyconst *) Facts facts;
  (* anyconst *) Traits traits_a, traits_b;
  (* anyconst *) Pixel a_along, b_along;
  (* anyseq *) Coordinate across;
  logic busy = 0, looking = 0;
  wire done, parted, write;
  Coordinate new_pixel;
  Look look;
  Sighting sighting;
  Aim aim;
  Place place;
  Traits traits;
  assign {sighting.done, sighting.excess, sighting.ahead, sighting.closing, sighting.embedded} = {looking && sights, excess, 3'b0};
  dut dut (
      .clock, .start(asks && !busy), .reading, .facts, .done, .parted, .look, .sighting, .aim, .place, .across,
      .traits, .write, .new_pixel, .map_asset('0), .map_edge_change('0), .map_sort('0)
  );

  Trip trip;
  Arrival arrival;
  assign {trip, arrival} = {dut.terrain.trip, dut.terrain.arrival};
  wire [7:0] depth = reading.depth;
  logic [1:0] turn = 0;
  logic [7:0] a_went, b_went, sighted;
  logic walking = 0, has_looked, wrote_a, wrote_b;
  Aim aimed, aimed_before;

  // In each turn, one of the two goes away from the other.
  wire is_b = turn == 1, backward = reading.a_first != is_b;
  wire stands = is_b ? facts.b_immovable || reading.b_braced : facts.a_immovable || reading.a_braced;
  wire [7:0] offer = stands ? 0 : turn == 0 ? depth / 2 : depth - (is_b ? a_went : b_went);
  wire [7:0] share = !has_looked ? offer : sighted > offer ? 0 : offer - sighted;
  Pixel from, went, a_ends, b_ends;
  assign from = is_b ? b_along : a_along;
  assign went = backward ? from - arrival.position : arrival.position - from;
  assign a_ends = reading.a_first ? a_along - a_went : a_along + a_went;
  assign b_ends = reading.a_first ? b_along + b_went : b_along - b_went;
  wire has_room = turn >= 2 && a_went + b_went == depth;

  always @(posedge clock) begin
    busy <= busy ? !done : asks;
    looking <= looking ? !sights : look.start;
    walking <= walking ? !arrival.done : trip.start;
    {aimed, aimed_before} <= {aim, aimed};
    traits <= aim.at_b ? traits_b : traits_a;
    place <= {COORDINATE_BITS'(aim.at_b ? b_along : a_along), 4'b0};
    if (sighting.done) {has_looked, sighted} <= {1'b1, excess};
    if (arrival.done) begin
      {turn, has_looked} <= {2'(turn + 1), 1'b0};
      if (is_b) b_went <= went;
      else a_went <= went;
    end
    if (write && aim.at_b) wrote_b <= 1;
    else if (write) wrote_a <= 1;
    if (!busy) {turn, has_looked, wrote_a, wrote_b} <= 0;
  end

  always @* begin
    it_has_the_port_while_it_works : assert (aim.busy == busy && (busy || !(done || write || look.start || trip.start)));
    if (look.start || looking)
      it_looks_along_the_offer :
      assert (!has_looked && offer != 0 && look.shift == 8'(backward ? -offer : offer) && look.at_b == is_b
              && look.vertical == reading.vertical && {look.backward, look.forward} == {backward, !backward}
              && look.from_here == (!facts.a_immovable && !facts.b_immovable) && !look.replay && !look.first_leg);
    if (trip.start) begin
      a_sprite_walks_its_share : assert ((has_looked || offer == 0) && !has_room && trip.distance == 8'(backward ? -share : share));
      it_sets_off_from_its_own_place :
      assert (trip.from == from && aimed == aim && aimed_before == (aim ^ 4'b0100) && aim.at_b == is_b && !aim.at_start);
    end
    if (trip.start || walking)
      it_walks_along_their_axis :
      assert (aim.vertical == reading.vertical && trip.vertical == reading.vertical && trip.across == across
              && aim.at_b == is_b && !aim.at_start && !look.start && dut.terrain.traits == (is_b ? traits_b : traits_a));
    if (write) begin
      only_a_whole_push_is_made : assert (has_room && new_pixel == (aim.at_b ? b_ends : a_ends));
      each_place_is_read_and_then_written : assert (aimed == aim && aim.vertical == reading.vertical && !aim.at_start);
    end
    if (done) both_move_or_neither : assert (parted == has_room && {wrote_a, wrote_b} == {2{has_room}} && (has_room || turn == 3));

    a_wall_gives_the_rest_to_a : cover (write && turn == 3 && a_went > b_went + 1);
    there_is_no_room : cover (done && !parted);
  end

  `include "response/push_lemmas.svh"
endmodule
