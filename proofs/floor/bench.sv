// Theorem: each pixel of a scanline lies where the floor's five terms put it, as the `cartridge` crate's `floor.rs` says.
// The included files state each part in full. `floor/map.sv` proves what is shown at that point.
//
// The bench sweeps the screen, and the rules may set the terms to anything.
//
//! induction 3
//> the beam is at ({x}, {y}), and term {chosen} is {-term} with W at {-w}
`include "bundles.svh"
`include "contracts/promise.svh"
`include "contracts/beam.svh"
module bench (
    input clock,
    input LayerControl layer_control,
    input DmaWrite dma
);
  `include "circuit.svh"

  `include "common/beam.svh"
  dut dut (.entry(), .*);

  EffectWrite effect;
  assign effect = layer_control.effect;
  wire sets_a_term = effect.write && effect.register < 20;
  always @* begin
    if (sets_a_term) outside_set_in_blanking : assume (y >= HEIGHT && y < V_TOTAL - 1);
    // Each term has three registers. The only other is the picture's brightness.
    if (effect.write) outside_known_registers : assume (sets_a_term ? effect.register[1:0] != 3 : effect.register == BRIGHTNESS_REGISTER);
    no_register_needs_a_spare_bit : assert (!a_spare_bit_is_set);
  end

  // The next line's terms are worked out in turn, from 32 clocks before the end of this one.
  localparam FIRST_X = WIDTH - 32;
  wire is_first_line = y == V_TOTAL - 1, projects = is_first_line || y < HEIGHT - 1;
  wire is_projecting = projects && x >= FIRST_X && x < FIRST_X + 160;
  wire [7:0] count = is_projecting ? x - FIRST_X : 0;
  wire [2:0] current = count / 32;
  wire [4:0] phase = count % 32;
  Projected projected;
  assign projected = dut.projector.projected;

  `include "floor/terms.svh"
  `include "floor/division.svh"
  `include "floor/walk.svh"
endmodule
