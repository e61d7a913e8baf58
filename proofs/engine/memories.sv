// Theorem: no bit that a RAM leaves out is ever needed. A RAM stores only the bits that can vary in its
// scene.
//
// - In each bit that is left out, every write carries the constant that a read returns there.
// - A motion state drops only the flags and counters that nothing in this engine uses.
// - If one of the renderer's tables has become a ROM, it holds what each record would have written to it.
// - No move is too long for the tile sweep's narrowed counter.
//
//! induction 3
//> the world's port names sprite {addressed}, and the step is in stage {stage}
`include "bundles.svh"
`include "common/for_all.svh"
`include "contracts/promise.svh"
`include "contracts/sprite.svh"

module bench (input clock);
  `include "circuit.svh"
  `include "common/boxes.svh"
  `include "engine/whole.svh"
  `include "pairs/scan_states.svh"
  `include "engine/turn_lemmas.svh"
  `include "engine/forms.svh"
  `include "engine/speeds.svh"
  `include "render/tops_and_shapes.svh"
  wire [INDEX_BITS-1:0] addressed = slot.sprite;

  `EVERY_WRITE_FITS

  ResponseFlags response;
  assign response = dut.detector.response;
  always @* if (!REVERSES) no_cooldown_is_needed : assert (!response.reverse);
`ifdef HAS_PROGRAM
  Ops op;
  Ports port;
  assign {op, port} = {dut.processor.decoder.op, dut.processor.decoder.port};
  always @* begin
    if (!NOTES_STOPS) no_stop_is_asked_about : assert (!(port.stop || port.by_tile || port.same_stop));
    if (op.put) outside_known_characters : assume (dut.processor.decoder.argument % 128 < GLYPHS);
    if (!NOTES_SPAWNS) no_spawn_is_asked_about : assert (!(port.gone || port.first_move));
  end
`endif

  // `drawn` holds the attributes from the watched sprite's record, one clock after the renderer received it.
  Record record;
  Attributes drawn, shape, look;
  logic was_told = 0;
  assign record = dut.renderer.record;
  assign {shape, look} = {shape_of(watched), dut.sprite_renderer.looks.words.word_at(watched)};
  always @(posedge clock) {was_told, drawn} <= {record.valid && record.sprite == watched, record.attrs};
  sprite_contract #(.TRUSTS("nobody")) drawn_sprite (record.valid, record.attrs);
  MoveResult result;
  MoveRequest request;
  assign {result, request} = {dut.motion.collider.result, dut.motion.collider.request};
  logic [7:0] distance;
  always @(posedge clock) distance <= request.distance;

  always @* begin
    if (was_told) the_renderer_has_its_size : assert ({shape.width, shape.height, look.width} == {drawn.width, drawn.height, drawn.width});
    if (was_told && KEEPS_LOOKS)
      the_renderer_has_its_look : assert ({look.fill, look.flip_x, shape.flip_y} == {drawn.fill, drawn.flip_x, drawn.flip_y});
    if (move_starting) a_distance_fits_its_counter : assert (result.shortfall == distance);
    a_sprite_is_drawn : cover (was_told);
  end

  `include "engine/pruning_lemmas.svh"
endmodule
