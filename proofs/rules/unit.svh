// This decodes the rule unit's current instruction. The ROM may hold any program that keeps to the
// operations, ports and sets for which the unit was built.
//
//> the instruction at {here} has opcode {opcode} and argument {argument}
//> the accumulator is {-accumulator} and the operand {-operand}, in 256ths

`include "rules/ports.svh"

wire [13:0] here = notice.address;
wire ends = notice.valid;
// A number is a multiple of RESOLUTION 256ths, and so has only DIGITS bits that vary.
localparam int RESOLUTION = 1 << UNUSED_BITS, DIGITS = 32 - UNUSED_BITS, ONE = 256;
wire signed [31:0] accumulator = notice.value, operand = dut.processor.operand;

InstructionWord instruction;
Ops op;
Sources source;
Ports port;
`ifdef HAS_IN_BANKS
wire [15:0] half = dut.processor.decoder.spram.banks.word_at(here);
assign instruction = dut.processor.decoder.words.word_at(here) | {7'(half >> ARGUMENT_BITS), 14'(half % (1 << ARGUMENT_BITS))};
`else
assign instruction = dut.processor.decoder.words.word_at(here);
`endif
program_contract #(.TRUSTS("rom")) contents (`KNOWN_INSTRUCTION(instruction));
wire [6:0] opcode = instruction.opcode;
wire [13:0] argument = instruction.argument;
assign op = op_of(opcode);
assign source = source_of(opcode);
assign port = source.peripheral ? 64'd1 << argument[9:4] : 0;
wire [INDEX_BITS-1:0] first_pointer = dut.sprites.pointers.first_q, second_pointer = dut.sprites.pointers.second_q;
wire [INDEX_BITS-1:0] selected = argument[0] ? second_pointer : first_pointer;

wire [2:0] cycle = dut.processor.control_fsm.state_q;
wire taking = cycle == dut.processor.control_fsm.Cycle_Take;
wire multiplying = cycle == dut.processor.control_fsm.Cycle_Multiply;
wire [5:0] clocks_left = dut.processor.multiplier.clocks_left_q;
wire begins = cycle == dut.processor.control_fsm.Cycle_Begin;
wire executing = begins || taking || ends;

// The ALU finishes an instruction while the next one is fetched.
logic [6:0] last_opcode = 0;
always @(posedge clock) if (ends) last_opcode <= opcode;
Ops last_op;
assign last_op = op_of(last_opcode);
wire multiplied = last_op.multiply || last_op.random;
wire testing = dut.processor.alu.testing_q, correcting = dut.processor.alu.correcting_q;
wire is_halted = cycle == dut.processor.control_fsm.Cycle_Halted, fetching = cycle == dut.processor.control_fsm.Cycle_Fetch;

always @* begin
`ifdef HAS_IN_BANKS
  // The program is loaded before it first runs. Later it waits for each level, which goes to other banks.
  outside_the_loader_spares_the_program : assume (!dma.write || (is_halted && !start) || (taking && dma.bank != PROGRAM_BANK));
`endif
  no_register_needs_a_spare_bit : assert (!a_spare_bit_is_set);

  lemma_cycle : assert (cycle <= dut.processor.control_fsm.Cycle_Multiply && multiplying == (clocks_left != 0) && clocks_left <= (last_op.random ? 22 : DIGITS) + 1);
  lemma_resolution : assert (((accumulator | operand) & RESOLUTION - 1) == 0);
  lemma_finishing :
  assert (last_opcode < OPCODES && !(executing && (testing || correcting)) && !(multiplying && (testing || correcting))
      && (!testing || fetching || is_halted) && (!multiplying || multiplied));
  if (multiplying || testing || correcting) lemma_last_op : assert (dut.processor.decoder.op == last_op);
  if (multiplying) lemma_no_port : assert (dut.processor.decoder.port == 0);
  if (is_halted && (testing || correcting)) lemma_last_halt : assert (last_op.halt && !dut.processor.alu.overflowed_q);
  if (dut.text_writer.digits_left_q != 0) lemma_printing : assert (taking && op.print);
  else lemma_not_printing : assert (!dut.text_writer.has_addend_q);
  lemma_fetched : assert (dut.processor.decoder.fetched_q == (cycle == dut.processor.control_fsm.Cycle_Decode));
  if (executing)
    lemma_decoded :
    assert (dut.processor.decoder.op == op && dut.processor.decoder.source == source
        && dut.processor.decoder.port == port && dut.processor.decoder.argument == argument);
end

function automatic int nearest(input logic signed [63:0] wanted, input int least, input int greatest);
  nearest = wanted < least ? least : wanted > greatest ? greatest : wanted;
endfunction
