// Theorem: each scan announces every colliding pair exactly once, and no other pair. Each contact carries the
// right details, and a scan of boxes keeps to its cycle budget. The included files state each part in full.
//
// The bench runs one scan after another, with any sprites anywhere. It follows two sprites that the solver
// picks, A and B. The solver also picks a position and attributes for each, and the theorems cover the scans
// in which A and B have those. Every possible scan is covered by some choice.
//
//! induction 4
//> A is sprite {a}, {aw} by {ah} pixels at ({ax}, {ay})
//> B is sprite {b}, {bw} by {bh} pixels at ({bx}, {by})
//> they collide: {collide}; announced so far: {announced}; the scan is done: {done}
`include "bundles.svh"
`include "common/for_all.svh"
`include "common/holds.svh"
`include "contracts/promise.svh"
`include "contracts/search.svh"
`include "contracts/sprite.svh"
`include "contracts/scan.svh"
`include "contracts/response.svh"
`include "contracts/swept.svh"
`include "contracts/detected.svh"
`include "contracts/steady.svh"
module bench (
    input clock,
    input AssetAccess any_asset,
    input Record record,
    input Pose any_pose,
    input before_move, start, resolved, querying,
    input Pass pass,
    input Attributes any_attrs,
    input Position world_position,
    input Coordinate world_across,
    input MotionState world_motion,
    input AnimState world_anim,
    input Event world_event
);
  `include "circuit.svh"
  `include "common/boxes.svh"

  AssetAccess asset;
  assign asset = HOST ? any_asset : 0;
  wire done, overflow, world_claim;
  Slot world_slot;
  Edit world_edit;
  AnimEdit world_anim_edit;
  Event events;
  Contact hit;
  ResponseFlags response;
  Attributes world_attrs, attrs_b;
  dut dut (.contact(hit), .subject(attrs_b), .filter('0), .pose(LARGEST_SPAN ? any_pose : '0), .*);

  wire scanning, has_scanned, responding;
  wire [11:0] response_clocks;
  wire [17:0] queried;
  scan_contract #(.TRUSTS("step"), .SPRITES(SPRITES)) scans (.claim(world_claim), .*);
  response_contract #(.TRUSTS("solver")) handshake (.contact(hit), .*);
  pair_contract #(.TRUSTS("solver"), .SPRITES(SPRITES), .CLOCKS(RESPONSE_CLOCKS)) pair (.clocks(response_clocks), .*);
  contact_contract #(.TRUSTS("nobody"), .SPRITES(SPRITES)) names (hit);

  (* anyconst *) SpriteIndex a, b;

  (* anyconst *) Snapshot at_a, at_b;
  (* anyconst *) Attributes of_a, of_b;
  Attributes recorded_attrs;
  assign recorded_attrs = record.attrs;

  // A sprite is tested by its box, or by its span if it has a pose.
  Pose pose_a, pose_b, recorded_pose;
  Pixel recorded_x, recorded_y;
`ifdef HAS_LARGEST_SPAN
  `include "pairs/spans.svh"
`else
  assign {pose_a, pose_b, recorded_pose} = 0;
  assign {recorded_x, recorded_y} = {Pixel'(record.x), Pixel'(record.y)};
`endif
  BoxSide aw, ah, bw, bh;
  assign {aw, ah} = pose_a.span_x != 0 ? {BoxSide'(pose_a.span_x), BoxSide'(pose_a.span_y)} : {BoxSide'(of_a.width), BoxSide'(of_a.height)};
  assign {bw, bh} = pose_b.span_x != 0 ? {BoxSide'(pose_b.span_x), BoxSide'(pose_b.span_y)} : {BoxSide'(of_b.width), BoxSide'(of_b.height)};

  // A snapshot has the box round a sprite's move. These functions give the move, and where it ends.
  function automatic [6:0] travel_of(input [6:0] reach, input backward);
    travel_of = backward ? -reach : reach;
  endfunction
  function automatic Pixel end_of(input Pixel first, input [6:0] reach, input backward);
    end_of = backward ? first : first + reach;
  endfunction
  function automatic logic is_a_move(input Snapshot at, input BoxSide width, input BoxSide height);
    is_a_move = CROSSINGS ? at.reach_x <= LONGEST_MOVE && at.reach_y <= LONGEST_MOVE && (at.reach_x != 0 || !at.leftward) && (at.reach_y != 0 || !at.upward)
        && (GRID_SIDE == 0 || (9'(width) + at.reach_x <= CELL_SIZE && 9'(height) + at.reach_y <= CELL_SIZE))
        && (at.absent || width != 0)
        : {at.reach_x, at.reach_y, at.leftward, at.upward, at.was_placed} == 0;
  endfunction
  wire [PIXEL_BITS-1:0] ax = end_of(at_a.x, at_a.reach_x, at_a.leftward), ay = end_of(at_a.y, at_a.reach_y, at_a.upward);
  wire [PIXEL_BITS-1:0] bx = end_of(at_b.x, at_b.reach_x, at_b.leftward), by = end_of(at_b.y, at_b.reach_y, at_b.upward);
  wire [PIXEL_BITS-1:0] start_ax = end_of(at_a.x, at_a.reach_x, !at_a.leftward), start_ay = end_of(at_a.y, at_a.reach_y, !at_a.upward);
  wire [PIXEL_BITS-1:0] start_bx = end_of(at_b.x, at_b.reach_x, !at_b.leftward), start_by = end_of(at_b.y, at_b.reach_y, !at_b.upward);

  // Each of these has a bit for A and a bit for B. The bit says that the sprite was recorded at its chosen
  // position: after this step's move, before that move, or in the last step.
  logic [1:0] there_now = 0, there_before_move = 0, there_last = 0;
  logic has_last = 0;

  // A snapshot also has those bits of a sprite's shape that the rules can change.
  function automatic logic has_shape(input Snapshot at, input Attributes attrs);
    Attributes kept;
    kept = attrs & changing_bits(0);
    has_shape = {at.width, at.height, at.fill, at.flip_x, at.flip_y} == {kept.width, kept.height, kept.fill, kept.flip_x, kept.flip_y};
  endfunction
  // The detector may hold B with the shape that it had in the last step, if rules can have changed that since.
  function automatic logic is_b(input Attributes attrs);
    Attributes differing, kept;
    differing = attrs ^ of_b;
    kept = differing & ~changing_bits(0);
    {differing.width, differing.height, differing.fill, differing.flip_x, differing.flip_y} = {kept.width, kept.height, kept.fill, kept.flip_x, kept.flip_y};
    is_b = differing == 0;
  endfunction
  function automatic logic tells_of(input Snapshot at, input Pose pose);
    tells_of = (record.x | record.y) < WRAP_SIZE && recorded_pose == pose
        && recorded_x == end_of(at.x, at.reach_x, at.leftward) && recorded_y == end_of(at.y, at.reach_y, at.upward)
        && {record.travel_x, record.travel_y} == {travel_of(at.reach_x, at.leftward), travel_of(at.reach_y, at.upward)}
        && record.was_placed == at.was_placed && recorded_attrs.absent == at.absent
        && has_shape(at, recorded_attrs) && (!PIXEL_EXACT || (record.image & IMAGE_BITS) == at.image);
  endfunction

  always @(posedge clock) begin
    if (record.valid && !before_move) begin
      if (record.sprite == a) there_now[0] <= tells_of(at_a, pose_a);
      if (record.sprite == b) there_now[1] <= tells_of(at_b, pose_b);
    end else if (record.valid && ROLLBACK) begin
      if (record.sprite == a) there_before_move[0] <= tells_of(at_a, pose_a);
      if (record.sprite == b) there_before_move[1] <= tells_of(at_b, pose_b);
    end
    if (done && pass.others) {has_last, there_last, there_now, there_before_move} <= {1'b1, there_now, 4'b0};

    // This models the world, as world/bench.sv proves it. While another client has the port, it may return
    // anything.
    world_attrs <= !world_claim ? any_attrs
        : world_slot.sprite == a ? of_a : world_slot.sprite == b ? of_b : any_attrs;
  end

  wire followed = scanning && &there_now;

  always @* begin
    chosen_pair : assume (a < b && b < SPRITES && of_a.group < GROUPS && of_b.group < GROUPS);
    chosen_positions : assume ((at_a.x | at_a.y | at_b.x | at_b.y) < WRAP_SIZE);
    chosen_moves : assume (is_a_move(at_a, aw, ah) && is_a_move(at_b, bw, bh));
    chosen_shapes : assume (has_shape(at_a, of_a) && has_shape(at_b, of_b));
    no_register_needs_a_spare_bit : assert (!a_spare_bit_is_set);
  end
  // The compiler makes a grid's cells as large as the box round any move.
  for (genvar i = 0; i < 2; i++) begin : each
    sprite_contract #(.TRUSTS("world"), .LARGEST(LARGEST)) sprite (1'b1, i ? of_b : of_a);
    detected_contract #(.TRUSTS("world"), .ABSENCES(ABSENCES), .PLACINGS(PLACINGS), .SHARED_WIDTH(SHARED_WIDTH), .SHARED_HEIGHT(SHARED_HEIGHT)) detected (
        record.valid, recorded_attrs.absent, record.was_placed, i ? of_b.width : of_a.width, i ? of_b.height : of_a.height);
  end

`ifdef HAS_PIXEL_EXACT
  `include "pairs/opaque_pixels.svh"
`else
  wire opaque_together = 1, opaque_at_start = 1, at_start = 0;
`endif
  `include "pairs/scan_states.svh"
`ifdef HAS_CROSSINGS
  `include "pairs/crossings.svh"
`else
  wire they_cross = 0, start_together = 0, start_on_each_other = 0;
`endif
  `include "pairs/exactly_once.svh"
  `include "pairs/details.svh"
  `include "pairs/order_lemmas.svh"
  `include "pairs/scan_lemmas.svh"
`ifdef HAS_GRID_SIDE
  `include "pairs/grid_timing.svh"
  `include "pairs/grid_lemmas.svh"
  `include "pairs/grid_count.svh"
`else
  `include "pairs/all_pairs_timing.svh"
  `include "pairs/all_pairs_lemmas.svh"
`endif
`ifdef HAS_CROSSINGS
  `include "pairs/crossing_lemmas.svh"
`endif
`ifdef HAS_PIXEL_EXACT
  `include "pairs/pixel_lemmas.svh"
`else
`ifndef HAS_CROSSINGS
  `include "pairs/within_budget.svh"
`endif
`endif

  `HOLDS_WHILE_WRITTEN(records, record.valid && (ROLLBACK || !before_move), dut.snapshots.snapshot)

  wire [59:0] picture_a = box(ax, ay, aw, ah, WRAP_SIZE), picture_b = box(bx, by, bw, bh, WRAP_SIZE);
endmodule
