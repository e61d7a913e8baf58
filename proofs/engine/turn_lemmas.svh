// Each stage is at work exactly while the sequencer waits for it, and so is each part of a stage.

wire [2:0] stage = dut.sequencer.stage_q;
wire publishing = stage == dut.sequencer.Stage_Publish;
wire in_first_scan = stage == dut.sequencer.Stage_Walls, resuming = stage == dut.sequencer.Stage_Resume;
wire in_a_scan = in_first_scan || stage == dut.sequencer.Stage_Detect;
wire in_the_game = stage == dut.sequencer.Stage_Judge;

wire copier_reads = dut.copier.reading_q;
Slot copying;
assign copying = dut.copier.cursor_q;

// From 0, in clocks.
wire [INDEX_BITS+1:0] copied = copier_reads ? {copying.sprite, copying.vertical} : 2 * SPRITES;
wire on_y = dut.rounds.on_y_q;
wire [INDEX_BITS-1:0] mover = dut.rounds.current_q;
wire [2:0] round = dut.rounds.state_q, travel = dut.motion.terrain.walker.state_q;
wire setting_off = round == dut.rounds.Round_KeepStart;

Pass pass;
Contact contact;
assign {pass, contact} = {dut.detector.pass, dut.detector.contact};
wire awaiting = exam == dut.examiner.Examine_AwaitResponse;
`ifdef HAS_PIXEL_EXACT
wire reads_pixels = dut.detector.masks.walking_q || dut.detector.masks.in_flight_q != 0;
`else
wire reads_pixels = 0;
`endif

wire [2:0] measure = dut.gauge.state_q, exchange = dut.exchanger.state_q;
wire replay_looks = dut.replay.looking_q;
`ifdef HAS_PUSHES
wire [3:0] push = dut.pusher.steps.state_q;
wire [2:0] shove = dut.pusher.terrain.walker.state_q;
wire push_looks = push == dut.pusher.steps.Push_Look;
`else
wire push = 0, shove = 0, push_looks = 0;
`endif
wire [2:0] responder_tasks = 3'(measure != 0) + dut.replay.launching_q + replay_looks
    + dut.answer.preparing_q + (push != 0) + dut.answer.deciding_q + (exchange != 0);

`ifdef HAS_PROGRAM
wire [2:0] cycle = dut.stride.state_q;
wire ruling = cycle != dut.stride.Cycle_Halted;
wire [1:0] game_tasks = 2'(ruling) + dut.stride.just_halted_q;
`else
wire ruling = 0;
wire [1:0] game_tasks = 2'(dut.referee.placing_x_q) + dut.referee.placing_y_q;
`endif
Taking taking;
assign taking = dut.referee.taking_q;

always @* begin
  lemma_stages :
  assert ((dut.sequencer.walls_first || !(in_first_scan || resuming))
      && (in_the_game || !dut.sequencer.preparing_q));
  lemma_copier :
  assert ((copier_reads || dut.copier.was_reading_q) == (publishing || stage == dut.sequencer.Stage_Copy)
      && (copier_reads ? copying.sprite < SPRITES : !copying.vertical));
  lemma_mover :
  assert ((round != 0) == (stage == dut.sequencer.Stage_Move)
      && (travel != 0) == (setting_off || round == dut.rounds.Round_Travel)
      && travel <= dut.motion.terrain.walker.Travel_Done);
  lemma_detector :
  assert ((scan != 0) == in_a_scan && scan <= dut.scanner.scan.State_Done
      && (exam == 0 || scan == dut.scanner.scan.State_Offer)
      && exam <= dut.examiner.Examine_Release
      && (!reads_pixels || exam == dut.examiner.Examine_ComparePixels));
  if (scan != dut.scanner.scan.State_AwaitGrid && scan != dut.scanner.scan.State_Search)
    lemma_search_over : assert (!dut.scanner.scan.waiting);
  lemma_responder :
  assert (2'(dut.responder.busy_q) + dut.responder.finished_q == awaiting
      && responder_tasks == dut.responder.busy_q
      && measure <= dut.gauge.Measure_Done
      && exchange <= dut.exchanger.Exchange_WriteA);
  lemma_lookout :
  assert (2'(dut.patrol.at_own_q) + dut.patrol.touring_q
      + dut.patrol.draining_q == (replay_looks || push_looks));
`ifdef HAS_PUSHES
  lemma_pusher :
  assert (push <= dut.pusher.steps.Push_Done
      && (shove != 0) == (push == dut.pusher.steps.Push_Travel)
      && shove <= dut.pusher.terrain.walker.Travel_Done);
`endif
  lemma_game : assert (game_tasks == in_the_game);
  if (taking.writing) lemma_referee : assert (exam == dut.examiner.Examine_Release);
`ifdef HAS_PROGRAM
  lemma_rules :
  assert (cycle <= dut.stride.Cycle_Multiply
      && (dut.remaker.progress_q == 0 || cycle == dut.stride.Cycle_Take));
`endif
`ifdef HAS_HOST
  lemma_host :
  assert (2'(dut.sprites.pass.running_q) + dut.sprites.pass.finished_q + busy <= 1
      && dut.sprites.pass.count_q < (dut.sprites.pass.running_q ? 16 * SPRITES : 1));
`endif
`ifdef HAS_FLASH
  if (dut.loader.reader.busy || dut.loader.judging_q)
    lemma_loader :
    assert (!busy && dut.loader.wanted && !(dut.loader.reader.busy && dut.loader.judging_q)
        && dut.loader.reader.state_q <= dut.loader.reader.Errand_Listen);
`endif
end
