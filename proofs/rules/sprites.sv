// Theorem: in any program, the rule unit reads and edits sprites as each instruction says.
//
// - A search finds the first living member of its set, and never one that has been removed. A search for a
//   slot to spawn into finds the first empty one, and never a living sprite's.
// - Only the sprite that the named pointer holds is edited. A removed sprite comes back only when a slot is
//   copied over it.
// - The contacts that the program wants reach the pointers once each, nearest first. The program can ask whether a
//   sprite has gone since, and the compiler makes it do so before each rule.
// - A read returns a position or a velocity as it is, and a store writes the nearest value that fits.
// - The placer is asked once for each instruction that needs it, about the sprite that the instruction names.
// - A sound is started or stopped, and a step is paused, only when the program asks.
//
// The bench models the world. It follows one sprite, and returns arbitrary values for the others.
//
//! induction 3
//> the pointers hold sprites {first_pointer} and {second_pointer}; the bench follows {watched}
`include "bundles.svh"
`include "contracts/promise.svh"
`include "contracts/events.svh"
`include "contracts/program.svh"
module bench (input clock);
  `include "circuit.svh"
  `include "rules/unit.svh"

  localparam SLOTS = 1 << $clog2(SPRITES);
  (* anyconst *) SpriteIndex watched;
  Attributes its, new_attrs;
  Position its_x, its_y, new_position;
  MotionState its_motion_x, its_motion_y, new_motion;
  assign {new_attrs, new_position, new_motion} = {world_edit.attrs, world_edit.position, world_edit.motion};
  wire at_watched = world_slot.sprite == watched;
  wire edits = world_edit.write_position || world_edit.write_motion || world_edit.write_attrs || world_anim_edit.write;

  always @(posedge clock) begin
    if (!world_edit.write_attrs) world_attrs <= at_watched ? its : any_attrs;
    else if (at_watched) its <= new_attrs;
    if (!world_edit.write_position) world_position <= !at_watched || world_slot.at_start ? any_position : world_slot.vertical ? its_y : its_x;
    else if (at_watched && world_slot.vertical) its_y <= new_position;
    else if (at_watched) its_x <= new_position;
    if (!world_edit.write_motion) world_motion <= !at_watched ? any_motion : world_slot.vertical ? its_motion_y : its_motion_x;
    else if (at_watched && world_slot.vertical) its_motion_y <= new_motion;
    else if (at_watched) its_motion_x <= new_motion;
    // While the rules are not running, the other stages may do anything to the watched sprite.
    if (!world_claim) {its, its_x, its_y, its_motion_x, its_motion_y} <= {any_attrs, {2{any_position}}, {2{any_motion}}};
  end

  logic [4:0] due_level = 0;
  always @(posedge clock) if (begins && port.level) due_level <= accumulator[12:8] % LEVEL_NUMBERS;

  PlaceRequest request;
  assign request = dut.place;

  logic has_halted = 0, halted_on_true;
  always @(posedge clock) if (done) {has_halted, halted_on_true} <= {1'b1, accumulator != 0};

  always @* begin
    the_level_is_the_one_last_stored : assert (level == due_level);
    a_step_ends : cover (done);
    each_sound_is_commanded_once : assert (sound.play == (begins && op.play) && sound.stop == (begins && op.silence));
    if (sound.play || sound.stop) the_named_sound_is_commanded : assert (sound.sound == argument[4:0]);
    the_placer_is_asked_once : assert ({request.aim, request.place, request.slide} == ({3{begins}} & {port.aim, port.place, port.slide}));
    if (request.aim || request.place || request.slide) the_placer_is_given_the_distance : assert (request.offset == accumulator[8+:COORDINATE_BITS]);
    if (request.place || request.slide) the_named_sprite_is_placed : assert (request.sprite == selected && request.option == argument[1]);
    if (ends && port.point) a_point_is_solid_or_not : assert (operand == 0 || operand == ONE);
    if (ends && port.tile) a_cell_holds_a_kind_or_ground : assert (operand % ONE == 0 && -ONE <= operand && operand <= 255 * ONE);
    if (done) a_halt_on_a_true_value_pauses_the_step : assert (paused == (accumulator != 0));
    if (has_halted && is_halted && !done) a_pause_holds_until_the_next_run : assert (paused == halted_on_true);
  end

`ifdef HAS_SEARCHES
  `include "rules/searches.svh"
`endif
  `include "rules/edits.svh"
`ifdef HAS_MOST_CONTACTS
  `include "rules/contacts.svh"
`endif
endmodule
