// Theorem: a step moves the sprites, unless it is held still. It then copies them to the detector and scans
// each kind of pair once, taking the pairs with an immovable sprite no later than the others. Events are
// reported as they happen, and a step's overflow flag is shown together with that step's picture.

`ifdef HAS_GAME
wire is_prepared = dut.game.done && dut.sequencer.preparing_q;
`else
wire is_prepared = dut.sprite_dma.done && committing;
`endif
logic is_to_move = 0;
always @(posedge clock) is_to_move <= !go && (is_prepared ? !dut.sequencer.still : is_to_move);

logic has_moved = 0, has_copied = 0, scanned_walls = 0, scanned_others = 0;
wire scan_ends = dut.detector.done;
always @(posedge clock) begin
  if (dut.motion.done) has_moved <= 1;
  if (dut.sprite_dma.done && has_moved) has_copied <= 1;
  if (scan_ends) {scanned_walls, scanned_others} <= {scanned_walls || pass.walls, scanned_others || pass.others};
  if (go) {has_moved, has_copied, scanned_walls, scanned_others} <= 0;
end
wire [3:0] progress = {has_moved, has_copied, scanned_walls, scanned_others};
`ifdef HAS_WALLS_FIRST
wire scans_twice = dut.sequencer.any_immovable;
`else
wire scans_twice = 0;
`endif

always @* begin
  if (scan_ends)
    each_kind_of_pair_is_scanned_once :
    assert (has_copied && !scanned_others && pass.walls != scanned_walls);
  if (!busy && has_moved) a_step_does_all_its_stages : assert (&progress);
  if (!busy) a_step_moves_unless_it_is_held_still : assert (has_moved == is_to_move);

  lemma_to_move : assert (is_to_move == (has_moved || stage == dut.sequencer.Stage_Move));
  lemma_progress :
  assert (stage == dut.sequencer.Stage_Copy ? progress == 4'b1000
      : in_first_scan ? progress == 4'b1100 && scans_twice
      : resuming ? progress == 4'b1110 && scans_twice
      : in_a_scan ? progress == {2'b11, scans_twice, 1'b0}
      : !busy || (in_the_game && !dut.sequencer.preparing_q) ? progress == 0 || &progress : progress == 0);
end

`ifdef HAS_PROGRAM
// The program's two parts each run once in a step, and take the buttons as they were when it began.
logic [1:0] rule_runs = 2;
always @(posedge clock) rule_runs <= go ? 0 : rule_runs + (dut.game.rules.start && busy);
always @* begin
  if (!busy) the_rules_run_twice_in_a_step : assert (rule_runs == 2);
  the_rules_know_when_a_step_begins : assert (`IS(dut.game.rules.commit, go));
  if (busy) lemma_rule_runs : assert (rule_runs == (committing ? 0 : in_the_game && !dut.sequencer.preparing_q ? 2 : 1));
end
`endif

// Only an engine with a host reports every event.
`ifdef HAS_HOST
Event by_mover, by_detector, events;
assign {by_mover, by_detector, events} = {dut.motion.events, dut.detector.events, dut.step.events};
logic ran_out = 0;
always @(posedge clock) if (go) ran_out <= dut.detector.overflow || dut.sequencer.lost_contact;

always @* begin
  what_is_found_is_told : assert (events == (by_mover.valid ? by_mover : by_detector) || !(events.valid || by_mover.valid || by_detector.valid));
  the_indicator_reaches_the_pins : assert ({pins.led, pins.tone} == {dut.indicator.led, dut.indicator.tone});
  overflow_is_that_of_the_picture : assert (dut.system.overflow == (ran_out || dut.renderer.overflow));
  lemma_overflow : assert (dut.sequencer.committed_overflow_q == ran_out);
end
`endif
