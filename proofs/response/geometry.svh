// This specifies how the pair met, in the terms of docs/physics.md. Lengths are plain numbers of 256ths.

typedef logic signed [POSITION+1:0] Length;

// Returns the offset from A's corner to B's, taking the short way round the world.
function automatic Length offset(input [POSITION-1:0] a, input [POSITION-1:0] b);
  offset = $signed(POSITION'(b - a));
endfunction

// Returns how far B's centre lies beyond A's.
function automatic Length lead(input [POSITION-1:0] a, input [6:0] a_size, input [POSITION-1:0] b, input [6:0] b_size);
  Length a_centre, b_centre;
  a_centre = 256 * a_size / 2;
  b_centre = offset(a, b) + 256 * b_size / 2;
  lead = b_centre - a_centre;
endfunction

wire signed [POSITION+1:0] lead_x = lead(a_x, aw, b_x, bw), lead_x_then = lead(a_x_then, aw, b_x_then, bw);
wire signed [POSITION+1:0] lead_y = lead(a_y, ah, b_y, bh), lead_y_then = lead(a_y_then, ah, b_y_then, bh);

wire x_was_apart = !overlap(ax_then, aw, bx_then, bw), y_was_apart = !overlap(ay_then, ah, by_then, bh);
wire x_is_apart = !overlap(ax, aw, bx, bw), y_is_apart = !overlap(ay, ah, by, bh);
wire entered = x_was_apart || y_was_apart, overlapping = !x_is_apart && !y_is_apart, meets = overlapping || crossed;

function automatic logic is_within(input Length length, input int pixels);
  is_within = -256 * pixels <= length && length < 256 * pixels;
endfunction
function automatic logic is_one_move(input Pixel from, input Pixel to);
  is_one_move = PIXEL_BITS'(to - from + LONGEST_MOVE) <= 2 * LONGEST_MOVE;
endfunction

always @* begin
  if (crossed) chosen_crossing : assume (CROSSINGS && entered);
  // Unless something moves sprites between the test and the response, the pair is as the detector found it.
  if (!MAY_PART)
    chosen_moves :
    assume (overlapping && is_one_move(ax_then, ax) && is_one_move(ay_then, ay) && is_one_move(bx_then, bx) && is_one_move(by_then, by));
  // No box is over 64 pixels long and no move over 32, so two that meet are this close at both ends of the move.
  if (meets) chosen_close_pair : assume (is_within(lead_x_then, 128) && is_within(lead_y_then, 128));
  if (crossed) chosen_close_crossing : assume (is_within(lead_x, 128) && is_within(lead_y, 128));
  if (WRAP_SIZE > 1024)
    chosen_near_pair : assume (is_within(lead_x, 400) && is_within(lead_y, 400) && is_within(lead_x_then, 400) && is_within(lead_y_then, 400));
end

// A pair has passed on an axis if it was apart there, and is now apart in the other order.
wire x_has_passed = crossed && x_was_apart && x_is_apart && (lead_x >= 0) != (lead_x_then >= 0);
wire y_has_passed = crossed && y_was_apart && y_is_apart && (lead_y >= 0) != (lead_y_then >= 0);

// An earlier response has separated the pair if its boxes no longer overlap. One that crossed must be back on the side that it came from.
wire x_is_parted = x_is_apart && (!crossed || (x_was_apart && !x_has_passed));
wire y_is_parted = y_is_apart && (!crossed || (y_was_apart && !y_has_passed));
wire is_parted = x_is_parted || y_is_parted;

// Two sprites that have just met keep the order that they had before the move. Otherwise the one with the
// smaller centre comes first, and A wins a tie.
wire remembers = entered || push_out || (PIXEL_EXACT && fresh);
wire a_left = remembers && lead_x_then != 0 ? lead_x_then > 0 : lead_x >= 0;
wire a_above = remembers && lead_y_then != 0 ? lead_y_then > 0 : lead_y >= 0;

// A depth is how far two boxes must move apart, in their order, so that they only touch. With one pixel less,
// they would still share a pixel. The solver names each depth, which must meet this definition.
function automatic logic parts_them(input [6:0] depth, input a_first, input Pixel a, input [6:0] a_size,
                                    input Pixel b, input [6:0] b_size);
  Pixel now, almost, parted;
  // These are positions of B, relative to A's corner.
  now = b - a;
  parted = a_first ? now + depth : now - depth;
  almost = a_first ? parted - 1 : parted + 1;
  parts_them = overlap(0, a_size, almost, b_size) && !overlap(0, a_size, parted, b_size);
endfunction

(* anyconst *) logic [6:0] depth_x, depth_y, depth_x_then, depth_y_then;
wire x_has_depth = !x_is_apart || x_has_passed, y_has_depth = !y_is_apart || y_has_passed;
always @*
  chosen_depths :
  assume ((!x_has_depth || parts_them(depth_x, a_left, ax, aw, bx, bw)) && (!y_has_depth || parts_them(depth_y, a_above, ay, ah, by, bh))
      && (x_was_apart || parts_them(depth_x_then, lead_x_then >= 0, ax_then, aw, bx_then, bw))
      && (y_was_apart || parts_them(depth_y_then, lead_y_then >= 0, ay_then, ah, by_then, bh)));

// Two boxes graze if, with the fractions counted, the second begins less than a pixel before the first ends.
function automatic logic grazes(input a_first, input [POSITION-1:0] a, input [6:0] a_size, input [POSITION-1:0] b, input [6:0] b_size);
  Length a_ends, b_begins, b_ends;
  a_ends = 256 * a_size;
  b_begins = offset(a, b);
  b_ends = b_begins + 256 * b_size;
  grazes = a_first ? b_begins > a_ends - 256 : b_ends < 256;
endfunction

// A sprite that is immovable, or pinned along an axis, counts as standing still.
wire a_fixed_x = attrs_a.immovable || a_along_x.pinned, a_fixed_y = attrs_a.immovable || a_along_y.pinned;
wire b_fixed_x = attrs_b.immovable || b_along_x.pinned, b_fixed_y = attrs_b.immovable || b_along_y.pinned;

// Returns 1 if the sprite behind is the faster, 0 if their speeds are equal, and -1 if it is falling back.
function automatic logic signed [1:0] closing(input vertical, input signed [VELOCITY_BITS-1:0] a_velocity, input signed [VELOCITY_BITS-1:0] b_velocity);
  logic signed [VELOCITY_BITS-1:0] behind, ahead;
  if (vertical ? a_fixed_y : a_fixed_x) a_velocity = 0;
  if (vertical ? b_fixed_y : b_fixed_x) b_velocity = 0;
  {behind, ahead} = (vertical ? a_above : a_left) ? {a_velocity, b_velocity} : {b_velocity, a_velocity};
  closing = behind > ahead ? 1 : behind == ahead ? 0 : -1;
endfunction

wire signed [1:0] closing_x = closing(0, avx, bvx), closing_y = closing(1, avy, bvy);

// Boxes that already overlapped count as coming along the axis on which the overlap was shallower, if they
// are closing on it. Also, that axis must have been shallower by at least four pixels, or they must not be
// closing on the other.
wire came_along_x = closing_x > 0 && depth_x_then < depth_y_then && (depth_y_then - depth_x_then >= 4 || closing_y <= 0);
wire came_along_y = closing_y > 0 && depth_y_then < depth_x_then && (depth_x_then - depth_y_then >= 4 || closing_x <= 0);

wire y_is_shallower = depth_x != depth_y ? depth_y < depth_x : closing_y > 0 && closing_x <= 0;

// `met_along_y` says which axis the pair collides along. A sprite that is solid on top alone has only the one.
logic met_along_y;
always @*
  if (one_way) met_along_y = 1;
  else if (x_has_passed != y_has_passed) met_along_y = y_has_passed;
  else if (x_was_apart != y_was_apart) met_along_y = y_was_apart;
  else if (remembers && !entered && (came_along_x || came_along_y)) met_along_y = came_along_y;
  else met_along_y = y_is_shallower;

// A sprite falls on to an immovable one if it was wholly above it before the move.
wire falls_on = y_was_apart && (lead_y_then >= 0 ? attrs_b.immovable : attrs_a.immovable);
wire responds = enabled && rule.responds && !is_parted && (!one_way || falls_on);
