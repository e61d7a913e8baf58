// A list is painted one line ahead, from its last entry to its first. These lemmas follow it through the
// sprite renderer and the blitter to the chosen pixel's lane of the line buffer.

wire ours = painting_ours && is_whole;
wire has_job = dut.sprite_renderer.has_job_q, has_sprite = dut.sprite_renderer.has_sprite_q;
wire [8:0] unread = dut.sprite_renderer.unread_q;
// The entries below this index have not reached the blitter, and the entry at this index is the last that
// has.
wire [8:0] waiting = unread + has_job + has_sprite;

function automatic logic index_is_right(input [7:0] index);
  index_is_right = index >= unread
      || belongs_at(job_at(painting_list, index), painting_list, index, ours, painted_above);
endfunction
held_a_clock_ago current_index (clock, index_is_right(unread - 1));
Job next_job;
assign next_job = job_at(painting_list, unread - 1);
held_a_clock_ago current_job (clock, next_job.sprite >= SPRITES || is_legal(next_job.sprite));

function automatic logic color_index_suits(input ColorIndex color_index, input [8:0] index);
  color_index_suits = !ours || index > painted_above || color_index == (index == painted_above ? top_color_index : 0);
endfunction

// `next_*` describes the row that is offered to the blitter, and the other names describe the row that it is
// drawing.
Left next_left, left;
Attributes next_look, look;
wire [8:0] next_row = dut.sprite_renderer.row_q;
logic [5:0] row;
ColorIndex color_index;
logic [4:0] words_done;
logic blitting = 0;
wire reading = dut.sprite_renderer.blitter.agu.reading_q, ending = reading && dut.sprite_renderer.blitter.agu.ready;
assign {next_left, next_look} = {dut.sprite_renderer.lefts.read_data, dut.sprite_renderer.looks.attrs};
wire [COLOR_INDEX_BITS-1:0] next_color_index = color_index_of(next_left, next_look, next_row);
wire next_is_turned = has_sprite && span_of(next_left) != 0;
always @(posedge clock)
  if (reading && !ending) words_done <= words_done + 1;
  else begin
    {blitting, words_done} <= {has_sprite && !next_is_turned, 5'b0};
    {left, look, row, color_index} <= {next_left, next_look, 6'(next_row), next_color_index};
  end

`ifdef HAS_TURNS
`include "render/turned.svh"
`else
wire [9:0] sampled = 0;
wire top_is_sampled = 0;
wire [COLOR_INDEX_BITS-1:0] sampled_color_index = 0;
`endif

wire [5:0] last_column = look.width - 1;
wire [3:0] last_word = last_column / 4;
// A mirrored row starts with the padding of its last word.
wire [SCREEN_BITS-1:0] first_pixel = look.flip_x ? left.x - (3 - last_column % 4) : left.x;
wire [7:0] words_to_pixel = column / 4 - first_pixel / 4;
wire [3:0] word_in_row = look.flip_x ? last_word - words_done : words_done;

// The line write comes two clocks after the blitter reaches the pixel's word, and is stored after three.
wire top_is_painted = !has_top || top_is_sampled || waiting < painted_above
    || (waiting == painted_above && (!blitting || words_done > words_to_pixel));
logic [1:0] was_painted = 0;
ColorIndex color_index_fetched = 0, color_index_due = 0;
always @(posedge clock) begin
  was_painted <= {was_painted, painting_ours && top_is_painted};
  color_index_fetched <= blitting && (words_done == words_to_pixel || (ending && words_done + 1 == words_to_pixel)) ? color_index : sampled_color_index;
  color_index_due <= color_index_fetched;
end

function automatic ColorIndex lane_of(input Quad quad);
  lane_of = quad >> COLOR_INDEX_BITS * column[1:0];
endfunction

LineWrite line_write;
`ifdef HAS_BLENDS
assign line_write = buffer == 0 ? dut.lines.line_write : buffer == 1 ? dut.colors.line_write : dut.transparencies.line_write;
`else
assign line_write = dut.sprite_renderer.line_write;
`endif
wire [7:0] pixel_word = column / 4;
wire [COLOR_INDEX_BITS-1:0] written_color_index = line_write.valid && line_write.word == pixel_word ? lane_of(line_write.quad)
    : line_write.spills && 8'(line_write.word + 1) == pixel_word ? lane_of(line_write.spill) : 0;

`ifdef HAS_UNCROWDED
`include "render/simple_lines.svh"
`else
`include "render/banked_lines.svh"
`endif
wire [COLOR_INDEX_BITS-1:0] being_shown = in_line(showing_odd), being_painted = in_line(!showing_odd);

always @* begin
  if (has_job) lemma_legal_job : assert (is_legal(job.sprite));

  lemma_fetching :
  assert (unread <= LIST_SIZE && waiting <= LIST_SIZE && (blitting || !reading)
      && (unread == 0 || has_job || (!has_sprite && !blitting))
      && (!has_job || has_sprite || !blitting));
  if (next_y >= HEIGHT) lemma_nothing_to_paint : assert (waiting == 0 && !blitting);
  lemma_unread_indices : assert (index_is_right(any_index));
  if (has_job) lemma_job : assert (belongs_at(job, painting_list, unread, ours, painted_above));
  if (has_sprite)
    lemma_sprite :
    assert ((next_is_turned || color_index_suits(next_color_index, waiting - 1)) && next_look.width != 0 && next_look.width <= WIDEST
        && work_of_first(painting_list, waiting) == 11'(work_of_first(painting_list, waiting - 1)) + cost(next_look, span_of(next_left)));
  if (blitting) begin
    if (!is_loading) lemma_color_index : assert (color_index == color_index_of(left, look, row) && color_index_suits(color_index, waiting));
    lemma_blitter :
    assert (look.width != 0 && look.width <= WIDEST
        && words_done <= last_word + 1 && reading == (words_done <= last_word)
        && dut.sprite_renderer.blitter.agu.target_q == 8'(first_pixel / 4 + words_done)
        && dut.sprite_renderer.blitter.agu.style_q == {quarters_of(left), look.fill, look.flip_x, first_pixel[1:0]});
  end
  if (reading)
    lemma_reading :
    assert (dut.sprite_renderer.blitter.agu.words_after_q == 4'(last_word - words_done)
        && ending == (PIPELINED && last_word >= 2 && words_done == last_word)
        && `IS(dut.sprite_renderer.blitter.agu.first_word_q, words_done == 0)
        && `IS(dut.sprite_renderer.blitter.agu.tail_q, 3 - last_column % 4)
        && `IS(dut.sprite_renderer.blitter.agu.address_q, 16'(left.image + word_of(look.width, row, word_in_row))));
  if (!is_loading) lemma_line_write : assert (written_color_index == color_index_due);

  if (choosing_ours && is_wiped) lemma_wiped : assert (being_shown == 0);
  if (ours && !has_top)
    lemma_all_above : assert (painted_above >= waiting + blitting && being_painted == 0);
  if (ours && top_is_painted && was_painted[1]) lemma_painted : assert (being_painted == top_color_index);
  if (y == pixel_y && is_whole) begin
    if (x <= last_read_x) lemma_kept : assert (being_shown == top_color_index);
    if (x > first_read_x && x <= pixel_x + 1) lemma_read : assert (lane_of(shown_word) == top_color_index);
  end
end
