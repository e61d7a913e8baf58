// Theorem: the renderer's tables hold all that each record says, although they store only the bits that vary.

`include "render/tops_and_shapes.svh"
`include "render/legal.svh"

// `drawn` holds the attributes from the watched sprite's record, one clock after the renderer received it.
Record record;
Attributes drawn, shape, look;
logic was_told = 0;
assign record = dut.renderer.record;
assign {shape, look} = {shape_of(watched), dut.sprite_renderer.looks.words.word_at(watched)};
always @(posedge clock) {was_told, drawn} <= {record.valid && record.sprite == watched, record.attrs};
sprite_contract #(.TRUSTS("nobody")) drawn_sprite (record.valid, record.attrs);
tables_contract #(.TRUSTS("nobody")) tables (watched >= SPRITES || is_legal(watched));
Record told;
Pose told_pose, held_pose;
Left left;
SpriteTop top;
assign {left, top} = {dut.sprite_renderer.lefts.word_at(watched), top_of(watched)};
assign held_pose = left.pose;
always @(posedge clock) {told, told_pose} <= {record, dut.renderer.pose};

always @* begin
  if (was_told) the_renderer_has_its_size : assert ({shape.width, shape.height, look.width} == {drawn.width, drawn.height, drawn.width});
  if (was_told && KEEPS_LOOKS)
    the_renderer_has_its_look : assert ({look.fill, look.flip_x, shape.flip_y} == {drawn.fill, drawn.flip_x, drawn.flip_y});
  if (was_told) the_renderer_has_its_image_and_pose : assert ({left.image, top.absent, held_pose[43:0]} == {told.image, drawn.absent, told_pose[43:0]});
  if (was_told && DEPTHS > 1) the_renderer_has_its_depth : assert (top.depth == depth_of_group(drawn.group));
  a_sprite_is_drawn : cover (was_told);
end
