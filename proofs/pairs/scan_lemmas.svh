// These lemmas describe the broad phase, the comparator and the narrow phase. They hold with or without a
// grid.

localparam BANK_SIZE = 1 << $clog2(SPRITES);
wire this_bank = dut.snapshots.odd_step_q, last_bank = !this_bank;

function automatic Snapshot snapshot_in(input [1:0] bank, input SpriteIndex sprite);
  snapshot_in = dut.snapshots.words.word_at(bank * BANK_SIZE | sprite);
endfunction

function automatic logic same(input Snapshot stored, input Snapshot told);
  same = stored.x == told.x && stored.y == told.y && stored.absent == told.absent
      && {stored.reach_x, stored.reach_y, stored.leftward, stored.upward, stored.was_placed}
          == {told.reach_x, told.reach_y, told.leftward, told.upward, told.was_placed}
      && {stored.width, stored.height, stored.fill, stored.flip_x, stored.flip_y} == {told.width, told.height, told.fill, told.flip_x, told.flip_y}
      && (!PIXEL_EXACT || stored.image == told.image);
endfunction

wire on_b = followed && subject == b;
wire offering_pair = offering && subject == b && partner.sprite == a;

function automatic Pose pose_in(input [1:0] bank, input SpriteIndex sprite);
  pose_in = 0;
`ifdef HAS_LARGEST_SPAN
  pose_in = dut.snapshots.poses.word_at(bank * BANK_SIZE | sprite);
`endif
endfunction

function automatic logic recorded(input [1:0] there, input [1:0] bank);
  recorded = (!there[0] || (same(snapshot_in(bank, a), at_a) && pose_in(bank, a) == pose_a))
      && (!there[1] || (same(snapshot_in(bank, b), at_b) && pose_in(bank, b) == pose_b));
endfunction

wire comparator_has_a = same(dut.comparator.other, at_a) && world_attrs == of_a && (!LARGEST_SPAN || dut.comparator.other_pose == pose_a);
wire comparator_has_b = same(dut.comparator.subject, at_b) && attrs_b == of_b && (!LARGEST_SPAN || dut.comparator.subject_pose == pose_b);
wire comparator_has_pair = comparator_has_a && comparator_has_b;
Snapshot compared_a, compared_b;
assign {compared_a, compared_b} = {dut.comparator.other, dut.comparator.subject};
wire comparator_says = dut.comparator.columns.overlap && dut.comparator.rows.overlap
    && !compared_a.absent && !compared_b.absent;
wire asking_of_pair = offering_pair && &(question == 0 ? there_now : question == 1 ? there_last : there_before_move);

always @* begin
  if (comparator_has_pair) lemma_comparator : assert (comparator_says == hulls_overlap);
  lemma_states :
  assert (scanning == (scan != dut.broad_phase.pair_fsm.State_Idle) && scan <= dut.broad_phase.pair_fsm.State_Done && narrow_state <= dut.narrow_phase.State_Release
      && (PIXEL_EXACT || narrow_state != dut.narrow_phase.State_ComparePixels) && (offering || !examining)
      && responding == (narrow_state == dut.narrow_phase.State_AwaitResponse)
      && dut.has_previous_q == has_last);
  lemma_records :
  assert (recorded(there_now, this_bank) && recorded(there_last, last_bank) && recorded(there_before_move, 2)
      && (ROLLBACK || there_before_move == 0));
  if (scanning) lemma_ending : assert ((done || !overflow) && (!done || overflow || subject == SPRITES - 1));
  if (searching && on_b) lemma_subject_held : assert (comparator_has_b);

  if ((on_b && reading.valid && reading.sprite == a) || (asking_of_pair && narrow_state == dut.narrow_phase.State_CompareBoxes))
    lemma_looked_up : assert (comparator_has_pair);
  if (on_b && comparing.valid && comparing.sprite == a) lemma_verdict : assert (dut.broad_phase.hits == is_candidate);

  if (followed && !on_b) lemma_other_subjects : assert (announced == (subject > b && collide));
  if (on_b && advancing) lemma_subject_finished : assert (announced == collide);
  if (on_b && (loading || holding || launching))
    lemma_between_searches : assert (announced == (collide && a < cursor));
  if (on_b && (searching || found || offering) && partner.valid && partner.sprite == a)
    lemma_partner_collides : assert (is_candidate);
  if (on_b && offering)
    lemma_offer :
    assert (announced == (offering_pair ? responding || (releasing && touching) : collide && a < partner.sprite));

  if (offering_pair && narrow_state >= dut.narrow_phase.State_CompareBoxes) lemma_subject_attrs : assert (is_b(attrs_b));
  if (offering_pair && examining && question == 2)
    lemma_third_question : assert (their_rule.rollback && fresh_is_right);
  if (offering_pair && concluding) begin
    if (question == 1 && !has_last) lemma_no_past : assert (!dut.narrow_phase.touching_q);
    else if (asking_of_pair) lemma_answer : assert (dut.narrow_phase.touching_q == (PIXEL_EXACT && !at_start ? meet : touching));
  end
end
