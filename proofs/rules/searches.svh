// Theorem: a search finds the first sprite that it seeks, in at most two clocks per slot, and the sprite
// pointers hold what they are given. A count reads each slot of its set once, and is the number of members among them.

wire searches = op.first || op.following || op.find || op.find_free || op.count;
wire [8:0] set = argument / 2;
wire [INDEX_BITS-1:0] set_first = first_of_set(set), set_last = last_of_set(set);
wire belongs = groups_of_set(set) >> its.group;
wire is_sought = (op.find_free ? its.absent : belongs && !its.absent)
    && set_first <= watched && watched <= set_last && (!op.following || watched > first_pointer);

wire [INDEX_BITS-1:0] cursor = dut.sprites.pointers.searcher.sprite;
wire reading = dut.sprites.pointers.searcher.reading_q, checking = dut.sprites.pointers.searcher.checking_q;
wire passing = dut.sprites.pointers.searcher.passing_q;
wire [INDEX_BITS:0] match_count = dut.sprites.pointers.searcher.match_count_q;

function automatic logic is_the_answer(input found);
  is_the_answer = set_first <= cursor && cursor <= set_last
      && (!is_sought || (found && (op.count || cursor <= watched)))
      && (op.count || !found || cursor != watched || is_sought)
      && (found || cursor == set_first) && (!found || !op.following || cursor > first_pointer);
endfunction

logic [13:0] search_clocks;
always @(posedge clock) search_clocks <= taking ? search_clocks + 1 : 0;

// The bench counts too, from what it sees at the world's port.
SpriteIndex asked;
logic was_taking = 0;
logic [INDEX_BITS:0] slots_seen, members_seen;
wire sees_the_next = taking && was_taking && asked == set_first + slots_seen && asked <= set_last;
always @(posedge clock) begin
  {asked, was_taking} <= {world_slot.sprite, taking};
  if (begins) {slots_seen, members_seen} <= 0;
  else if (sees_the_next) begin
    slots_seen <= slots_seen + 1;
    members_seen <= members_seen + (1'(groups_of_set(set) >> world_attrs.group) && !world_attrs.absent);
  end
end

SpriteIndex due_first = 0, due_second = 0;
logic takes_a_contact = 0;
always @(posedge clock) begin
  {due_first, due_second, takes_a_contact} <= {first_pointer, second_pointer, ends && (port.first_contact || port.next_contact)};
  if (ends && (op.first || op.following)) due_first <= cursor;
  else if (ends && (op.find || op.find_free)) due_second <= cursor;
  else if (ends && op.load_pointer) due_second <= operand[INDEX_BITS+7:8] % SLOTS;
  else if (ends && port.swap) {due_first, due_second} <= {second_pointer, first_pointer};
end

always @* begin
  // The compiler continues a search only from within the set's range.
  if (executing && op.following) outside_a_search_goes_on_in_its_set : assume (set_first <= first_pointer && first_pointer <= set_last);

  if (!takes_a_contact) the_pointers_hold_what_they_are_given : assert ({first_pointer, second_pointer} == {due_first, due_second});
  if (reading || checking) a_search_takes_two_clocks_a_slot : assert (search_clocks < 2 * (set_last - set_first + 1));
  if (reading || checking) lemma_search_timing : assert (search_clocks <= 2 * (cursor - set_first) + checking);
  if (ends && searches) a_search_gives_the_first_that_it_seeks : assert (is_the_answer(operand != 0));
  if (ends && op.count) a_count_is_exact : assert (slots_seen == set_last - set_first + 1 && operand == ONE * members_seen);
  if (ends && searches && !op.count) a_search_says_yes_or_no : assert (operand == 0 || operand == ONE);
  if (ends && op.find_free && operand != 0 && cursor == watched) a_spawn_never_takes_a_living_slot : assert (its.absent);
  if (ends && selected == watched) begin
    if (op.among) a_kind_is_known : assert (operand == ONE * belongs);
    if (op.alive) a_removed_sprite_is_not_alive : assert (operand == ONE * (belongs && !its.absent));
  end

  if (reading || checking)
    lemma_searching :
    assert (taking && searches && reading != checking && set_first <= cursor && cursor <= set_last
        && (op.count ? match_count <= cursor - set_first : match_count == 0)
        && (passing ? op.following && cursor == first_pointer : !op.following || cursor > first_pointer)
        && (!is_sought || cursor <= watched || (op.count && match_count != 0)));
  else if (taking && searches) lemma_searched : assert (is_the_answer(match_count != 0) && (op.count || match_count <= 1));
  if (taking && op.count)
    lemma_counting :
    assert (match_count == members_seen && sees_the_next == checking
        && slots_seen == (reading || checking ? cursor : set_last + 1) - set_first);

`ifdef HAS_EVERY_INSTRUCTION
  an_empty_slot_is_found : cover (ends && op.find_free && operand != 0 && cursor == watched && watched > set_first);
`endif
end
