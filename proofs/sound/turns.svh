// Theorem: a command for a sound that exists is stored in the next clock, in the bank that is collecting. A commit swaps the
// banks, unless the last one's turns are not over. Each part then has one turn, in order, and one in a scanline.

logic plays, has_begun = 0, turns_are_due = 0;
logic [5:0] commanded_part;
// If saves can hold up the processor, it runs `SPACING` scanlines between two rounds of turns.
logic [9:0] lines_to_go = 0;
wire line_begins = x == 8 && !pause && (has_begun || !AWAITS_COMMIT);

always @(posedge clock) begin
  {is_commanded, plays} <= {(command.play || command.stop) && command.sound < SOUNDS, command.play};
  commanded_part <= first_part_of(command.sound);
  has_begun <= has_begun || commit;
  line_is_due <= line_begins || (line_is_due && !begins_line);
  if (begins_line) begin
    has_turn <= turns_are_due && (turn > 0 || lines_to_go == 0);
    lines_to_go <= lines_to_go > 0 ? lines_to_go - 1 : turns_are_due ? SPACING : 0;
  end
  if (commit && !turns_are_due) {turns_are_due, bank} <= {1'b1, !bank};
  else if (ends_turn && has_turn && turn + 1 < PARTS) turn <= turn + 1;
  else if (ends_turn && has_turn) {turns_are_due, turn} <= 0;
end

Schedule schedule;
assign schedule = dut.scheduler.schedule;
always @* begin
  if (is_commanded) a_command_is_stored : assert (writes && address == {commanded_part, bank} && written[0] && written[15] == plays);
  the_program_is_told_whose_turn_it_is : assert ({schedule.line_is_due, schedule.has_turn, schedule.part, schedule.bank} == {line_is_due, has_turn, turn, bank});

  lemma_turns :
  assert (dut.scheduler.turns_are_due_q == turns_are_due && turn < PARTS && (!AWAITS_COMMIT || dut.scheduler.has_begun_q == has_begun)
          && (SPACING == 0 ? lines_to_go == 0 : dut.scheduler.lines_to_go_q == lines_to_go));

  a_round_of_turns_ends : cover (ends_turn && has_turn && turn + 1 == PARTS);
end
