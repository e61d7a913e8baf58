// Theorem: a variable reads back what the host wrote, to the nearest that it can hold. The engine is sent that once, in the
// next frame that is not held. In any other frame, the register takes the engine's value. The solver picks one variable.
//
//! induction 3
//> variable {watched} is {-value} 256ths
`include "bundles.svh"
module bench (input clock);
  `include "circuit.svh"
  `include "host/bus.svh"

  (* anyconst *) logic [12:0] watched;
  always @* chosen_variable : assume (watched < VARIABLES);
  VariableAccess access;
  assign access = dut.shadow.variable;
  wire syncing = dut.shadow.variables.busy;

  // The engine's value comes a clock after it is asked for.
  logic is_known = 0, is_unsent = 0, is_held, was_asked = 0, was_syncing = 0, had_value = 0, was_due = 0;
  logic signed [31:0] value, old_value;
  wire signed [31:0] asked = data, engines = dut.shadow.stored & -(1 << UNUSED_BITS);
  wire asks = access.read && access.address == watched, has_its_turn = was_asked && asks;
  always @(posedge clock) begin
    {was_asked, was_syncing, had_value, old_value} <= {asks && !was_asked, syncing, is_known, value};
    was_due <= frame_due && !dut.shadow.ending;
    if (!syncing) is_held <= dut.shadow.hold;
    if (writes && address == VARIABLE + watched)
      {is_known, is_unsent, value} <= {2'b11, asked < -(1 << 27) ? 32'h8000_0000 : asked >= 1 << 27 ? 32'h7fff_fff0 : 32'(asked << 4)};
    if (has_its_turn && is_unsent) is_unsent <= is_held;
    if (has_its_turn && !is_unsent) {is_known, value} <= {1'b1, engines};
  end

  wire [13:0] count = dut.shadow.variables.count_q;
  wire [32:0] stored = dut.shadow.variables.words.word_at(watched);
  logic has_begun = 0;
  always @(posedge clock) has_begun <= 1;
  always @* begin
    if (!has_begun) outside_no_variable_starts_out_written : assume (!stored[32]);
    if (answers(VARIABLE + watched) && had_value) a_variable_reads_back : assert ($signed(answer) == old_value >>> 4);
    if (access.address == watched) only_the_hosts_write_is_sent : assert (access.write == (has_its_turn && is_unsent && !is_held));
    if (access.write && access.address == watched) the_written_value_is_sent : assert (access.value == value);
    if (!was_syncing) the_variables_have_one_turn_a_frame : assert (syncing == was_due);
    if (was_syncing && !syncing && !is_held) no_write_is_left_behind : assert (!is_unsent);
    if (is_unsent && !syncing) an_unsent_variable_is_pending : assert (dut.shadow.pending);
    if (syncing) the_engine_waits_for_the_variables : assert (!dut.shadow.go);
    a_write_is_sent : cover (access.write && access.address == watched);

    lemma_stored : assert (stored[32] == is_unsent && (is_known ? stored[31:0] == value : !is_unsent));
    if (syncing) lemma_pass : assert (count < 2 * VARIABLES && dut.shadow.variables.held_q == is_held && was_asked == (count == 2 * watched + 1));
    else lemma_rest : assert (!was_asked && count % 2 == 0);
    if (syncing && !is_held && count / 2 > watched) lemma_sent : assert (!is_unsent);
    if (is_unsent && (!syncing || is_held)) lemma_pending : assert (dut.shadow.variables.any_dirty_q);
  end
endmodule
