// One response after another, to any pair of sprites in any state, under any rule but `push-out`.
//
// The bench plays the motion store. The hit holds steady until it is done, as the port contract asks.
//
//! jobs WORST_CLOCKS
//> A is {aw} by {ah} pixels at ({ax}, {ay}), with velocity ({-avx}, {-avy}) sixteenths
//> B is {bw} by {bh} pixels at ({bx}, {by}), with velocity ({-bvx}, {-bvy}) sixteenths
//> reverse = {reverse}, elastic = {elastic}, rollback = {rollback}, new contact = {fresh}
//> A now has velocity ({-now_avx}, {-now_avy}), and B ({-now_bvx}, {-now_bvy})
`include "bundles.svh"
module bench (
    input clock,
    input AssetAccess asset,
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
  wire done, world_claim;
  Slot slot;
  Edit access;
  Place place;
  Traits world_traits;
  logic [7:0] velocity;
  logic recoiling;
  dut dut (.contact(hit), .reaction(rule), .world_slot(slot), .world_edit(access), .world_place(place),
           .world_flight({3'b0, recoiling, velocity}), .*);

  // Four words: A along X, A along Y, B along X, B along Y.
  (* anyconst *) logic [4*14-1:0] places;
  (* anyconst *) logic [4*8-1:0] was_velocities;
  (* anyconst *) logic [3:0] recoils;
  logic [4*8-1:0] velocities;
  logic [3:0] rewound;
  logic [7:0] clocks;
  logic [1:0] last_word;
  wire [1:0] word = {slot.sprite == hit.b, slot.vertical};
  wire writes = access.write_place || access.write_velocity || access.rewind;

  always @(posedge clock) begin
    at_rest <= at_rest ? !hit.valid : done;
    clocks <= at_rest ? 1 : clocks + 1;
    last_word <= word;
    world_traits <= word[1] ? traits_b : traits_a;
    for (int i = 0; i < 4; i++)
      if (word == i) begin
        if (!access.rewind) place <= places[14*i+:14];
        if (access.write_velocity) velocities[8*i+:8] <= access.velocity;
        else {recoiling, velocity} <= {recoils[i], velocities[8*i+:8]};
        if (access.rewind) rewound[i] <= 1;
      end
    if (at_rest) {velocities, rewound} <= {was_velocities, 4'b0};
  end

  Place a_x, a_y, b_x, b_y;
  wire signed [7:0] avx, avy, bvx, bvy, now_avx, now_avy, now_bvx, now_bvy;
  assign {b_y, b_x, a_y, a_x} = {18'(places[42+:14]), 18'(places[28+:14]), 18'(places[14+:14]), 18'(places[0+:14])};
  assign {bvy, bvx, avy, avx} = was_velocities;
  assign {now_bvy, now_bvx, now_avy, now_avx} = velocities;
  wire [9:0] ax = a_x.pixel, ay = a_y.pixel, bx = b_x.pixel, by = b_y.pixel;
  wire [6:0] aw = traits_a.width, ah = traits_a.height, bw = traits_b.width, bh = traits_b.height;
  wire reverse = rule.reverse, elastic = rule.elastic;
  wire rollback = rule.rollback;
  wire overlapping = overlap(ax, aw, bx, bw) && overlap(ay, ah, by, bh);

  always @* begin
    // What the detector announces: two different sprites that are there, under one rule of the scene's.
    assume (hit.a != hit.b && aw != 0 && ah != 0 && bw != 0 && bh != 0);
    assume (aw <= 64 && ah <= 64 && bw <= 64 && bh <= 64);
    assume (3'(reverse) + elastic + rollback <= 1 && !rule.push_out);
    // Speeds are below 8 pixels a frame.
    assume (avx != -128 && avy != -128 && bvx != -128 && bvy != -128);
  end

  always @* begin
    if (at_rest) nothing_happens_without_a_hit : assert (!writes && !done);
    else a_response_ends_in_time : assert (clocks <= WORST_CLOCKS);
    if (!at_rest)
      only_the_pair_is_touched : assert (slot.sprite == hit.a || slot.sprite == hit.b);
    no_sprite_is_pushed : assert (!access.write_place);
    starting_places_are_kept : assert (!access.remember);
    if (access.write_velocity) a_turn_is_marked : assert (access.turned);
    if (access.rewind) a_rewind_follows_a_read : assert (word == last_word);

    if (at_rest)
      lemma_rest :
      assert (dut.state_q == dut.Respond_Idle && dut.exchanger.state_q == dut.exchanger.Exchange_Idle
          && dut.gauge.state_q == dut.gauge.Measure_Idle && !dut.gauge.vertical_q);
  end

  `include "response/geometry.svh"
  `include "response/gauge_lemmas.svh"
  `include "response/rules.svh"
  `include "response/conserves.svh"
  `include "response/parts.svh"

  wire [59:0] picture_a = box(ax, ay, aw, ah, 1024), picture_b = box(bx, by, bw, bh, 1024);
endmodule
