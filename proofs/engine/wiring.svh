// Theorem: each block hears what is meant for it. The blocks' own benches let these inputs be anything, so without this a
// wrong wire between two right blocks would pass. `turns.svh` says the same of the world's port.

always @* the_pins_carry_the_syncs : assert (pins.hsync == dut.vga.hsync && pins.vsync == dut.vga.vsync);

// A host can press buttons too. A chord that is wholly pressed also presses the buttons that it stands for.
logic [15:0] pressed, meant;
always @* begin
  pressed = HOST ? dut.system.keys : (PADS ? pads : 16'd0) | buttons;
  meant = pressed;
  for (int each = 0; each < CHORDS; each++) if ((chord(each) & ~pressed) == 0) meant |= meaning(each);
  the_step_hears_the_buttons : assert (`IS(dut.step.keys, meant));
end

// Only a host can stop the sprites, and every stage that moves one then knows of it.
always @* begin
  if (!HOST) the_sprites_always_move : assert (`IS(dut.step.moving, 1));
  the_mover_knows_whether_to_move : assert (`IS(dut.motion.moving, dut.step.moving));
`ifdef HAS_PLACER
  the_placer_knows_whether_to_move : assert (`IS(dut.game.placer.enabled, dut.step.moving));
`endif
`ifdef HAS_RESPONDS
  the_solver_knows_whether_to_move : assert (`IS(dut.solver.enabled, dut.step.moving));
  the_solver_hears_the_response : assert (`IS(dut.solver.response, dut.detector.response));
  the_detector_hears_the_solver : assert (dut.detector.resolved == dut.solver.done && `IS(dut.detector.querying, dut.solver.querying));
`endif
end

`ifdef HAS_PROGRAM
LayerControl heard_control;
assign heard_control = dut.renderer.layer_control;

always @* begin
  the_rule_unit_hears_the_buttons : assert (`IS(dut.game.rules.keys, dut.step.keys));
  the_mover_hears_the_buttons_that_the_rules_took : assert (`IS(dut.motion.keys, dut.game.rules.taken_keys));
  the_rule_unit_hears_the_detector :
  assert (`IS(dut.game.rules.world_event, dut.detector.events) && `IS(dut.game.rules.subject, dut.detector.subject));
`ifdef HAS_PLACER
  the_placer_and_the_rules_hear_each_other :
  assert (`IS(dut.game.placer.request, `OR_ZERO(dut.game.rules.place)) && `IS(dut.game.rules.placer, dut.game.placer.status));
`endif
  the_sequencer_hears_of_a_pause : assert (`IS(dut.sequencer.still, dut.game.rules.paused));
  the_renderer_hears_the_texts : assert (`IS(dut.renderer.text_write, dut.game.rules.effects_text_write));
  the_renderer_hears_the_repainted_cells : assert (`IS(dut.renderer.repaint, `OR_ZERO(dut.game.rules.tiles.repaint)));
  if (!HOST) the_sound_processor_hears_the_commands : assert (`IS(dut.system.sound.command, `OR_ZERO(dut.game.rules.effects_sound)));
  if (dut.renderer.layer_control.is_kept && !HOST)
    the_renderer_hears_the_effects :
    assert (`IS(dut.game.rules.effect, heard_control.effect) && `IS(dut.game.rules.scroll, heard_control.scroll));
end
`endif
