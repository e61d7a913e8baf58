// Searches, and the hands that take what they find.

localparam SLOTS = 1 << $clog2(SPRITES);
wire searches = op.first || op.following || op.find || op.vacancy || op.count;
wire [8:0] set = argument / 2;
wire [INDEX_BITS-1:0] set_first = first_of_set(set), set_last = last_of_set(set);
wire belongs = groups_of_set(set) >> its.group;
wire is_sought = (op.vacancy ? its.absent : belongs && !its.absent)
    && set_first <= watched && watched <= set_last && (!op.following || watched > first_hand);

wire [INDEX_BITS-1:0] cursor = dut.sprites.hands.searcher.sprite;
wire reading = dut.sprites.hands.searcher.reading_q, judging = dut.sprites.hands.searcher.judging_q;
wire passing = dut.sprites.hands.searcher.passing_q;
wire [INDEX_BITS:0] tally = dut.sprites.hands.searcher.tally_q;

function automatic logic is_the_answer(input found);
  is_the_answer = set_first <= cursor && cursor <= set_last
      && (!is_sought || (found && (op.count || cursor <= watched)))
      && (op.count || !found || cursor != watched || is_sought);
endfunction

logic [13:0] search_clocks;
always @(posedge clock) search_clocks <= taking ? search_clocks + 1 : 0;

SpriteIndex due_first = 0, due_second = 0;
logic takes_a_contact = 0;
always @(posedge clock) begin
  {due_first, due_second, takes_a_contact} <= {first_hand, second_hand, ends && (port.first_contact || port.next_contact)};
  if (ends && (op.first || op.following)) due_first <= cursor;
  else if (ends && (op.find || op.vacancy)) due_second <= cursor;
  else if (ends && op.hold) due_second <= operand[INDEX_BITS+3:4] % SLOTS;
  else if (ends && port.swap) {due_first, due_second} <= {second_hand, first_hand};
end

always @* begin
  // The compiler names only its own sets, and goes on only from a member.
  if (in_hand && searches)
    outside_known_set : assume (set < SETS && (!op.following || (set_first <= first_hand && first_hand <= set_last)));

  if (!takes_a_contact) the_hands_hold_what_they_are_given : assert ({first_hand, second_hand} == {due_first, due_second});
  if (reading || judging) a_search_takes_two_clocks_a_slot : assert (search_clocks < 2 * (set_last - set_first + 1));
  if (reading || judging) lemma_search_pace : assert (search_clocks <= 2 * (cursor - set_first) + judging);
  if (ends && searches) a_search_gives_the_first_that_it_seeks : assert (is_the_answer(operand != 0));
  if (ends && op.vacancy && operand != 0 && cursor == watched) a_spawn_never_takes_a_living_slot : assert (its.absent);
  if (ends && named == watched) begin
    if (op.among) a_kind_is_known : assert (operand == 16 * belongs);
    if (op.alive) a_removed_sprite_is_not_alive : assert (operand == 16 * (belongs && !its.absent));
  end

  if (reading || judging)
    lemma_searching :
    assert (taking && searches && reading != judging && set_first <= cursor && cursor <= set_last
        && (op.count ? tally <= cursor - set_first : tally == 0)
        && (passing ? op.following && cursor == first_hand : !op.following || cursor > first_hand)
        && (!is_sought || cursor <= watched || (op.count && tally != 0)));
  else if (taking && searches) lemma_searched : assert (is_the_answer(tally != 0));

  an_empty_slot_is_found : cover (ends && op.vacancy && operand != 0 && cursor == watched && watched > set_first);
end
