// A whole engine, with nothing assumed: the buttons, the flash, a host and `reset` may do anything.
//
// Its theorems are about the joints between the blocks. It also asserts the promises that the
// blocks' own benches take on trust.
//
//! induction 4
//> the beam is at ({x}, {y}), and the step in stage {stage}
`include "bundles.svh"
`include "contracts/promise.svh"
`include "contracts/steady.svh"
`include "contracts/world.svh"
`include "contracts/roll.svh"
`include "contracts/beam.svh"
`include "contracts/records.svh"
`include "contracts/assets.svh"
`include "contracts/scan.svh"
`include "contracts/response.svh"
module bench (
    input clock,
    input reset, flash_miso,
    input [3:0] buttons,
    input [15:0] pads
);
  `include "circuit.svh"
  `include "common/boxes.svh"
  localparam WIDTH = 640, H_TOTAL = 800, HEIGHT = 480, V_TOTAL = 525;

`ifdef HAS_HOST
  (* anyseq *) Request port_request;
`endif
  dut dut (
`ifdef HAS_HOST
      .port_request,
`else
      .buttons,
`endif
`ifdef HAS_PADS
      .pads,
`endif
`ifdef HAS_FLASH
      .flash_miso,
`endif
      .clock, .reset
  );

  // The exporter leaves out whatever only such a bit would need.
  always @* no_register_needs_a_spare_bit : assert (!a_spare_bit_is_set);

  `include "engine/pins.svh"
  `include "engine/turns.svh"
  `include "engine/turn_lemmas.svh"
  `include "engine/publishing.svh"
  `include "engine/publishing_lemmas.svh"
  `include "engine/promises.svh"
  `include "engine/memory_lemmas.svh"
endmodule
