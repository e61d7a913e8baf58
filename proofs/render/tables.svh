// Theorem: the renderer's tables hold, for any sprite, what its last record said.

localparam SCREEN = 1 << SCREEN_BITS;
(* anyconst *) SpriteIndex watched;
SpriteTop its_top;
Left its_left;
Attributes its_shape, its_look;
assign {its_top, its_shape} = {top_of(watched), shape_of(watched)};
assign {its_left, its_look} = {dut.sprite_renderer.lefts.word_at(watched), dut.sprite_renderer.looks.words.word_at(watched)};

logic told = 0;
Record last;
Pose last_pose, its_pose;
assign its_pose = its_left.pose;
Attributes its_attrs;
assign its_attrs = last.attrs;
always @(posedge clock) if (record.valid && record.sprite == watched) {told, last, last_pose} <= {1'b1, record, pose};

always @* begin
  chosen_sprite : assume (watched < SPRITES);

  // Screen coordinates have their own wrap size, so the tables hold each position modulo that.
  if (told) begin
    positions_are_kept : assert (its_left.x == last.x % SCREEN && its_top.y == last.y % SCREEN);
    // One scene's tables store only the bits that vary in it. `engine/memories.sv` proves that those are enough.
`ifdef HAS_HOST
    images_are_kept : assert (its_left.image == last.image % IMAGE_WORDS && its_top.absent == its_attrs.absent);
    shapes_are_kept :
    assert ({its_shape.width, its_shape.height, its_shape.flip_y} == {its_attrs.width, its_attrs.height, its_attrs.flip_y});
    poses_are_kept :
    assert (its_pose[43:0] == last_pose[43:0] && {its_top.span_x, its_top.span_y} == {last_pose.span_x, last_pose.span_y}
        && (!TURNS || {its_look.height, its_look.flip_y} == {its_attrs.height, its_attrs.flip_y}));
    looks_are_kept :
    assert ({its_look.width, its_look.fill, its_look.flip_x} == {its_attrs.width, COLOR_INDEX_BITS'(its_attrs.fill % COLOR_INDICES), its_attrs.flip_x});
`endif
  end
end

`ifdef HAS_HOST
logic has_begun = 0;
always @(posedge clock) has_begun <= 1;
always @* begin
  // At power-on, all the tables are filled from the same scene, which has been checked.
  if (!has_begun) outside_scene_is_legal : assume (is_legal(watched));
  lemma_legal : assert (is_legal(watched));
end

`HOLDS_WHILE_WRITTEN(lefts, dut.sprite_renderer.lefts.write, dut.sprite_renderer.lefts.read_data)
`HOLDS_WHILE_WRITTEN(looks, dut.sprite_renderer.looks.words.write, dut.sprite_renderer.looks.words.read_data)
`HOLDS_WHILE_WRITTEN(images, dut.sprite_renderer.blitter.images.write, dut.sprite_renderer.blitter.images.read_data)
`HOLDS_WHILE_WRITTEN(palette, dut.compositor.palette.write, dut.compositor.palette.read_data)
`else
tables_contract #(.TRUSTS("world")) tables (is_legal(watched));
`endif
