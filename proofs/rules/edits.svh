// Theorem: the rules read a sprite's fields as the world holds them, and edit only the sprite and the field
// that an instruction names.

wire vertical = argument[1], copies_slot = port.copy_slot || port.copy_look;
wire stores = ends && op.store, restyles = port.flip_x || port.flip_y || port.hidden;
Position position;
MotionState motion, sped, renewed, marked, stopped;
assign position = vertical ? its_y : its_x;
assign motion = vertical ? its_motion_y : its_motion_x;

// Positions here are in 256ths. The last 128 pixels before the wrap count as negative coordinates.
int length, inset, place, first_pixel, last_pixel, wanted, stored_position, velocity, stored_velocity;
logic signed [33:0] wanted_place, kept_place;
Attributes removed, restyled;
always @* begin
  place = ONE * position.pixel + position.fraction - (position.pixel >= WRAP_SIZE - 128 ? ONE * WRAP_SIZE : 0);
  length = vertical ? its.height : its.width;
  // The world holds the corner of the hit box, and the rules see that of the image.
  if (vertical) inset = its.flip_y ? flipped_hit_box_y(its.group) : hit_box_y(its.group);
  else inset = its.flip_x ? mirrored_hit_box_x(its.group) : hit_box_x(its.group);
  if (passes_edge({its.group, vertical})) {first_pixel, last_pixel} = {-32'sd128, 32'(WRAP_SIZE - 129)};
  else {first_pixel, last_pixel} = {32'd0, 32'(level_size({level, vertical}) - length)};
  wanted = accumulator;
  wanted_place = 34'(wanted) + 34'(ONE * inset);
  kept_place = !SOLID_EDGES ? wanted_place : wanted_place < ONE * first_pixel ? 34'(ONE * first_pixel)
      : wanted_place >= ONE * (last_pixel + 1) ? 34'(ONE * last_pixel) : wanted_place;
  stored_position = ONE * new_position.pixel + new_position.fraction;
  velocity = $signed(motion.velocity);
  stored_velocity = $signed(new_motion.velocity);
  {removed, restyled} = {2{its}};
  removed.absent = 1;
  {sped, renewed, marked, stopped} = {4{motion}};
  sped.velocity = new_motion.velocity;
  {stopped.stopped_back, stopped.stopped_forward, stopped.by_tile, stopped.same_stop} = {wanted < 0, wanted >= 0, 1'b1, argument[2]};
  marked.just_placed = 1;
  renewed.just_spawned = 1;
  if (port.flip_x) restyled.flip_x = accumulator[8];
  if (port.flip_y) restyled.flip_y = accumulator[8];
  if (port.hidden) restyled.hidden = accumulator[8];
end

wire [3:0] copying_slot = dut.sprites.spawner.progress_q;
wire copies_watched = edits && copies_slot && !ends && accumulator[INDEX_BITS+7:8] == watched;

// This has a bit for each axis that the current slot copy has written.
logic [1:0] copied = 0;
always @(posedge clock) copied <= !taking ? 0 : copied | 2'(world_edit.write_attrs) << world_slot.vertical;

AnimState started, posed;
assign {started.pose, started.style} = {world_anim.pose, world_anim.style};
assign {started.anim_id, started.tick, started.image} = {port.image ? 12'd0 : argument[12:1], 8'd0, accumulator[23:8]};

// A style's zoom and opacity are held XORed with 1. The fields of a pose are whole numbers.
wire [2:0] pose_field = argument[3:1];
Pose pose;
Style style;
always @* begin
  {pose, style, posed} = {world_anim.pose, world_anim.style, world_anim};
  case (pose_field)
    0: style.angle = accumulator;
    1: style.zoom = accumulator ^ ONE;
    2: style.opacity = accumulator ^ ONE;
    3: pose.transparency = accumulator >> 8;
    4: pose.cosine = accumulator >> 8;
    5: pose.sine = accumulator >> 8;
    6: pose.span_x = accumulator >> 8;
    7: pose.span_y = accumulator >> 8;
  endcase
  {posed.pose, posed.style} = {pose, style};
end
Style held_style;
always @(posedge clock) held_style <= world_anim.style;

always @* begin
  // The world keeps only the bits of a pose that the scene's rules can need.
  if (stores && port.pose && ((posed.pose | world_anim.pose) & ~pose_bits(0)) == 0 && ((posed.style | world_anim.style) & ~pose_bits(1)) == 0)
    one_field_of_a_pose_is_stored : assert (world_anim_edit.write && world_anim_edit.anim == posed);
  if (ends && port.pose && pose_field < 3)
    a_style_is_read : assert (operand == ((pose_field == 0 ? held_style.angle : (pose_field == 1 ? held_style.zoom : held_style.opacity) ^ ONE) & -RESOLUTION));
  if (ends && copies_slot) a_slot_copy_takes_both_axes : assert (copied == 2'b11);
  if (edits && copies_slot && !ends)
    a_slot_copy_takes_the_image : assert (world_anim_edit.write && world_anim_edit.anim == world_anim);
  if (ends && !copies_slot && !port.pose)
    an_animation_starts_unless_it_is_playing :
    assert (world_anim_edit.write == ((op.animate && world_anim.anim_id != started.anim_id) || (stores && port.image))
        && (!world_anim_edit.write || world_anim_edit.anim == started));
  if (edits) begin
    only_the_named_sprite_is_edited : assert (executing && world_slot.sprite == selected && !world_slot.at_start);
    only_a_command_edits : assert (copies_slot ? !ends : (ends && op.animate) || stores);
  end
  if (!copies_slot)
    each_store_has_its_own_part :
    assert ({world_edit.write_position, world_edit.write_motion, world_edit.write_attrs}
        == ({3{stores}} & {port.position, port.velocity || port.gone || port.placed || port.stopped, port.absent || restyles}));
  if (world_edit.write_attrs && at_watched && its.absent && !copies_slot) a_removed_sprite_stays_so : assert (new_attrs.absent);

  if (ends && selected == watched) begin
    if (port.position && position.pixel < WRAP_SIZE) a_position_is_read : assert (operand == (place - ONE * inset & -RESOLUTION));
    if (port.velocity) a_velocity_is_read : assert (operand == (velocity & -RESOLUTION));
    if (port.absent) absence_is_read : assert (operand == ONE * its.absent);
    if (port.gone) a_removed_sprite_is_gone : assert (operand == ONE * (its.absent || motion.just_spawned));
    if ((port.near || port.far) && !argument[2] && position.pixel < WRAP_SIZE)
      a_side_is_read : assert (operand == (place >>> 8) + (port.far ? length : 0) << 8);
    if (port.extent) a_size_is_read : assert (operand == ONE * (!has_hit_box(its.group) ? length : vertical ? image_height(its.group) : image_width(its.group)));
    if (port.span) an_area_is_as_long_as_the_hit_box : assert (`IS(dut.sprites.length, length));
    if (port.stop) a_stop_is_read : assert (operand == (motion.stopped_back ? -ONE : motion.stopped_forward ? ONE : 0));
    if (port.by_tile || port.same_stop || port.first_move)
      a_note_is_read : assert (operand == ONE * (port.by_tile ? motion.by_tile : port.same_stop ? motion.same_stop : motion.first_move));
    if (port.crushed) a_crushed_sprite_is_told : assert (operand == ONE * motion.crushed);
    if (port.hidden || port.flipped)
      a_look_is_read : assert (operand == ONE * (port.hidden ? its.hidden : vertical ? its.flip_y : its.flip_x));
    if (port.slot) a_slot_is_read : assert (operand == ONE * watched);
  end
  if (stores && selected == watched) begin
    if (port.position || port.velocity || port.gone || port.placed || port.stopped) the_named_axis_is_stored : assert (world_slot.vertical == vertical);
    if (port.position && last_pixel >= 0) a_position_is_kept_in_the_world : assert (stored_position == (32'(kept_place) & ONE * WRAP_SIZE - 1));
    if (port.position && last_pixel >= 0) a_position_outside_the_world_is_noticed : assert (`IS(dut.sprites.out_of_bounds, kept_place != wanted_place));
    if (port.velocity) a_velocity_is_kept_in_range : assert (stored_velocity == nearest(wanted, -TOP_SPEED, TOP_SPEED));
    if (port.velocity) only_the_velocity_changes : assert (new_motion == sped);
    if (port.gone) a_sprites_contacts_are_ended : assert (new_motion == renewed);
    if (port.placed) a_sprite_is_marked_as_placed : assert (new_motion == marked);
    if (port.stopped) a_stop_is_noted : assert (new_motion == stopped);
    if (port.absent) a_sprite_is_removed : assert (new_attrs == removed);
    if (restyles) a_sprite_is_flipped_or_hidden : assert (new_attrs == restyled);
  end
  if (copies_watched)
    a_spawned_sprite_is_a_copy :
    assert (world_edit.write_attrs && new_attrs == its && world_edit.write_position == port.copy_slot
        && world_edit.write_motion == port.copy_slot && new_motion == (world_slot.vertical ? its_motion_y : its_motion_x)
        && (!port.copy_slot || new_position == (world_slot.vertical ? its_y : its_x)));

  if (copying_slot != 0) lemma_copying_slot : assert (taking && copies_slot && (copying_slot & (copying_slot - 1)) == 0);
  if (taking && copies_slot) lemma_copied : assert (copied == (copying_slot == 0 ? 3 : copying_slot >= 4));

`ifdef HAS_EVERY_INSTRUCTION
  a_sprite_is_brought_back : cover (world_edit.write_attrs && at_watched && its.absent && !new_attrs.absent);
`endif
end
