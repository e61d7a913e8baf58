// These lemmas say that the narrow phase waits for the swept test, with the pair in the comparator.

wire checking_boxes = narrow_state == dut.narrow_phase.State_CheckBoxes;
always @* begin
  if (sweep_is_busy) lemma_sweeping : assert (checking_boxes && !is_swept);
  if (is_swept) lemma_swept : assert (checking_boxes || concluding);
  if (offering_pair && (sweep_is_busy || is_swept) && question == 1) lemma_has_a_past : assert (has_last);
  if (asking_of_pair && (checking_boxes || concluding))
    lemma_pair_held : assert (comparator_has_pair && dut.comparator.overlap == hulls_overlap && (hulls_overlap || !(sweep_is_busy || is_swept)));
  if (followed && offering_pair && concluding && question == 0) lemma_was_swept : assert (is_swept);
  if (followed && offering_pair && examining && question != 0) lemma_asked_again : assert (touching && hit.crossed == they_cross);
  if (followed && offering_pair && responding) lemma_resolved : assert (touching);
end
