// These lemmas describe the push FSM, the split of the depth into shares, and the tile sweep.

wire [3:0] step = dut.push_fsm.state_q;
wire [2:0] travel = dut.collider.sweep.state_q;
wire in_a_turn = busy && step < dut.push_fsm.Push_Review;
wire reviewing = step == dut.push_fsm.Push_Review;
wire [7:0] to_go = backward ? -result.shortfall : result.shortfall;
wire [7:0] last_went = turn == 2 ? b_went : a_went;

always @* begin
  lemma_steps :
  assert (busy == (step != dut.push_fsm.Push_Idle) && step <= dut.push_fsm.Push_Done && querying == (step == dut.push_fsm.Push_Query)
          && walking == (step == dut.push_fsm.Push_Travel) && walking == (travel != dut.collider.sweep.Travel_Idle)
          && travel <= dut.collider.sweep.Travel_CheckTiles && (OBSTACLE_QUERIES || !querying));
  if (busy) begin
    lemma_turns : assert (dut.split.turns_q == turn && (in_a_turn ? turn != 3 && !has_room : turn != 0));
    lemma_rest : assert (turn == 3 || dut.split.rest_q == (turn == 0 ? depth / 2 : 8'(depth - last_went)));
    lemma_written : assert ({wrote_b, wrote_a} == ({2{has_room}} & {step > dut.push_fsm.Push_WriteB, step > dut.push_fsm.Push_WriteA}));
    if (turn >= 1) lemma_a : assert (a_went <= depth && dut.a_pixel_q == a_ends && dut.split.whole_q == has_room);
    if (turn >= 2) lemma_b : assert (b_went <= depth && dut.b_pixel_q == b_ends);
    if (step > dut.push_fsm.Push_Review) lemma_verdict : assert (has_room || (done && turn == 3));
    lemma_queried : assert (has_queried == (OBSTACLE_QUERIES && in_a_turn && step > dut.push_fsm.Push_Query && offer != 0));
  end
  if (in_a_turn && step != dut.push_fsm.Push_Allot) lemma_share : assert (dut.split.share_q == share);
  if (walking) lemma_walk : assert (result.position < WRAP_SIZE && went <= share && 8'(went) + to_go == 9'(share));
  if (travel == dut.collider.sweep.Travel_Decide || travel == dut.collider.sweep.Travel_CheckTiles) lemma_going : assert (to_go != 0);
end
