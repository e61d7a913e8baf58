// Theorem: each word of each RAM is what was last written to it, and a read returns it. The other benches speak either of a
// RAM's ports or of its words, and this joins the two.
//
//! induction 1
`include "bundles.svh"

// `EVERY_RAM_IS_SOUND` instantiates this for each RAM that can be written.
module sound_ram #(parameter WIDTH = 1) (
    input clock,
    // The solver picks the address of `word`. These say whether the write and the read are at that address.
    input [WIDTH-1:0] word,
    input writes_it, reads_it,
    // This has a 1 in each stored bit that is being written.
    input [WIDTH-1:0] written,
    input [WIDTH-1:0] write_data, read_data
);
  logic has_begun = 0, was_read = 0;
  logic [WIDTH-1:0] due, last_word;
  always @(posedge clock) begin
    {has_begun, was_read, last_word} <= {1'b1, reads_it && written == 0, word};
    due <= writes_it ? write_data & written | word & ~written : word;
  end

  always @* begin
    if (has_begun) a_word_is_what_was_written : assert (word == due);
    if (was_read) a_read_returns_the_word : assert (read_data == last_word);
  end
endmodule

module bench (input clock);
  `include "circuit.svh"
  `include "engine/ports.svh"

  `EVERY_RAM_IS_SOUND

  always @* a_step_begins : cover (dut.step.start);
endmodule
