// These lemmas say which stage a response is in, and what it has done by then.

wire first_axis = `OR_ZERO(dut.swept_move.first_axis_q), second_axis = `OR_ZERO(dut.swept_move.second_axis_q);
wire launching = `OR_ZERO(dut.swept_move.launching_q), sweeping = `OR_ZERO(dut.swept_move.querying_q);
wire preparing = `OR_ZERO(dut.response_fsm.preparing_q), deciding = dut.response_fsm.deciding_q;
wire [2:0] exchange = dut.velocity_solver.state_q;
wire on_y = dut.velocity_solver.on_y_q, exchanging = exchange != dut.velocity_solver.State_Idle;
wire writes_b = exchange == dut.velocity_solver.State_WriteB, writes_a = exchange == dut.velocity_solver.State_WriteA;
wire asking = launching || sweeping, resolving = preparing || pushing || deciding || exchanging, on_an_axis = first_axis || second_axis;

// These are the axes whose stop is over, and the one whose stop is being resolved.
wire [1:0] axes_over = done ? 2'b11 : second_axis ? {!along_y, along_y} : 0;
wire [1:0] axis_in_hand = first_axis == along_y ? 2'b01 : 2'b10;
// The velocity solver has gone past these words in this stop.
wire b_is_past = exchange > dut.velocity_solver.State_WriteB;
wire [3:0] words_past = {on_y && b_is_past, on_y || b_is_past, 1'b0, on_y};
wire [3:0] words_in_hand = is_swept ? {2{axis_in_hand}} : 4'b1111;
wire [1:0] word_in_hand = {writes_b, on_y};
wire [1:0] queries_made = 2'(wall_across.done) + wall_along.done;

// A measurement takes 21 clocks, and a stop 11. A query and a push each take one besides their own.
wire [11:0] clocks_so_far = done ? WORST_CLOCKS
    : queries_made + sweeping + (falls_back ? 21 : 0) + (second_axis && wall_across.excess != 0 ? 11 + PUSHES : 0)
      + (measuring ? 5 * rounds + (choosing ? 1 : measure) : 22 + (asking || preparing ? 0 : PUSHES + (exchanging ? 5 * on_y + exchange : 0)));

always @* begin
  lemma_stages : assert (3'(done) + measuring + launching + sweeping + preparing + pushing + deciding + exchanging == responding);
  lemma_busy : assert (dut.busy_q == (responding && !done) && (!dut.busy_q || (enabled && rule.responds)));
  lemma_axes : assert (!(first_axis && second_axis) && on_an_axis == ((asking || resolving) && is_swept) && (on_an_axis || !asking));
  if (resolving) lemma_stopped : assert ((stopped_axes & axis_in_hand) != 0 && (push_out || !(preparing || pushing)));
  lemma_exchange : assert (exchange <= dut.velocity_solver.State_WriteA && (exchanging || !on_y));
  lemma_writes :
  assert (dut.velocity_solver.stores_q == ((writes_a || writes_b) && turning[word_in_hand] && words_in_hand[word_in_hand])
      && dut.velocity_solver.goes_back_q == ((writes_a || writes_b) && going_back[word_in_hand]));
  if (exchanging) lemma_acts : assert (dut.velocity_rule.acts);
  if (writes_a || writes_b || exchange == dut.velocity_solver.State_ReadB)
    lemma_word_shown : assert (world_position == starts[word_in_hand] && (turned[word_in_hand] || world_motion == motions[word_in_hand]));
  if (exchange >= dut.velocity_solver.State_WriteB && !is_swept)
    lemma_other_velocity : assert (dut.velocity_solver.other_q == was_velocities[VELOCITY_BITS*{!writes_b, on_y}+:VELOCITY_BITS]);

  if (responding) begin
    lemma_two_sprites : assert (a != b);
    lemma_turned : assert (turned == (turning & ({2{axes_over}} | (words_past & words_in_hand))));
    lemma_velocities : assert (velocities == velocities_after(turned));
    if (!push_out) lemma_moved : assert (moved == (going_back & ((axes_over & stopped_axes) != 0 ? 4'b1111 : words_past)));
    else if (was_pushed == 0 && !pushing) lemma_not_moved : assert (moved == 0);
  end

`ifdef HAS_OBSTACLE_QUERIES
  lemma_query_stages :
  assert (2'(dut.obstacle_agu.at_own_q) + dut.obstacle_agu.iterating_q + dut.obstacle_agu.draining_q == querying && (querying || dut.obstacle_agu.phase_q == 0)
      && (pushing || querying == sweeping));
  lemma_fallback : assert (dut.swept_move.depth_fallback_q == (measuring && falls_back));
  if (responding) begin
    lemma_answers :
    assert ((wall_across.done ? sweeps : wall_across == 0) && (wall_along.done ? wall_across.done && !wall_across.embedded : wall_along == 0)
        && (done || falls_back || queries_made == (on_an_axis ? second_axis + !asking : 0)));
    if (on_an_axis && wall_across.done) lemma_stop : assert (dut.swept_move.stop_q >> 1 == (wall_along.done ? wall_along : wall_across) >> 1);
  end
`endif
`ifdef HAS_PUSHES
  lemma_push_stages :
  assert (dut.push_fsm.state_q <= dut.push_fsm.Push_Done && (!pushing || querying == (dut.push_fsm.state_q == dut.push_fsm.Push_Query)));
  if (responding)
    lemma_pushed :
    assert (was_pushed == (push_out ? stopped_axes & (axes_over | (deciding || exchanging ? axis_in_hand : 2'b0)) : 0) && (was_parted & ~was_pushed) == 0
        && dut.response_fsm.parted_q == was_parted[was_pushed[along_y] == along_y]);
`endif
end
