// Theorem: each frame is drawn from exactly the world that its step left. Before the picture begins, the
// renderer gets each sprite once, as the world held it when the next step started. A record gives the
// position of the sprite's image, or of its span if it is turned, relative to the camera unless it is fixed. A sprite that is present is left out
// only if it is hidden or wholly transparent, or if none of it can be in view.
//
//> sprite {watched} was at ({held_x}, {held_y}); the renderer has had {delivered} records

// In a scene with no sprite, the renderer may have no port for records.
wire is_heard = DRAWS || dut.renderer.record.is_kept;
Record record;
Attributes drawn;
assign record = is_heard ? dut.renderer.record : 0;
assign drawn = record.attrs;
wire between_frames;

// The bench follows one sprite. `world_*` is what the world's memories hold now, and `held_*` is what they
// held at the last `go`.
(* anyconst *) SpriteIndex watched;
Position world_x, world_y;
AnimState world_anim;
Attributes world_attrs, held_attrs;
assign world_x = dut.step.world.motion_ram.positions.word_at({watched, 1'b0});
assign world_y = dut.step.world.motion_ram.positions.word_at({watched, 1'b1});
assign world_attrs = dut.step.world.attrs.word_at(watched);
assign world_anim = dut.step.world.anims.word_at(watched);
Pixel held_x, held_y;
logic [15:0] held_image;
Pose held_pose;
logic [INDEX_BITS:0] delivered = SPRITES;

always @(posedge clock) begin
  delivered <= go ? 0 : delivered + record.valid;
  if (go) begin
    {held_x, held_y} <= {PIXEL_BITS'(world_x.pixel), PIXEL_BITS'(world_y.pixel)};
    {held_attrs, held_image, held_pose} <= {world_attrs, world_anim.image, world_anim.pose};
  end
end

`ifdef HAS_VIEW_WIDTH
// `aimed_*` is where the rules last put the camera, and `camera_*` is where they had put it at the last `go`.
Pixel aimed_x = CAMERA_X, aimed_y = CAMERA_Y, camera_x = CAMERA_X, camera_y = CAMERA_Y;
Pan pan;
assign pan = dut.step.effects_pan;
always @(posedge clock) begin
  if (pan.write && pan.vertical) aimed_y <= pan.pixel;
  else if (pan.write) aimed_x <= pan.pixel;
  if (go) {camera_x, camera_y} <= {aimed_x, aimed_y};
end
`else
wire camera_x = 0, camera_y = 0;
`endif

// The world holds a sprite's hit box, which may be smaller than its image.
wire boxed = has_hit_box(held_attrs.group), is_on_screen = stays_on_screen(held_attrs.group);
Pixel image_left, image_top, left, top;
assign image_left = held_x - (held_attrs.flip_x ? mirrored_hit_box_x(held_attrs.group) : hit_box_x(held_attrs.group)) - (is_on_screen ? 0 : camera_x);
assign image_top = held_y - (held_attrs.flip_y ? flipped_hit_box_y(held_attrs.group) : hit_box_y(held_attrs.group)) - (is_on_screen ? 0 : camera_y);
wire [6:0] width = boxed ? image_width(held_attrs.group) : held_attrs.width;
wire [6:0] height = boxed ? image_height(held_attrs.group) : held_attrs.height;
wire [COLOR_INDEX_BITS-1:0] fill = boxed ? image_fill(held_attrs.group) : held_attrs.fill;
wire is_turned = held_pose.span_x != 0;
wire signed [15:0] slack_x = width - held_pose.span_x, slack_y = height - held_pose.span_y;
assign left = is_turned ? image_left + PIXEL_BITS'(slack_x >>> 1) : image_left;
assign top = is_turned ? image_top + PIXEL_BITS'(slack_y >>> 1) : image_top;

// Tells whether a sprite of the largest size that begins at `start` has a pixel in view, or only just misses.
function automatic logic is_near(input Pixel start, input int view);
  is_near = view == 0 || start < view || start >= WRAP_SIZE - (is_turned ? 384 : 64);
endfunction

always @* begin
  chosen_sprite : assume (watched < SPRITES);

  if (record.valid) sprites_come_once_each_in_order : assert (record.sprite == delivered);
  if (is_heard && (go || !between_frames)) no_sprite_is_left_out : assert (delivered + record.valid == SPRITES);
  if (record.valid && record.sprite == watched) begin
    a_sprite_is_drawn_where_it_was : assert (record.x == left && record.y == top);
    a_sprite_is_drawn_as_it_was :
    assert ({record.image, drawn.width, drawn.height, drawn.fill, drawn.flip_x, drawn.flip_y}
        == {held_image, width, height, fill, held_attrs.flip_x, held_attrs.flip_y});
    a_sprite_is_posed_as_it_was : assert (dut.renderer.pose == held_pose);
    a_sprite_shows_if_alive_and_near :
    assert (!drawn.absent == (!held_attrs.absent && !held_attrs.hidden && held_pose.transparency < 4 && is_near(left, VIEW_WIDTH) && is_near(top, VIEW_HEIGHT)));
  end
`ifdef HAS_VIEW_WIDTH
  the_camera_moves_with_its_frame : assert (dut.system.camera == {COORDINATE_BITS'(camera_y), COORDINATE_BITS'(camera_x)});
`endif

  a_sprite_is_committed : cover (is_heard ? record.valid && record.sprite == watched && (!drawn.absent || !DRAWS) : go);
end
