// These lemmas describe the motion FSM and the tile sweep part-way through a step.

wire on_y = dut.motion_fsm.on_y_q;
wire travelling = dut.motion_fsm.state_q == dut.motion_fsm.State_Travel || world_slot.at_start;

wire [POSITION_BITS-1:0] from = on_y ? was_y : was_x;
wire signed [VELOCITY_BITS-1:0] heading = on_y ? heading_y : heading_x;
wire signed [31:0] target = $signed(32'(from)) + (moves ? heading : 15'sd0);
MoveResult result;
assign result = dut.collider.result;
wire [COORDINATE_BITS-1:0] current = world_slot.sprite, here = result.position;
wire signed [7:0] to_go = result.shortfall;

always @* begin
  lemma_states : assert (dut.motion_fsm.state_q <= dut.motion_fsm.State_Done && current < SPRITES);
  lemma_mover_busy :
  assert (travelling == (dut.collider.sweep.state_q != dut.collider.sweep.Travel_Idle)
      && dut.collider.sweep.state_q <= dut.collider.sweep.Travel_Done);
  if (!stepping || done) lemma_x_first : assert (!on_y);
  if (world_slot.at_start) lemma_move_starting : assert (dut.collider.sweep.state_q == dut.collider.sweep.Travel_Probe);
  if (stepping) lemma_buttons : assert (dut.pressed_q[3:0] == pressed);
  if (stepping && !done)
    lemma_progress :
    assert (stored_y == (current > chosen) && stored_x == (stored_y || (on_chosen && on_y)));
  if (on_chosen && moving && travelling)
    lemma_on_target :
    assert ($signed(32'(here)) + to_go == target >>> 8 && here <= (on_y ? last_y : last_x)
        && (heading < 0 ? -32 <= to_go && to_go <= 0 : 0 <= to_go && to_go <= 32)
        && (moves || to_go == 0));
  if (on_chosen && moving && dut.collider.sweep.state_q == dut.collider.sweep.Travel_Decide)
    lemma_lead :
    assert (to_go != 0
        && dut.collider.sweep.lead_q == PIXEL_BITS'(to_go < 0 ? here - 1 : here + (on_y ? height : width)));
  if (result.done) lemma_only_edges_block : assert (!result.by_tile);
  if (on_chosen && moving && result.done && to_go != 0)
    lemma_flush : assert (here == (to_go < 0 ? 0 : on_y ? last_y : last_x));
end
