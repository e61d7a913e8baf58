// Theorem: the renderer's tables hold, for any sprite, what was last reported or edited.

(* anyconst *) logic [9:0] watched;
Top its_top;
Left its_left;
Traits its_shape, its_look;
assign {its_top, its_shape} = {top_of(watched), shape_of(watched)};
assign {its_left, its_look} = {dut.painter.lefts.word_at(watched), dut.painter.looks.words.word_at(watched)};

logic told_x = 0, told_y = 0, told_traits = 0;
Report x_report, y_report;
Traits edited;
always @(posedge clock) begin
  if (report.valid && report.sprite == watched && !report.vertical) {told_x, x_report} <= {1'b1, report};
  if (report.valid && report.sprite == watched && report.vertical) {told_y, y_report} <= {1'b1, report};
  if (edit.write_traits && edit.sprite == watched) {told_traits, edited} <= {1'b1, edit.traits};
end

always @* begin
  assume (watched < SPRITES);

  if (told_x)
    x_is_kept : assert (its_left.x == x_report.pixel && its_left.image == x_report.image % IMAGE_WORDS);
  if (told_y) y_is_kept : assert (its_top.y == y_report.pixel);
  if (told_traits) begin
    shapes_are_kept :
    assert ({its_shape.width, its_shape.height, its_shape.flip_y} == {edited.width, edited.height, edited.flip_y});
    looks_are_kept :
    assert ({its_look.width, its_look.fill, its_look.flip_x} == {edited.width, edited.fill, edited.flip_x});
  end
end

// Every table starts from the one scene and takes the same edits, so they agree about a sprite's
// width. Scenes and the host's bridge allow sizes of 1 to 64, or 0 by 0.
function automatic logic is_legal(input [9:0] sprite);
  Traits shape, look;
  shape = shape_of(sprite);
  look = dut.painter.looks.words.word_at(sprite);
  is_legal = shape.width == look.width && shape.width <= 64 && shape.height <= 64
      && (shape.width != 0 || shape.height == 0);
endfunction

`HOLDS_WHILE_WRITTEN(lefts, dut.painter.lefts.write, dut.painter.lefts.read_data)
`HOLDS_WHILE_WRITTEN(looks, dut.painter.looks.words.write, dut.painter.looks.words.read_data)
`HOLDS_WHILE_WRITTEN(images, dut.painter.brush.images.write, dut.painter.brush.images.read_data)
`HOLDS_WHILE_WRITTEN(palette, dut.palette.write, dut.palette.read_data)
