// Theorem: the contact solver changes a pair's velocities exactly as the manual says, edits nothing but that
// pair's motion, and ends in time. The included files state each part in full.
//
// The bench runs one response after another, to any pair of sprites in any state, under any rule but
// `push-out`. The pair has not crossed, and neither sprite is solid on top alone.
//
// The bench models the world. The hit holds steady until it is resolved, as the contract requires. The only
// immovable sprite that the obstacle query finds is the pair's own; obstacle_query.sv covers the others.
//
//! jobs JOB_CLOCKS
//> A is {aw} by {ah} pixels at ({ax}, {ay}), with velocity ({-avx}, {-avy}) 256ths
//> B is {bw} by {bh} pixels at ({bx}, {by}), with velocity ({-bvx}, {-bvy}) 256ths
//> before the move, A was at ({ax_then}, {ay_then}) and B at ({bx_then}, {by_then})
//> reverse = {reverse}, elastic = {elastic}, rollback = {rollback}, new contact = {fresh}
//> A now has velocity ({-now_avx}, {-now_avy}), and B ({-now_bvx}, {-now_bvy})
`include "bundles.svh"
`include "contracts/promise.svh"
`include "contracts/steady.svh"
`include "contracts/sprite.svh"
`include "contracts/response.svh"
module bench (
    input clock,
    input AssetAccess map_asset,
    input Corner map_edge_change,
    input TileAttributes map_tile_attrs,
    input announce,
    input Coordinate world_across,
    input AnimState world_anim,
    input Event world_event
);
  `include "circuit.svh"
  `include "common/boxes.svh"

  (* anyconst *) logic enabled, apart_before, fresh;
  (* anyconst *) SpriteIndex a, b;
  (* anyconst *) ResponseFlags rule;
  (* anyconst *) Attributes attrs_a, attrs_b;

  logic at_rest = 1;
  Contact hit;
  assign {hit.valid, hit.a, hit.b, hit.fresh, hit.apart_before, hit.crossed} = {at_rest && announce, a, b, fresh, apart_before, 1'b0};
  IndexRange immovables;
  assign {immovables.any, immovables.first, immovables.last} = {1'b1, {2{attrs_a.immovable ? a : b}}};
  wire done, querying, world_claim;
  Slot slot;
  Edit edit;
  AnimEdit world_anim_edit;
  Position world_position;
  MotionState world_motion, written;
  Attributes world_attrs;
  MapQuery map_query;
  dut dut (.contact(hit), .response(rule), .world_slot(slot), .world_edit(edit), .filter('0), .*);

  wire responding;
  wire [11:0] clocks;
  wire [17:0] queried;
  response_contract #(.TRUSTS("detector")) handshake (.contact(hit), .resolved(done), .*);
  pair_contract #(.TRUSTS("detector"), .SPRITES(SPRITES), .CLOCKS(WORST_CLOCKS)) pair (.contact(hit), .resolved(done), .*);
  steady_contract #(.TRUSTS("sender"), .WIDTH(2 * INDEX_BITS + 2 + $bits(rule))) current_pair (
      clock, responding, {a, b, fresh, apart_before, rule});

  // The pair's state is four words: A along X, A along Y, B along X, and B along Y.
  localparam POSITION = PIXEL_BITS + 8;
  (* anyconst *) logic [4*POSITION-1:0] positions, starts;
  (* anyconst *) MotionState a_along_x, a_along_y, b_along_x, b_along_y;
  wire [4*VELOCITY_BITS-1:0] was_velocities = {b_along_y.velocity, b_along_x.velocity, a_along_y.velocity, a_along_x.velocity};
  logic [4*VELOCITY_BITS-1:0] velocities;
  logic [3:0] rewound, turned;
  logic [7:0] all_clocks;
  wire [1:0] word = {slot.sprite == b, slot.vertical};
  wire writes = edit.write_position || edit.write_motion;
  assign written = edit.motion;

  MotionState first_motion, motion_now;
  assign first_motion = word == 0 ? a_along_x : word == 1 ? a_along_y : word == 2 ? b_along_x : b_along_y;
  always @* begin
    motion_now = first_motion;
    motion_now.velocity = velocities[VELOCITY_BITS*word+:VELOCITY_BITS];
    if (turned[word]) motion_now.pinned = pins_it;
  end

  always @(posedge clock) begin
    at_rest <= at_rest ? !hit.valid : done;
    all_clocks <= at_rest ? 1 : all_clocks + 1;
    world_attrs <= word[1] ? attrs_b : attrs_a;
    if (!edit.write_motion) world_motion <= motion_now;
    for (int i = 0; i < 4; i++)
      if (word == i) begin
        if (edit.write_position) rewound[i] <= 1;
        else world_position <= slot.at_start || rewound[i] ? starts[POSITION*i+:POSITION] : positions[POSITION*i+:POSITION];
        if (edit.write_motion) {turned[i], velocities[VELOCITY_BITS*i+:VELOCITY_BITS]} <= {1'b1, written.velocity};
      end
    if (at_rest) {velocities, rewound, turned} <= {was_velocities, 8'b0};
  end

  // These positions are in 256ths of a pixel.
  wire [POSITION-1:0] a_x, a_y, b_x, b_y, a_x_then, a_y_then, b_x_then, b_y_then;
  assign {b_y, b_x, a_y, a_x} = positions;
  assign {b_y_then, b_x_then, a_y_then, a_x_then} = starts;
  wire [PIXEL_BITS-1:0] ax = a_x / 256, ay = a_y / 256, bx = b_x / 256, by = b_y / 256;
  wire [PIXEL_BITS-1:0] ax_then = a_x_then / 256, ay_then = a_y_then / 256, bx_then = b_x_then / 256, by_then = b_y_then / 256;
  wire signed [VELOCITY_BITS-1:0] avx, avy, bvx, bvy, now_avx, now_avy, now_bvx, now_bvy;
  assign {bvy, bvx, avy, avx} = was_velocities;
  assign {now_bvy, now_bvx, now_avy, now_avx} = velocities;
  wire [6:0] aw = attrs_a.width, ah = attrs_a.height, bw = attrs_b.width, bh = attrs_b.height;
  wire reverse = rule.reverse, elastic = rule.elastic, rollback = rule.rollback;
  wire overlapping = overlap(ax, aw, bx, bw) && overlap(ay, ah, by, bh);
  wire pins_it = attrs_a.immovable || attrs_b.immovable;

  always @* begin
    // A scene gives a pair at most one kind of response.
    chosen_rule : assume (3'(reverse) + elastic + rollback == rule.responds && !rule.push_out && !rule.one_way);
`ifdef HAS_OBSTACLE_QUERIES
    if (elastic)
      chosen_groups :
      assume (attrs_a.group < 2 && attrs_b.group < 2
          && rule == dut.obstacle_query.responses.words.word_at(2 * attrs_a.group + attrs_b.group));
`endif
    chosen_living_pair : assume (!attrs_a.absent && !attrs_b.absent);
    // No move of this engine is longer than 8 pixels, so any two boxes that overlap after a move were this close before it.
    chosen_close_pair : assume (PIXEL_BITS'(bx_then - ax_then + 80) <= 160 && PIXEL_BITS'(by_then - ay_then + 80) <= 160);
  end
  for (genvar i = 0; i < 4; i++) begin : each
    sprite_contract #(.TRUSTS("world")) sprite (1'b1, i / 2 ? attrs_b : attrs_a);
    velocity_contract #(.TRUSTS("world")) velocity (1'b1, was_velocities[VELOCITY_BITS*i+:VELOCITY_BITS]);
  end

  always @* begin
    if (at_rest) nothing_happens_without_a_hit : assert (!writes && !done && !world_claim && !querying);
    else a_response_ends_in_time : assert (clocks <= WORST_CLOCKS && all_clocks <= JOB_CLOCKS);
    if (!at_rest && !done) the_port_is_claimed : assert (world_claim);
    if (!at_rest) only_the_pair_is_touched : assert (slot.sprite == a || slot.sprite == b);
    only_motion_is_edited : assert (!edit.write_attrs && !world_anim_edit.write);
    if (writes) starting_positions_are_kept : assert (!slot.at_start);
    if (edit.write_position) no_sprite_is_pushed : assert (edit.position == starts[POSITION*word+:POSITION]);
    if (edit.write_motion) begin
      a_turn_is_marked : assert (written.cooldown == 15 && !written.entered_band && written.pinned == pins_it);
      reversals_are_counted :
      assert (written.reversals == first_motion.reversals + (reverse && !pins_it && first_motion.reversals < 3));
    end
  end

  `include "response/geometry.svh"
  `include "response/formula_lemmas.svh"
  `include "response/manifold_lemmas.svh"
  `include "response/rules.svh"
  `include "response/conserves.svh"
  `include "response/parts.svh"

  wire [59:0] picture_a = box(ax, ay, aw, ah, WRAP_SIZE), picture_b = box(bx, by, bw, bh, WRAP_SIZE);
endmodule
