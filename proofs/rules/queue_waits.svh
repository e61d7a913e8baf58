// Theorem: a whole reading of the contact queue waits two clocks for each of its places, in each pass. Every pass after
// the first is for a greater distance, and gives at least one contact.

`ifdef HAS_MOST_CONTACTS
events_contract #(.TRUSTS("step")) rules_events (.running(world_claim), .commit, .events(world_event));

wire [1:0] queue_state = dut.queue.state_q;
wire reads_entry = queue_state == dut.queue.Reading_Read, checks_entry = queue_state == dut.queue.Reading_Check;
wire from_top = dut.queue.from_top_q, has_farther = dut.queue.has_farther_q;
wire [10:0] unread = dut.queue.unread_q, new_ones = dut.queue.count_q, old_ones = dut.queue.lasting_q;
wire [5:0] distance = dut.queue.distance_q, farther = dut.queue.farther_q;
Pair entry;
assign entry = dut.queue.pair;

// A reading goes on from its first contact until it finds no more, or until the program halts.
logic going = 0, has_given;
logic [19:0] reading_waited;
logic [5:0] later_passes;
// This stops counting at 63.
logic [5:0] contacts_given;
// These are the entries that will give a contact in the next pass, and in this one.
logic [10:0] next_witness, witness;
wire gives = checks_entry && (from_top || entry.distance == distance);
always @(posedge clock) begin
  reading_waited <= reading_waited + (waits && reads);
  if (gives) {contacts_given, has_given} <= {6'(contacts_given + !(&contacts_given)), 1'b1};
  if (checks_entry && entry.distance > distance && (!has_farther || entry.distance < farther)) next_witness <= unread - 1;
  if (reads_entry && !from_top && unread == new_ones && has_farther) {later_passes, witness, has_given} <= {6'(later_passes + 1), next_witness, 1'b0};
  if (begins && port.first_contact) {going, has_given, reading_waited, later_passes, contacts_given} <= {2'b11, 32'd0};
  if (ends && (op.halt || (reads && operand == 0))) going <= 0;
end

function automatic logic is_at(input [10:0] index, input [5:0] wanted);
  Pair pair;
  pair = dut.queue.pairs.word_at(index);
  is_at = index < new_ones && pair.distance == wanted;
endfunction

localparam PASS = 2 * (MOST_CONTACTS + 1);
wire has_ended = taking && reads && queue_state == dut.queue.Reading_Idle && !dut.queue.had_one_q;
wire has_just_ended = ends && reads && operand == 0;
always @* begin
  if (going) a_reading_waits_for_its_passes : assert (reading_waited <= PASS * (later_passes + 1) + 2 && (SORTS_CONTACTS || later_passes == 0));
  if (going && ends && reads) a_later_pass_gives_a_contact : assert (later_passes <= contacts_given);

  lemma_queue : assert (12'(new_ones) + old_ones <= MOST_CONTACTS && queue_state <= dut.queue.Reading_Check);
  if (queue_state != dut.queue.Reading_Idle) lemma_queue_is_asked : assert (taking && reads && !dut.queue.had_one_q);
  if (going) begin
    lemma_going : assert (!is_halted && unread <= (from_top ? old_ones : new_ones) && (unread != 0 || !checks_entry));
    lemma_reading_waited :
    assert (21'(reading_waited) + checks_entry <= PASS * later_passes + (from_top ? 2 * new_ones + 1 : 0) + 2 * unread + (has_ended || has_just_ended));
    lemma_passes : assert (later_passes <= 7'(contacts_given) + !has_given);
    if (!from_top) lemma_distances : assert (later_passes <= distance && (!has_farther || (SORTS_CONTACTS && farther > distance && is_at(next_witness, farther))));
    if (!has_given) lemma_witness : assert (!from_top && queue_state != dut.queue.Reading_Idle && is_at(witness, distance) && unread <= 12'(witness) + checks_entry);
    if (checks_entry && !from_top) lemma_entry : assert (is_at(unread - 1, entry.distance));
  end
end
`endif
