// Theorem: the host reads each event that CONTROL asks for once, in order, and in the documented form. Only a full queue
// loses one. The solver picks one event to follow.

Event found;
assign found = dut.events.events;
wire is_wanted = found.valid && (found.on_edge ? control[3] : found.on_tile || found.fresh || !control[2]);
logic [11:0] queued = 0, ahead;
assign {is_waiting, is_lost} = {queued != 0, is_wanted && queued == QUEUE};
wire adds = is_wanted && !is_lost, removes = writes && address == EVENT && is_waiting;

(* anyseq *) logic picks;
logic follows = 0;
Event followed;
always @(posedge clock) begin
  queued <= reset ? 0 : queued + adds - removes;
  if (follows) {follows, ahead} <= {!(removes && ahead == 0), 12'(ahead - removes)};
  else {follows, followed, ahead} <= {picks && adds, found, 12'(queued - removes)};
  if (reset) follows <= 0;
end
always @* if (picks) chosen_event : assume (found.sprite < SPRITES && found.other < SPRITES && found.column < CELLS && found.row < CELLS && !(found.on_tile && found.on_edge));

function automatic [31:0] word_of(input Event it);
  if (it.on_tile) word_of = {2'b11, 5'd0, it.vertical, it.row[6:0], it.column[6:0], it.sprite[9:0]};
  else if (it.on_edge) word_of = {3'b101, 17'd0, it.vertical, it.forward, it.sprite[9:0]};
  else word_of = {1'b1, 6'd0, it.fresh, 4'd0, it.other[9:0], it.sprite[9:0]};
endfunction
wire [31:0] due_word = word_of(followed), due_cell = followed.on_tile ? {4'd0, followed.row, 4'd0, followed.column} : 0;

logic was_oldest = 0, was_empty = 0;
logic [63:0] was_due;
always @(posedge clock) {was_oldest, was_empty, was_due} <= {follows && ahead == 0, !is_waiting, due_cell, due_word};

// The queue keeps EDGE in a bit that only a tile's event uses.
wire [11:0] added = dut.events.entries.added_q, taken = dut.events.entries.taken_q;
QueuedEvent stored;
assign stored = dut.events.entries.entries.word_at(taken + ahead);
always @* begin
  if (answers(EVENT) && was_oldest) the_oldest_event_is_read : assert (answer == was_due[31:0]);
  if (answers(EVENT_CELL) && was_oldest) its_cell_is_read : assert (answer == was_due[63:32]);
  if ((answers(EVENT) || answers(EVENT_CELL)) && was_empty) an_empty_queue_reads_as_nothing : assert (answer == 0);
  an_event_is_read : cover (answers(EVENT) && was_oldest);

  lemma_queue : assert (queued <= QUEUE && added < 2 * QUEUE && taken < 2 * QUEUE && 12'(added - taken) % (2 * QUEUE) == queued);
  if (follows)
    lemma_followed :
    assert (ahead < queued && stored.word == (due_word & 32'h5fff_ffff | followed.on_edge << 23) && !(followed.on_tile && followed.on_edge)
        && (!followed.on_tile || {stored.far_row, stored.far_column} == {followed.row[11:7], followed.column[11:7]}));
end
