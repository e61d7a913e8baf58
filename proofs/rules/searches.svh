// Theorem: a search finds the first sprite that it seeks, in at most two clocks per slot, and the sprite
// pointers hold what they are given.

localparam SLOTS = 1 << $clog2(SPRITES);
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
      && (op.count || !found || cursor != watched || is_sought);
endfunction

logic [13:0] search_clocks;
always @(posedge clock) search_clocks <= taking ? search_clocks + 1 : 0;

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
  // The compiler names only sets that it has defined, and continues a search only from within the set's
  // range.
  if (executing && searches)
    outside_known_set : assume (set < SETS && (!op.following || (set_first <= first_pointer && first_pointer <= set_last)));

  if (!takes_a_contact) the_pointers_hold_what_they_are_given : assert ({first_pointer, second_pointer} == {due_first, due_second});
  if (reading || checking) a_search_takes_two_clocks_a_slot : assert (search_clocks < 2 * (set_last - set_first + 1));
  if (reading || checking) lemma_search_timing : assert (search_clocks <= 2 * (cursor - set_first) + checking);
  if (ends && searches) a_search_gives_the_first_that_it_seeks : assert (is_the_answer(operand != 0));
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
  else if (taking && searches) lemma_searched : assert (is_the_answer(match_count != 0));

  an_empty_slot_is_found : cover (ends && op.find_free && operand != 0 && cursor == watched && watched > set_first);
end
