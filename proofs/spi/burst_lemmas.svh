// These lemmas tie the burst receiver, the FIFO and the burst FSM to the bench's model of a burst.

wire [2:0] stage = dut.framer.stage_q;
wire target_requests = stage == dut.framer.Stage_Request;
wire [3:0] state = dut.burst_fsm.state_q;
wire has_failed = state == dut.burst_fsm.State_Refused;
wire has_word = state == dut.burst_fsm.State_Request || state == dut.burst_fsm.State_LatchReply;
wire [17:0] fifo = halves - taken;

// A half word that the bench keeps must be in the FIFO from when it arrives until it is taken.
function automatic logic awaits(input [17:0] at, input [15:0] half);
  awaits = at < taken || at >= halves
      || (dut.fifo.halves.entries.word_at(at[7:0]) == half && (at != taken || !dut.fifo.showing_q || dut.fifo.oldest == half));
endfunction

always @* begin
  lemma_rx :
  assert (dut.rx.state_q == (is_burst ? dut.rx.State_Burst
      : counts && !has_flags ? dut.rx.State_Flags : dut.rx.State_Ignore)
      && (!is_burst || (counts && has_flags)));
  lemma_bits :
  assert ({dut.rx.count_q, dut.rx.bits_q, dut.rx.is_whole_q} == {bit_index, latest, is_whole}
      && miso_before == (dut.rx.last_miso_q || dut.target.last_miso_q));
  if (counts && !has_flags)
    lemma_target_hears_the_header :
    assert (stage == dut.framer.Stage_Header && bit_index >= 8 && dut.sampler.count_q == bit_index - 8);
  if (is_burst) begin
    lemma_target_ignores :
    assert (stage == dut.framer.Stage_Ignore || (stage == dut.framer.Stage_Header && dut.sampler.count_q == 8));
    lemma_token : assert (dut.rx.token_q == (telling ? 8'(token << bit_index[2:0]) : 0) && (!telling || outcome.is_known));
    lemma_fifo :
    assert (taken <= halves && fifo <= 256 && dut.fifo.overran_q == overran && (fifo != 0 || !dut.fifo.showing_q)
        && dut.fifo.halves.added_q == halves[8:0] && dut.fifo.halves.taken_q == taken[8:0]);
    if (!outcome.is_known) lemma_stranded : assert (stranded <= (has_word ? 0 : state == dut.burst_fsm.State_Next ? 1 : 2));
    lemma_kept :
    assert (awaits(0, flags) && awaits(1, offset) && awaits(2, count)
        && (halves == 0 || (awaits(low_at, low) && (is_narrow || awaits(high_at, high)))));
    lemma_fsm :
    assert (state <= dut.burst_fsm.State_Refused && was_taken == (state == dut.burst_fsm.State_LatchReply)
        && (has_failed ? was_refused || overran : !was_refused)
        && (state <= dut.burst_fsm.State_Count ? taken == state && written == 0
        : has_failed ? taken <= 3 + 2 * 65535
        : taken >= 3 && written <= count && dut.burst_fsm.words_left_q == count - written
        && (state == dut.burst_fsm.State_Next || (written == count) == (state == dut.burst_fsm.State_Done))
        && (state != dut.burst_fsm.State_HighHalf || !is_narrow)
        && taken == halves_written + (has_word ? 2 - is_narrow : state == dut.burst_fsm.State_LowHalf && !is_narrow)));
    if (taken > 0 && !has_failed) lemma_flags : assert (dut.burst_fsm.flags_q == flags[5:0]);
    if (taken > 1 && !has_failed)
      lemma_address : assert (dut.burst_fsm.address_q == address && dut.burst_fsm.is_misaligned_q == (offset[1:0] != 0));
    if ((has_word || state == dut.burst_fsm.State_LowHalf) && written == chosen)
      lemma_word :
      assert (dut.burst_fsm.data_q[31:16] == (is_narrow ? 0 : high) && (!has_word || dut.burst_fsm.data_q[15:0] == low));
  end
end
