// Theorem: unless overflow is flagged, the pixel has the colour of the lowest-numbered sprite that
// is opaque there; failing that, of its tile; failing that, of the background. A front layer hides sprites.
//
// Between frames the solver names that sprite, or SPRITES for none, and its palette entry. The
// assumptions hold it to the truth: the sprite is opaque there, and none before it is. That speaks
// of all sprites, so it may be assumed of any one: here, the one about to be painted.

logic [INDEX_BITS:0] top;
Ink top_ink;
always @(posedge clock) if (between_frames) {top, top_ink} <= {any_top, any_ink};

wire has_top = top < SPRITES;
wire [6:0] top_crossing = crossing(top_of(top), shape_of(top));

Job job;
assign job = dut.painter.lists.read_data;
wire [6:0] job_crossing = crossing(top_of(job.sprite), shape_of(job.sprite));
wire [INK_BITS-1:0] job_ink = !job_crossing[6] ? 0 : ink_of(dut.painter.lefts.word_at(job.sprite),
    dut.painter.looks.words.word_at(job.sprite), job_crossing[5:0]);

`ifdef HAS_SCENERY
// layers/bench.sv proves what the scenery gives: an entry, and whether it lies before the sprites.
logic is_in_front;
logic [10:0] layers_entry;
always @(posedge clock) {is_in_front, layers_entry} <= dut.scenery.pixel;
wire [11:0] right_color = dut.compositor.palette.word_at(has_top && !is_in_front ? top_ink : layers_entry);
always @*
  the_scenery_is_asked_for_the_same_pixel :
  assert ({dut.scenery.x, dut.scenery.y, dut.scenery.line_end, dut.scenery.camera, dut.scenery.staging} == {x, y, line_end, camera, staging});
`else
// The sprites' entries come first, then the background, and then the tiles'.
wire [11:0] right_color = dut.compositor.palette.word_at(has_top ? top_ink : INKS + tile_ink);
`endif
wire on_show = y == pixel_y && x == pixel_x + 3;

always @* begin
  if (!between_frames) begin
    chosen_top :
    assume (top <= SPRITES && top_ink < INKS && has_top == (top_ink != 0) && (!has_top || top_crossing[6]));
    if (job.sprite < top) chosen_none_above : assume (job_ink == 0);
    if (job.sprite == top && has_top) chosen_ink : assume (job_ink == top_ink);
  end

  if (on_show && !overflow) the_top_opaque_sprite_is_shown : assert (color == right_color);

  a_second_sprite_shows_through : cover (on_show && !overflow && top == 1);
  no_sprite_is_there : cover (on_show && !overflow && !has_top);
end
