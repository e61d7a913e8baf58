// Theorem: `hit` is high exactly when there is a moment at which some pixel lies in both boxes, if each goes
// straight at a steady speed. `crossed` is high exactly when they also change sides on some axis. This holds for
// any boxes and moves, and coordinates wrap.
//
// The solver picks any moment, and if the boxes share a pixel then, `hit` must be high. Conversely, `hit` goes
// high only with a moment that the bench can name. Only the relative move matters, so B is taken to stand still.
//
//! induction 2
//> box A is at ({ax}, {ay}), {aw} by {ah} pixels, and moves by ({-adx}, {-ady})
//> box B is at ({bx}, {by}), {bw} by {bh} pixels, and moves by ({-bdx}, {-bdy})
//> at moment {moment} of {whole} they share a pixel: {together}; hit = {hit}
`include "bundles.svh"
`include "contracts/promise.svh"
`include "contracts/multiples.svh"
`include "contracts/swept.svh"
`include "swept/regrouping.svh"
module bench (input clock, input start);
  `include "circuit.svh"
  `include "common/boxes.svh"

  (* anyconst *) logic [9:0] ax, ay, bx, by;
  (* anyconst *) logic [6:0] aw, ah, bw, bh;
  (* anyconst *) logic signed [6:0] adx, ady, bdx, bdy;
  wire done, hit, crossed;
  dut dut (.*);

  logic testing = 0, is_finished = 0;
  always @(posedge clock) {testing, is_finished} <= testing ? {!done, done} : {start, is_finished && !start};

  // A moves `run` pixels along X and `rise` along Y. The step is cut into `whole` moments, so that a pixel along
  // X takes `per_x` of them and one along Y `per_y`. The sides of the boxes pass each other only at even moments,
  // and there is an odd one between any two, so a finer time would show nothing more.
  wire signed [7:0] dx = adx - bdx, dy = ady - bdy;
  wire [6:0] run = dx < 0 ? -dx : dx, rise = dy < 0 ? -dy : dy;
  wire [6:0] x_parts = run == 0 ? 1 : run, y_parts = rise == 0 ? 1 : rise;
  wire [7:0] per_x = 2 * y_parts, per_y = 2 * x_parts;
  (* anyconst *) logic [14:0] whole;

  // Tells whether the spans share a pixel once A has gone `gone` pixels, and a part of another if `is_between`.
  // It then lies on one more pixel than its size.
  function automatic logic share(input Pixel a, input [6:0] a_size, input Pixel b, input [6:0] b_size,
                                 input signed [7:0] move, input [6:0] gone, input is_between);
    Pixel first;
    logic [7:0] size;
    first = move == 0 ? a : move > 0 ? a + gone : a - gone - is_between;
    size = a_size + (move != 0 && is_between);
    share = a_size != 0 && b_size != 0 && (10'(b - first) < size || 10'(first - b) < b_size);
  endfunction

  // The solver picks a moment, and how many whole pixels A has gone by then.
  (* anyconst *) logic [14:0] moment, reached_x, reached_y;
  (* anyconst *) logic [6:0] gone_x, gone_y;
  wire together = share(ax, aw, bx, bw, dx, gone_x, moment > reached_x) && share(ay, ah, by, bh, dy, gone_y, moment > reached_y);
  always @*
    chosen_moment :
    assume (gone_x <= x_parts && gone_y <= y_parts && moment <= whole && (gone_x == x_parts) == (gone_y == y_parts)
        && reached_x <= moment && moment < 16'(reached_x) + per_x && reached_y <= moment && moment < 16'(reached_y) + per_y);

  // The bench names the moment just after the one at which A has gone `i` and `j` pixels.
  logic [6:0] i, j;
  logic [14:0] i_reached, j_reached;
  always @(posedge clock)
    if (!testing && start) {i_reached, j_reached} <= 0;
    else if (dut.test.x.step) i_reached <= i_reached + per_x;
    else if (dut.test.y.step) j_reached <= j_reached + per_y;

  // Each of these moments is a number of pixels times the moments that one takes.
  two_multiples chosen_x (per_x, i, i_reached, gone_x, reached_x), chosen_y (per_y, j, j_reached, gone_y, reached_y),
      named_x (per_x, i, i_reached, x_parts, whole), named_y (per_y, j, j_reached, y_parts, whole),
      whole_x (per_x, gone_x, reached_x, x_parts, whole), whole_y (per_y, gone_y, reached_y, y_parts, whole);
  wire [14:0] named = (i_reached > j_reached ? i_reached : j_reached) + 1;
  wire is_a_moment = i < x_parts && j < y_parts && named < 16'(i_reached) + per_x && named < 16'(j_reached) + per_y;
  wire together_then = is_a_moment && share(ax, aw, bx, bw, dx, i, 1) && share(ay, ah, by, bh, dy, j, 1);
  wire together_at_first = share(ax, aw, bx, bw, dx, 0, 0) && share(ay, ah, by, bh, dy, 0, 0);
  logic has_named_one;
  always @(posedge clock)
    if (!testing && start) {i, j, has_named_one} <= {14'd0, together_at_first};
    else if (walks) {i, j, has_named_one} <= {7'(i + dut.test.x.step), 7'(j + dut.test.y.step), has_named_one || together_then};

  function automatic logic changes_sides(input Pixel a, input [6:0] a_size, input Pixel b, input [6:0] b_size, input signed [7:0] move);
    logic signed [11:0] earlier, later;
    earlier = $signed(10'(a - b));
    later = earlier + move;
    changes_sides = (earlier + $signed(12'(a_size)) <= 0 && later >= $signed(12'(b_size)))
        || (earlier >= $signed(12'(b_size)) && later + $signed(12'(a_size)) <= 0);
  endfunction

  logic [8:0] clocks;
  always @(posedge clock) clocks <= testing ? clocks + 1 : 1;
  always @* begin
    if (is_finished && together) a_shared_pixel_at_any_moment_is_a_hit : assert (hit);
    if (is_finished && hit) a_hit_has_its_moment : assert (has_named_one);
    if (is_finished) a_crossing_changes_sides : assert (crossed == (hit && (changes_sides(ax, aw, bx, bw, dx) || changes_sides(ay, ah, by, bh, dy))));
    a_test_takes_its_time : assert (done == (testing && clocks == 9'd3 + run + rise));
    boxes_can_cross : cover (is_finished && crossed && dx != 0 && dy != 0);
    boxes_can_miss : cover (is_finished && !hit);
  end

  wire have_sizes = aw != 0 && ah != 0 && bw != 0 && bh != 0;
  Sweep found;
  assign found = dut.test.sweep;
  swept_contract #(.TRUSTS("nobody")) test (
      .is_finished(is_finished && have_sizes), .sweep(found),
      .ax({adx, 8'(aw), ax}), .ay({ady, 8'(ah), ay}), .bx({bdx, 8'(bw), bx}), .by({bdy, 8'(bh), by}));

  `include "swept/lemmas.svh"
endmodule

module two_multiples (input [7:0] unit, input [6:0] count, input [14:0] total, input [6:0] other_count, input [14:0] other_total);
  multiples_contract #(.TRUSTS("arithmetic")) multiples (.*);
endmodule
