// These lemmas say that each stage is busy exactly while the sequencer waits for it. Likewise, each part of a
// stage is busy exactly while that stage waits for it.

wire [2:0] stage = dut.sequencer.stage_q;
wire committing = stage == dut.sequencer.Stage_Commit;
wire in_first_scan = stage == dut.sequencer.Stage_Walls, resuming = stage == dut.sequencer.Stage_Resume;
wire in_a_scan = in_first_scan || stage == dut.sequencer.Stage_Detect;
wire in_the_game = stage == dut.sequencer.Stage_Rules;

wire sprite_dma_reads = dut.sprite_dma.reading_q;
Slot copying;
assign copying = dut.sprite_dma.cursor_q;

// This counts the clocks that the sprite DMA has spent reading, from 0.
wire [INDEX_BITS+1:0] copied = sprite_dma_reads ? {copying.sprite, copying.vertical} : 2 * SPRITES;
wire on_y = dut.motion_fsm.on_y_q;
wire [INDEX_BITS-1:0] mover = dut.motion_fsm.current_q;
wire [2:0] round = dut.motion_fsm.state_q, travel = dut.motion.collider.sweep.state_q;
wire move_starting = round == dut.motion_fsm.State_KeepStart;

Pass pass;
Contact contact;
assign {pass, contact} = {dut.detector.pass, dut.detector.contact};
wire awaiting = narrow_state == dut.narrow_phase.State_AwaitResponse;
`ifdef HAS_PIXEL_EXACT
wire reads_pixels = dut.detector.masks.walking_q || dut.detector.masks.in_flight_q != 0;
`else
wire reads_pixels = 0;
`endif

wire [2:0] measure = dut.manifold_builder.state_q, velocity_state = dut.velocity_solver.state_q;
wire swept_move_queries = dut.swept_move.querying_q;
`ifdef HAS_PUSHES
wire [3:0] push = dut.position_solver.push_fsm.state_q;
wire [2:0] push_sweep_state = dut.position_solver.collider.sweep.state_q;
wire push_queries = push == dut.position_solver.push_fsm.Push_Query;
`else
wire push = 0, push_sweep_state = 0, push_queries = 0;
`endif
wire [2:0] solver_tasks = 3'(measure != 0) + dut.swept_move.launching_q + swept_move_queries
    + dut.response_fsm.preparing_q + (push != 0) + dut.response_fsm.deciding_q + (velocity_state != 0);

`ifdef HAS_PROGRAM
wire [2:0] cycle = dut.control_fsm.state_q;
wire rules_running = cycle != dut.control_fsm.Cycle_Halted;
wire [1:0] game_tasks = 2'(rules_running) + dut.control_fsm.just_halted_q;
Ports current_port;
assign current_port = dut.processor.decoder.port;
wire waits_for_a_level = cycle == dut.control_fsm.Cycle_Take && current_port.level;
`else
wire waits_for_a_level = 0;
wire rules_running = 0;
wire [1:0] game_tasks = 0;
`endif

// A program that keeps variables runs once before the first step, to read them back.
`ifdef HAS_SAVES
wire booting = dut.game.booting_q;
`else
wire booting = 0;
`endif

`ifdef HAS_PLACER
Job job;
assign job = dut.placer.fsm.job;
wire [4:0] placing = dut.placer.fsm.state_q;
wire [2:0] probe_state = dut.placer.probe.state_q;
wire placer_is_busy = placing != dut.placer.fsm.State_Idle, in_a_pass = placer_is_busy && job.is_pass;
wire [1:0] pass_tasks = 2'(in_a_pass) + dut.placer.fsm.pass_ended_q;
always @* begin
  lemma_placer :
  assert (placing <= dut.placer.fsm.State_Next && probe_state <= dut.placer.probe.State_Done
      && (probe_state != dut.placer.probe.State_Idle) == (placing == dut.placer.fsm.State_Probe) && (PLACES_ALL || pass_tasks == 0));
`ifdef HAS_PROGRAM
  if (placer_is_busy && !job.is_pass) lemma_rules_wait : assert (cycle == dut.control_fsm.Cycle_Take && dut.spawner.progress_q == 0);
`else
  lemma_only_passes : assert (!placer_is_busy || job.is_pass);
`endif
end
`else
wire placer_is_busy = 0, pass_tasks = 0;
`endif

always @* begin
  lemma_stages :
  assert ((dut.sequencer.walls_first || !(in_first_scan || resuming))
      && (in_the_game || !dut.sequencer.preparing_q));
  lemma_sprite_dma :
  assert ((sprite_dma_reads || dut.sprite_dma.was_reading_q) == (committing || stage == dut.sequencer.Stage_Copy)
      && (sprite_dma_reads ? copying.sprite < SPRITES : !copying.vertical));
  lemma_mover :
  assert ((round != 0) == (stage == dut.sequencer.Stage_Move)
      && (travel != 0) == (move_starting || round == dut.motion_fsm.State_Travel)
      && travel <= dut.motion.collider.sweep.Travel_CheckTiles);
  lemma_detector :
  assert ((scan != 0) == in_a_scan && scan <= dut.broad_phase.pair_fsm.State_Done
      && (narrow_state == 0 || scan == dut.broad_phase.pair_fsm.State_Offer)
      && narrow_state <= dut.narrow_phase.State_Release
      && (!reads_pixels || narrow_state == dut.narrow_phase.State_ComparePixels));
  if (scan != dut.broad_phase.pair_fsm.State_AwaitGrid && scan != dut.broad_phase.pair_fsm.State_Search)
    lemma_search_over : assert (!dut.broad_phase.pair_fsm.waiting);
`ifdef HAS_CROSSINGS
  if (dut.swept_test.busy) lemma_swept_test : assert (narrow_state == dut.narrow_phase.State_CheckBoxes && !dut.narrow_phase.is_swept_q);
`endif
  lemma_solver :
  assert (2'(dut.solver.busy_q) + dut.solver.finished_q == awaiting
      && solver_tasks == dut.solver.busy_q
      && measure <= dut.manifold_builder.Measure_Done
      && velocity_state <= dut.velocity_solver.State_WriteA);
  lemma_obstacle_query :
  assert (2'(dut.obstacle_agu.at_own_q) + dut.obstacle_agu.iterating_q
      + dut.obstacle_agu.draining_q == (swept_move_queries || push_queries));
`ifdef HAS_PUSHES
  lemma_position_solver :
  assert (push <= dut.position_solver.push_fsm.Push_Done
      && (push_sweep_state != 0) == (push == dut.position_solver.push_fsm.Push_Travel)
      && push_sweep_state <= dut.position_solver.collider.sweep.Travel_CheckTiles);
`endif
  lemma_game : assert (3'(game_tasks) + pass_tasks == (in_the_game || booting));
`ifdef HAS_SAVES
  lemma_boot :
  assert (booting == (dut.loader.has_begun_boot_q && !dut.loader.has_booted_q) && (dut.loader.has_begun_boot_q || !dut.loader.has_booted_q)
      && (dut.loader.has_booted_q || (!busy && pass_tasks == 0)));
`endif
`ifdef HAS_PROGRAM
  lemma_rules :
  assert (cycle <= dut.control_fsm.Cycle_Multiply
      && (dut.spawner.progress_q == 0 || cycle == dut.control_fsm.Cycle_Take));
`endif
`ifdef HAS_HOST
  lemma_host :
  assert (2'(dut.sprites.sync.running_q) + dut.sprites.sync.finished_q + busy <= 1
      && dut.sprites.sync.count_q < (dut.sprites.sync.running_q ? 16 * SPRITES : 1));
`endif
`ifdef HAS_FLASH
  if (dut.loader.reader.busy || dut.loader.checking_q)
    lemma_loader :
    assert (dut.loader.is_due && !(dut.loader.reader.busy && dut.loader.checking_q)
        && dut.loader.reader.state_q <= dut.loader.reader.State_Receive);
  if (dut.loader.is_due && (busy || booting)) lemma_level_is_awaited : assert (waits_for_a_level);
`endif
end
