// Theorem: in any program, the processor does what each instruction says. It takes the operand from the
// source that the instruction names, and computes the sum, comparison or product without wrapping round. It
// then goes on to the right instruction. A variable changes only when it is stored to. Outside its array, an element
// is 0 and cannot be changed.
//
//! induction 4
`include "bundles.svh"
`include "contracts/promise.svh"
`include "contracts/program.svh"
module bench (input clock);
  `include "circuit.svh"
  `include "rules/unit.svh"
  assign {world_position, world_motion, world_attrs} = {any_position, any_motion, any_attrs};

  localparam int TRUE = ONE, LEAST = 32'h8000_0000, GREATEST = 32'h8000_0000 - RESOLUTION;
  wire asks_of_a_set = op.first || op.following || op.find || op.find_free || op.count || op.among || op.alive;
  logic signed [23:0] index = 0;
  logic [12:0] array_length = 0;
  wire is_in_array = 0 <= index && index < $signed(24'(array_length));
  wire [12:0] variable = 13'(source.own ? argument / 2 + selected : source.indexed ? argument + index : argument) % DATA_WORDS;
  wire is_stored = source.data || source.own || (source.indexed && is_in_array);

  // An instruction works on the accumulator as it was when the instruction began.
  logic signed [31:0] given;
  always @(posedge clock) if (begins) given <= accumulator;
  wire subtracts = op.subtract || op.subtract_from || op.min || op.max || op.less || op.greater || op.equal;

  logic signed [32:0] a, b, result;
  always @* begin
    a = taking || ends ? given : accumulator;
    b = operand;
    result = a;
    if (op.load || asks_of_a_set) result = b;
    if (op.add) result = nearest(a + b, LEAST, GREATEST);
    if (op.subtract) result = nearest(a - b, LEAST, GREATEST);
    if (op.subtract_from) result = nearest(b - a, LEAST, GREATEST);
    if (op.min) result = a < b ? a : b;
    if (op.max) result = a > b ? a : b;
    if (op.less) result = a < b ? TRUE : 0;
    if (op.greater) result = a > b ? TRUE : 0;
    if (op.equal) result = a == b ? TRUE : 0;
    if (op.mask) result = a & b;
  end

  // Calls nest at most CALL_DEPTH deep. The control flow of a program that goes deeper, or returns too often, is
  // undefined.
  logic [4:0] depth = 0;
  logic nests_well = 1, stack_agrees;
  logic [14*CALL_DEPTH+13:0] returns;
  logic [13:0] next;
  always @* begin
    next = here + 1;
    if (op.jump || op.call || (op.jump_if_zero && a == 0) || (op.jump_unless_zero && a != 0)) next = here + 1 + argument;
    if (op.loop_back && a != 0) next = here - argument;
    if (op.ret) next = returns;
    if (op.halt && argument[0]) next = 0;
    next = next % PROGRAM_WORDS;
  end

  // These hold the state that the last instruction should have left, and a peripheral's last reply.
  logic [13:0] due_here = 0;
  logic signed [31:0] due_accumulator = 0, peripheral_said;
  logic halted = 1, just_halted = 0;
  logic [15:0] held = 0, held_before = 0;
  logic button_is_down, button_was_down;
  Reply reply;
  assign reply = dut.processor.reply;

  always @(posedge clock) begin
    peripheral_said <= reply.value & -RESOLUTION;
    {button_is_down, button_was_down} <= {held[argument[3:0]], held_before[argument[3:0]]};
    if (commit) {held, held_before} <= {keys, held};
    just_halted <= ends && op.halt;
    halted <= halted ? !start : ends && op.halt;
    if (ends) begin
      {due_here, due_accumulator} <= {next, 32'(result)};
      if (op.index) {index, array_length} <= {24'(a >>> 8), argument[12:0]};
      if ((op.call && depth == CALL_DEPTH) || (op.ret && depth == 0)) nests_well <= 0;
      depth <= depth + op.call - op.ret;
      if (op.call) returns <= {returns, 14'(here + 1)};
      if (op.ret) returns <= returns >> 14;
    end
  end

  // This counts an instruction's clocks, apart from those spent multiplying or waiting for a peripheral.
  logic [2:0] own_clocks = 0;
  always @(posedge clock) own_clocks <= halted || ends || multiplying ? 0 : own_clocks + !(taking && reply.busy);

  (* anyconst *) logic [12:0] any_address;
  wire [12:0] watched = any_address % DATA_WORDS;
  wire [31:0] watched_value = dut.processor.data.words.word_at(watched);
  logic [31:0] due_value;
  logic has_begun = 0;
  always @(posedge clock)
    {has_begun, due_value} <= {1'b1, ends && op.store && is_stored && variable == watched ? 32'(a) : watched_value};

  always @* begin
    if (nests_well) it_goes_to_the_right_instruction : assert (here == due_here);
    if ((begins || halted) && !multiplied && !last_op.print)
      the_accumulator_has_the_result : assert (accumulator == due_accumulator);
    if (executing && !subtracts && !op.print && !(ends && (op.load || asks_of_a_set)))
      peripherals_see_the_accumulator : assert (accumulator == a);
    if (has_begun) only_a_store_changes_a_variable : assert (watched_value == due_value);
    it_runs_from_a_start_to_a_halt : assert (world_claim == !halted && done == just_halted);
    it_takes_five_clocks_and_waits_only_for_a_peripheral : assert (ends == (own_clocks == 4));
    if (ends) begin
      if (source.literal) a_literal_is_a_whole_number : assert (b == ONE * argument);
      if (source.indexed && !is_in_array) outside_an_array_is_zero : assert (b == 0);
      if (is_stored) a_variable_is_read : assert (dut.processor.operand == dut.processor.data.words.word_at(variable));
      if (source.peripheral || asks_of_a_set) a_peripheral_is_heard : assert (dut.processor.operand == peripheral_said);
      if (port.held) a_button_is_held : assert (b == TRUE * button_is_down);
      if (port.pressed) a_button_is_pressed : assert (b == TRUE * (button_is_down && !button_was_down));
      if (port.released) a_button_is_released : assert (b == TRUE * (button_was_down && !button_is_down));
    end

    if (taking && is_stored)
      lemma_read : assert (dut.processor.data.words.read_data == dut.processor.data.words.word_at(variable));
    if (taking && subtracts) lemma_inverted : assert (accumulator == (~given & -RESOLUTION));
    if (taking && op.multiply) lemma_factor : assert (dut.processor.multiplier.low_q == given);
    if (halted) lemma_halted : assert (!multiplied && !last_op.print && (testing || operand == 0));
    lemma_own_clocks : assert (own_clocks == (halted || multiplying ? 0 : cycle - dut.processor.control_fsm.Cycle_Fetch));
    if (taking || ends) lemma_given : assert ((given & RESOLUTION - 1) == 0);
    lemma_index : assert (`IS(dut.processor.data.is_inside_q, is_in_array) && (!is_in_array || `IS(dut.processor.data.index_q, 13'(index) % DATA_WORDS)));
    the_buttons_are_passed_on : assert (`IS(dut.taken_keys, held));
    lemma_buttons : assert (dut.buttons.now_q == held && `IS(dut.buttons.earlier_q, held_before));
    lemma_in_range : assert (here < PROGRAM_WORDS && (!nests_well || depth <= CALL_DEPTH));
`ifdef HAS_CALL_DEPTH
    lemma_stack : assert (!nests_well || stack_agrees);
`endif

    an_instruction_follows_another : cover (ends && !op.halt && nests_well);
`ifdef HAS_EVERY_INSTRUCTION
    a_sum_stops_at_the_limit : cover (ends && op.add && a + b > GREATEST);
    a_third_call_returns : cover (ends && op.ret && depth == 3 && nests_well);
`endif
  end

`ifdef HAS_CALL_DEPTH
  // The circuit's stack holds the addresses of the calls themselves.
  always @* begin
    stack_agrees = 1;
    for (int call = 0; call < CALL_DEPTH; call++)
      if (call < depth && 14'(dut.processor.pc.stack_n_q(call) + 1) != returns[14*call+:14]) stack_agrees = 0;
  end
`endif

`ifdef HAS_MULTIPLIER
  `include "rules/products.svh"
`endif
endmodule
