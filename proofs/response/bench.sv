// One response after another, to any pair of sprites in any state, under any rule but `push-out`.
//
// The bench plays the world. The hit holds steady until it is done, as the contract asks. The
// only immovable sprite that the lookout finds is the pair's own: lookout.sv is about the others.
//
//! jobs JOB_CLOCKS
//> A is {aw} by {ah} pixels at ({ax}, {ay}), with velocity ({-avx}, {-avy}) sixteenths
//> B is {bw} by {bh} pixels at ({bx}, {by}), with velocity ({-bvx}, {-bvy}) sixteenths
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
    input Sort map_sort,
    input announce,
    input Coordinate world_across,
    input Playhead world_playhead,
    input Event world_event
);
  `include "circuit.svh"
  `include "common/boxes.svh"

  (* anyconst *) logic enabled, apart_before, fresh;
  (* anyconst *) SpriteIndex a, b;
  (* anyconst *) Reaction rule;
  (* anyconst *) Traits traits_a, traits_b;

  logic at_rest = 1;
  Contact hit;
  assign {hit.valid, hit.a, hit.b, hit.fresh, hit.apart_before} = {at_rest && announce, a, b, fresh, apart_before};
  Roll immovables;
  assign {immovables.any, immovables.first, immovables.last} = {1'b1, {2{traits_a.immovable ? a : b}}};
  wire done, looking, world_claim;
  Slot slot;
  Edit edit;
  Place world_place;
  Flight world_flight, written;
  Traits world_traits;
  Query map_query;
  dut dut (.contact(hit), .reaction(rule), .world_slot(slot), .world_edit(edit), .amendment('0), .*);

  wire responding;
  wire [9:0] clocks;
  wire [16:0] looked;
  response_contract #(.TRUSTS("detector")) response (.contact(hit), .answered(done), .*);
  pair_contract #(.TRUSTS("detector"), .SPRITES(SPRITES), .CLOCKS(WORST_CLOCKS)) pair (.contact(hit), .answered(done), .*);
  steady_contract #(.TRUSTS("sender"), .WIDTH(2 * INDEX_BITS + 2 + $bits(rule))) pair_in_hand (
      clock, responding, {a, b, fresh, apart_before, rule});

  // Four words: A along X, A along Y, B along X, B along Y.
  localparam PLACE = PIXEL_BITS + 4;
  (* anyconst *) logic [4*PLACE-1:0] places, starts;
  (* anyconst *) Flight a_along_x, a_along_y, b_along_x, b_along_y;
  wire [4*8-1:0] was_velocities = {b_along_y.velocity, b_along_x.velocity, a_along_y.velocity, a_along_x.velocity};
  logic [4*8-1:0] velocities;
  logic [3:0] rewound, turned;
  logic [7:0] all_clocks;
  wire [1:0] word = {slot.sprite == b, slot.vertical};
  wire writes = edit.write_place || edit.write_flight;
  assign written = edit.flight;

  Flight first_flight, flight_now;
  assign first_flight = word == 0 ? a_along_x : word == 1 ? a_along_y : word == 2 ? b_along_x : b_along_y;
  always @* begin
    flight_now = first_flight;
    flight_now.velocity = velocities[8*word+:8];
    if (turned[word]) flight_now.braced = braces;
  end

  always @(posedge clock) begin
    at_rest <= at_rest ? !hit.valid : done;
    all_clocks <= at_rest ? 1 : all_clocks + 1;
    world_traits <= word[1] ? traits_b : traits_a;
    if (!edit.write_flight) world_flight <= flight_now;
    for (int i = 0; i < 4; i++)
      if (word == i) begin
        if (edit.write_place) rewound[i] <= 1;
        else world_place <= slot.at_start || rewound[i] ? starts[PLACE*i+:PLACE] : places[PLACE*i+:PLACE];
        if (edit.write_flight) {turned[i], velocities[8*i+:8]} <= {1'b1, written.velocity};
      end
    if (at_rest) {velocities, rewound, turned} <= {was_velocities, 8'b0};
  end

  // In sixteenths.
  wire [PLACE-1:0] a_x, a_y, b_x, b_y, a_x_then, a_y_then, b_x_then, b_y_then;
  assign {b_y, b_x, a_y, a_x} = places;
  assign {b_y_then, b_x_then, a_y_then, a_x_then} = starts;
  wire [PIXEL_BITS-1:0] ax = a_x / 16, ay = a_y / 16, bx = b_x / 16, by = b_y / 16;
  wire [PIXEL_BITS-1:0] ax_then = a_x_then / 16, ay_then = a_y_then / 16, bx_then = b_x_then / 16, by_then = b_y_then / 16;
  wire signed [7:0] avx, avy, bvx, bvy, now_avx, now_avy, now_bvx, now_bvy;
  assign {bvy, bvx, avy, avx} = was_velocities;
  assign {now_bvy, now_bvx, now_avy, now_avx} = velocities;
  wire [6:0] aw = traits_a.width, ah = traits_a.height, bw = traits_b.width, bh = traits_b.height;
  wire reverse = rule.reverse, elastic = rule.elastic, rollback = rule.rollback;
  wire overlapping = overlap(ax, aw, bx, bw) && overlap(ay, ah, by, bh);
  wire braces = traits_a.immovable || traits_b.immovable;

  always @* begin
    // One rule of the scene's.
    chosen_rule : assume (3'(reverse) + elastic + rollback == rule.responds && !rule.push_out);
`ifdef HAS_LOOKS_OUT
    if (elastic)
      chosen_groups :
      assume (traits_a.group < 2 && traits_b.group < 2
          && rule == dut.lookout.reactions.words.word_at(2 * traits_a.group + traits_b.group));
`endif
    chosen_living_pair : assume (!traits_a.absent && !traits_b.absent);
    // No move is over 8 pixels, so any two boxes that overlap after it began as close as this.
    chosen_close_pair : assume (PIXEL_BITS'(bx_then - ax_then + 80) <= 160 && PIXEL_BITS'(by_then - ay_then + 80) <= 160);
  end
  for (genvar i = 0; i < 4; i++) begin : each
    sprite_contract #(.TRUSTS("world")) sprite (1'b1, i / 2 ? traits_b : traits_a);
    velocity_contract #(.TRUSTS("world")) velocity (1'b1, was_velocities[8*i+:8]);
  end

  always @* begin
    if (at_rest) nothing_happens_without_a_hit : assert (!writes && !done && !world_claim && !looking);
    else a_response_ends_in_time : assert (clocks <= WORST_CLOCKS && all_clocks <= JOB_CLOCKS);
    if (!at_rest && !done) the_port_is_claimed : assert (world_claim);
    if (!at_rest) only_the_pair_is_touched : assert (slot.sprite == a || slot.sprite == b);
    only_motion_is_edited : assert (!edit.write_traits && !edit.write_playhead);
    if (writes) starting_places_are_kept : assert (!slot.at_start);
    if (edit.write_place) no_sprite_is_pushed : assert (edit.place == starts[PLACE*word+:PLACE]);
    if (edit.write_flight) begin
      a_turn_is_marked : assert (written.recoil == 15 && !written.in_stride && written.braced == braces);
      reversals_are_counted :
      assert (written.reversals == first_flight.reversals + (reverse && !braces && first_flight.reversals < 3));
    end
  end

  `include "response/geometry.svh"
  `include "response/formula_lemmas.svh"
  `include "response/gauge_lemmas.svh"
  `include "response/rules.svh"
  `include "response/conserves.svh"
  `include "response/parts.svh"

  wire [59:0] picture_a = box(ax, ay, aw, ah, ARENA), picture_b = box(bx, by, bw, bh, ARENA);
endmodule
