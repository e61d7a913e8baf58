// This finds the chosen pixel in line buffers that have two banks, each of which is wiped soon after it is read.

function automatic ColorIndex in_line(input odd);
  in_line = lane_of(pixel_word[0] ? dut.lines.odd.words.word_at({pixel_word[7:1], odd})
      : dut.lines.even.words.word_at({pixel_word[7:1], odd}));
endfunction
wire showing_odd = dut.lines.showing_odd_q;
wire [SCREEN_BITS-1:0] read_x = pixel_x / 8 * 8;
Quad shown_word;
assign shown_word = pixel_word[0] ? dut.lines.odd.shown : dut.lines.even.shown;

// `turns` marks the clocks in which the blitter uses the pixel's bank, so that the bank cannot be wiped. Bit
// 0 is two clocks ahead, and bit 2 is the current clock.
logic was_reading = 0;
logic [4:0] turns_before = 0;
wire [5:0] turns = {turns_before, ending || ((reading || was_reading) && dut.sprite_renderer.blitter.agu.target_q[0] == pixel_word[0])};
always @(posedge clock) {was_reading, turns_before} <= {reading, turns[4:0]};
wire wipe_is_put_off = x == read_x + 1 || (x == read_x + 2 && turns[3]) || (x == read_x + 3 && &turns[4:3])
    || (x == read_x + 4 && &turns[5:3]);
wire is_wiped = x > read_x && !wipe_is_put_off;

always @*
  lemma_turns :
  assert (turns[2] == (line_write.spills || (line_write.valid && line_write.word[0] == pixel_word[0]))
      && !(&turns[3:0]) && !(&turns[4:1]) && !(&turns[5:2]));
