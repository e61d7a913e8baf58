// These lemmas say which pairs a scan can stop at. They also bound the clocks that are left of the current
// pair, including this clock. Clocks that compare a pixel or run an obstacle query are counted separately, as
// *ticks*.

function automatic ResponseFlags rule_of(input Attributes a, input Attributes b);
`ifdef HAS_PAIRS
  rule_of = dut.comparator.responses.words.word_at(a.group * GROUPS + b.group);
`else
  rule_of = 0;
`endif
endfunction
function automatic logic is_at_wall(input Attributes a, input Attributes b);
  ResponseFlags rule;
  rule = rule_of(a, b);
  is_at_wall = a.immovable != b.immovable && rule.responds;
endfunction

Attributes lower, higher, held;
ResponseFlags their_rule;
assign {lower, higher} = {attrs_of(partner.sprite), attrs_of(subject)};
// If every pair is ignored, the comparator has no use for attributes.
`ifdef HAS_PAIRS
assign held = dut.comparator.subject_attrs.is_kept ? dut.comparator.subject_attrs : higher;
`else
assign held = higher;
`endif
assign their_rule = rule_of(lower, higher);
// An empty slot has no size. Where nothing is timed by a size, the lemmas need not show that such a slot never hits.
`ifdef HAS_OBSTACLE_QUERIES
localparam NEEDS_SIZES = 1;
`else
localparam NEEDS_SIZES = PIXEL_EXACT || !BUDGET;
`endif
function automatic logic can_hit(input Attributes other);
  ResponseFlags rule;
  rule = rule_of(other, higher);
  can_hit = (!NEEDS_SIZES || (has_a_size(other) && has_a_size(higher)))
      && (BUDGET || (rule.collides && (pass.others || is_at_wall(other, higher))));
endfunction
`ifdef HAS_CROSSINGS
// A hull has a size even if its sprite has none, so a host's comparator tests the width, which stands for both sides.
for (genvar i = 0; i < 2; i++) begin : compared
  sprite_contract #(.TRUSTS("world"), .LARGEST(LARGEST)) sprite (i ? subject < SPRITES : comparing.valid, attrs_of(i ? subject : comparing.sprite));
end
`ifndef HAS_HOST
`ifdef HAS_PAIRS
// A scene's own comparator relies instead on an empty slot's snapshot, which says that it is absent.
function automatic logic is_sized_or_absent(input SpriteIndex sprite);
  Snapshot its_snapshot;
  its_snapshot = dut.snapshots.words.word_at(dut.snapshots.odd_step_q << $clog2(SPRITES) | sprite);
  is_sized_or_absent = its_snapshot.absent || has_a_size(attrs_of(sprite)) || sprite >= SPRITES
      || !(in_a_scan || resuming || (stage == dut.sequencer.Stage_Copy && 2 * sprite + 2 < copied));
endfunction
held_a_clock_ago current_snapshot (clock, !NEEDS_SIZES || is_sized_or_absent(slot.sprite));
Snapshot looked_up, subject_snapshot;
assign {looked_up, subject_snapshot} = {dut.comparator.other, dut.comparator.subject};
always @*
  if (NEEDS_SIZES) begin
    lemma_sized_or_absent : assert (is_sized_or_absent(watched));
    if (launching || searching) lemma_subject_is_sized : assert (subject_snapshot.absent || has_a_size(higher));
    if (reading.valid) lemma_candidate_is_sized : assert (looked_up.absent || has_a_size(shown) || reading.sprite >= SPRITES);
  end
`endif
`endif
`endif
wire is_resolved = pass.walls || !is_at_wall(lower, higher);
wire may_query = BUDGET || (is_resolved && ((their_rule.push_out && !(lower.immovable && higher.immovable))
    || (their_rule.elastic && lower.immovable != higher.immovable)));
wire has_partner = partner.valid && (searching || found || offering || advancing);

always @* begin
  lemma_taking : assert (`IS(dut.comparator.taking_subject_q, holding || narrow_state == dut.narrow_phase.State_LookUpA) || scan == dut.broad_phase.pair_fsm.State_Done);
  if (holding || narrow_state == dut.narrow_phase.State_LookUpA) lemma_subject_shown : assert (shows(subject));
  if (launching || searching || narrow_state >= dut.narrow_phase.State_CompareBoxes)
    lemma_subject_held :
    assert ({held.group, held.immovable} == {higher.group, higher.immovable} && (RESIZES || {held.width, held.height} == {higher.width, higher.height}));
  if (holding || launching) lemma_no_partner_yet : assert (!partner.valid);
  if (reading.valid) lemma_candidate_shown : assert (shows(reading.sprite));
  if (comparing.valid && dut.broad_phase.hits) lemma_candidate_hits : assert (can_hit(attrs_of(comparing.sprite)));
  if (has_partner) lemma_partner_hits : assert (can_hit(lower));
  if (dut.narrow_phase.State_CompareBoxes <= narrow_state && narrow_state <= dut.narrow_phase.State_Announce) lemma_partner_shown : assert (shows(partner.sprite));
`ifndef HAS_BUDGET
`ifdef HAS_OBSTACLE_QUERIES
  if (dut.narrow_phase.State_CheckBoxes <= narrow_state && !releasing)
    lemma_response : assert ({response.elastic, response.push_out} == (is_resolved ? {their_rule.elastic, their_rule.push_out} : 0));
  if (dut.solver.busy_q && !(measuring && measure_round == 0 && measure <= dut.manifold_builder.Measure_ReadB))
    lemma_flags :
    assert (flags.a_immovable == lower.immovable && ((measuring && measure_round == 0) || flags.b_immovable == higher.immovable));
  if (on_an_axis || querying) lemma_may_query : assert (may_query);
`endif
`endif
end

// With crossings, a question has a swept test, and may be asked again to compare the pixels from before the move.
// PIXELS counts all the ticks of one question.
localparam QUESTIONS = 2 + ROLLBACK, REPEATS = PIXEL_EXACT * CROSSINGS, PER_ASKING = 5 + 3 * PIXEL_EXACT;
localparam PER_QUESTION = (1 + REPEATS) * PER_ASKING, AREA = TURNED_AREA > 0 ? TURNED_AREA : PIXEL_EXACT * LARGEST * LARGEST;
localparam SWEPT_TEST = CROSSINGS * (4 + 4 * 63);
localparam PIXELS = (1 + REPEATS) * AREA + SWEPT_TEST;
wire is_asking = examining && narrow_state <= dut.narrow_phase.State_Conclude;
`ifdef HAS_CROSSINGS
wire is_sweeping = dut.narrow_phase.sweeping, is_swept = dut.narrow_phase.is_swept_q, is_repeating = dut.narrow_phase.repeats_q;
wire may_repeat = REPEATS && is_asking && !is_repeating;
wire [1:0] sweep_state = dut.swept_test.state_q;
wire [7:0] run = dut.swept_test.x.travel_q, rise = dut.swept_test.y.travel_q;
wire [8:0] sweep_left = sweep_state == dut.swept_test.State_Walk ? dut.swept_test.steps_left_q + 1
    : sweep_state != dut.swept_test.State_Idle ? SWEPT_TEST - sweep_state
    : examining && narrow_state <= dut.narrow_phase.State_CheckBoxes && !is_swept ? SWEPT_TEST : 0;
always @* begin
  if (sweep_state == dut.swept_test.State_Measure) lemma_moves : assert (8'(run + 126) <= 252 && 8'(rise + 126) <= 252);
  if (sweep_state == dut.swept_test.State_Prime) lemma_lengths : assert (run <= 126 && rise <= 126);
  if (sweep_state == dut.swept_test.State_Walk) lemma_steps : assert (dut.swept_test.steps_left_q <= 252);
  if (is_swept || is_repeating) lemma_swept : assert (is_swept && is_asking && (REPEATS || !is_repeating));
end
`else
wire is_sweeping = 0, may_repeat = 0, sweep_left = 0;
`endif
`ifdef HAS_PIXEL_EXACT
// The pixel cursor in the lower-numbered sprite stays inside its box, and runs three clocks ahead of the
// result.
wire [3:0] pixels_in_flight = {dut.detector.masks.in_flight_q, dut.detector.masks.walking_q};
wire compares_a_pixel = pixels_in_flight[3];
wire [1:0] filling = pixels_in_flight[3] ? 0 : pixels_in_flight[2] ? 1 : pixels_in_flight[1] ? 2 : 3;
wire [1:0] pixels_on_the_way = 2'(pixels_in_flight[3]) + pixels_in_flight[2] + pixels_in_flight[1];
always @*
  lemma_pixel_walk :
  assert (comparing_pixels == (pixels_in_flight != 0) && pixels_in_flight != 4'b0101 && pixels_in_flight != 4'b1010
          && pixels_in_flight != 4'b1001 && pixels_in_flight != 4'b1011 && pixels_in_flight != 4'b1101);
`ifdef HAS_TURNED_AREA
// No lemma bounds a turned sprite's span, so the length of its walk is taken from the compiler. `prove` prints a note of that.
logic [16:0] walked = 0;
always @(posedge clock) walked <= pixels_in_flight[0] ? walked + 1 : 0;
always @* if (pixels_in_flight[0]) outside_largest_span : assume (walked < AREA);
wire [16:0] pixels_left = pixels_on_the_way + (pixels_in_flight[0] ? AREA - walked : 0);
`else
wire [5:0] columns_left = dut.in_a.last_column - dut.in_a.column_q, rows_left = dut.in_a.last_row - dut.in_a.row_q;
wire [13:0] pixels_left = pixels_on_the_way + (pixels_in_flight[0] ? rows_left * LARGEST + columns_left + 1 : 0);
wire [5:0] columns_in_a_row = dut.in_a.last_column - dut.in_a.first_column_q, rows_in_all = dut.in_a.last_row - dut.in_a.first_row_q;
wire [1:0] bank = question == 2 ? 2 : question[0] ^ dut.snapshots.odd_step_q;
`ifdef HAS_RESIZES
// If sprites can change size, the snapshots hold part of each size. Only a snapshot that has been written is
// sure to hold a legal one.
function automatic logic record_fits(input [1:0] in_bank, input SpriteIndex sprite);
  Snapshot snapshot;
  Attributes form;
  snapshot = dut.snapshots.words.word_at(in_bank << $clog2(SPRITES) | sprite);
  form = form_of(sprite) & ~dut.snapshots.changing;
  record_fits = (form.width | snapshot.width) <= LARGEST && (form.height | snapshot.height) <= LARGEST;
endfunction
function automatic logic records_fit(input SpriteIndex sprite);
  logic is_copied;
  is_copied = copied > {sprite, 1'b1} + 15'd1;
  records_fit = sprite >= SPRITES || ((!dut.detector.has_previous_q || record_fits(!dut.snapshots.odd_step_q, sprite))
      && (!(in_a_scan || resuming || (stage == dut.sequencer.Stage_Copy && is_copied)) || record_fits(dut.snapshots.odd_step_q, sprite))
      && (!ROLLBACK || !busy || (committing && !is_copied) || record_fits(2, sprite)));
endfunction
held_a_clock_ago current_record (clock, records_fit(partner.sprite));
always @* lemma_records_fit : assert (records_fit(watched));
`endif
always @*
  if (LARGEST < 64) begin
    if (dut.narrow_phase.State_CompareBoxes <= narrow_state && narrow_state <= dut.narrow_phase.State_ComparePixels)
      lemma_record_shown : assert (dut.snapshots.snapshot == dut.snapshots.words.word_at(bank << $clog2(SPRITES) | partner.sprite));
    if (comparing_pixels || dut.narrow_phase.boxes_touch)
      lemma_overlap_begins_inside :
      assert (columns_in_a_row < LARGEST && rows_in_all < LARGEST
              && dut.in_a.first_column_q == (dut.in_a.inset_x >= 64 ? 0 : dut.in_a.inset_x));
    if (pixels_in_flight[0]) lemma_cursor_inside : assert (columns_left < LARGEST && rows_left < LARGEST);
  end
`endif
`else
wire compares_a_pixel = 0, filling = 0, pixels_left = 0;
always @* lemma_no_pixels : assert (!comparing_pixels);
`endif

localparam LEAVING = 1 + (GRID_SIDE != 0);
wire [1:0] questions_to_come = !examining ? QUESTIONS : narrow_state <= dut.narrow_phase.State_Conclude ? QUESTIONS - 1 - question : 0;
wire [3:0] question_left = !examining || concluding ? 1 : comparing_pixels ? filling + 1 : PER_ASKING + 1 - narrow_state;
wire [11:0] pair_left = advancing ? 1 : releasing ? LEAVING : awaiting ? response_left + LEAVING
    : 1 + PER_RESPONSE + LEAVING + (contact.valid ? 0 : questions_to_come * PER_QUESTION + may_repeat * PER_ASKING + question_left);

wire [17:0] all_queries = may_query ? MOST_QUERIES * QUERY : 0;
wire [17:0] ticks_left = advancing || releasing ? 0 : awaiting ? (may_query ? queries_left : 0)
    : all_queries + questions_to_come * PIXELS + may_repeat * AREA + sweep_left
      + (comparing_pixels ? pixels_left : examining && narrow_state < dut.narrow_phase.State_ComparePixels ? AREA : 0);
