// How the pair lay when it was announced.

// From A to B, the short way round.
wire signed [9:0] gap_x = bx - ax, gap_y = by - ay;

// How far they must move apart to only touch, with A ending before B, and with A ending after it.
wire [6:0] x_if_before = aw - gap_x, x_if_after = bw + gap_x;
wire [6:0] y_if_before = ah - gap_y, y_if_after = bh + gap_y;

// Those two differ by twice the distance from A's centre to B's, taken here in sixteenths of a
// pixel. The smaller centre comes first, and A wins a tie.
wire signed [10:0] centres_x = 8 * x_if_after - 8 * x_if_before + (b_x.fraction - a_x.fraction);
wire signed [10:0] centres_y = 8 * y_if_after - 8 * y_if_before + (b_y.fraction - a_y.fraction);
wire a_left = centres_x >= 0, a_above = centres_y >= 0;
wire [6:0] depth_x = a_left ? x_if_before : x_if_after, depth_y = a_above ? y_if_before : y_if_after;

// 1 if the one behind is gaining, -1 if it is losing. An immovable sprite counts as standing still.
function automatic int closing(input a_first, input int a_velocity, input int b_velocity);
  if (traits_a.immovable) a_velocity = 0;
  if (traits_b.immovable) b_velocity = 0;
  closing = a_velocity == b_velocity ? 0 : (a_velocity > b_velocity) == a_first ? 1 : -1;
endfunction

wire signed [1:0] closing_x = closing(a_left, avx, bvx), closing_y = closing(a_above, avy, bvy);

// The axis of least penetration. A tie goes to X, unless they close only along Y.
wire along_y = depth_y < depth_x || (depth_y == depth_x && closing_y > 0 && closing_x <= 0);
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

// They overlap by less than a pixel.
function automatic logic grazes(input a_first, input [6:0] depth, input Place a, input Place b);
  grazes = depth == 1 && (a_first ? a.fraction < b.fraction : a.fraction > b.fraction);
endfunction

wire grazing = along_y ? grazes(a_above, depth_y, a_y, b_y) : grazes(a_left, depth_x, a_x, b_x);
