// Theorem: a step moves each sprite once by its velocity, along X and then along Y. A sprite inside solid
// edges stays inside. If it would cross an edge, it ends flush against the edge, a bounce turns it away, and
// an event tells the host.
//
// The bench models the world. It follows one sprite, which starts each step in any state, and returns
// arbitrary values for the others.
//
//! induction 3
//> sprite {chosen}, {width} by {height} pixels, was at ({from_x}, {from_y})
//> with velocity ({-heading_x}, {-heading_y}) 256ths
//> it is now at ({now_x}, {now_y}) with velocity ({-velocity_x}, {-velocity_y})
`include "bundles.svh"
`include "contracts/promise.svh"
`include "contracts/sprite.svh"
module bench (
    input clock,
    input AssetAccess map_asset,
    input start,
    input [15:0] keys,
    input any_moving,
    input Attributes any_attrs,
    input Position any_x, any_y,
    input Velocity any_vx, any_vy,
    input MotionState any_motion,
    input AnimState world_anim,
    input Event world_event
);
  `include "circuit.svh"
  `include "common/boxes.svh"

  logic moving;
  Attributes world_attrs;
  Position world_position;
  MotionState world_motion, written;
  Coordinate world_across;
  Slot world_slot;
  Edit world_edit;
  AnimEdit world_anim_edit;
  Event events;
  wire world_claim, done;
  MapQuery map_query;
  dut dut (.map_edge_change('0), .map_tile_attrs('0), .*);

  (* anyconst *) SpriteIndex chosen;
  Attributes own;
  struct packed {logic right, left, down, up;} pressed;
  Position was_x, was_y, position_x, position_y;
  Velocity was_vx, was_vy, velocity_x, velocity_y;
  logic stepping = 0, stored_x, stored_y, returning_y;
  assign written = world_edit.motion;
  wire at_chosen = world_slot.sprite == chosen;

  always @(posedge clock) begin
    stepping <= stepping ? !done : start;
    world_attrs <= at_chosen ? own : any_attrs;
    if (!world_edit.write_position)
      world_position <= !at_chosen || world_slot.at_start ? any_x : world_slot.vertical ? position_y : position_x;
    if (!world_edit.write_motion) begin
      world_motion <= any_motion;
      if (at_chosen) world_motion.velocity <= world_slot.vertical ? velocity_y : velocity_x;
    end
    returning_y <= world_slot.vertical;
    if (world_slot.vertical != returning_y) world_across <= world_position.pixel;

    if (!stepping) begin
      {moving, own, pressed, stored_x, stored_y} <= {any_moving, any_attrs, keys[3:0], 2'b0};
      {was_x, was_y, was_vx, was_vy} <= {any_x, any_y, any_vx, any_vy};
      {position_x, position_y, velocity_x, velocity_y} <= {any_x, any_y, any_vx, any_vy};
    end else if (at_chosen && world_slot.vertical) begin
      if (world_edit.write_position && !world_slot.at_start) position_y <= world_edit.position;
      if (world_edit.write_motion) velocity_y <= written.velocity;
      if (dut.motion_fsm.store) stored_y <= 1;
    end else if (at_chosen) begin
      if (world_edit.write_position && !world_slot.at_start) position_x <= world_edit.position;
      if (world_edit.write_motion) velocity_x <= written.velocity;
      if (dut.motion_fsm.store) stored_x <= 1;
    end
  end

  localparam POSITION_BITS = COORDINATE_BITS + 8;
  wire [6:0] width = own.width, height = own.height;
  Coordinate from_x, from_y, now_x, now_y, last_x, last_y;
  assign {from_x, from_y, now_x, now_y} = {was_x.pixel, was_y.pixel, position_x.pixel, position_y.pixel};
  assign last_x = RIGHT_EDGE - width;
  assign last_y = BOTTOM_EDGE - height;

  sprite_contract #(.TRUSTS("world")) sprite (stepping, own);
  for (genvar axis = 0; axis < 2; axis++) begin : each
    velocity_contract #(.TRUSTS("world")) velocity (stepping, axis ? was_vy : was_vx);
  end
  always @* begin
    chosen_sprite : assume (chosen < SPRITES);
    if (stepping) chosen_to_start_inside : assume (from_x <= last_x && from_y <= last_y);
  end

  // This specifies a move on one axis, in 256ths of a pixel. It returns the new position and then the new
  // velocity.
  function automatic [POSITION_BITS+VELOCITY_BITS-1:0] moved(input int from, input int heading, input int last_pixel);
    if (from + heading < 0) moved = {POSITION_BITS'(0), VELOCITY_BITS'(own.slides ? heading : -heading)};
    else if (from + heading >= 256 * (last_pixel + 1))
      moved = {POSITION_BITS'(256 * last_pixel), VELOCITY_BITS'(own.slides ? heading : -heading)};
    else moved = {POSITION_BITS'(from + heading), VELOCITY_BITS'(heading)};
  endfunction

  function automatic Velocity steered(input less, input more);
    steered = less == more ? 0 : more ? own.speed : -own.speed;
  endfunction

  wire signed [VELOCITY_BITS-1:0] heading_x = own.steered ? steered(pressed.left, pressed.right) : was_vx;
  wire signed [VELOCITY_BITS-1:0] heading_y = own.steered ? steered(pressed.up, pressed.down) : was_vy;
  wire moves = moving && (!own.absent || own.pickup);
  wire [POSITION_BITS+VELOCITY_BITS-1:0] right_x = moves ? moved(was_x, heading_x, last_x) : {was_x, was_vx};
  wire [POSITION_BITS+VELOCITY_BITS-1:0] right_y = moves ? moved(was_y, heading_y, last_y) : {was_y, was_vy};

  function automatic int ahead(input int from, input int heading);
    ahead = from + heading;
  endfunction

  int wanted;
  assign wanted = stored_x ? ahead(was_y, heading_y) : ahead(was_x, heading_x);
  wire meets_an_edge = moves && (wanted < 0 || wanted >= 256 * (int'(stored_x ? last_y : last_x) + 1));

  MoveRequest request;
  assign request = dut.collider.request;
  wire on_chosen = stepping && !done && at_chosen;
  wire turned_x = moves && velocity_x != VELOCITY_BITS'(heading_x), turned_y = moves && velocity_y != VELOCITY_BITS'(heading_y);

  always @* begin
    busy_means_stepping : assert (world_claim == stepping);
    if (!stepping || done)
      nothing_happens_between_steps :
      assert (!(world_edit.write_position || world_edit.write_motion));
    a_stop_has_one_cause : assert (events.on_edge != events.on_tile);
    it_only_moves_sprites : assert (!world_edit.write_attrs);
    if (stepping) begin
      the_sprite_stays_inside : assert (now_x <= last_x && now_y <= last_y);
      x_follows_the_rule : assert ({position_x, velocity_x} == (stored_x ? right_x : {was_x, was_vx}));
      y_follows_the_rule : assert ({position_y, velocity_y} == (stored_y ? right_y : {was_y, was_vy}));
    end
    if (done) begin
      no_sprite_is_skipped : assert (stepping && stored_x && stored_y);
      if (turned_x) x_turns_away : assert (now_x == ($signed(velocity_x) > 0 ? 0 : last_x));
      if (turned_y) y_turns_away : assert (now_y == ($signed(velocity_y) > 0 ? 0 : last_y));
    end
    if (on_chosen) begin
      if (moving && dut.motion_fsm.launch)
        walls_are_sought_where_it_is : assert (world_across == (stored_x ? now_x : now_y));
      if (!moving && dut.motion_fsm.launch)
        a_box_at_rest_is_swept_into_its_position :
        assert (request.distance == (stored_x || own.absent ? 0 : width)
            && COORDINATE_BITS'(request.from + request.distance) == (stored_x ? now_y : now_x));
      if (moving && world_slot.at_start)
        the_start_is_kept : assert (world_edit.write_position && world_edit.position == (stored_x ? was_y : was_x));
      if (world_edit.write_motion) begin
        a_move_unpins_it : assert (!written.pinned);
        the_move_is_noted :
        assert (written.travel == 7'((world_edit.position >> 8) - (stored_x ? from_y : from_x))
            && written.was_placed == world_motion.just_placed && !written.just_placed);
        if (written.velocity != VELOCITY_BITS'(stored_x ? heading_y : heading_x))
          a_turn_is_marked : assert (written.cooldown == 15 && !written.entered_band);
        else a_cooldown_runs_down : assert (written.cooldown == world_motion.cooldown - (world_motion.cooldown != 0));
        if (world_edit.position >> 14 == world_position >> 14)
          within_a_band_nothing_is_forgotten : assert (written.reversals == world_motion.reversals);
        else only_a_whole_band_frees_it : assert (written.reversals == (world_motion.entered_band ? 0 : world_motion.reversals));
        if (written.velocity == VELOCITY_BITS'(stored_x ? heading_y : heading_x))
          a_new_band_is_recorded :
          assert (written.entered_band == (world_motion.entered_band || world_edit.position >> 14 != world_position >> 14));
      end
      an_edge_that_stops_it_is_told : assert (events.valid == (dut.motion_fsm.store && meets_an_edge));
      if (events.valid)
        the_right_edge_is_blamed :
        assert (events.on_edge && !events.on_tile && events.sprite == chosen && events.vertical == stored_x && events.forward == (wanted > 0));
    end
    if (!stepping || done) nothing_is_told_between_steps : assert (!events.valid);

    a_sprite_bounces_in_a_corner : cover (done && turned_x && turned_y);
  end

  `include "mover/bounce_lemmas.svh"
endmodule
