// These lemmas regroup the gap between two boxes that have both moved. z3 is slow to regroup a sum of four terms,
// so they move one term at a time. With HULLS, only a backward move counts, as for the corner of a move's hull.
module regrouping #(parameter HULLS = 0) (input [9:0] a, b, input signed [6:0] a_move, b_move);
  wire [9:0] a_step = {{3{a_move[6]}}, a_move}, b_step = {{3{b_move[6]}}, b_move};
  wire a_counts = !HULLS || a_move[6], b_counts = !HULLS || b_move[6];
  wire [9:0] a_shift = a_counts ? a_step : 10'd0, b_shift = b_counts ? b_step : 10'd0;
  wire [9:0] a_then = a_counts ? 10'(a + a_step) : a, b_then = b_counts ? 10'(b + b_step) : b;
  wire [9:0] gap = a - b, part_way = a_then - b, gap_then = a_then - b_then;
  wire [9:0] after_a = gap + a_shift, after_both = after_a - b_shift;
  wire signed [7:0] move = a_move - b_move;
  always @* begin
    lemma_a_moves : assert (part_way == after_a);
    lemma_b_moves : assert (gap_then == 10'(part_way - b_shift));
    lemma_turned : assert (10'(b_then - a_then) == 10'(-gap_then));
    if (!HULLS) lemma_relative : assert (after_both == 10'(gap + {{2{move[7]}}, move}));
    lemma_both_move : assert (gap_then == after_both);
  end
endmodule
