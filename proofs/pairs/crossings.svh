// If the detector tests whole paths, A and B also touch if they pass through each other, or if a rule has placed
// one and they start the move on each other.
//
// `they_cross` stands for what the swept test finds for their two moves, which swept/exact.sv specifies. This
// bench shows that the test is given exactly those moves, and that the hit says whether they crossed.
//
//> they pass through each other: {they_cross}

function automatic MovingSpan span_of(input Pixel last, input BoxSide size, input [6:0] travel);
  span_of = {travel, 8'(size), 10'(last - {{3{travel[6]}}, travel})};
endfunction
MovingSpan a_along_x, a_along_y, b_along_x, b_along_y;
assign a_along_x = span_of(ax, aw, travel_of(at_a.reach_x, at_a.leftward));
assign a_along_y = span_of(ay, ah, travel_of(at_a.reach_y, at_a.upward));
assign b_along_x = span_of(bx, bw, travel_of(at_b.reach_x, at_b.leftward));
assign b_along_y = span_of(by, bh, travel_of(at_b.reach_y, at_b.upward));

wire are_present = !at_a.absent && !at_b.absent;
(* anyconst *) Sweep their_sweep;
swept_contract #(.TRUSTS("swept_test")) test (
    .is_finished(are_present), .ax(a_along_x), .ay(a_along_y), .bx(b_along_x), .by(b_along_y), .sweep(their_sweep));
// The swept test has only ten bits of a position. That is enough for two sprites that are near, and others cannot meet.
wire are_near = WRAP_SIZE == 1024 || (PIXEL_BITS'(at_b.x - at_a.x + 256) < 512 && PIXEL_BITS'(at_b.y - at_a.y + 256) < 512);
wire they_cross = are_present && are_near && their_sweep.crosses;
wire start_along_x = overlap(start_ax, aw, start_bx, bw), start_along_y = overlap(start_ay, ah, start_by, bh);
wire start_together = are_present && start_along_x && start_along_y, one_was_placed = at_a.was_placed || at_b.was_placed;
wire start_on_each_other = one_was_placed && start_together && opaque_at_start;

// The hit boxes are not sure to have crossed if a span covers less than its sprite's.
wire boxes_cross = they_cross && aw >= of_a.width && ah >= of_a.height && bw >= of_b.width && bh >= of_b.height;

wire sweep_is_busy = dut.swept_test.busy, is_swept = dut.narrow_phase.is_swept_q;
always @* begin
  if (asking_of_pair && dut.swept_test.start && !sweep_is_busy)
    the_swept_test_gets_their_moves :
    assert ({dut.swept_test.ax, dut.swept_test.ay, dut.swept_test.bx, dut.swept_test.by} == {a_along_x, a_along_y, b_along_x, b_along_y});
  if (asking_of_pair && sweep_is_busy) their_sizes_hold : assert (comparator_has_pair);
  if (asking_of_pair && is_swept) chosen_sweep : assume (dut.swept_test.sweep == their_sweep);
  if (followed && (announcing || (responding && offering_pair))) a_hit_says_whether_they_crossed : assert (hit.crossed == boxes_cross);
  if (followed && announcing) an_event_says_how_far_they_closed : assert (events.distance == their_sweep.distance);
  a_pair_crosses : cover (followed && announcing && they_cross);
end
