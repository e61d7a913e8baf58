// Theorem: the rule unit's memories start with the program that the compiler listed: each instruction, and each word
// of data. A scene's promises are proved of that listing. No word of the ROM is one that the decoder lacks.
//
// If the instructions are loaded from flash, this is about the bytes of the flash image. `flash/bench.sv` proves that they
// arrive.
//
//! induction 1
//> at address {address} is opcode {opcode} with argument {argument}, and the data word {data}
`include "bundles.svh"
`include "contracts/promise.svh"
`include "contracts/program.svh"
module bench (input clock);
  `include "circuit.svh"
  `include "rules/ports.svh"
  assign {world_position, world_motion, world_attrs} = {any_position, any_motion, any_attrs};

  (* anyconst *) logic [13:0] address;
  InstructionWord word;
`ifdef HAS_IN_BANKS
  wire [15:0] half = half_in_flash(address);
  assign word = dut.processor.decoder.words.word_at(address) | {7'(half >> ARGUMENT_BITS), 14'(half % (1 << ARGUMENT_BITS))};
`else
  assign word = dut.processor.decoder.words.word_at(address);
`endif
  wire [6:0] opcode = word.opcode;
  wire [13:0] argument = word.argument;
  wire [31:0] data = dut.processor.data.words.word_at(address);
  program_contract #(.TRUSTS("nobody")) contents (`KNOWN_INSTRUCTION(word));

  logic has_begun = 0;
  always @(posedge clock) has_begun <= 1;
  always @* begin
    if (address < INSTRUCTIONS) begin
      the_operation_is_the_listed_one : assert (op_of(opcode) == 64'd1 << listed_op(address) && source_of(opcode) == listed_source(address));
      if (names_a_port(opcode)) the_port_is_the_listed_one : assert (argument[9:4] == listed_port(address));
      the_operand_is_the_listed_one : assert ((names_a_port(opcode) ? argument[3:0] : argument) == listed_operand(address));
    end
    if (!has_begun && address < VARIABLES) the_data_is_as_listed : assert (data == listed_data(address));
    the_last_instruction_is_there : cover (address == INSTRUCTIONS - 1);
  end
endmodule
