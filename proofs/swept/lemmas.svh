// These lemmas follow the walk. It has gone `i` pixels along X and `j` along Y, and never passes the chosen moment.

wire [1:0] state = dut.test.state_q;
wire is_measured = is_finished || state > dut.test.State_Measure, in_walk = state == dut.test.State_Walk;
wire walks = dut.test.walks, at_corner = dut.test.at_corner_q;
wire [15:0] next_x = 16'(i_reached) + per_x, next_y = 16'(j_reached) + per_y;
wire signed [8:0] error = dut.test.error_q;
wire is_at_end = gone_x == x_parts;
wire together_at_last = share(ax, aw, bx, bw, dx, run, 0) && share(ay, ah, by, bh, dy, rise, 0);
Pixel gap_x, gap_y;
assign {gap_x, gap_y} = {10'(ax - bx + (dx < 0 ? -10'(i) : 10'(i))), 10'(ay - by + (dy < 0 ? -10'(j) : 10'(j)))};

function automatic logic gaps_share(input Pixel gap, input [6:0] a_size, b_size);
  gaps_share = 10'(-gap) < a_size || gap < b_size;
endfunction

// Tells whether A, which starts `gap` after B, comes near B along one axis.
function automatic logic is_near(input Pixel gap, input [6:0] a_size, b_size, input signed [7:0] move);
  logic signed [11:0] first;
  first = $signed(gap);
  is_near = first + (move < 0 ? move : 8'sd0) < $signed(12'(b_size)) && first + (move < 0 ? 8'sd0 : move) + $signed(12'(a_size)) > 0;
endfunction

// The ends and the hulls of two moves are as far apart as their starts say.
regrouping #(.HULLS(0)) ends_x (ax, bx, adx, bdx), ends_y (ay, by, ady, bdy);
regrouping #(.HULLS(1)) hulls_x (ax, bx, adx, bdx), hulls_y (ay, by, ady, bdy);

always @* begin
  lemma_busy : assert (testing == (state != dut.test.State_Idle) && !(testing && is_finished));
  if (testing) lemma_clocks : assert (clocks == (in_walk ? 9'd3 + i + j : 9'(state)));
  if (testing && !in_walk) lemma_at_the_start : assert (i == 0 && j == 0 && has_named_one == together_at_first);
  if (testing || is_finished) lemma_gaps : assert (i <= run && j <= rise && dut.test.x.gap_q == gap_x && dut.test.y.gap_q == gap_y);
  if (is_finished) lemma_end : assert (i == run && j == rise && gap_x == 10'(10'(ax - bx) + {{2{dx[7]}}, dx}) && gap_y == 10'(10'(ay - by) + {{2{dy[7]}}, dy}));
  if (is_finished && have_sizes) lemma_overlaps_after : assert (found.overlaps_after == (gaps_share(gap_x, aw, bw) && gaps_share(gap_y, ah, bh)));
  if (state == dut.test.State_Measure) lemma_moves : assert (dut.test.x.travel_q == 8'(dx) && dut.test.y.travel_q == 8'(dy));
  if (is_measured) begin
    lemma_lengths : assert ({dut.test.x.travel_q, dut.test.y.travel_q, dut.test.x.backward_q, dut.test.y.backward_q} == {8'(run), 8'(rise), dx < 0, dy < 0});
    if (have_sizes) begin
      lemma_start :
      assert (dut.test.x.was_apart_q == !share(ax, aw, bx, bw, dx, 0, 0) && dut.test.y.was_apart_q == !share(ay, ah, by, bh, dy, 0, 0)
              && found.overlaps_before == together_at_first && (found.meets || !together_at_first));
      lemma_named : assert (!found.meets || has_named_one);
      if (found.meets) lemma_near_x : assert (is_near(ax - bx, aw, bw, dx));
      if (found.meets) lemma_near_y : assert (is_near(ay - by, ah, bh, dy));
    end
  end
  if (in_walk) begin
    lemma_steps_left : assert (dut.test.steps_left_q == 8'(run - i) + 8'(rise - j));
    if (run != 0 && rise != 0) begin
      lemma_error : assert ($signed({error, 1'b0}) == $signed(17'(next_x)) - $signed(17'(next_y)));
      lemma_in_step : assert (at_corner ? i_reached == next_y && j < rise : i_reached < next_y && j_reached < next_x);
    end else lemma_straight : assert (error == $signed(9'(rise) - 9'(run)) && !at_corner);
    if (together && !is_at_end && !found.meets) lemma_moment_is_ahead : assert (i <= gone_x && j <= gone_y);
    if (together_at_last && (dut.test.steps_left_q == 0 || (dut.test.steps_left_q == 1 && at_corner))) lemma_last : assert (found.meets);
  end
end
