// Theorem: the placer leaves a sprite that is clear as it is. It takes any other to the first position that it finds
// clear, and `placer/path.svh` says in what order it tries them. A position is blocked by exactly the walls that are there.
//
// The requests, the map and the world may be anything.
//
//! induction 3
//> the sprite was at ({origin_x}, {origin_y}), and is being tried at ({x}, {y})
`include "bundles.svh"
module bench (
    input clock,
    input PlaceRequest any_request,
    input wants_pass, enabled, before_move, refill,
    input Corner edge_change,
    input TileAttributes tile_attrs,
    input Position world_position,
    input Coordinate world_across,
    input MotionState world_motion,
    input Attributes world_attrs,
    input AnimState world_anim,
    input Event world_event
);
  `include "circuit.svh"
  `include "common/boxes.svh"

  PlaceStatus status;
  MapQuery query;
  Slot world_slot;
  Edit world_edit;
  AnimEdit world_anim_edit;
  wire passed, overflow, world_claim;
  // A request is one of three kinds, and comes while the placer is idle.
  PlaceRequest request;
  assign request = !status.busy && 2'(any_request.aim) + any_request.place + any_request.slide <= 1 ? any_request : 0;
  wire pass = wants_pass && request == 0;
  dut dut (.*);

  Job job;
  PathControl control;
  Subject subject;
  Position placed;
  MotionState noted, as_it_was;
  assign {job, control, subject, placed, noted} = {dut.fsm.job, dut.path.control, dut.probe.subject, world_edit.position, world_edit.motion};
  wire [4:0] state = dut.fsm.state_q;
  wire [2:0] probe = dut.probe.state_q;
  wire reviews = state == dut.fsm.State_Review, is_trying = state >= dut.fsm.State_Try && state <= dut.fsm.State_Review;
  wire by_tile = dut.probe.by_tile, by_sprite = dut.probe.by_sprite, by_edge = dut.probe.by_edge;
  Pixel x, y, origin_x, origin_y;
  assign {x, y} = {PIXEL_BITS'(dut.path.x), PIXEL_BITS'(dut.path.y)};

  // These say that the sprite's own position was clear, and that the last one that was tried was.
  logic was_clear, is_clear, was_crushed;
  always @(posedge clock) begin
    if (control.load_x) {origin_x, was_clear, is_clear} <= {PIXEL_BITS'(world_position.pixel), 2'b0};
    if (control.load_y) origin_y <= world_position.pixel;
    if (control.load_x) was_crushed <= world_motion.crushed;
    if (reviews && job.at_origin && !job.slides) was_clear <= !by_tile && !by_sprite;
    if (reviews) is_clear <= !by_tile && !by_sprite && (job.at_origin || !by_edge);
  end

  // The world returns the slot that was named a clock ago, unless that clock wrote it.
  Slot last_slot;
  SpriteIndex named;
  logic has_read = 0;
  wire edits = world_edit.write_position || world_edit.write_motion;
  always @(posedge clock) begin
    {last_slot, has_read} <= {world_slot, !edits};
    if (request.place || request.slide) named <= request.sprite;
  end
  wire returns_its_own = has_read && last_slot.sprite == world_slot.sprite && !last_slot.at_start;

  wire is_stored = state >= dut.fsm.State_RereadX;
  `include "placer/path.svh"
  `include "placer/real_walls.svh"
  `include "placer/no_wall_is_missed.svh"

  always @* begin
    as_it_was = world_motion;
    {as_it_was.crushed, as_it_was.just_spawned} = {1'b0, noted.just_spawned};
    if ((edits || control.load_x) && !job.is_pass && named < SPRITES) the_named_sprite_is_placed : assert (world_slot.sprite == named);
    if (control.load_x || control.load_y) it_starts_where_the_sprite_is : assert (returns_its_own && last_slot.vertical == control.load_y);
    if (edits && !world_slot.at_start) an_axis_is_rewritten_from_itself : assert (returns_its_own && last_slot.vertical == world_slot.vertical);
    if (world_edit.write_motion && !world_attrs.absent) only_an_empty_slot_is_marked_as_new : assert (noted.just_spawned == world_motion.just_spawned);
    nothing_else_is_edited : assert (!world_edit.write_attrs && !world_anim_edit.write);
    if (world_edit.write_position) it_goes_where_it_was_tried : assert (job.is_settled && placed.pixel == (world_slot.vertical ? y : x));
    if (world_edit.write_position && was_clear)
      a_clear_sprite_stays_where_it_is : assert (placed == {COORDINATE_BITS'(world_slot.vertical ? origin_y : origin_x), world_position.fraction});
    if (world_edit.write_motion && was_clear) a_clear_sprite_hits_nothing : assert (noted == as_it_was);
    if (world_edit.write_motion) it_keeps_its_velocity : assert (noted.velocity == world_motion.velocity);
    if (state > dut.fsm.State_ReadY && !job.slides) the_first_clear_position_is_taken : assert (is_clear == (is_stored && job.is_settled));
    if (is_stored && job.slides && job.is_settled) a_slide_ends_only_at_a_wall_or_its_aim : assert (job.is_blocked ? !is_clear : is_clear && has_arrived);
    // A pass does not search again for a sprite that had no way out before.
    if (is_stored && job.is_crushed) a_sprite_is_crushed_only_after_a_search : assert (job.circles || (job.is_pass && was_crushed));
    a_sprite_is_moved : cover (world_edit.write_position && !was_clear);

    no_register_needs_a_spare_bit : assert (!a_spare_bit_is_set);
    if (state > dut.fsm.State_ReadY && state < dut.fsm.State_Try)
      lemma_loaded : assert (x == origin_x && (y == origin_y || state == dut.fsm.State_ReadStartX));
    if (state != 0 && !job.is_pass && named < SPRITES) lemma_named : assert (dut.fsm.current_q == named);
    lemma_states : assert (state <= dut.fsm.State_Next && probe <= dut.probe.State_Done && (probe != 0) == (state == dut.fsm.State_Probe));
    if (state > dut.fsm.State_ReadY) lemma_was_crushed : assert (`IS(dut.fsm.crushed_q, was_crushed));
    if (state != 0 && !is_stored) lemma_undecided : assert (!job.is_settled && !job.is_crushed && !job.is_blocked);
    if (state > dut.fsm.State_ReadY && was_clear) lemma_was_clear : assert (is_stored && job.is_settled && !job.is_crushed && !job.slides && is_unmoved);
    if (is_trying && job.at_origin) lemma_at_origin : assert (is_unmoved && !job.circles && (!job.slides || state == dut.fsm.State_Try));
  end
endmodule
