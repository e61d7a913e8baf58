// Theorem: the sound processor does what each instruction says, whatever its program. Each command reaches the program,
// each part has its turn, and the speaker's pulses add up to the samples. The included files state each part in full.
//
// The commands, the scanlines and the flash may be anything. `sound/mixer.sv` covers the mixer.
//
//! induction 2
//> the word is {#word}, the accumulator {#accumulator}, and the part register {part}
`include "bundles.svh"
module bench (
    input clock,
    input SoundCommand command,
    input commit, pause, miso,
    input [11:0] x,
    input FlashLines saving
);
  `include "circuit.svh"

  wire signed [10:0] sample;
  wire speaker;
  FlashLines flash;
  dut dut (.*);

  // The two halves of the specification tell each other these.
  logic is_commanded = 0, line_is_due = 0, has_turn = 0, bank = 0;
  logic [5:0] turn = 0;
  wire begins_line, ends_turn;

  `include "sound/memory.svh"
  `include "sound/instructions.svh"
  `include "sound/turns.svh"

  // A sample counts from silence, which is half of the 2,048 that a pulse is worth.
  logic [12:0] owed = 0;
  always @(posedge clock) owed <= owed + 13'(sample + 1024) - (speaker ? 13'd2048 : 13'd0);

  always @* begin
    the_pulses_keep_up_with_the_samples : assert (owed < 4096 && speaker == (owed >= 2048));
    the_sample_is_the_mixers : assert ($unsigned(sample) == dut.mixer.sample);
    no_register_needs_a_spare_bit : assert (!a_spare_bit_is_set);
    lemma_density : assert (dut.density_q == owed);
  end
endmodule
