// This contract covers the words of the rule unit's program. The decoder is built only for the operations, ports, sets
// and texts that its own program uses. `rules/program.sv` proves it of a scene's program.
`define KNOWN_INSTRUCTION(word) \
  (word.opcode < OPCODES && (!names_a_port(word.opcode) || has_port(word.argument[9:4])) \
   && word.argument < arguments_of(word.opcode))

module program_contract #(parameter TRUSTS = "nobody") (input is_known);
  `TERMS(32'd0)
  `PROMISE("rom", an_instruction_is_known, is_known)
endmodule
