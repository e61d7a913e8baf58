// How the pair met, as docs/physics.md tells it.

// From A's centre to B's, in sixteenths: from corner to corner, and half the difference in size.
// That leaves the solver less to do than taking one centre from the other, which is the same.
function automatic logic signed [11:0] between(input [PLACE-1:0] a, input [6:0] a_size,
                                               input [PLACE-1:0] b, input [6:0] b_size);
  Pixel pixels;
  logic [11:0] sizes, fractions;
  {pixels, sizes, fractions} = {PIXEL_BITS'(b[PLACE-1:4] - a[PLACE-1:4]), 12'(b_size) - 12'(a_size), 12'(b[3:0]) - 12'(a[3:0])};
  between = (12'(pixels) << 4) + (sizes << 3) + fractions;
endfunction

(* anyconst *) logic [PLACE-1:0] any_a, any_b;
(* anyconst *) logic [6:0] any_a_size, any_b_size;
always @*
  between_is_from_centre_to_centre :
  assert (12'((any_b + 8 * any_b_size) - (any_a + 8 * any_a_size)) == $unsigned(between(any_a, any_a_size, any_b, any_b_size)));

wire signed [11:0] centres_x = between(a_x, aw, b_x, bw), centres_y = between(a_y, ah, b_y, bh);
wire signed [11:0] centres_x_then = between(a_x_then, aw, b_x_then, bw);
wire signed [11:0] centres_y_then = between(a_y_then, ah, b_y_then, bh);

wire x_was_apart = !overlap(ax_then, aw, bx_then, bw), y_was_apart = !overlap(ay_then, ah, by_then, bh);
wire entered = x_was_apart || y_was_apart;

// They keep the order that they came in. Otherwise the smaller centre comes first, and A wins a tie.
wire remembers = entered || (PIXEL_EXACT && fresh);
wire a_left = remembers && centres_x_then != 0 ? centres_x_then > 0 : centres_x >= 0;
wire a_above = remembers && centres_y_then != 0 ? centres_y_then > 0 : centres_y >= 0;

// From the start of the second box to the end of the first.
function automatic [6:0] depth(input a_first, input Pixel a, input [6:0] a_size, input Pixel b, input [6:0] b_size);
  depth = a_first ? a + a_size - b : b + b_size - a;
endfunction

wire [6:0] depth_x = depth(a_left, ax, aw, bx, bw), depth_y = depth(a_above, ay, ah, by, bh);
wire [6:0] depth_x_then = depth(centres_x_then >= 0, ax_then, aw, bx_then, bw);
wire [6:0] depth_y_then = depth(centres_y_then >= 0, ay_then, ah, by_then, bh);

// A sprite that is immovable, or braced along an axis, counts as standing still.
wire a_stands_x = traits_a.immovable || a_along_x.braced, a_stands_y = traits_a.immovable || a_along_y.braced;
wire b_stands_x = traits_b.immovable || b_along_x.braced, b_stands_y = traits_b.immovable || b_along_y.braced;

// 1 if the one behind is gaining, -1 if it is losing.
function automatic int closing(input vertical, input int a_velocity, input int b_velocity);
  if (vertical ? a_stands_y : a_stands_x) a_velocity = 0;
  if (vertical ? b_stands_y : b_stands_x) b_velocity = 0;
  closing = a_velocity == b_velocity ? 0 : (a_velocity > b_velocity) == (vertical ? a_above : a_left) ? 1 : -1;
endfunction

wire signed [1:0] closing_x = closing(0, avx, bvx), closing_y = closing(1, avy, bvy);

// A tie in depth goes to X, unless they close only along Y.
wire shallower_y = depth_y < depth_x || (depth_y == depth_x && closing_y > 0 && closing_x <= 0);

// Boxes that already overlapped come along an axis that was the shallower, and that they close on:
// if it was so by four pixels, or they do not close on the other.
function automatic logic comes_along(input [6:0] own, input [6:0] other, input int closes, input int other_closes);
  comes_along = remembers && !entered && closes > 0 && (own + 4 <= other || (own < other && other_closes <= 0));
endfunction

wire along_y = x_was_apart != y_was_apart ? y_was_apart
    : comes_along(depth_y_then, depth_x_then, closing_y, closing_x)
    || (shallower_y && !comes_along(depth_x_then, depth_y_then, closing_x, closing_y));
wire signed [1:0] closing_along = along_y ? closing_y : closing_x;
wire signed [1:0] closing_across = along_y ? closing_x : closing_y;

// `reverse` judges by that axis too, unless they are level on it.
wire judged_on_y = reverse && closing_along == 0 ? !along_y : along_y;
wire approaching = (judged_on_y ? closing_y : closing_x) > 0;

function automatic logic flees(input first, input int velocity);
  flees = first ? velocity < 0 : velocity > 0;
endfunction

wire a_flees = judged_on_y ? flees(a_above, avy) : flees(a_left, avx);
wire b_flees = judged_on_y ? flees(!a_above, bvy) : flees(!a_left, bvx);

// With the fractions counted, they overlap by less than a pixel.
function automatic logic grazes(input a_first, input [6:0] depth, input [3:0] a, input [3:0] b);
  grazes = depth == 1 && (a_first ? a < b : a > b);
endfunction

wire grazing = along_y ? grazes(a_above, depth_y, a_y, b_y) : grazes(a_left, depth_x, a_x, b_x);
