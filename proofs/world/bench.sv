// Theorem: a read of the world returns what was last written to that part of that sprite, whatever is done to
// the other sprites meanwhile. While an edit writes a part, that part's output holds its previous value. This
// is true of any value that the engine is built to hold. If the positions are in SPRAM, the flash loader
// writes them too, in place of an edit.
//
//! induction 2
//> sprite {chosen}, vertical = {vertical}
`include "bundles.svh"
`include "common/holds.svh"
`include "contracts/promise.svh"
`include "contracts/world.svh"
module bench (
    input clock,
    input port_claim,
    input Slot port_slot,
    input Edit port_edit,
    input AnimEdit port_anim_edit,
    input Event events,
    input DmaWrite dma
);
  `include "circuit.svh"

  Position port_position;
  Coordinate port_across;
  MotionState port_motion;
  Attributes port_attrs;
  AnimState port_anim;
  Event port_event;
  dut dut (.*);
  world_contract #(.TRUSTS("client"), .SLOTS(WORLD_SLOTS)) world (
      port_edit.write_position || port_edit.write_motion || port_edit.write_attrs || port_anim_edit.write, port_slot);

  (* anyconst *) SpriteIndex chosen;
  (* anyconst *) logic vertical, at_start;
  wire at_sprite = port_slot.sprite == chosen, at_slot = at_sprite && port_slot.vertical == vertical;
  // A world that keeps no positions from before the move has only one for each axis.
  wire at_position = at_slot && (port_slot.at_start == at_start || !STARTS);

  // These registers hold what was last written to the chosen sprite. Each is valid once its `has_*` flag is
  // set.
  Position position, new_position;
  MotionState motion;
  Attributes attrs, new_attrs;
  AnimState anim, new_anim;
  assign {new_position, new_attrs, new_anim} = {port_edit.position, port_edit.attrs, port_anim_edit.anim};
  logic has_position = 0, has_motion = 0, has_attrs = 0, has_image = 0;
  logic shows_position = 0, shows_motion = 0, shows_attrs = 0, shows_image = 0;
  logic has_begun = 0, last_vertical = 0, turned_axis = 0;
  Coordinate last_pixel, last_across;

  MotionState new_motion;
  assign new_motion = port_edit.motion;
`ifdef HAS_HOST
  // A scene that counts in sixteenths stores no finer bits.
  localparam RESOLUTION = 1 << UNUSED_BITS;
  wire position_fits = new_position.pixel < WRAP_SIZE && new_position.fraction % RESOLUTION == 0;
  wire motion_fits = new_motion.velocity % RESOLUTION == 0;
  wire image_fits = new_anim.image < IMAGE_WORDS && new_anim.anim_id == 0;
  wire attrs_fit = new_attrs.group < 2 && new_attrs.fill < COLOR_INDICES
      && !new_attrs.steered && new_attrs.speed == 0 && !new_attrs.pickup;
  localparam MotionState KEPT_MOTION = '1;
  localparam AnimState KEPT_ANIM = 16'hffff;
`else
  // A scene's world stores only the bits that vary in it, and engine/memories.sv shows that no other is needed.
  wire position_fits = dut.motion_ram.positions.word_at.can_hold(new_position);
  wire is_slow = -2048 <= $signed(new_motion.velocity) && $signed(new_motion.velocity) < 2048;
  wire motion_fits = dut.motion_ram.motions.word_at.can_hold(new_motion) && (FAST || is_slow);
  wire image_fits = dut.anims.word_at.can_hold(new_anim), attrs_fit = dut.attrs.word_at.can_hold(new_attrs);
  localparam MotionState KEPT_MOTION = dut.motion_ram.motions.word_at.wanted | 15'h7fff;
  localparam AnimState KEPT_ANIM = '1;
`endif

  localparam HALF = 2 * WORLD_SLOTS;
  wire [INDEX_BITS+1:0] address = (at_start && STARTS ? HALF : 0) | {chosen, vertical};
  wire loads = IS_LOADED && dma.write, writes_position = loads || port_edit.write_position;

  always @(posedge clock) begin
    if (loads) begin
      if (dma.row % (2 * HALF) == address) {has_position, position} <= {dma.word < 16 * WRAP_SIZE, 19'(dma.word), 4'd0};
    end else if (at_position && port_edit.write_position) {has_position, position} <= {position_fits, new_position};
    if (at_slot && port_edit.write_motion) {has_motion, motion} <= {motion_fits, new_motion};
    if (at_sprite && port_edit.write_attrs) {has_attrs, attrs} <= {attrs_fit, new_attrs};
    if (at_sprite && port_anim_edit.write) {has_image, anim} <= {image_fits, new_anim};

    shows_position <= at_position && has_position && !writes_position;
    shows_motion <= at_slot && has_motion && !port_edit.write_motion;
    shows_attrs <= at_sprite && has_attrs && !port_edit.write_attrs;
    shows_image <= at_sprite && has_image && !port_anim_edit.write;
    last_vertical <= port_slot.vertical;
    {turned_axis, last_pixel} <= {port_slot.vertical != last_vertical, port_position.pixel};
    {has_begun, last_across} <= {1'b1, port_across};
  end

  Position stored_position;
  always @* begin
    stored_position = dut.motion_ram.positions.word_at(address);
`ifdef HAS_STARTS_APART
    if (at_start) stored_position = dut.motion_ram.starts.word_at(address);
`endif
  end

  always @* begin
    chosen_sprite : assume (chosen < SLOTS);

    if (shows_position) positions_read_back : assert (port_position == position);
    if (shows_motion) motions_read_back : assert (((port_motion ^ motion) & KEPT_MOTION) == 0);
    if (shows_attrs) attrs_read_back : assert (port_attrs == attrs);
    if (shows_image) images_read_back : assert (((port_anim ^ anim) & KEPT_ANIM) == 0);
    if (turned_axis) across_is_the_other_axis : assert (port_across == last_pixel);
    else if (has_begun) across_holds_until_the_axis_turns : assert (port_across == last_across);
    every_client_hears_the_events : assert (port_event == events);

    lemma_axis : assert (dut.motion_ram.returning_y_q == last_vertical);
    if (has_position) lemma_position : assert (stored_position == position);
    if (has_motion) lemma_motion : assert (((dut.motion_ram.motions.word_at({chosen, vertical}) ^ motion) & dut.motion_ram.motions.word_at.wanted) == 0
        && (FAST || motion.velocity[14:11] == 0 || motion.velocity[14:11] == 15));
    if (has_attrs) lemma_attrs : assert (dut.attrs.word_at(chosen) == attrs);
    if (has_image) lemma_image : assert (((dut.anims.word_at(chosen) ^ anim) & KEPT_ANIM) == 0);

    a_sprite_is_read_back : cover (shows_position && shows_motion && (!HOST || (shows_attrs && shows_image)));
  end

  `HOLDS_WHILE_WRITTEN(positions, writes_position, port_position)
  `HOLDS_WHILE_WRITTEN(motions, port_edit.write_motion, port_motion)
  `HOLDS_WHILE_WRITTEN(attrs, port_edit.write_attrs && dut.attrs.word_at.is_writable, port_attrs)
endmodule
