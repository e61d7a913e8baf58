// Theorem: the world has one client at a time, which gets the slot that it names and makes the only
// edits. A step begins only when the last has ended, and between steps only a host is a client.


// The parts of an edit that count.
function automatic Edit effect_of(input Edit asked);
  Edit effect;
  effect = asked;
  if (!asked.write_place) effect.place = 0;
  if (!asked.write_flight) effect.flight = 0;
  if (!asked.write_traits) effect.traits = 0;
  if (!asked.write_playhead) effect.playhead = 0;
  effect_of = effect;
endfunction

function automatic logic is_served(input claim, input Slot own_slot, input Edit own_edit);
  is_served = claim ? slot == own_slot && effect_of(edit) == effect_of(own_edit) : effect_of(own_edit) == 0;
endfunction

// The mover has the port if nobody else claims it, so its own claim is not built.
wire [4:0] stages_claim = {dut.rounds.state_q != 0, dut.copier.world_claim,
    dut.detector.world_claim, dut.responder.world_claim, dut.game.world_claim};
wire [5:0] claims = {stages_claim, dut.step.host_claim};

always @* begin
  a_step_is_never_cut_short : assert (!(go && busy));
  one_client_at_a_time : assert ((claims & (claims - 1)) == 0);
  a_host_keeps_between_steps : assert (busy ? !claims[0] : stages_claim == 0);
  no_claim_no_edit : assert (claims != 0 || effect_of(edit) == 0);

  the_mover_is_served : assert (is_served(claims[5], dut.motion.world_slot, dut.motion.world_edit));
  the_copier_is_served : assert (is_served(claims[4], dut.copier.world_slot, 0));
  the_detector_is_served : assert (is_served(claims[3], dut.detector.world_slot, 0));
`ifdef HAS_RESPONDS
  the_responder_is_served :
  assert (is_served(claims[2], dut.responder.world_slot, dut.responder.world_edit));
`endif
`ifdef HAS_PROGRAM
  the_rules_are_served : assert (is_served(claims[1], dut.game.world_slot, dut.game.world_edit));
`elsif HAS_REFEREE
  the_referee_is_served : assert (is_served(claims[1], dut.game.world_slot, dut.game.world_edit));
`endif
`ifdef HAS_HOST
  the_host_is_served : assert (is_served(claims[0], dut.step.host_slot, dut.step.host_edit));
`endif

  a_sprite_is_moved : cover (claims[5] && edit.write_place);
end
