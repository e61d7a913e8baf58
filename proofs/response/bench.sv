// Theorem: the contact solver resolves a pair exactly as the manual says, edits nothing but that pair's motion, and
// ends in time. The included files state each part in full.
//
// The bench runs one response after another, to any pair of sprites in any state, under any of the scene's responses.
// It models the world, in which every other sprite may be anything. What an obstacle query finds is left to
// obstacle_query.sv, and how far a push moves each sprite to push.sv.
//
//! induction 1
//> A is {aw} by {ah} pixels at ({ax}, {ay}), with velocity ({-avx}, {-avy}) 256ths
//> B is {bw} by {bh} pixels at ({bx}, {by}), with velocity ({-bvx}, {-bvy}) 256ths
//> before the move, A was at ({ax_then}, {ay_then}) and B at ({bx_then}, {by_then})
//> reverse = {reverse}, elastic = {elastic}, push-out = {push_out}, rollback = {rollback}, new contact = {fresh}, crossed = {crossed}
//> A now has velocity ({-now_avx}, {-now_avy}), and B ({-now_bvx}, {-now_bvy})
`include "bundles.svh"
`include "contracts/promise.svh"
`include "contracts/detected.svh"
`include "contracts/steady.svh"
`include "contracts/sprite.svh"
`include "contracts/response.svh"
module bench (
    input clock,
    input AssetAccess map_asset,
    input Corner map_edge_change,
    input TileAttributes map_tile_attrs,
    input announce,
    input Position any_position,
    input MotionState any_motion,
    input Attributes any_attrs,
    input Coordinate world_across,
    input AnimState world_anim,
    input Event world_event
);
  `include "circuit.svh"
  `include "common/boxes.svh"

  (* anyconst *) logic enabled, apart_before, fresh, crossed;
  (* anyconst *) SpriteIndex a, b;
  (* anyconst *) ResponseFlags rule;
  (* anyconst *) Attributes attrs_a, attrs_b;
  (* anyconst *) IndexRange immovables;

  wire done, querying, world_claim, responding;
  Contact hit;
  assign {hit.valid, hit.a, hit.b, hit.fresh, hit.apart_before, hit.crossed} = {!responding && announce, a, b, fresh, apart_before, crossed};
  Slot slot;
  Edit edit;
  AnimEdit world_anim_edit;
  Position world_position;
  MotionState world_motion;
  Attributes world_attrs;
  MapQuery map_query;
  dut dut (.contact(hit), .response(rule), .world_slot(slot), .world_edit(edit), .filter('0), .*);

  response_contract #(.TRUSTS("detector")) handshake (.contact(hit), .resolved(done), .*);
  contact_contract #(.TRUSTS("detector"), .SPRITES(SPRITES)) names (hit);
  steady_contract #(.TRUSTS("sender"), .WIDTH(2 * INDEX_BITS + 3 + $bits(rule))) current_pair (
      clock, responding, {a, b, fresh, apart_before, crossed, rule});

  // The pair's state is four words: A along X, A along Y, B along X, and B along Y. A set of them is a mask in that order.
  localparam POSITION = PIXEL_BITS + 8;
  (* anyconst *) logic [POSITION-1:0] a_x, a_y, b_x, b_y, a_x_then, a_y_then, b_x_then, b_y_then;
  (* anyconst *) MotionState a_along_x, a_along_y, b_along_x, b_along_y;
  wire [$bits(a_along_x)-1:0] motions[4];
  wire [POSITION-1:0] positions[4], starts[4];
  assign {motions[0], motions[1], motions[2], motions[3]} = {a_along_x, a_along_y, b_along_x, b_along_y};
  assign {positions[0], positions[1], positions[2], positions[3]} = {a_x, a_y, b_x, b_y};
  assign {starts[0], starts[1], starts[2], starts[3]} = {a_x_then, a_y_then, b_x_then, b_y_then};

  // These are the words whose position has been written in this response, and those whose motion has.
  logic [3:0] moved, turned;
  wire [4*VELOCITY_BITS-1:0] was_velocities = {b_along_y.velocity, b_along_x.velocity, a_along_y.velocity, a_along_x.velocity};
  logic [4*VELOCITY_BITS-1:0] velocities;
  wire [1:0] word = {slot.sprite == b, slot.vertical};
  wire at_the_pair = slot.sprite == a || slot.sprite == b, writes = edit.write_position || edit.write_motion;
  MotionState written;
  assign written = edit.motion;

  // No theorem depends on reading back a word that has been written, so the world may then return anything.
  always @(posedge clock) begin
    world_attrs <= !at_the_pair ? any_attrs : word[1] ? attrs_b : attrs_a;
    world_motion <= at_the_pair && !turned[word] && !edit.write_motion ? motions[word] : any_motion;
    world_position <= !at_the_pair || edit.write_position ? any_position : slot.at_start ? starts[word] : moved[word] ? any_position : positions[word];
    for (int i = 0; i < 4; i++) begin
      if (word == i && edit.write_position) moved[i] <= 1;
      if (word == i && edit.write_motion) {turned[i], velocities[VELOCITY_BITS*i+:VELOCITY_BITS]} <= {1'b1, written.velocity};
    end
    if (!responding) {velocities, moved, turned} <= {was_velocities, 8'b0};
  end

  wire [PIXEL_BITS-1:0] ax = a_x / 256, ay = a_y / 256, bx = b_x / 256, by = b_y / 256;
  wire [PIXEL_BITS-1:0] ax_then = a_x_then / 256, ay_then = a_y_then / 256, bx_then = b_x_then / 256, by_then = b_y_then / 256;
  wire signed [VELOCITY_BITS-1:0] avx, avy, bvx, bvy, now_avx, now_avy, now_bvx, now_bvy;
  assign {bvy, bvx, avy, avx} = was_velocities;
  assign {now_bvy, now_bvx, now_avy, now_avx} = velocities;
  wire [6:0] aw = attrs_a.width, ah = attrs_a.height, bw = attrs_b.width, bh = attrs_b.height;
  wire reverse = rule.reverse, elastic = rule.elastic, push_out = rule.push_out, rollback = rule.rollback, one_way = rule.one_way;
  wire one_immovable = attrs_a.immovable || attrs_b.immovable;

  always @* begin
    chosen_rule : assume (is_a_response(rule));
    chosen_living_pair : assume (!attrs_a.absent && !attrs_b.absent);
  end
  for (genvar i = 0; i < 2; i++) begin : each_sprite
    sprite_contract #(.TRUSTS("world"), .LARGEST(LARGEST)) sprite (1'b1, i ? attrs_b : attrs_a);
    detected_contract #(.TRUSTS("world"), .ABSENCES(ABSENCES), .PLACINGS(PLACINGS), .SHARED_WIDTH(SHARED_WIDTH), .SHARED_HEIGHT(SHARED_HEIGHT)) detected (
        1'b0, 1'b0, 1'b0, i ? bw : aw, i ? bh : ah);
  end
  for (genvar i = 0; i < 4; i++) begin : each_word
    velocity_contract #(.TRUSTS("world")) velocity (1'b1, was_velocities[VELOCITY_BITS*i+:VELOCITY_BITS]);
  end

  `include "response/geometry.svh"
  `include "response/formula_lemmas.svh"
  `include "response/swept_move.svh"
  `include "response/pushes.svh"
  `include "response/rules.svh"
  `include "response/manifold_lemmas.svh"
  `include "response/stage_lemmas.svh"
`ifdef LONE_WALL
  `include "response/lone_wall.svh"
  localparam WALLS_ARE_KNOWN = 1;
`else
  localparam WALLS_ARE_KNOWN = 0;
`endif
  `include "response/conserves.svh"
  `include "response/parts.svh"

  // The clocks of queries and pushes depend on the scene's sprites and map. engine/in_time.sv bounds those too.
  logic [11:0] clocks;
  always @(posedge clock) clocks <= responding ? clocks + !(querying || pushing) : 1;

  always @* begin
    if (!responding) nothing_happens_without_a_hit : assert (!writes && !done && !world_claim && !querying);
    else a_response_ends_in_time : assert (clocks <= WORST_CLOCKS);
    if (responding) the_port_is_claimed : assert (world_claim == !done);
    if (responding && (writes || !querying)) only_the_pair_is_touched : assert (at_the_pair);
    only_motion_is_edited : assert (!edit.write_attrs && !world_anim_edit.write);
    if (writes) starting_positions_are_kept : assert (!slot.at_start);
    if (responding) lemma_clocks : assert (clocks <= clocks_so_far);
  end

  wire [59:0] picture_a = box(ax, ay, aw, ah, WRAP_SIZE), picture_b = box(bx, by, bw, bh, WRAP_SIZE);
endmodule
