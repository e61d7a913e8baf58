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
module bench (
    input clock,
    input AssetAccess asset,
    input Record record,
    input before_move, start, answered, looking,
    input Pass any_pass,
    input Traits any_traits,
    input Place world_place,
    input Coordinate world_across,
    input Flight world_flight,
    input Playhead world_playhead,
    input Event world_event
);
  `include "circuit.svh"
  `include "common/boxes.svh"

  wire done, overflow, world_claim;
  Pass pass, held_pass;
  Slot world_slot;
  Edit world_edit;
  Event news;
  Contact hit;
  Reaction reaction;
  Traits world_traits, traits_b;
  dut dut (.contact(hit), .subject(traits_b), .*);

  (* anyconst *) SpriteIndex a, b;

  (* anyconst *) Placement at_a, at_b;
  (* anyconst *) Traits of_a, of_b;
  wire [6:0] aw = of_a.width, ah = of_a.height, bw = of_b.width, bh = of_b.height;
  wire [PIXEL_BITS-1:0] ax = at_a.x, ay = at_a.y, bx = at_b.x, by = at_b.y;

  // A bit each for A and B: recorded there after this step's move, before it, and in the last step.
  logic [1:0] there_now = 0, there_before_move = 0, there_last = 0;
  logic has_last = 0;
  logic scanning = 0, responding = 0;
  logic [9:0] response_clocks;
  logic has_scanned = 0;
  assign pass = scanning ? held_pass : any_pass;

  Traits recorded_traits;
  assign recorded_traits = record.traits;
  function automatic logic tells_of(input Placement at);
    tells_of = record.x == at.x && record.y == at.y && recorded_traits.absent == at.absent;
  endfunction

  always @(posedge clock) begin
    scanning <= scanning ? !done : start;
    responding <= hit.valid || (responding && !answered);
    response_clocks <= responding ? response_clocks + !looking : 1;
    held_pass <= pass;
    has_scanned <= has_scanned || scanning;
    if (record.valid && !before_move) begin
      if (record.sprite == a) there_now[0] <= tells_of(at_a);
      if (record.sprite == b) there_now[1] <= tells_of(at_b);
    end else if (record.valid && ROLLBACK) begin
      if (record.sprite == a) there_before_move[0] <= tells_of(at_a);
      if (record.sprite == b) there_before_move[1] <= tells_of(at_b);
    end
    if (done && pass.others) {has_last, there_last, there_now, there_before_move} <= {1'b1, there_now, 4'b0};

    // The world, as world/bench.sv proves it. While another client has the port, it shows anything.
    world_traits <= !world_claim ? any_traits
        : world_slot.sprite == a ? of_a : world_slot.sprite == b ? of_b : any_traits;
  end

  wire followed = scanning && &there_now;

  always @* begin
    assume (a < b && b < SPRITES);
    // What the world can hold.
    assume (record.sprite < SPRITES && record.x < ARENA && record.y < ARENA);
    assume (of_a.group < GROUPS && of_b.group < GROUPS);
    // The port contract: the last record comes with `start` at the latest.
    if (scanning) assume (!start && !record.valid);
    // The layout makes a grid's cells as large as the largest sprite.
    assume (aw <= LARGEST && ah <= LARGEST && bw <= LARGEST && bh <= LARGEST);
    if (pass.resumes) assume (has_scanned);
    // Proved of the responder: it looks only within a response, which ends in time.
    if (looking) assume (responding && !answered);
    if (responding && response_clocks == RESPONSE_CLOCKS && !looking) assume (answered);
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

  wire [59:0] picture_a = box(ax, ay, aw, ah, ARENA), picture_b = box(bx, by, bw, bh, ARENA);
endmodule
