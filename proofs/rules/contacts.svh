// Theorem: a reading of the contact queue gives each kept contact to the sprite pointers exactly once. New
// contacts come first, nearest first. A contact is lost only if the queue is full, and a new one only if the
// queue is full of new ones.
//
// The bench follows one of the step's contacts. It is the one of this `number` among the new contacts, or among
// those that only go on.
(* anyconst *) logic [10:0] number;
(* anyconst *) logic is_new;

wire is_wanted = world_event.valid && !world_event.on_tile && !world_event.on_edge
    && 1'(contact_mask_of(world_attrs.group) >> subject.group);
logic [10:0] new_ones = 0, old_ones = 0;
logic has_lost = 0, going = 0, has_come = 0, was_taken = 0, is_current = 0, is_swapped = 0;
Pair pair, given;
assign given = dut.queue.pair;
wire is_full = new_ones + old_ones == MOST_CONTACTS;
wire is_kept = number < (is_new ? new_ones : old_ones);
wire reads = port.first_contact || port.next_contact;
wire takes = ends && reads && going;

// `is_followed` says that the entry that the queue has just read is the followed contact's.
wire from_top = dut.queue.from_top_q, found_one = dut.queue.had_one_q;
wire [10:0] unread = dut.queue.unread_q;
wire is_followed = is_kept && from_top != is_new && unread == number + 1;
wire gives_it = takes && found_one && is_followed;

always @(posedge clock) begin
  if (begins && port.first_contact) {going, has_come} <= 2'b10;
  if (takes) {going, has_come} <= {found_one, has_come || gives_it};
  if (begins && reads) is_current <= 0;
  if (gives_it) is_current <= 1;
  was_taken <= gives_it;

  if (commit) {new_ones, old_ones, has_lost, going, is_current} <= 0;
  else if (is_wanted) begin
    {going, is_current, has_lost} <= {2'b0, has_lost || is_full};
    if (world_event.fresh && new_ones < MOST_CONTACTS) {new_ones, old_ones} <= {11'(new_ones + 1), 11'(old_ones - is_full)};
    else if (!is_full) old_ones <= old_ones + 1;
    if (world_event.fresh == is_new && !is_kept)
      pair <= {SORTS_CONTACTS ? world_event.distance : 6'd0, world_event.fresh, INDEX_BITS'(world_event.other % SLOTS), INDEX_BITS'(world_event.sprite % SLOTS)};
  end

  if (ends && port.swap && !op.load_pointer) is_swapped <= 1;
  else if (ends && reads && !op.load_pointer && operand != 0) is_swapped <= 0;
end
events_contract #(.TRUSTS("step")) rules_events (.running(world_claim), .commit, .events(world_event));

// The program reports a spawn that found no slot on the same output.
logic has_overflowed = 0;
always @(posedge clock) has_overflowed <= !commit && (has_overflowed || (ends && op.overflow));

logic was_loading_pointer = 0;
always @(posedge clock) was_loading_pointer <= op.load_pointer;
always @* begin
  a_contact_is_lost_only_for_want_of_room : assert (lost_contact == (has_lost || has_overflowed));
  lemma_overflows : assert (dut.sprites.lost_contact == has_lost && dut.overflowed_q == has_overflowed);
  if (takes) a_reading_says_whether_it_found_one : assert (operand == ONE * found_one);
  if (takes && found_one) only_kept_contacts_come : assert (unread != 0 && unread <= (from_top ? old_ones : new_ones));
  if (gives_it) no_contact_comes_twice : assert (!has_come);
  if (takes && !found_one) no_kept_contact_is_left_out : assert (has_come == is_kept);
  if (takes && found_one && is_kept && is_new && (from_top || given.distance > pair.distance))
    nearer_and_new_contacts_come_first : assert (has_come);
  if (was_taken && !was_loading_pointer) the_pointers_take_the_contact : assert ({first_pointer, second_pointer} == {pair.lower, pair.higher});
  if (ends && port.fresh && is_current) a_contact_is_fresh_if_it_was : assert (operand == ONE * is_new);
  if (ends && port.swap) a_contact_is_swapped_once : assert (operand == ONE * !is_swapped);
  a_contact_is_taken : cover (was_taken);
end

// These lemmas follow a reading through its passes.
wire [1:0] queue_state = dut.queue.state_q;
wire checks_entry = queue_state == dut.queue.Reading_Check, is_taking = (taking || ends) && reads;
wire [5:0] distance = dut.queue.distance_q, farther = dut.queue.farther_q;
wire is_passed = unread > 12'(number) + checks_entry;
wire has_been_found = is_kept && (from_top ? is_new || is_passed
    : is_new && (pair.distance < distance || (pair.distance == distance && is_passed)));
wire is_on_its_way = is_taking && queue_state == dut.queue.Reading_Idle && found_one && is_followed;
always @* begin
  lemma_contacts :
  assert (12'(new_ones) + old_ones <= MOST_CONTACTS && dut.queue.count_q == new_ones && dut.queue.lasting_q == old_ones
          && dut.pointers.swapped_q == is_swapped && queue_state <= dut.queue.Reading_Check);
  if (is_kept) lemma_queued : assert (pair.fresh == is_new && dut.queue.pairs.word_at(is_new ? number : ~number) == pair);
  if (queue_state != dut.queue.Reading_Idle) lemma_reading : assert (taking && reads && !found_one);
  if (going) begin
    lemma_unread : assert (unread <= (from_top ? old_ones : new_ones) && (unread != 0 || !(checks_entry || found_one)));
    lemma_come : assert (has_been_found == (has_come || is_on_its_way) && !(has_come && is_on_its_way));
    if (!from_top && dut.queue.has_farther_q) lemma_farther : assert (farther > distance);
    if (!from_top && is_kept && is_new && is_passed && pair.distance > distance)
      lemma_next_pass : assert (dut.queue.has_farther_q && farther <= pair.distance);
    if (is_followed && (checks_entry || found_one)) lemma_entry : assert (given == pair);
    if (found_one && !from_top) lemma_given : assert (given.distance == distance);
    if (is_taking && queue_state == dut.queue.Reading_Idle && !found_one) lemma_end : assert (from_top && unread == old_ones);
  end
  if (is_current) lemma_current : assert (is_kept && given == pair && !(taking && reads));
end
