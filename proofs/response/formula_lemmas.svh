// These lemmas restate the circuit's formulas, and show that they give what geometry.svh specifies.

function automatic logic signed [15:0] between(input [POSITION-1:0] a, input [6:0] a_size,
                                               input [POSITION-1:0] b, input [6:0] b_size);
  Pixel pixels;
  logic [15:0] sizes, fractions;
  {pixels, sizes, fractions} = {PIXEL_BITS'(b[POSITION-1:8] - a[POSITION-1:8]), 16'(b_size) - 16'(a_size), 16'(b[7:0]) - 16'(a[7:0])};
  between = (16'(pixels) << 8) + (sizes << 7) + fractions;
endfunction

function automatic [6:0] depth(input a_first, input Pixel a, input [6:0] a_size, input Pixel b, input [6:0] b_size);
  depth = a_first ? a_size - PIXEL_BITS'(b - a) : b_size + PIXEL_BITS'(b - a);
endfunction

wire signed [15:0] centres_x = between(a_x, aw, b_x, bw), centres_y = between(a_y, ah, b_y, bh);
wire signed [15:0] centres_x_then = between(a_x_then, aw, b_x_then, bw);
wire signed [15:0] centres_y_then = between(a_y_then, ah, b_y_then, bh);

function automatic logic is_under_a_pixel(input a_first, input [6:0] depth, input [7:0] a, input [7:0] b);
  is_under_a_pixel = depth == 1 && (a_first ? a < b : a > b);
endfunction

(* anyconst *) Pixel any_a, any_b;
(* anyconst *) logic [5:0] any_a_size, any_b_size;
(* anyconst *) logic any_order;
wire [6:0] size_a = any_a_size + 1, size_b = any_b_size + 1;

always @* begin
  // This shows that `chosen_depths` rules out no pair that overlaps.
  every_overlap_has_a_depth :
  assert (!overlap(any_a, size_a, any_b, size_b)
      || parts_them(depth(any_order, any_a, size_a, any_b, size_b), any_order, any_a, size_a, any_b, size_b));

  if (meets) begin
    lemma_lead_x_then : assert (lead_x_then == centres_x_then);
    lemma_lead_y_then : assert (lead_y_then == centres_y_then);
    lemma_lead_x : assert (lead_x == centres_x);
    lemma_lead_y : assert (lead_y == centres_y);
    if (!x_was_apart) lemma_depth_x_then : assert (depth_x_then == depth(centres_x_then >= 0, ax_then, aw, bx_then, bw));
    if (!y_was_apart) lemma_depth_y_then : assert (depth_y_then == depth(centres_y_then >= 0, ay_then, ah, by_then, bh));
    if (x_has_depth) lemma_depth_x : assert (depth_x == depth(a_left, ax, aw, bx, bw));
    if (y_has_depth) lemma_depth_y : assert (depth_y == depth(a_above, ay, ah, by, bh));
    if (x_has_depth) lemma_graze_x : assert (grazes(a_left, a_x, aw, b_x, bw) == is_under_a_pixel(a_left, depth_x, a_x, b_x));
    if (y_has_depth) lemma_graze_y : assert (grazes(a_above, a_y, ah, b_y, bh) == is_under_a_pixel(a_above, depth_y, a_y, b_y));
  end
end
