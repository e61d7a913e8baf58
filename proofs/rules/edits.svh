// What the rules read of one sprite, and what they do to it.

wire vertical = argument[1], remakes = port.remake || port.restyle;
wire stores = ends && op.store;
Place place;
Flight flight;
assign place = vertical ? its_y : its_x;
assign flight = vertical ? its_flight_y : its_flight_x;

// In sixteenths. The arena's last 128 pixels count as lying before the world.
int length, position, last_pixel, wanted, stored_position, velocity, stored_velocity;
Traits removed, mirrored;
always @* begin
  position = 16 * place.pixel + place.fraction - (place.pixel >= ARENA - 128 ? 16 * ARENA : 0);
  last_pixel = vertical ? BOTTOM_EDGE - its.height : RIGHT_EDGE - its.width;
  length = vertical ? its.height : its.width;
  wanted = accumulator;
  stored_position = 16 * new_place.pixel + new_place.fraction;
  velocity = $signed(flight.velocity);
  stored_velocity = $signed(new_flight.velocity);
  {removed, mirrored} = {2{its}};
  removed.absent = 1;
  mirrored.flip_x = accumulator[4];
end

wire [3:0] remaking = dut.sprites.remaker.progress_q;
wire copies_watched = edits && remakes && !ends && accumulator[INDEX_BITS+3:4] == watched;

// The axes that the remake in hand has written.
logic [1:0] copied = 0;
always @(posedge clock) copied <= !taking ? 0 : copied | 2'(world_edit.write_traits) << world_slot.vertical;

Playhead started;
assign {started.script, started.tick, started.image} = {argument[12:1], 8'd0, accumulator[19:4]};

always @* begin
  if (ends && remakes) a_remake_copies_both_axes : assert (copied == 2'b11);
  if (edits && remakes && !ends)
    a_remake_copies_the_image : assert (world_edit.write_playhead && world_edit.playhead == world_playhead);
  if (ends && !remakes)
    an_animation_starts_unless_it_is_playing :
    assert (world_edit.write_playhead == (op.animate && world_playhead.script != started.script)
        && (!world_edit.write_playhead || world_edit.playhead == started));
  if (edits) begin
    only_the_named_sprite_is_edited : assert (in_hand && world_slot.sprite == named && !world_slot.at_start);
    only_an_order_edits : assert (remakes || (ends && op.animate) || stores);
  end
  if (!remakes)
    each_store_has_its_own_part :
    assert ({world_edit.write_place, world_edit.write_flight, world_edit.write_traits}
        == ({3{stores}} & {port.position, port.velocity, port.absent || port.mirror}));
  if (world_edit.write_traits && at_watched && its.absent && !remakes) a_removed_sprite_stays_so : assert (new_traits.absent);

  if (ends && named == watched) begin
    if (port.position && place.pixel < ARENA) a_place_is_read : assert (operand == position);
    if (port.velocity) a_velocity_is_read : assert (operand == velocity);
    if (port.absent) absence_is_read : assert (operand == 16 * its.absent);
    if (port.gone) a_removed_sprite_is_gone : assert (operand == 16 * (its.absent || flight.newborn));
    if ((port.near || port.far) && !argument[2] && place.pixel < ARENA)
      a_side_is_read : assert (operand == (position >>> 4) + (port.far ? length : 0) << 4);
    if (port.extent) a_size_is_read : assert (operand == 16 * length);
    if (port.stop) a_stop_is_read : assert (operand == (flight.stopped_back ? -16 : flight.stopped_forward ? 16 : 0));
    if (port.by_tile || port.lingers || port.young)
      a_note_is_read : assert (operand == 16 * (port.by_tile ? flight.by_tile : port.lingers ? flight.lingers : flight.young));
    if (port.slot) a_slot_is_read : assert (operand == 16 * watched);
  end
  if (stores && named == watched) begin
    if (port.position || port.velocity) the_named_axis_is_stored : assert (world_slot.vertical == vertical);
    if (port.position)
      a_place_is_kept_in_the_world :
      assert (stored_position == (wanted < 0 ? 0 : wanted >= 16 * (last_pixel + 1) ? 16 * last_pixel : wanted));
    if (port.position) a_place_outside_the_world_is_noticed : assert (dut.sprites.out_of_bounds == (stored_position != wanted));
    if (port.velocity) a_velocity_is_kept_in_range : assert (stored_velocity == nearest(wanted, -127, 127));
    if (port.absent) a_sprite_is_removed : assert (new_traits == removed);
    if (port.mirror) a_sprite_is_mirrored : assert (new_traits == mirrored);
  end
  if (copies_watched)
    a_remade_sprite_is_a_copy :
    assert (world_edit.write_traits && new_traits == its && world_edit.write_place == port.remake
        && world_edit.write_flight == port.remake && new_flight == (world_slot.vertical ? its_flight_y : its_flight_x)
        && (!port.remake || new_place == (world_slot.vertical ? its_y : its_x)));

  if (remaking != 0) lemma_remaking : assert (taking && remakes && (remaking & (remaking - 1)) == 0);
  if (taking && remakes) lemma_copied : assert (copied == (remaking == 0 ? 3 : remaking >= 4));

  a_sprite_is_brought_back : cover (world_edit.write_traits && at_watched && its.absent && !new_traits.absent);
end
