// Theorem: before a step's scans, the detector gets each sprite once, as the moves have left it. So a sprite
// that is absent from the world is absent from the detector too, and collides with nothing.

// In a scene with no sprite, the detector may have no port for records.
wire is_copied = DRAWS || dut.detector.record.is_kept;
Record copy;
Attributes copied_attrs;
assign copy = is_copied ? dut.detector.record : 0;
assign copied_attrs = copy.attrs;
MotionState moved_x, moved_y;
assign {moved_x, moved_y} = {dut.motion_ram.motions.word_at({watched, 1'b0}), dut.motion_ram.motions.word_at({watched, 1'b1})};
wire is_moved_copy = copy.valid && !dut.detector.before_move;
logic [INDEX_BITS:0] copies = 0;
always @(posedge clock) copies <= go ? 0 : copies + is_moved_copy;

always @* if (is_copied) begin
  if (is_moved_copy) copies_come_once_each_in_order : assert (copy.sprite == copies);
  if (in_a_scan) no_copy_is_left_out : assert (copies == SPRITES);
  if (copy.valid && copy.sprite == watched)
    a_copy_is_of_the_world :
    assert ({copy.x, copy.y, copy.image, copied_attrs, dut.detector.pose}
        == {world_x.pixel, world_y.pixel, world_anim.image, world_attrs, world_anim.pose});
`ifdef HAS_CROSSINGS
  if (is_moved_copy && copy.sprite == watched && moving && !copied_attrs.absent)
    a_copy_has_the_move :
    assert ({copy.travel_x, copy.travel_y, copy.was_placed} == {moved_x.travel, moved_y.travel, moved_x.was_placed});
`endif
  if (stage == dut.sequencer.Stage_Copy) lemma_copies : assert (copies == (copied == 0 ? 0 : 14'((copied - 1) / 2)));
  else if (resuming) lemma_all_copied : assert (copies == SPRITES);
  else if (committing || round != 0 || dut.sequencer.preparing_q) lemma_none_copied : assert (copies == 0);
end
