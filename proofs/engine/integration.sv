// Theorem: the blocks of a whole engine work together. The stages run in order and take turns at the world's
// port, each finished step is committed whole, and the pins show what the renderer draws. The included files
// state each part in full.
//
// Nothing is assumed of the inputs: the buttons, the flash, a host and `reset` may do anything. This bench
// also asserts the promises that the blocks' own benches take on trust.
//
//! induction 4
//> the beam is at ({x}, {y}), and the step in stage {stage}
`include "bundles.svh"
`include "contracts/promise.svh"
`include "contracts/steady.svh"
`include "contracts/world.svh"
`include "contracts/range.svh"
`include "contracts/beam.svh"
`include "contracts/records.svh"
`include "contracts/assets.svh"
`include "contracts/scan.svh"
`include "contracts/response.svh"
`include "contracts/view.svh"
`include "contracts/events.svh"
`include "contracts/tables.svh"
module bench (input clock);
  `include "circuit.svh"
  `include "common/boxes.svh"
  `include "engine/whole.svh"
  `include "pairs/scan_states.svh"
  `include "engine/turn_lemmas.svh"

  `include "engine/beam_lemmas.svh"
  `include "engine/pins.svh"
  `include "engine/wiring.svh"
  `include "engine/turns.svh"
  `include "engine/commit.svh"
  `include "engine/commit_lemmas.svh"
  `include "engine/copying.svh"
  `include "engine/promises.svh"
  `include "engine/order.svh"
  `include "engine/contact_count.svh"
  `include "engine/memory_lemmas.svh"
endmodule
