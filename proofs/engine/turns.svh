// Theorem: the world has one client at a time. That client gets the slot that it addresses, and makes the
// only edits. A step begins only when the last one has ended, and between steps only a host can be a client.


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
  a_host_keeps_between_steps : assert (busy ? !claims[0] : stages_claim == 0);
  no_claim_no_edit : assert (claims != 0 || (effect_of(edit) == 0 && !anim_edit.write));

  the_mover_is_served : assert (is_served(claims[5], dut.motion.world_slot, dut.motion.world_edit, dut.motion.world_anim_edit));
  the_sprite_dma_is_served : assert (is_served(claims[4], dut.sprite_dma.world_slot, 0, 0));
  the_detector_is_served : assert (is_served(claims[3], dut.detector.world_slot, 0, 0));
`ifdef HAS_RESPONDS
  the_solver_is_served :
  assert (is_served(claims[2], dut.solver.world_slot, dut.solver.world_edit, 0));
`endif
`ifdef HAS_PROGRAM
  the_rules_are_served : assert (is_served(claims[1], dut.game.world_slot, dut.game.world_edit, dut.game.world_anim_edit));
`endif
`ifdef HAS_PLACER
  the_placer_is_served : assert (is_served(claims[6], dut.game.placing_slot, dut.game.placing_edit, 0));
`endif
`ifdef HAS_HOST
  the_host_is_served : assert (is_served(claims[0], dut.step.host_slot, dut.step.host_edit, dut.step.host_anim_edit));
`endif

  a_sprite_is_moved : cover (claims[5] && edit.write_position);
end
