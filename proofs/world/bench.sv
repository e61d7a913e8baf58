// Theorem: a read of the world shows what was last written to that part of that sprite, whatever
// is done to the others meanwhile. An edit leaves the part that it writes showing what it showed.
// That is so of any value that the engine is built to hold.
//
//! induction 2
//> sprite {chosen}, vertical = {vertical}
`include "bundles.svh"
`include "common/holds.svh"
`include "contracts/promise.svh"
`include "contracts/world.svh"
module bench (
    input clock,
    input port_claim,
    input Slot port_slot,
    input Edit port_edit,
    input Event news
);
  `include "circuit.svh"

  Place port_place;
  Coordinate port_across;
  Flight port_flight;
  Traits port_traits;
  Playhead port_playhead;
  Event port_event;
  dut dut (.*);
  world_contract #(.TRUSTS("client"), .SPRITES(SPRITES)) world (port_slot);

  (* anyconst *) SpriteIndex chosen;
  (* anyconst *) logic vertical, at_start;
  wire at_sprite = port_slot.sprite == chosen, at_slot = at_sprite && port_slot.vertical == vertical;
  wire at_place = at_slot && port_slot.at_start == at_start;

  // What was last written, once anything has been.
  Place place, new_place;
  Flight flight;
  Traits traits, new_traits;
  Playhead playhead, new_playhead;
  assign {new_place, new_traits, new_playhead} = {port_edit.place, port_edit.traits, port_edit.playhead};
  logic has_place = 0, has_flight = 0, has_traits = 0, has_image = 0;
  logic shows_place = 0, shows_flight = 0, shows_traits = 0, shows_image = 0;
  logic has_begun = 0, last_vertical = 0, turned_axis = 0;
  Coordinate last_pixel, last_across;

  wire place_fits = new_place.pixel < ARENA;
  wire image_fits = new_playhead.image < IMAGE_WORDS && new_playhead.script == 0;
  wire traits_fit = new_traits.group < 2 && new_traits.fill < INKS
      && !new_traits.steered && new_traits.speed == 0 && !new_traits.hazard && !new_traits.pickup;

  always @(posedge clock) begin
    if (at_place && port_edit.write_place) {has_place, place} <= {place_fits, new_place};
    if (at_slot && port_edit.write_flight) {has_flight, flight} <= {1'b1, port_edit.flight};
    if (at_sprite && port_edit.write_traits) {has_traits, traits} <= {traits_fit, new_traits};
    if (at_sprite && port_edit.write_playhead) {has_image, playhead} <= {image_fits, new_playhead};

    shows_place <= at_place && has_place && !port_edit.write_place;
    shows_flight <= at_slot && has_flight && !port_edit.write_flight;
    shows_traits <= at_sprite && has_traits && !port_edit.write_traits;
    shows_image <= at_sprite && has_image && !port_edit.write_playhead;
    last_vertical <= port_slot.vertical;
    {turned_axis, last_pixel} <= {port_slot.vertical != last_vertical, port_place.pixel};
    {has_begun, last_across} <= {1'b1, port_across};
  end

  localparam HALF = 2 << $clog2(SPRITES);
  Playhead stored_playhead;
  assign stored_playhead = dut.playheads.word_at(chosen);

  always @* begin
    chosen_sprite : assume (chosen < SPRITES);

    if (shows_place) places_read_back : assert (port_place == place);
    if (shows_flight) flights_read_back : assert (port_flight == flight);
    if (shows_traits) traits_read_back : assert (port_traits == traits);
    if (shows_image) images_read_back : assert (port_playhead.image == playhead.image);
    if (turned_axis) across_is_the_other_axis : assert (port_across == last_pixel);
    else if (has_begun) across_holds_until_the_axis_turns : assert (port_across == last_across);
    every_client_hears_the_news : assert (port_event == news);

    lemma_axis : assert (dut.motions.showing_y_q == last_vertical);
    if (has_place) lemma_place : assert (dut.motions.places.word_at((at_start ? HALF : 0) | {chosen, vertical}) == place);
    if (has_flight) lemma_flight : assert (dut.motions.flights.word_at({chosen, vertical}) == flight);
    if (has_traits) lemma_traits : assert (dut.traits.word_at(chosen) == traits);
    if (has_image) lemma_image : assert (stored_playhead.image == playhead.image);

    a_sprite_is_read_back : cover (shows_place && shows_flight && shows_traits && shows_image);
  end

  `HOLDS_WHILE_WRITTEN(places, port_edit.write_place, port_place)
  `HOLDS_WHILE_WRITTEN(flights, port_edit.write_flight, port_flight)
  `HOLDS_WHILE_WRITTEN(traits, port_edit.write_traits, port_traits)
endmodule
