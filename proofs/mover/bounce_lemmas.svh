// How the stepper and its mover stand part-way through a step.

wire on_y = dut.vertical_q;
wire travelling = dut.state_q == dut.Step_Travel;

wire [13:0] from = on_y ? was_y : was_x;
wire signed [7:0] heading = on_y ? heading_y : heading_x;
wire [13:0] target = moves ? from + 14'(heading) : from;
wire [9:0] here = dut.terrain.position;
wire signed [7:0] to_go = dut.terrain.shortfall;

always @* begin
  lemma_states : assert (dut.state_q <= dut.Step_Done && sprite < SPRITES);
  lemma_mover_busy :
  assert (travelling == (dut.terrain.mover.state_q != dut.terrain.mover.Travel_Idle)
      && dut.terrain.mover.state_q != dut.terrain.mover.Travel_CheckTiles
      && dut.terrain.mover.state_q <= dut.terrain.mover.Travel_Done);
  if (!stepping || done || dut.state_q == dut.Step_ReadAcross) lemma_x_first : assert (!on_y);
  if (stepping) lemma_buttons : assert (dut.pressed_q == pressed);
  if (stepping && !done)
    lemma_progress :
    assert (stored_y == (sprite > chosen) && stored_x == (stored_y || (in_hand && on_y)));
  if (in_hand && on_y) lemma_across : assert (dut.across_q == now_x);
  if (in_hand && moving && travelling)
    lemma_on_course :
    assert (10'(here + 10'(to_go)) == target[13:4] && here <= (on_y ? last_y : last_x)
        && (heading < 0 ? -8 <= to_go && to_go <= 0 : 0 <= to_go && to_go <= 8)
        && (moves || to_go == 0));
  if (in_hand && moving && dut.terrain.mover.state_q == dut.terrain.mover.Travel_Decide)
    lemma_lead :
    assert (to_go != 0
        && dut.terrain.mover.lead_q == 10'(to_go < 0 ? here - 1 : here + (on_y ? height : width)));
  if (dut.terrain.done) lemma_only_edges_block : assert (!dut.terrain.blocked_by_tile);
  if (in_hand && moving && dut.terrain.done && to_go != 0)
    lemma_flush : assert (here == (to_go < 0 ? 0 : on_y ? last_y : last_x));
end
