// Theorem: every Wishbone request gets exactly one answer, and makes exactly one access.
//
// The answer, an acknowledge or an error but never both, comes in the clock after the engine takes
// the access, which is offered from the request's second clock until it is taken. Nothing else is
// ever answered. There are no assumptions: the master may drop a request or reset at any time.
//
//! induction 1
//> cyc = {wb_cyc_i}, stb = {wb_stb_i}, reset = {reset}, ack = {wb_ack_o}, err = {wb_err_o}
//> the request was already open: {waiting}; its access has been made: {accessed}
`include "bundles.svh"
module bench (
    input clock,
    input reset,
    input wb_cyc_i, wb_stb_i, wb_we_i,
    input [17:0] wb_adr_i,
    input [3:0] wb_sel_i,
    input [31:0] wb_dat_i,
    input ready,
    input Reply reply
);
  `include "circuit.svh"

  wire [31:0] wb_dat_o;
  wire wb_ack_o, wb_err_o;
  Request request;
  dut dut (.port_request(request), .port_ready(ready), .port_reply(reply), .*);

  wire asking = wb_cyc_i && wb_stb_i && !reset;
  wire answered = wb_ack_o || wb_err_o;

  // A request lasts until it is answered or dropped. The next may follow at once.
  logic waiting = 0, accessed = 0, was_answered = 0;
  logic [51:0] asked_for;
  always @(posedge clock) begin
    waiting <= asking && !answered;
    accessed <= request.valid && ready;
    was_answered <= answered;
    if (!waiting) asked_for <= {wb_we_i, wb_we_i && wb_sel_i != 4'b1111, wb_adr_i, wb_dat_i};
  end

  always @* begin
    never_both_answers : assert (!(wb_ack_o && wb_err_o));
    each_access_is_answered_once : assert (answered == (asking && accessed));
    each_request_makes_one_access : assert (request.valid == (asking && waiting && !accessed));
    if (request.valid)
      the_access_is_the_one_asked_for :
      assert ({request.write, request.malformed, request.address, request.data} == asked_for);
    if (answered) the_answer_is_the_reply : assert (wb_err_o == reply.refused && wb_dat_o == reply.data);

    lemma_phase :
    assert ((waiting || !accessed)
        && dut.phase_q == (accessed ? dut.Phase_Answer : waiting ? dut.Phase_Ask : dut.Phase_Idle));
    if (waiting)
      lemma_latched : assert ({request.write, request.malformed, request.address, request.data} == asked_for);

    a_request_is_acknowledged : cover (wb_ack_o);
    a_request_is_refused : cover (wb_err_o);
    requests_follow_back_to_back : cover (was_answered && asking);
  end
endmodule
