// These lemmas follow the two pixel cursors. They cross the boxes' overlap together, in raster order, and run
// three clocks ahead of the result.

wire walking = dut.masks.walking_q;
wire [3:0] in_flight = {dut.masks.in_flight_q, walking};
wire [8:0] first_column_a = dut.masks.in_a.first_column_q, first_row_a = dut.masks.in_a.first_row_q;
wire [8:0] first_column_b = dut.masks.in_b.first_column_q, first_row_b = dut.masks.in_b.first_row_q;

logic [1:0] saw_both;
wire [2:0] shared_before = {saw_both, sees_both};
always @(posedge clock) saw_both <= shared_before;

always @* begin
  lemma_upright : assert ((dut.masks.in_a.row_q | dut.masks.in_a.column_q | dut.masks.in_b.row_q | dut.masks.in_b.column_q) < 1 << PLACE_BITS);
  lemma_walk :
  assert (comparing_pixels == (in_flight != 0) && in_flight != 4'b0101 && in_flight != 4'b1010
      && in_flight != 4'b1001 && in_flight != 4'b1011 && in_flight != 4'b1101);
  if (followed && offering_pair && ((examining && question != 0) || responding)) lemma_they_touch : assert (touching);
  if (asking_of_pair && (checking_boxes || comparing_pixels))
    lemma_pair_kept : assert (comparator_has_pair && (has_last || question != 1 || checking_boxes));
  if (offering_pair && comparing_pixels && question == 1) lemma_past_pixels : assert (has_last);
  if (asking_of_pair && comparing_pixels) begin
    lemma_boxes_first : assert (at_start ? start_together : boxes_overlap);
    lemma_first_column : assert (share_a_column(first_column_a, first_column_b) && (first_column_a == 0 || first_column_b == 0));
    lemma_first_row : assert (share_a_row(first_row_a, first_row_b) && (first_row_a == 0 || first_row_b == 0));
    if (walking) lemma_column : assert (share_a_column(cursor_a.column, cursor_b.column));
    if (walking) lemma_row : assert (share_a_row(cursor_a.row, cursor_b.row));
    if (walking && has_a_witness && cursor_a == witness_a) lemma_at_the_witness : assert (cursor_b == witness_b);
    if (in_flight[3]) lemma_verdict_on_a_pixel : assert (dut.masks.touching == shared_before[2]);
    if (has_a_witness)
      lemma_still_to_come :
      assert ((walking && cursor_a <= witness_a) || (shared_before & in_flight[3:1]) != 0);
    else lemma_none_seen : assert ((shared_before & in_flight[3:1]) == 0);
  end

  boxes_overlap_and_no_pixel_is_shared : cover (followed && done && is_candidate && !collide);
end
