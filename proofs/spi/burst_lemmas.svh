// How the listener, the backlog and the courier keep pace with a burst.

wire [2:0] stage = dut.framer.stage_q;
wire target_asks = stage == dut.framer.Stage_Ask;
wire [3:0] errand = dut.courier.errand_q;
wire has_failed = errand == dut.courier.Errand_Refused;
wire has_word = errand == dut.courier.Errand_Ask || errand == dut.courier.Errand_Collect;
wire [17:0] backlog = halves - taken;

// One that the bench keeps is in the backlog until it is taken.
function automatic logic awaits(input [17:0] at, input [15:0] half);
  awaits = at < taken || at >= halves
      || (dut.backlog.halves.word_at(at[7:0]) == half && (at != taken || !dut.backlog.showing_q || dut.backlog.oldest == half));
endfunction

always @* begin
  lemma_hearing :
  assert (dut.listener.hearing_q == (is_burst ? dut.listener.Hearing_Burst
      : counts && !has_flags ? dut.listener.Hearing_Flags : dut.listener.Hearing_Nothing)
      && (!is_burst || (counts && has_flags)));
  lemma_bits :
  assert ({dut.listener.count_q, dut.listener.bits_q, dut.listener.is_whole_q} == {place, latest, is_whole}
      && miso_before == (dut.listener.last_miso_q || dut.target.last_miso_q));
  if (counts && !has_flags)
    lemma_target_hears_the_header :
    assert (stage == dut.framer.Stage_Header && place >= 8 && dut.sampler.count_q == place - 8);
  if (is_burst) begin
    lemma_target_ignores :
    assert (stage == dut.framer.Stage_Ignore || (stage == dut.framer.Stage_Header && dut.sampler.count_q == 8));
    lemma_token : assert (dut.listener.token_q == (telling ? 8'(token << place[2:0]) : 0) && (!telling || outcome.is_known));
    lemma_backlog :
    assert (taken <= halves && backlog <= 256 && dut.backlog.overran_q == overran && (backlog != 0 || !dut.backlog.showing_q)
        && dut.backlog.added_q == halves[8:0] && dut.backlog.taken_q == taken[8:0]);
    if (!outcome.is_known) lemma_stranded : assert (stranded <= (has_word ? 0 : errand == dut.courier.Errand_Next ? 1 : 2));
    lemma_kept :
    assert (awaits(0, flags) && awaits(1, offset) && awaits(2, count)
        && (halves == 0 || (awaits(low_at, low) && (is_narrow || awaits(high_at, high)))));
    lemma_errand :
    assert (errand <= dut.courier.Errand_Refused && was_taken == (errand == dut.courier.Errand_Collect)
        && (has_failed ? was_refused || overran : !was_refused)
        && (errand <= dut.courier.Errand_Count ? taken == errand && written == 0
        : has_failed ? taken <= 3 + 2 * 65535
        : taken >= 3 && written <= count && dut.waybill.words_left_q == count - written
        && (errand == dut.courier.Errand_Next || (written == count) == (errand == dut.courier.Errand_Done))
        && (errand != dut.courier.Errand_HighHalf || !is_narrow)
        && taken == halves_written + (has_word ? 2 - is_narrow : errand == dut.courier.Errand_LowHalf && !is_narrow)));
    if (taken > 0 && !has_failed) lemma_flags : assert (dut.waybill.flags_q == flags[5:0]);
    if (taken > 1 && !has_failed)
      lemma_address : assert (dut.waybill.address_q == address && dut.waybill.is_misaligned_q == (offset[1:0] != 0));
    if ((has_word || errand == dut.courier.Errand_LowHalf) && written == chosen)
      lemma_word :
      assert (dut.waybill.data_q[31:16] == (is_narrow ? 0 : high) && (!has_word || dut.waybill.data_q[15:0] == low));
  end
end
