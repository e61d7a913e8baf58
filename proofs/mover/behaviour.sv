// Theorem: a step moves each sprite once along X and then along Y, as its group behaves. Buttons steer it and gravity
// pulls it. It goes as far as that velocity takes it, unless the collider stops it. It then rests flush, and bounces,
// slides or stops. Its animation goes on by one tick.
//
// mover/bench.sv proves what stops a move. This bench models the world, in which each sprite may be in any state.
//
//! induction 4
//> sprite {current}, vertical = {on_y}, is at {from} 256ths and heading {-heading}
`include "bundles.svh"
`include "contracts/promise.svh"
`include "contracts/distance.svh"
`include "contracts/steady.svh"
module bench (
    input clock, start,
    input [15:0] keys,
    input Attributes any_attrs,
    input Position any_x, any_y,
    input MotionState any_motion_x, any_motion_y,
    input AnimState any_anim,
    input Coordinate world_across,
    input Corner map_edge_change,
    input TileAttributes map_tile_attrs
);
  `include "circuit.svh"
  `include "common/boxes.svh"

  Attributes world_attrs;
  Position world_position;
  MotionState world_motion;
  AnimState world_anim;
  Slot world_slot;
  Edit world_edit;
  AnimEdit world_anim_edit;
  wire world_claim, done;
  dut dut (
      .clock, .start, .done, .keys, .moving(1'b1), .map_asset('0), .map_edge_change, .map_tile_attrs, .world_claim, .world_slot, .world_edit,
      .world_anim_edit, .world_attrs, .world_position, .world_motion, .world_anim, .world_across, .world_event('0));

  // These registers say whose turn it is, and hold that sprite as it was before the step.
  localparam int ONE = 256, RESOLUTION = 1 << UNUSED_BITS, TOP_SPEED = 32 * ONE;
  wire stores = dut.motion_fsm.store;
  logic stepping = 0, on_y = 0;
  logic [INDEX_BITS:0] current = 0;
  logic [15:0] pads;
  Attributes own;
  Position x, y;
  MotionState motion_x, motion_y, old;
  AnimState anim;
  always @(posedge clock) begin
    stepping <= stepping ? !done : start;
    if (!stepping) {current, pads} <= {14'd0, keys};
    else if (stores) {current, on_y} <= {current, on_y} + 1;
    if (!stepping || (stores && on_y)) {own, x, y, motion_x, motion_y, anim} <= {any_attrs, any_x, any_y, any_motion_x, any_motion_y, any_anim};
    {world_attrs, world_anim} <= {own, anim};
    if (!world_edit.write_position) world_position <= world_slot.at_start ? any_x : world_slot.vertical ? y : x;
    if (!world_edit.write_motion) world_motion <= world_slot.vertical ? motion_y : motion_x;
    if (world_slot.at_start && !KEEPS_STARTS) world_position <= world_slot.vertical ? y : x;
  end
  steady_contract #(.TRUSTS("sender"), .WIDTH($bits(map_edge_change))) edges_of_a_move (clock, stepping, map_edge_change);
  assign old = on_y ? motion_y : motion_x;
  int from, velocity, heading, target;
  assign from = on_y ? y : x;
  always @*
    chosen_sprite :
    assume (x.pixel < WRAP_SIZE && y.pixel < WRAP_SIZE && ((x | y | motion_x.velocity | motion_y.velocity | own.speed) & RESOLUTION - 1) == 0
        && own.speed <= TOP_SPEED && -TOP_SPEED <= $signed(old.velocity) && $signed(old.velocity) <= TOP_SPEED && anim.anim_id <= ANIMATIONS);

  MotionParams group;
  assign group = motion_of({own.group, on_y});
  wire [3:0] arrows = group.second_pad ? pads[11:8] : pads[3:0];
  wire backwards = on_y ? arrows[0] : arrows[2], forwards = on_y ? arrows[1] : arrows[3];
  always @* begin
    velocity = $signed(old.velocity);
    if (own.steered && !group.unsteered) velocity = backwards == forwards ? 0 : forwards ? 32'(own.speed) : -32'(own.speed);
    velocity = velocity + 32'($signed(group.gravity));
    heading = velocity > TOP_SPEED ? TOP_SPEED : velocity < -TOP_SPEED ? -TOP_SPEED : velocity;
    target = from + heading;
  end
  // A pick-up that has been taken goes on moving unseen. Some groups are stopped as soon as a fraction enters a wall.
  wire moves = !own.absent || own.pickup, probes = group.probes_ahead && heading > 0 && target[7:0] != 0;
  wire signed [7:0] distance = moves ? (target >>> 8) - (from >> 8) + probes : 0;

  MoveRequest request;
  MoveResult result;
  MotionState written;
  Position placed;
  assign {request, result, written, placed} = {dut.collider.request, dut.collider.result, world_edit.motion, world_edit.position};
  distance_contract #(.TRUSTS("sender"), .LONGEST(LONGEST)) distances (request);
  wire stops = result.by_tile ? group.stops_at_wall : group.stops_at_edge;
  wire slides = own.slides || (result.by_tile ? group.slides_at_wall : group.slides_at_edge);
  wire bounces = result.blocked && !stops && !slides;
  // A wall that the placer has left the sprite against counts as a stop too.
  wire [2:0] stop = result.blocked ? {heading < 0, heading >= 0, result.by_tile} : {old.wall_behind, old.wall_ahead, old.wall_behind || old.wall_ahead};
  wire is_same_stop = !old.just_spawned && old.by_tile == stop[0] && (stop[2:1] & {old.stopped_back, old.stopped_forward}) != 0;
  wire changes_band = (placed ^ from) >> 14 & 1;

  wire [2:0] state = dut.motion_fsm.state_q, travel = dut.collider.sweep.state_q;
  wire is_under_way = state > dut.motion_fsm.State_Launch && state <= dut.motion_fsm.State_Store;
  always @* begin
    busy_means_stepping : assert (world_claim == stepping);
    no_sprite_is_skipped : assert (done == (stepping && current == SPRITES));
    if (stepping && !done) the_sprites_take_turns : assert (world_slot.sprite == current);
    it_only_moves_sprites : assert (!world_edit.write_attrs && world_edit.write_motion == (stores && moves));
    each_position_is_stored_once : assert (world_edit.write_position == (world_slot.at_start ? KEEPS_STARTS : stores && moves));
    if (world_edit.write_position || world_edit.write_motion) the_moving_axis_is_stored : assert (stepping && !done && world_slot.vertical == on_y);
    if (world_edit.write_position && world_slot.at_start) the_start_is_kept : assert (placed == from || (!KEEPS_STARTS));
    if (request.start) it_asks_for_the_whole_move : assert (request.from == from >> 8 && request.distance == $unsigned(distance));
    if (request.start || travel != 0)
      the_collider_is_told_of_the_sprite :
      assert (request.vertical == on_y && request.across == world_across && dut.collider.attrs == own && `IS(dut.collider.map_edge_change, map_edge_change)
          && `IS(dut.collider.passes_edge, group.passes_edge) && `IS(dut.collider.passes_walls, group.passes_walls));

    if (stores && moves) begin
      if (!result.blocked) a_free_sprite_arrives : assert (placed == (target & ONE * WRAP_SIZE - 1));
      else a_stopped_sprite_rests_flush : assert (placed == {result.position, 8'd0});
      it_bounces_slides_or_stops : assert (written.velocity == VELOCITY_BITS'(bounces ? -heading : result.blocked && stops ? 0 : heading));
      if (NOTES_STOPS)
        the_stop_is_noted :
        assert ({written.stopped_back, written.stopped_forward, written.by_tile, written.same_stop} == {stop, is_same_stop}
            && written.first_move == old.just_spawned && !written.just_spawned);
      the_move_is_noted :
      assert (written.travel == 7'(placed.pixel - (from >> 8)) && {written.was_placed, written.was_pinned} == {old.just_placed, old.pinned}
          && !(written.just_placed || written.pinned || written.wall_ahead || written.wall_behind) && written.crushed == old.crushed);
      a_turn_begins_a_cooldown : assert (written.cooldown == (bounces ? 15 : old.cooldown - (old.cooldown != 0)));
      only_a_whole_band_frees_it :
      assert (written.reversals == (changes_band && old.entered_band ? 0 : old.reversals) && written.entered_band == (!bounces && (old.entered_band || changes_band)));
    end
    a_sprite_is_moved : cover (stores && moves);

    no_register_needs_a_spare_bit : assert (!a_spare_bit_is_set);
    lemma_turn : assert (dut.motion_fsm.on_y_q == on_y && (stepping && !done ? current < SPRITES : !on_y) && dut.motion_fsm.current_q < SPRITES);
    lemma_sweep_busy :
    assert ((state == dut.motion_fsm.State_KeepStart || state == dut.motion_fsm.State_Travel) == (travel != 0) && travel <= dut.collider.sweep.Travel_CheckTiles
        && (state != dut.motion_fsm.State_KeepStart || travel == dut.collider.sweep.Travel_Probe));
    if (stepping) lemma_buttons : assert (dut.pressed_q == pads);
    if (is_under_way)
      lemma_on_the_way :
      assert (result.position < WRAP_SIZE && PIXEL_BITS'(result.position + 15'($signed(result.shortfall))) == PIXEL_BITS'((from >> 8) + 15'(distance))
          && (!moves || `IS(dut.probe_added_q, probes)) && (result.shortfall != 0 || travel == 0 || travel == dut.collider.sweep.Travel_Probe || result.done));
  end

  `include "mover/animation.svh"
endmodule
