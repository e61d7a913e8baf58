// Theorem: each random bit is the XOR of those of the 32 before it that the polynomial names, and those 32 are never all 0.
// The polynomial is primitive, so every other run of 32 bits comes once before the sequence repeats.
//
//! induction 1
`include "bundles.svh"
module bench (input clock);
  `include "circuit.svh"
  `include "rules/ports.svh"
  assign {world_position, world_motion, world_attrs} = {any_position, any_motion, any_attrs};

  localparam [31:0] POLYNOMIAL = 32'hb4bcd35c;
  wire random_bit = dut.lfsr.random_bit;
  wire [31:0] register = dut.lfsr.masked_q ^ dut.lfsr.seed;
  logic [31:0] last_bits, due_register;
  logic [5:0] bits_drawn = 0;
  always @(posedge clock) if (dut.lfsr.shift) {last_bits, bits_drawn} <= {last_bits[30:0], random_bit, 6'(bits_drawn + (bits_drawn < 32))};

  always @* begin
    due_register = 0;
    for (int age = 0; age < 32; age++) if (last_bits[age]) due_register = due_register ^ POLYNOMIAL >> age;
    if (bits_drawn == 32) the_bits_follow_the_polynomial : assert (random_bit == ^(last_bits & POLYNOMIAL) && last_bits != 0);
    thirty_two_bits_are_drawn : cover (bits_drawn == 32);
    lemma_register : assert (register != 0 && bits_drawn <= 32 && 32'((register ^ due_register) >> 32 - bits_drawn) == 0);
  end
endmodule
