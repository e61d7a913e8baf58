// Theorem: the world has one client at a time. That client gets the slot that it addresses, and makes the
// only edits. It receives what the world returns. A step begins only when the last one has ended, and between steps only a host can be a client.

// Clears the parts of an edit that are not written, so that two edits can be compared.
function automatic Edit effect_of(input Edit asked);
  Edit effect;
  effect = asked;
  if (!asked.write_position) effect.position = 0;
  if (!asked.write_motion) effect.motion = 0;
  if (!asked.write_attrs) effect.attrs = 0;
  effect_of = effect;
endfunction

function automatic logic is_served(input claim, input Slot own_slot, input Edit own_edit, input AnimEdit own_anim);
  is_served = claim ? slot == own_slot && effect_of(edit) == effect_of(own_edit) && (own_anim.write ? anim_edit == own_anim : !anim_edit.write)
      : effect_of(own_edit) == 0 && !own_anim.write;
endfunction

// The motion stage has the port whenever nobody else claims it, so its own claim is not built. Its FSM's
// state is used here instead.
wire [5:0] stages_claim = {placer_is_busy, dut.motion_fsm.state_q != 0, dut.sprite_dma.world_claim,
    dut.detector.world_claim, dut.solver.world_claim, dut.game.world_claim};
wire [6:0] claims = {stages_claim, dut.step.host_claim};

always @* begin
  a_step_is_never_cut_short : assert (!(go && busy));
  one_client_at_a_time : assert ((claims & (claims - 1)) == 0);
  a_host_keeps_between_steps : assert (busy || booting ? !claims[0] : stages_claim == 0);
  only_rules_or_a_host_change_attributes : assert (!edit.write_attrs || claims[1] || claims[0]);
  no_claim_no_edit : assert (claims != 0 || (effect_of(edit) == 0 && !anim_edit.write));

  the_mover_is_served : assert (is_served(claims[5], dut.motion.world_slot, dut.motion.world_edit, `OR_ZERO(dut.motion.world_anim_edit)));
  the_sprite_dma_is_served : assert (is_served(claims[4], dut.sprite_dma.world_slot, 0, 0));
  the_detector_is_served : assert (is_served(claims[3], dut.detector.world_slot, 0, 0));
`ifdef HAS_RESPONDS
  the_solver_is_served :
  assert (is_served(claims[2], dut.solver.world_slot, dut.solver.world_edit, 0));
`endif
`ifdef HAS_PROGRAM
  the_rules_are_served : assert (is_served(claims[1], dut.game.world_slot, `OR_ZERO(dut.game.world_edit), `OR_ZERO(dut.game.world_anim_edit)));
`endif
`ifdef HAS_PLACER
  the_placer_is_served : assert (is_served(claims[6], dut.game.placing_slot, dut.game.placing_edit, 0));
`endif
`ifdef HAS_HOST
  the_host_is_served : assert (is_served(claims[0], dut.step.host_slot, dut.step.host_edit, dut.step.host_anim_edit));
`endif

  a_sprite_is_moved : cover (claims[5] && edit.write_position);
end

always @* begin
  the_mover_hears_the_world :
  assert (`IS(dut.motion.world_position, dut.step.world.port_position) && `IS(dut.motion.world_across, dut.step.world.port_across)
      && `IS(dut.motion.world_motion, dut.step.world.port_motion) && `IS(dut.motion.world_attrs, dut.step.world.port_attrs)
      && `IS(dut.motion.world_anim, dut.step.world.port_anim));
  the_sprite_dma_hears_the_world :
  assert (`IS(dut.sprite_dma.world_position, dut.step.world.port_position) && `IS(dut.sprite_dma.world_across, dut.step.world.port_across)
      && `IS(dut.sprite_dma.world_motion, dut.step.world.port_motion) && `IS(dut.sprite_dma.world_attrs, dut.step.world.port_attrs)
      && `IS(dut.sprite_dma.world_anim, dut.step.world.port_anim));
  the_detector_hears_the_world :
  assert (`IS(dut.detector.world_position, dut.step.world.port_position) && `IS(dut.detector.world_across, dut.step.world.port_across)
      && `IS(dut.detector.world_motion, dut.step.world.port_motion) && `IS(dut.detector.world_attrs, dut.step.world.port_attrs)
      && `IS(dut.detector.world_anim, dut.step.world.port_anim));
`ifdef HAS_RESPONDS
  the_solver_hears_the_world :
  assert (`IS(dut.solver.world_position, dut.step.world.port_position) && `IS(dut.solver.world_across, dut.step.world.port_across)
      && `IS(dut.solver.world_motion, dut.step.world.port_motion) && `IS(dut.solver.world_attrs, dut.step.world.port_attrs)
      && `IS(dut.solver.world_anim, dut.step.world.port_anim));
`endif
`ifdef HAS_PROGRAM
  the_rule_unit_hears_the_world :
  assert (`IS(dut.game.rules.world_position, dut.step.world.port_position) && `IS(dut.game.rules.world_across, dut.step.world.port_across)
      && `IS(dut.game.rules.world_motion, dut.step.world.port_motion) && `IS(dut.game.rules.world_attrs, dut.step.world.port_attrs)
      && `IS(dut.game.rules.world_anim, dut.step.world.port_anim));
`endif
`ifdef HAS_PLACER
  the_placer_hears_the_world :
  assert (`IS(dut.game.placer.world_position, dut.step.world.port_position) && `IS(dut.game.placer.world_across, dut.step.world.port_across)
      && `IS(dut.game.placer.world_motion, dut.step.world.port_motion) && `IS(dut.game.placer.world_attrs, dut.step.world.port_attrs)
      && `IS(dut.game.placer.world_anim, dut.step.world.port_anim));
`endif
`ifdef HAS_HOST
  the_host_hears_the_world :
  assert (`IS(dut.step.host_position, dut.step.world.port_position) && `IS(dut.step.host_across, dut.step.world.port_across)
      && `IS(dut.step.host_motion, dut.step.world.port_motion) && `IS(dut.step.host_attrs, dut.step.world.port_attrs)
      && `IS(dut.step.host_anim, dut.step.world.port_anim));
`endif
end
