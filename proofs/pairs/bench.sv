// One scan after another, of any sprites anywhere. The bench follows two that the solver picks, A
// and B. It also picks a place and traits for each, and the theorems speak of the scans in which A
// and B have those. Any scan is one of them for some choice.
//
//! induction 4
//> A is sprite {a}, {aw} by {ah} pixels at ({ax}, {ay})
//> B is sprite {b}, {bw} by {bh} pixels at ({bx}, {by})
//> they collide: {collide}; announced so far: {announced}; the scan is done: {done}
`include "bundles.svh"
`include "common/for_all.svh"
`include "common/holds.svh"
module bench (
    input clock,
    input Edit edit,
    input AssetAccess asset,
    input [9:0] sprite,
    input leaving, arrived, start, hit_handled,
    input Placement placement
);
  `include "circuit.svh"
  `include "common/boxes.svh"

  wire busy, done, overflow, apart_before;
  Hit hit;
  Rule rule;
  Traits traits_a, traits_b;
  dut dut (.*);

  (* anyconst *) logic [9:0] a, b;

  (* anyconst *) Placement at_a, at_b;
  (* anyconst *) Traits of_a, of_b;
  wire [6:0] aw = of_a.width, ah = of_a.height, bw = of_b.width, bh = of_b.height;
  wire [9:0] ax = at_a.x, ay = at_a.y, bx = at_b.x, by = at_b.y;

  // A bit each for A and B: recorded there after this step's move, before it, and in the last step.
  logic [1:0] there_now = 0, there_before_move = 0, there_last = 0;
  logic has_last = 0;
  logic scanning = 0, responding = 0;
  logic [9:0] response_clocks;

  always @(posedge clock) begin
    scanning <= scanning ? !done : start;
    responding <= hit.valid || (responding && !hit_handled);
    response_clocks <= responding ? response_clocks + 1 : 1;
    if (arrived && sprite == a) there_now[0] <= placement == at_a;
    if (arrived && sprite == b) there_now[1] <= placement == at_b;
    if (leaving && sprite == a) there_before_move[0] <= placement == at_a;
    if (leaving && sprite == b) there_before_move[1] <= placement == at_b;
    if (done) {has_last, there_last, there_now, there_before_move} <= {1'b1, there_now, 4'b0};
  end

  // The detector keeps two tables of traits: one for the lower sprite of a pair, one for the higher.
  wire have_traits = dut.table_a.words.word_at(a) == of_a && dut.table_b.words.word_at(b) == of_b;
  wire followed = scanning && have_traits && &there_now;

  always @* begin
    assume (a < b && b < SPRITES);
    // The port contract: make one record a clock, then start, and leave it alone.
    assume (!(leaving && arrived) && (ROLLBACK || !leaving) && sprite < SPRITES);
    if (scanning) assume (!start);
    if (scanning || start) assume (!leaving && !arrived && !edit.write_traits);
    // The layout makes a grid's cells as large as the largest sprite.
    assume (aw <= LARGEST && ah <= LARGEST && bw <= LARGEST && bh <= LARGEST);
    // Proved of the responder, as `a_response_ends_in_time`.
    if (responding && response_clocks == RESPONSE_CLOCKS) assume (hit_handled);
  end

  `include "pairs/exactly_once.svh"
  `include "pairs/details.svh"
  `include "pairs/scan_lemmas.svh"
`ifdef HAS_GRID_SIDE
  `include "pairs/grid_lemmas.svh"
`else
  `include "pairs/all_pairs_lemmas.svh"
`endif
  `include "pairs/within_budget.svh"

  wire [59:0] picture_a = box(ax, ay, aw, ah, 1024), picture_b = box(bx, by, bw, bh, 1024);
endmodule
