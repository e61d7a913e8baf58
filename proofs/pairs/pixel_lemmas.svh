// These lemmas follow the two pixel cursors. They cross the boxes' overlap together, in raster order, and run
// three clocks ahead of the result.

wire walking = dut.masks.walking_q;
wire [3:0] in_flight = {dut.masks.in_flight_q, walking};
wire comparing_pixels = narrow_state == dut.narrow_phase.State_ComparePixels;
wire checking_boxes = narrow_state == dut.narrow_phase.State_CheckBoxes;

logic [2:0] shared_before;
always @(posedge clock) shared_before <= {shared_before, shared_at_cursor};

always @* begin
  lemma_upright : assert ((dut.masks.in_a.row_q | dut.masks.in_a.column_q | dut.masks.in_b.row_q | dut.masks.in_b.column_q) < 64);
  lemma_walk :
  assert (comparing_pixels == (in_flight != 0) && in_flight != 4'b0101 && in_flight != 4'b1010
      && in_flight != 4'b1001 && in_flight != 4'b1011 && in_flight != 4'b1101);
  if (followed && offering_pair && examining && question != 0) lemma_asked_again : assert (touching);
  if (followed && offering_pair && responding) lemma_resolved : assert (touching);
  if (asking_of_pair && (checking_boxes || comparing_pixels))
    lemma_pair_held : assert (comparator_has_pair && (has_last || question != 1 || checking_boxes));
  if (offering_pair && comparing_pixels && question == 1) lemma_has_a_past : assert (has_last);
  if (asking_of_pair && comparing_pixels) begin
    lemma_boxes_first : assert (boxes_overlap);
    if (walking) lemma_cursors : assert (coincide(cursor_a, cursor_b));
    if (walking && opaque_together) lemma_at_the_witness : assert (cursor_a != witness_a || shared_at_cursor);
    if (in_flight[3]) lemma_verdict_on_a_pixel : assert (dut.masks.touching == shared_before[2]);
    if (opaque_together)
      lemma_still_to_come :
      assert ((walking && cursor_a <= witness_a) || (shared_before & in_flight[3:1]) != 0);
    else lemma_none_seen : assert ((shared_before & in_flight[3:1]) == 0);
  end

  boxes_overlap_and_no_pixel_is_shared : cover (followed && done && is_candidate && !collide);
end
