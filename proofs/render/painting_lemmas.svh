// A list is painted a line ahead, from its last place to its first. These lemmas follow it through
// the painter and the brush to the pixel's lane of the line buffer.

wire ours = painting_ours && !overflow;
wire has_job = dut.painter.has_job_q, has_sprite = dut.painter.has_sprite_q;
wire [8:0] unread = dut.painter.unread_q;
// The places below this have not reached the brush, and this one is the last that has.
wire [8:0] waiting = unread + has_job + has_sprite;

function automatic logic place_is_right(input [7:0] place);
  place_is_right = place >= unread
      || belongs_at(job_at(painting_list, place), painting_list, place, ours, painted_above);
endfunction
held_a_clock_ago place_in_hand (clock, place_is_right(unread - 1));
Job next_job;
assign next_job = job_at(painting_list, unread - 1);
held_a_clock_ago job_in_hand (clock, next_job.sprite >= SPRITES || is_legal(next_job.sprite));

function automatic logic ink_suits(input Ink ink, input [8:0] place);
  ink_suits = !ours || place > painted_above || ink == (place == painted_above ? top_ink : 0);
endfunction

// The row on offer to the brush, and the row that it has.
Left next_left, left;
Traits next_look, look;
logic [5:0] row;
Ink ink;
logic [4:0] words_done;
logic brushing = 0;
wire reading = dut.painter.brush.reader.reading_q, ending = reading && dut.painter.brush.reader.ready;
assign {next_left, next_look} = {dut.painter.lefts.read_data, dut.painter.looks.traits};
wire [INK_BITS-1:0] next_ink = ink_of(next_left, next_look, dut.painter.row_q);
always @(posedge clock)
  if (reading && !ending) words_done <= words_done + 1;
  else begin
    {brushing, words_done} <= {has_sprite, 5'b0};
    {left, look, row, ink} <= {next_left, next_look, dut.painter.row_q, next_ink};
  end

wire [5:0] last_column = look.width - 1;
wire [3:0] last_word = last_column / 4;
// A mirrored row starts with the padding of its last word.
wire [SCREEN_BITS-1:0] first_pixel = look.flip_x ? left.x - (3 - last_column % 4) : left.x;
wire [7:0] words_to_pixel = pixel_x / 4 - first_pixel / 4;
wire [3:0] word_in_row = look.flip_x ? last_word - words_done : words_done;

// Two clocks after the brush is at the pixel's word, the stroke comes; after three, it is stored.
wire top_is_painted = !has_top || waiting < painted_above
    || (waiting == painted_above && (!brushing || words_done > words_to_pixel));
logic [1:0] was_painted = 0;
Ink ink_fetched = 0, ink_due = 0;
always @(posedge clock) begin
  was_painted <= {was_painted, painting_ours && top_is_painted};
  ink_fetched <= brushing && (words_done == words_to_pixel || (ending && words_done + 1 == words_to_pixel)) ? ink : 0;
  ink_due <= ink_fetched;
end

function automatic Ink lane_of(input Quad quad);
  lane_of = quad >> INK_BITS * pixel_x[1:0];
endfunction

Stroke stroke;
assign stroke = dut.painter.stroke;
wire [7:0] pixel_word = pixel_x / 4;
wire [INK_BITS-1:0] stroke_ink = stroke.valid && stroke.word == pixel_word ? lane_of(stroke.quad)
    : stroke.spills && 8'(stroke.word + 1) == pixel_word ? lane_of(stroke.spill) : 0;

function automatic Ink in_line(input odd);
  in_line = lane_of(pixel_word[0] ? dut.lines.odd.words.word_at({pixel_word[7:1], odd})
      : dut.lines.even.words.word_at({pixel_word[7:1], odd}));
endfunction
wire [INK_BITS-1:0] being_shown = in_line(dut.lines.showing_odd_q), being_painted = in_line(!dut.lines.showing_odd_q);
wire [SCREEN_BITS-1:0] read_x = pixel_x / 8 * 8;

// The clocks in which the brush has the pixel's bank, so that it cannot be wiped: the lowest bit is
// two clocks ahead, and bit 2 is now.
logic was_reading = 0;
logic [4:0] turns_before = 0;
wire [5:0] turns = {turns_before, ending || ((reading || was_reading) && dut.painter.brush.reader.target_q[0] == pixel_word[0])};
always @(posedge clock) {was_reading, turns_before} <= {reading, turns[4:0]};
wire wipe_is_put_off = x == read_x + 1 || (x == read_x + 2 && turns[3]) || (x == read_x + 3 && &turns[4:3])
    || (x == read_x + 4 && &turns[5:3]);

always @* begin
  if (has_job) lemma_legal_job : assert (is_legal(job.sprite));

  lemma_fetching :
  assert (unread <= LIST_SIZE && waiting <= LIST_SIZE && (brushing || !reading)
      && (unread == 0 || has_job || (!has_sprite && !brushing))
      && (!has_job || has_sprite || !brushing));
  if (next_y >= HEIGHT) lemma_nothing_to_paint : assert (waiting == 0 && !brushing);
  lemma_unread_places : assert (place_is_right(any_place));
  if (has_job) lemma_job : assert (belongs_at(job, painting_list, unread, ours, painted_above));
  if (has_sprite)
    lemma_sprite :
    assert (ink_suits(next_ink, waiting - 1) && next_look.width != 0 && next_look.width <= 64
        && work_of_first(painting_list, waiting) == 11'(work_of_first(painting_list, waiting - 1)) + cost(next_look));
  if (brushing) begin
    lemma_ink : assert (ink == ink_of(left, look, row) && ink_suits(ink, waiting));
    lemma_brush :
    assert (look.width != 0 && look.width <= 64
        && words_done <= last_word + 1 && reading == (words_done <= last_word)
        && dut.painter.brush.reader.target_q == 8'(first_pixel / 4 + words_done)
        && dut.painter.brush.reader.pen_q == {look.fill, look.flip_x, first_pixel[1:0]});
  end
  if (reading)
    lemma_reading :
    assert (dut.painter.brush.reader.words_after_q == 4'(last_word - words_done)
        && ending == (HURRIES && last_word >= 2 && words_done == last_word)
        && dut.painter.brush.reader.first_word_q == (words_done == 0)
        && dut.painter.brush.reader.tail_q == 3 - last_column % 4
        && dut.painter.brush.reader.address_q == 16'(left.image + word_of(look.width, row, word_in_row)));
  lemma_stroke : assert (stroke_ink == ink_due);
  lemma_turns :
  assert (turns[2] == (stroke.spills || (stroke.valid && stroke.word[0] == pixel_word[0]))
      && !(&turns[3:0]) && !(&turns[4:1]) && !(&turns[5:2]));

  if (choosing_ours && x > read_x && !wipe_is_put_off) lemma_wiped : assert (being_shown == 0);
  if (ours && !has_top)
    lemma_all_above : assert (painted_above >= waiting + brushing && being_painted == 0);
  if (ours && top_is_painted && was_painted[1]) lemma_painted : assert (being_painted == top_ink);
  if (y == pixel_y && !overflow) begin
    if (x <= read_x) lemma_kept : assert (being_shown == top_ink);
    else if (x <= pixel_x + 1) lemma_read : assert (lane_of(pixel_word[0] ? dut.lines.odd.shown : dut.lines.even.shown) == top_ink);
  end
end
