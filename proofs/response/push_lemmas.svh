// How the push's steps, its shares and its walker stand.

wire [3:0] step = dut.steps.state_q;
wire [2:0] travel = dut.terrain.walker.state_q;
wire in_a_turn = busy && step < dut.steps.Push_Review;
wire reviewing = step == dut.steps.Push_Review;
wire [7:0] to_go = backward ? -arrival.shortfall : arrival.shortfall;
wire [7:0] last_went = turn == 2 ? b_went : a_went;

always @* begin
  lemma_steps :
  assert (busy == (step != dut.steps.Push_Idle) && step <= dut.steps.Push_Done && looking == (step == dut.steps.Push_Look)
          && walking == (step == dut.steps.Push_Travel) && walking == (travel != dut.terrain.walker.Travel_Idle)
          && travel <= dut.terrain.walker.Travel_Done && travel != dut.terrain.walker.Travel_CheckTiles);
  if (busy) begin
    lemma_turns : assert (dut.shares.turns_q == turn && (in_a_turn ? turn != 3 && !has_room : turn != 0));
    lemma_rest : assert (turn == 3 || dut.shares.rest_q == (turn == 0 ? depth / 2 : 8'(depth - last_went)));
    lemma_written : assert ({wrote_b, wrote_a} == ({2{has_room}} & {step > dut.steps.Push_WriteB, step > dut.steps.Push_WriteA}));
    if (turn >= 1) lemma_a : assert (a_went <= depth && dut.a_pixel_q == a_ends && dut.shares.whole_q == has_room);
    if (turn >= 2) lemma_b : assert (b_went <= depth && dut.b_pixel_q == b_ends);
    if (step > dut.steps.Push_Review) lemma_verdict : assert (has_room || (done && turn == 3));
    lemma_looked : assert (has_looked == (in_a_turn && step > dut.steps.Push_Look && offer != 0));
  end
  if (in_a_turn && step != dut.steps.Push_Allot) lemma_share : assert (dut.shares.share_q == share);
  if (walking) lemma_walk : assert (arrival.position < ARENA && went <= share && 8'(went) + to_go == 9'(share));
  if (travel == dut.terrain.walker.Travel_Decide) lemma_going : assert (to_go != 0);
end
