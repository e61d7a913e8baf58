// This finds the chosen pixel in line buffers that share one RAM, which is wiped in horizontal blanking.

function automatic ColorIndex in_line(input odd);
  in_line = lane_of(dut.lines.simple.words.word_at({pixel_word, odd}));
`ifdef HAS_BLENDS
  if (buffer == 1) in_line = lane_of(dut.colors.simple.words.word_at({pixel_word, odd}));
  if (buffer >= 2) in_line = lane_of(dut.transparencies.simple.words.word_at({pixel_word, odd}));
`endif
endfunction

logic showing_odd;
Quad shown_word;
always @* begin
  {showing_odd, shown_word} = {dut.lines.simple.showing_odd_q, dut.lines.simple.words.read_data};
`ifdef HAS_BLENDS
  if (buffer == 1) {showing_odd, shown_word} = {dut.colors.simple.showing_odd_q, dut.colors.simple.words.read_data};
  if (buffer >= 2) {showing_odd, shown_word} = {dut.transparencies.simple.showing_odd_q, dut.transparencies.simple.words.read_data};
`endif
end
wire [SCREEN_BITS-1:0] first_read_x = pixel_x, last_read_x = pixel_x;
wire is_wiped = x > WIDTH + pixel_word;

// The blitter's pipeline is empty in time, so what it writes in blanking is transparent.
always @* if (x >= WIDTH - 2) lemma_drained : assert (!dut.sprite_renderer.blitter.fetched_q[0]);
