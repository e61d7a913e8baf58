// This finds the chosen pixel in line buffers that share one RAM, which is wiped in horizontal blanking.

function automatic ColorIndex in_line(input odd);
  in_line = lane_of(dut.lines.simple.words.word_at({pixel_word, odd}));
endfunction
wire showing_odd = dut.lines.simple.showing_odd_q;
wire [SCREEN_BITS-1:0] first_read_x = pixel_x, last_read_x = pixel_x;
Quad shown_word;
assign shown_word = dut.lines.simple.words.read_data;
wire is_wiped = x > WIDTH + pixel_word;

// The blitter's pipeline is empty in time, so what it writes in blanking is transparent.
always @* if (x >= WIDTH - 2) lemma_drained : assert (!dut.sprite_renderer.blitter.fetched_q[0]);
