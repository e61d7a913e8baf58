// These lemmas say that the narrow phase waits for the swept test, with the pair in the comparator.

always @* begin
  if (sweep_is_busy) lemma_sweeping : assert (checking_boxes && !is_swept);
  if (is_swept) lemma_swept : assert (checking_boxes || comparing_pixels || concluding || at_start);
  if (comparing_pixels) lemma_swept_first : assert (is_swept);
  if (dut.narrow_phase.repeats_q) lemma_repeating : assert (at_start && is_swept && examining && narrow_state <= dut.narrow_phase.State_Conclude);
  if (asking_of_pair && at_start) lemma_asked_of_the_start : assert (!meet && one_was_placed && start_together);
  if (offering_pair && (sweep_is_busy || is_swept) && question == 1) lemma_has_a_past : assert (has_last);
  if (asking_of_pair && (checking_boxes || comparing_pixels || concluding))
    lemma_pair_held : assert (comparator_has_pair && dut.comparator.overlap == hulls_overlap && (hulls_overlap || !(sweep_is_busy || is_swept)));
  if (followed && offering_pair && concluding && question == 0) lemma_was_swept : assert (is_swept);
  if (followed && offering_pair && examining && question != 0) lemma_asked_again : assert (touching && hit.crossed == boxes_cross && `IS(dut.narrow_phase.closed_by_q, their_sweep.distance));
  if (followed && offering_pair && responding) lemma_resolved : assert (touching);
end

// These lemmas are about the chosen moves alone. They spare z3 the same sums in every other lemma.
function automatic logic ends_at(input MovingSpan span, input [9:0] last, input [9:0] first);
  logic [9:0] finish;
  finish = span.start + {{3{span.travel[6]}}, span.travel};
  ends_at = finish == last && (span.travel[6] ? finish : span.start) == first;
endfunction
wire near_along_x = overlap(at_a.x, aw + at_a.reach_x, at_b.x, bw + at_b.reach_x);
wire near_along_y = overlap(at_a.y, ah + at_a.reach_y, at_b.y, bh + at_b.reach_y);
always @* begin
  lemma_a_ends : assert (ends_at(a_along_x, ax, at_a.x) && ends_at(a_along_y, ay, at_a.y));
  lemma_b_ends : assert (ends_at(b_along_x, bx, at_b.x) && ends_at(b_along_y, by, at_b.y));
  if (overlap(ax, aw, bx, bw)) lemma_ends_near_along_x : assert (near_along_x);
  if (overlap(ay, ah, by, bh)) lemma_ends_near_along_y : assert (near_along_y);
  if (start_along_x) lemma_starts_near_along_x : assert (near_along_x);
  if (start_along_y) lemma_starts_near_along_y : assert (near_along_y);
  if (are_present && are_near) lemma_end_is_tested : assert (their_sweep.overlaps_after == boxes_overlap);
  if (are_present && are_near) lemma_start_is_tested : assert (their_sweep.overlaps_before == start_together);
  if (touching || start_together) lemma_touching_is_near : assert (hulls_overlap);
end
