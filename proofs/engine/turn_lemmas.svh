// Each stage is at work exactly while the sequencer waits for it, and so is each part of a stage.

wire [2:0] stage = dut.system.step.sequencer.stage_q;
wire publishing = stage == dut.system.step.sequencer.Stage_Publish;
wire in_first_scan = stage == dut.system.step.sequencer.Stage_Walls, resuming = stage == dut.system.step.sequencer.Stage_Resume;
wire in_a_scan = in_first_scan || stage == dut.system.step.sequencer.Stage_Detect;
wire judging = stage == dut.system.step.sequencer.Stage_Judge;

wire copier_reads = dut.system.step.copier.reading_q;
Slot cursor;
assign cursor = dut.system.step.copier.cursor_q;

wire [2:0] round = dut.system.step.motion.rounds.state_q, travel = dut.system.step.motion.terrain.walker.state_q;
wire setting_off = round == dut.system.step.motion.rounds.Round_KeepStart;

wire [3:0] scan = dut.system.step.detector.scanner.scan.state_q, exam = dut.system.step.detector.examiner.state_q;
wire awaiting = exam == dut.system.step.detector.examiner.Examine_AwaitResponse;
`ifdef HAS_PIXEL_EXACT
wire reads_pixels = dut.system.step.detector.masks.walking_q || dut.system.step.detector.masks.in_flight_q != 0;
`else
wire reads_pixels = 0;
`endif

wire [2:0] measure = dut.system.step.responder.judge.gauge.state_q, exchange = dut.system.step.responder.answer.exchanger.state_q;
wire replay_looks = dut.system.step.responder.judge.replay.looking_q;
`ifdef HAS_PUSHES
wire [3:0] push = dut.system.step.responder.answer.pusher.steps.state_q;
wire [2:0] shove = dut.system.step.responder.answer.pusher.terrain.walker.state_q;
wire push_looks = push == dut.system.step.responder.answer.pusher.steps.Push_Look;
`else
wire push = 0, push_looks = 0;
`endif
wire [2:0] responder_tasks = 3'(measure != 0) + dut.system.step.responder.judge.replay.launching_q + replay_looks
    + dut.system.step.responder.answer.preparing_q + (push != 0) + dut.system.step.responder.answer.deciding_q + (exchange != 0);

`ifdef HAS_PROGRAM
wire [2:0] cycle = dut.system.step.game.rules.processor.stride.state_q;
wire [1:0] game_tasks = 2'(cycle != 0) + dut.system.step.game.rules.processor.stride.just_halted_q;
`else
wire [1:0] game_tasks = 2'(dut.system.step.game.referee.placing_x_q) + dut.system.step.game.referee.placing_y_q;
`endif
Taking taking;
assign taking = dut.system.step.game.referee.taking_q;

always @* begin
  lemma_stages :
  assert ((dut.system.step.sequencer.walls_first || !(in_first_scan || resuming))
      && (judging || !dut.system.step.sequencer.preparing_q));
  lemma_copier :
  assert ((copier_reads || dut.system.step.copier.was_reading_q) == (publishing || stage == dut.system.step.sequencer.Stage_Copy)
      && (copier_reads ? cursor.sprite < SPRITES : !cursor.vertical));
  lemma_mover :
  assert ((round != 0) == (stage == dut.system.step.sequencer.Stage_Move)
      && (travel != 0) == (setting_off || round == dut.system.step.motion.rounds.Round_Travel)
      && travel <= dut.system.step.motion.terrain.walker.Travel_Done);
  lemma_detector :
  assert ((scan != 0) == in_a_scan && scan <= dut.system.step.detector.scanner.scan.State_Done
      && (exam == 0 || scan == dut.system.step.detector.scanner.scan.State_Offer)
      && exam <= dut.system.step.detector.examiner.Examine_Release
      && (!reads_pixels || exam == dut.system.step.detector.examiner.Examine_ComparePixels));
  if (scan != dut.system.step.detector.scanner.scan.State_AwaitGrid && scan != dut.system.step.detector.scanner.scan.State_Search)
    lemma_search_over : assert (!dut.system.step.detector.scanner.scan.waiting);
  lemma_responder :
  assert (2'(dut.system.step.responder.busy_q) + dut.system.step.responder.finished_q == awaiting
      && responder_tasks == dut.system.step.responder.busy_q
      && measure <= dut.system.step.responder.judge.gauge.Measure_Done
      && exchange <= dut.system.step.responder.answer.exchanger.Exchange_WriteA);
  lemma_lookout :
  assert (2'(dut.system.step.responder.lookout.patrol.at_own_q) + dut.system.step.responder.lookout.patrol.touring_q
      + dut.system.step.responder.lookout.patrol.draining_q == (replay_looks || push_looks));
`ifdef HAS_PUSHES
  lemma_pusher :
  assert (push <= dut.system.step.responder.answer.pusher.steps.Push_Done
      && (shove != 0) == (push == dut.system.step.responder.answer.pusher.steps.Push_Travel)
      && shove <= dut.system.step.responder.answer.pusher.terrain.walker.Travel_Done);
`endif
  lemma_game : assert (game_tasks == judging);
  if (taking.writing) lemma_referee : assert (exam == dut.system.step.detector.examiner.Examine_Release);
`ifdef HAS_PROGRAM
  lemma_rules :
  assert (cycle <= dut.system.step.game.rules.processor.stride.Cycle_Multiply
      && (dut.system.step.game.rules.sprites.remaker.progress_q == 0 || cycle == dut.system.step.game.rules.processor.stride.Cycle_Take));
`endif
`ifdef HAS_HOST
  lemma_host :
  assert (2'(dut.sprites.pass.running_q) + dut.sprites.pass.finished_q + busy <= 1
      && dut.sprites.pass.count_q < (dut.sprites.pass.running_q ? 16 * SPRITES : 1));
`endif
`ifdef HAS_FLASH
  if (dut.system.loader.reader.busy || dut.system.loader.judging_q)
    lemma_loader :
    assert (!busy && dut.system.loader.wanted && !(dut.system.loader.reader.busy && dut.system.loader.judging_q)
        && dut.system.loader.reader.state_q <= dut.system.loader.reader.Errand_Listen);
`endif
end
