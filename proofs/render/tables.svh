// Theorem: the renderer's tables hold, for any sprite, what its last record said.

localparam SCREEN = 1 << SCREEN_BITS;
(* anyconst *) SpriteIndex watched;
Crown its_top;
Left its_left;
Traits its_shape, its_look;
assign {its_top, its_shape} = {top_of(watched), shape_of(watched)};
assign {its_left, its_look} = {dut.painter.lefts.word_at(watched), dut.painter.looks.words.word_at(watched)};

logic told = 0;
Record last;
Traits its_traits;
assign its_traits = last.traits;
always @(posedge clock) if (record.valid && record.sprite == watched) {told, last} <= {1'b1, record};

always @* begin
  chosen_sprite : assume (watched < SPRITES);

  // The screen shows the world modulo its own wrap.
  if (told) begin
    x_is_kept : assert (its_left.x == last.x % SCREEN && its_left.image == last.image % IMAGE_WORDS);
    y_is_kept : assert (its_top.y == last.y % SCREEN && its_top.absent == its_traits.absent);
    shapes_are_kept :
    assert ({its_shape.width, its_shape.height, its_shape.flip_y} == {its_traits.width, its_traits.height, its_traits.flip_y});
    looks_are_kept :
    assert ({its_look.width, its_look.fill, its_look.flip_x} == {its_traits.width, INK_BITS'(its_traits.fill % INKS), its_traits.flip_x});
  end
end

// The tables take the same records, so they agree about a sprite's width.
function automatic logic is_legal(input SpriteIndex sprite);
  Traits shape, look;
  shape = shape_of(sprite);
  look = dut.painter.looks.words.word_at(sprite);
  is_legal = shape.width == look.width && shape.width <= 64 && shape.height <= 64
      && (shape.width != 0 || shape.height == 0);
endfunction

logic has_begun = 0;
always @(posedge clock) has_begun <= 1;
always @* begin
  // They are filled from the one scene, which has been checked.
  if (!has_begun) outside_scene_is_legal : assume (is_legal(watched));
  lemma_legal : assert (is_legal(watched));
end

`HOLDS_WHILE_WRITTEN(lefts, dut.painter.lefts.write, dut.painter.lefts.read_data)
`HOLDS_WHILE_WRITTEN(looks, dut.painter.looks.words.write, dut.painter.looks.words.read_data)
`HOLDS_WHILE_WRITTEN(images, dut.painter.brush.images.write, dut.painter.brush.images.read_data)
`HOLDS_WHILE_WRITTEN(palette, dut.compositor.palette.write, dut.compositor.palette.read_data)
