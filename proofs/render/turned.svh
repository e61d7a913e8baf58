// A turned sprite gives the chosen pixel the colour of the texel that the sampler finds there. `sampler/exact.sv` proves
// which texel that is, for a sampler that is asked as the theorem below says.
//
// `sampled` counts the clocks that the row on offer has had. The sampler is at its first pixel after TURNED_ROW.

SpriteIndex next_sprite;
logic [9:0] sampled = 0;
Texel texel;
assign texel = dut.turned_agu.sampler.texel;
wire [8:0] span = span_of(next_left);
wire [SCREEN_BITS-1:0] inset = column - next_left.x;
wire [9:0] position = sampled - TURNED_ROW;
wire is_sampling = next_is_turned && (!reading || ending), is_walking = sampled >= TURNED_ROW;
wire is_last = is_walking && position + 1 == span, is_at_pixel = is_walking && position == inset;
always @(posedge clock) begin
  sampled <= is_sampling && !is_last ? sampled + 1 : 0;
  if (dut.sprite_renderer.blitter.ready) next_sprite <= job.sprite;
end

wire [COLOR_INDEX_BITS-1:0] sampled_color_index = is_at_pixel && texel.is_inside ? image_pixel(next_left, next_look, texel.column, texel.row) : 0;
wire top_is_sampled = waiting == painted_above + 1 && is_walking && position > inset;

always @* begin
  if (painting_ours && next_is_turned && !is_loading) begin
    if (rank_of(next_sprite) < top_rank) chosen_no_texel_above : assume (sampled_color_index == 0);
    if (next_sprite == top) chosen_texel : assume (inset < span && (!is_at_pixel || sampled_color_index == top_color_index));
  end

  if (is_sampling)
    the_sampler_is_asked_about_this_row :
    assert (dut.turned_agu.sampler.restart == (sampled == 0) && dut.turned_agu.sampler.column == 0
        && dut.turned_agu.sampler.pose == next_left.pose && next_left == dut.sprite_renderer.lefts.word_at(next_sprite)
        && dut.turned_agu.sampler.attrs == dut.sprite_renderer.looks.words.word_at(next_sprite)
        && (!ours || {1'b1, dut.turned_agu.sampler.row} == crossing(top_of(next_sprite), shape_of(next_sprite))));

  if (next_is_turned)
    lemma_turned_job :
    assert (belongs_at({dut.sprite_renderer.row_q, next_sprite}, painting_list, waiting - 1, ours, painted_above)
        && next_left == dut.sprite_renderer.lefts.word_at(next_sprite) && next_look == dut.sprite_renderer.looks.words.word_at(next_sprite));
  lemma_running : assert (dut.turned_agu.running_q == (sampled != 0));
  if (sampled != 0)
    lemma_sampling :
    assert (next_is_turned && !blitting && sampled < TURNED_ROW + span && texel.valid == is_walking
        && dut.turned_agu.sampler.step_q == (sampled > 20 ? 31 : 20 - sampled)
        && dut.turned_agu.remaining_q == span - (is_walking ? position : 0)
        && dut.turned_agu.x_q == 10'(next_left.x + (is_walking ? position : 0)));

  a_turned_sprite_is_on_top : cover (ours && next_sprite == top && is_at_pixel && position > 1);
end
