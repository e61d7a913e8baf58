// Theorem: a step moves any sprite by its velocity, along X and then Y, once. A sprite inside solid
// edges stays inside: one that would cross an edge ends flush, and a bounce turns it away.
//
// The bench plays the motion store and the sprite table. It follows one sprite, which starts each
// step in any state, and answers anything at all about the others.
//
//! induction 2
//> sprite {chosen}, {width} by {height} pixels, was at ({from_x}, {from_y})
//> with velocity ({-heading_x}, {-heading_y}) sixteenths
//> it is now at ({now_x}, {now_y}) with velocity ({-velocity_x}, {-velocity_y})
`include "bundles.svh"
module bench (
    input clock,
    input AssetAccess asset,
    input start,
    input Buttons buttons,
    input any_moving,
    input Traits any_traits,
    input Place any_x, any_y,
    input [7:0] any_vx, any_vy
);
  `include "circuit.svh"

  logic moving;
  Traits traits;
  Place place;
  logic [7:0] velocity;
  MotionAccess access;
  TileHit tile_hit;
  wire busy, done, leaving, arrived;
  wire [9:0] sprite, x, y;
  dut dut (.*);

  (* anyconst *) logic [9:0] chosen;
  Traits own;
  Buttons pressed;
  Place was_x, was_y, place_x, place_y;
  logic [7:0] was_vx, was_vy, velocity_x, velocity_y;
  logic stepping = 0, stored_x, stored_y;
  wire at_chosen = access.slot.sprite == chosen;

  always @(posedge clock) begin
    stepping <= stepping ? !done : start;
    traits   <= sprite == chosen ? own : any_traits;
    if (!access.write_place) place <= !at_chosen ? any_x : access.slot.vertical ? place_y : place_x;
    if (!access.write_velocity)
      velocity <= !at_chosen ? any_vx : access.slot.vertical ? velocity_y : velocity_x;

    if (!stepping) begin
      {moving, own, pressed, stored_x, stored_y} <= {any_moving, any_traits, buttons, 2'b0};
      {was_x, was_y, was_vx, was_vy} <= {any_x, any_y, any_vx, any_vy};
      {place_x, place_y, velocity_x, velocity_y} <= {any_x, any_y, any_vx, any_vy};
    end else if (at_chosen && access.slot.vertical) begin
      if (access.write_place) place_y <= access.place;
      if (access.write_velocity) velocity_y <= access.velocity;
      if (access.remember) stored_y <= 1;
    end else if (at_chosen) begin
      if (access.write_place) place_x <= access.place;
      if (access.write_velocity) velocity_x <= access.velocity;
      if (access.remember) stored_x <= 1;
    end
  end

  wire [6:0] width = own.width, height = own.height;
  wire [9:0] from_x = was_x.pixel, from_y = was_y.pixel, now_x = place_x.pixel, now_y = place_y.pixel;
  wire [9:0] last_x = 640 - width, last_y = 480 - height;

  always @* begin
    assume (chosen < SPRITES);
    // What a scene may hold: a sprite of a legal size and speed, inside the edges.
    if (stepping) assume (width <= 64 && height <= 64 && was_vx != 8'h80 && was_vy != 8'h80);
    if (stepping) assume (from_x <= last_x && from_y <= last_y);
  end

  // The rule, on one axis, in sixteenths of a pixel. It gives the place and then the velocity.
  function automatic [21:0] moved(input int from, input int heading, input int last_pixel);
    if (from + heading < 0) moved = {14'd0, 8'(own.slides ? heading : -heading)};
    else if (from + heading >= 16 * (last_pixel + 1))
      moved = {14'(16 * last_pixel), 8'(own.slides ? heading : -heading)};
    else moved = {14'(from + heading), 8'(heading)};
  endfunction

  function automatic [7:0] steered(input less, input more);
    steered = less == more ? 0 : more ? own.speed : -own.speed;
  endfunction

  wire signed [7:0] heading_x = own.steered ? steered(pressed.left, pressed.right) : was_vx;
  wire signed [7:0] heading_y = own.steered ? steered(pressed.up, pressed.down) : was_vy;
  wire moves = moving && width != 0;
  wire [21:0] right_x = moves ? moved(was_x, heading_x, last_x) : {was_x, was_vx};
  wire [21:0] right_y = moves ? moved(was_y, heading_y, last_y) : {was_y, was_vy};

  wire in_hand = stepping && !done && sprite == chosen;
  wire turned_x = moves && velocity_x != 8'(heading_x), turned_y = moves && velocity_y != 8'(heading_y);

  always @* begin
    busy_means_stepping : assert (busy == stepping);
    if (!stepping || done)
      nothing_happens_between_steps :
      assert (!(access.write_place || access.write_velocity || arrived || leaving));
    it_never_rewinds : assert (!access.rewind);
    if (stepping) begin
      the_sprite_stays_inside : assert (now_x <= last_x && now_y <= last_y);
      x_follows_the_rule : assert ({place_x, velocity_x} == (stored_x ? right_x : {was_x, was_vx}));
      y_follows_the_rule : assert ({place_y, velocity_y} == (stored_y ? right_y : {was_y, was_vy}));
    end
    if (done) begin
      no_sprite_is_skipped : assert (stepping && stored_x && stored_y);
      if (turned_x) x_turns_away : assert (now_x == ($signed(velocity_x) > 0 ? 0 : last_x));
      if (turned_y) y_turns_away : assert (now_y == ($signed(velocity_y) > 0 ? 0 : last_y));
    end
    if (in_hand) begin
      arrival_comes_with_the_last_store : assert (arrived == (access.remember && stored_x));
      if (arrived) the_arrival_is_reported : assert (x == right_x[21:12] && y == right_y[21:12]);
      if (leaving) the_departure_is_reported : assert (x == from_x && y == from_y);
      if (access.write_velocity)
        a_turn_is_marked : assert (access.turned == (access.velocity != 8'(stored_x ? heading_y : heading_x)));
      no_tile_is_blamed : assert (!tile_hit.valid);
    end

    a_sprite_bounces_in_a_corner : cover (done && turned_x && turned_y);
  end

  `include "mover/bounce_lemmas.svh"
endmodule
