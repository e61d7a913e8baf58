// Theorem: unless overflow is flagged, the pixel has the colour of the sprite of lowest rank that is opaque
// there. If there is none, it has the colour of its tile, or else of the background. A front layer hides
// sprites.
//
// Between frames, the solver names that sprite, or SPRITES for none, and its palette entry. The assumptions
// force that answer to be true: the sprite is opaque there, and none of lower rank is. That applies to
// every sprite, so the bench applies it to the one that is about to be painted. `turned.svh` does so for turned sprites.

logic [INDEX_BITS:0] top;
ColorIndex top_color_index;
always @(posedge clock) if (between_frames) {top, top_color_index} <= {any_top, any_color_index};

wire has_top = top < SPRITES;
Rank top_rank;
assign top_rank = rank_of(top);
wire [9:0] top_crossing = crossing(top_of(top), shape_of(top));

Job job;
assign job = dut.sprite_renderer.lists.read_data;
wire [9:0] job_crossing = crossing(top_of(job.sprite), shape_of(job.sprite));
wire [COLOR_INDEX_BITS-1:0] job_color_index = !job_crossing[9] ? 0 : color_index_of(dut.sprite_renderer.lefts.word_at(job.sprite),
    dut.sprite_renderer.looks.words.word_at(job.sprite), job_crossing[5:0]);
wire job_is_turned = span_of(dut.sprite_renderer.lefts.word_at(job.sprite)) != 0;

`ifdef HAS_BLENDS
// screen/bench.sv proves how the three buffers' pixels are blended.
wire [COLOR_INDEX_BITS-1:0] topmost = dut.translucent.colors.pixel, its_quarters = dut.translucent.transparencies.pixel;
wire [11:0] right_color = top_color_index;
wire [11:0] shown = buffer == 0 ? dut.compositor.sprite_pixel : buffer == 1 ? topmost : its_quarters;
wire is_displayed = y == pixel_y && x == pixel_x + 2;
always @*
  the_topmost_sprite_is_blended :
  assert (dut.compositor.sprite_transparency == its_quarters % 4 && dut.compositor.translucent_pixel == (its_quarters % 4 != 0 ? topmost : 0));
`elsif HAS_HOST
wire [11:0] shown = color;
wire is_displayed = y == pixel_y && x == pixel_x + 3;
`ifdef HAS_LAYERS
// layers/bench.sv proves the layer renderer's output: a palette entry, and whether it lies in front of the
// sprites.
logic is_in_front;
logic [10:0] layers_entry;
always @(posedge clock) {is_in_front, layers_entry} <= dut.layers.pixel;
wire [11:0] right_color = dut.compositor.palette.word_at(has_top && !is_in_front ? top_color_index : layers_entry);
always @*
  the_layers_are_asked_for_the_same_pixel :
  assert ({dut.layers.x, dut.layers.y, dut.layers.line_end, dut.layers.camera, dut.layers.layer_control} == {x, y, line_end, camera, layer_control});
`else
// In the palette, the sprites' entries come first, then the background's, and then the tiles'.
wire [11:0] right_color = dut.compositor.palette.word_at(has_top ? top_color_index : COLOR_INDICES + tile_color_index);
`endif
`else
// screen/bench.sv proves what becomes of the sprites' pixel.
wire [11:0] right_color = top_color_index, shown = dut.lines.pixel;
wire is_displayed = y == pixel_y && x == pixel_x + 2;
`endif

always @* begin
  if (!between_frames) begin
    chosen_top :
    assume (top <= SPRITES && top_color_index < COLOR_INDICES && has_top == (top_color_index != 0) && (!has_top || top_crossing[9]));
    if (rank_of(job.sprite) < top_rank && !job_is_turned && !is_loading) chosen_none_above : assume (job_color_index == 0);
    if (job.sprite == top && has_top && !job_is_turned && !is_loading) chosen_color_index : assume (job_color_index == top_color_index);
  end

  if (is_displayed && is_whole) the_top_opaque_sprite_is_shown : assert (shown == right_color);

  a_sprite_shows : cover (is_displayed && is_whole && top == (SPRITES > 1));
  no_sprite_is_there : cover (is_displayed && is_whole && !has_top);
end
