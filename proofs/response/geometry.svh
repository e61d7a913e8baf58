// This specifies how the pair met, in the terms of docs/physics.md. Lengths are plain numbers of 256ths.

typedef logic signed [19:0] Length;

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

wire signed [19:0] lead_x = lead(a_x, aw, b_x, bw), lead_x_then = lead(a_x_then, aw, b_x_then, bw);
wire signed [19:0] lead_y = lead(a_y, ah, b_y, bh), lead_y_then = lead(a_y_then, ah, b_y_then, bh);

wire x_was_apart = !overlap(ax_then, aw, bx_then, bw), y_was_apart = !overlap(ay_then, ah, by_then, bh);
wire entered = x_was_apart || y_was_apart;

// Two sprites that have just met keep the order that they had before the move. Otherwise the one with the
// smaller centre comes first, and A wins a tie.
wire remembers = entered || (PIXEL_EXACT && fresh);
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
  parts_them = !overlap(a, a_size, b, b_size) || (overlap(0, a_size, almost, b_size) && !overlap(0, a_size, parted, b_size));
endfunction

(* anyconst *) logic [6:0] depth_x, depth_y, depth_x_then, depth_y_then;
always @*
  chosen_depths :
  assume (parts_them(depth_x, a_left, ax, aw, bx, bw) && parts_them(depth_y, a_above, ay, ah, by, bh)
      && parts_them(depth_x_then, lead_x_then >= 0, ax_then, aw, bx_then, bw)
      && parts_them(depth_y_then, lead_y_then >= 0, ay_then, ah, by_then, bh));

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

// `along_y` says which axis the pair collides along.
logic along_y;
always @*
  if (x_was_apart && !y_was_apart) along_y = 0;
  else if (y_was_apart && !x_was_apart) along_y = 1;
  else if (remembers && !entered && (came_along_x || came_along_y)) along_y = came_along_y;
  else if (depth_x != depth_y) along_y = depth_y < depth_x;
  else along_y = closing_y > 0 && closing_x <= 0;

wire signed [1:0] closing_along = along_y ? closing_y : closing_x;
wire signed [1:0] closing_across = along_y ? closing_x : closing_y;
wire grazing = along_y ? grazes(a_above, a_y, ah, b_y, bh) : grazes(a_left, a_x, aw, b_x, bw);

// Under `reverse`, a pair is approaching if it is closing along its axis. If the two speeds on that axis are
// equal, the other axis decides.
wire reverse_on_y = reverse && closing_along == 0 ? !along_y : along_y;
wire approaching = (reverse_on_y ? closing_y : closing_x) > 0;

// A sprite is separating if, on the axis that decides, its own velocity takes it away from the other sprite.
wire a_separating = reverse_on_y ? (a_above ? avy < 0 : avy > 0) : (a_left ? avx < 0 : avx > 0);
wire b_separating = reverse_on_y ? (a_above ? bvy > 0 : bvy < 0) : (a_left ? bvx > 0 : bvx < 0);
