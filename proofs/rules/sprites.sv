// Theorem: in any program, the rules reach sprites as each instruction says.
//
// - A search gives the first living member of its set, and never one that has been removed. A search
//   for a spawn's slot gives the first empty one, and never a living sprite's.
// - Only the sprite in the named hand is edited. One that is removed comes back only by being remade.
// - The contacts that the program heeds come to its hands once each, in order. It can ask whether a
//   sprite has gone since, as the compiler does before each rule.
// - A place or a velocity reads as it is, and is stored as the nearest that fits.
// - A sound is started or stopped, and a step paused, only as the program asks.
//
// The bench plays the world. It follows one sprite, and answers anything at all about the others.
//
//! induction 3
//> the hands hold sprites {first_hand} and {second_hand}; the bench follows {watched}
`include "bundles.svh"
`include "contracts/promise.svh"
`include "contracts/news.svh"
module bench (input clock);
  `include "circuit.svh"
  `include "rules/unit.svh"

  (* anyconst *) SpriteIndex watched;
  Traits its, new_traits;
  Place its_x, its_y, new_place;
  Flight its_flight_x, its_flight_y, new_flight;
  assign {new_traits, new_place, new_flight} = {world_edit.traits, world_edit.place, world_edit.flight};
  wire at_watched = world_slot.sprite == watched;
  wire edits = world_edit.write_place || world_edit.write_flight || world_edit.write_traits || world_edit.write_playhead;

  always @(posedge clock) begin
    if (!world_edit.write_traits) world_traits <= at_watched ? its : any_traits;
    else if (at_watched) its <= new_traits;
    if (!world_edit.write_place) world_place <= !at_watched || world_slot.at_start ? any_place : world_slot.vertical ? its_y : its_x;
    else if (at_watched && world_slot.vertical) its_y <= new_place;
    else if (at_watched) its_x <= new_place;
    if (!world_edit.write_flight) world_flight <= !at_watched ? any_flight : world_slot.vertical ? its_flight_y : its_flight_x;
    else if (at_watched && world_slot.vertical) its_flight_y <= new_flight;
    else if (at_watched) its_flight_x <= new_flight;
    // Between the rules' turns, the other stages may do anything to it.
    if (!world_claim) {its, its_x, its_y, its_flight_x, its_flight_y} <= {any_traits, {2{any_place}}, {2{any_flight}}};
  end

  always @* begin
    each_sound_is_ordered_once : assert (sound.play == (begins && op.play) && sound.stop == (begins && op.silence));
    if (sound.play || sound.stop) the_named_sound_is_ordered : assert (sound.sound == argument[4:0]);
    if (done) a_halt_on_a_true_value_pauses_the_step : assert (paused == (accumulator != 0));
  end

  `include "rules/searches.svh"
  `include "rules/edits.svh"
  `include "rules/contacts.svh"
endmodule
