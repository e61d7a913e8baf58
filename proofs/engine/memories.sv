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
`include "contracts/tables.svh"
`include "contracts/digits.svh"
`include "contracts/detected.svh"

module bench (input clock);
  `include "circuit.svh"
  `include "common/boxes.svh"
  `include "engine/whole.svh"
  `include "pairs/scan_states.svh"
  `include "engine/turn_lemmas.svh"
  `include "engine/forms.svh"
  `include "engine/speeds.svh"
  wire [INDEX_BITS-1:0] addressed = slot.sprite;

  `EVERY_WRITE_FITS

  ResponseFlags response;
  assign response = dut.detector.response;
  always @* if (!REVERSES) no_cooldown_is_needed : assert (!response.reverse);
`ifdef HAS_PROGRAM
  digits_contract #(.TRUSTS("text_writer")) decimal (`OR_ZERO(dut.text_writer.digit_q));
  Ops op;
  Ports port;
  assign {op, port} = {dut.processor.decoder.op, dut.processor.decoder.port};
  always @* begin
    if (!NOTES_STOPS) no_stop_is_asked_about : assert (!(port.stop || port.by_tile || port.same_stop));
    if (op.put) outside_known_characters : assume (dut.processor.decoder.argument % 128 < GLYPHS);
    if (!NOTES_SPAWNS) no_spawn_is_asked_about : assert (!(port.gone || port.first_move));
  end
`endif

`ifdef HAS_DRAWS
  `include "engine/drawn_tables.svh"
`endif

  Record detected_record;
  Attributes detected_attrs;
  assign detected_record = dut.detector.record;
  assign detected_attrs = detected_record.attrs;
  detected_contract #(.TRUSTS("nobody"), .ABSENCES(ABSENCES), .PLACINGS(PLACINGS), .SHARED_WIDTH(SHARED_WIDTH), .SHARED_HEIGHT(SHARED_HEIGHT)) detected (
      detected_record.valid, detected_attrs.absent, detected_record.was_placed, watched < SPRITES ? its.width : 7'h7f, watched < SPRITES ? its.height : 7'h7f);
  MoveResult result;
  MoveRequest request;
  assign {result, request} = {dut.motion.collider.result, dut.motion.collider.request};
  logic [7:0] distance;
  always @(posedge clock) distance <= request.distance;

  always @* begin
    if (move_starting) a_distance_fits_its_counter : assert (result.shortfall == distance);
    a_sprite_is_copied : cover (detected_record.valid || sprite_dma_reads);
  end

  `include "engine/pruning_lemmas.svh"
endmodule
