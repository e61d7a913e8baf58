// How the rounds and the walker stand part-way through a step.

wire on_y = dut.rounds.on_y_q;
wire travelling = dut.rounds.state_q == dut.rounds.Round_Travel || world_slot.at_start;

wire [PLACE_BITS-1:0] from = on_y ? was_y : was_x;
wire signed [7:0] heading = on_y ? heading_y : heading_x;
wire signed [31:0] target = $signed(32'(from)) + (moves ? heading : 8'sd0);
Arrival arrival;
assign arrival = dut.terrain.arrival;
wire [COORDINATE_BITS-1:0] current = world_slot.sprite, here = arrival.position;
wire signed [7:0] to_go = arrival.shortfall;

always @* begin
  lemma_states : assert (dut.rounds.state_q <= dut.rounds.Round_Done && current < SPRITES);
  lemma_mover_busy :
  assert (travelling == (dut.terrain.walker.state_q != dut.terrain.walker.Travel_Idle)
      && dut.terrain.walker.state_q != dut.terrain.walker.Travel_CheckTiles
      && dut.terrain.walker.state_q <= dut.terrain.walker.Travel_Done);
  if (!stepping || done) lemma_x_first : assert (!on_y);
  if (world_slot.at_start) lemma_setting_off : assert (dut.terrain.walker.state_q == dut.terrain.walker.Travel_Look);
  if (stepping) lemma_buttons : assert (dut.pressed_q[3:0] == pressed);
  if (stepping && !done)
    lemma_progress :
    assert (stored_y == (current > chosen) && stored_x == (stored_y || (in_hand && on_y)));
  if (in_hand && moving && travelling)
    lemma_on_course :
    assert ($signed(32'(here)) + to_go == target >>> 4 && here <= (on_y ? last_y : last_x)
        && (heading < 0 ? -8 <= to_go && to_go <= 0 : 0 <= to_go && to_go <= 8)
        && (moves || to_go == 0));
  if (in_hand && moving && dut.terrain.walker.state_q == dut.terrain.walker.Travel_Decide)
    lemma_lead :
    assert (to_go != 0
        && dut.terrain.walker.lead_q == PIXEL_BITS'(to_go < 0 ? here - 1 : here + (on_y ? height : width)));
  if (arrival.done) lemma_only_edges_block : assert (!arrival.by_tile);
  if (in_hand && moving && arrival.done && to_go != 0)
    lemma_flush : assert (here == (to_go < 0 ? 0 : on_y ? last_y : last_x));
end
