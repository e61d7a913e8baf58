// This finds the chosen pixel in line buffers that have two banks, each of which is wiped soon after it is read.

function automatic Quad stored(input [7:0] address);
  stored = pixel_word[0] ? dut.lines.banked.odd.words.word_at(address) : dut.lines.banked.even.words.word_at(address);
`ifdef HAS_BLENDS
  if (buffer == 1) stored = pixel_word[0] ? dut.colors.banked.odd.words.word_at(address) : dut.colors.banked.even.words.word_at(address);
  if (buffer >= 2)
    stored = pixel_word[0] ? dut.transparencies.banked.odd.words.word_at(address) : dut.transparencies.banked.even.words.word_at(address);
`endif
endfunction

function automatic ColorIndex in_line(input odd);
  in_line = lane_of(stored({pixel_word[7:1], odd}));
endfunction

logic showing_odd;
Quad shown_word;
always @* begin
  {showing_odd, shown_word} = {dut.lines.banked.showing_odd_q, pixel_word[0] ? dut.lines.banked.odd.shown : dut.lines.banked.even.shown};
`ifdef HAS_BLENDS
  if (buffer == 1)
    {showing_odd, shown_word} = {dut.colors.banked.showing_odd_q, pixel_word[0] ? dut.colors.banked.odd.shown : dut.colors.banked.even.shown};
  if (buffer >= 2)
    {showing_odd, shown_word} = {
      dut.transparencies.banked.showing_odd_q, pixel_word[0] ? dut.transparencies.banked.odd.shown : dut.transparencies.banked.even.shown
    };
`endif
end
// The word is read for as long as the beam is at the first of eight columns.
wire [SCREEN_BITS-1:0] first_read_x = column / 8 * 8 * SCALE, last_read_x = first_read_x + SCALE - 1;

// `turns` marks the clocks in which the blitter uses the pixel's bank, so that the bank cannot be wiped. Bit
// 0 is two clocks ahead, and bit 2 is the current clock. No run of them is longer than LONGEST.
localparam LONGEST = TURNS ? 6 : 3;
Fetch fetch;
assign fetch = dut.sprite_renderer.blitter.fetch;
logic was_fetching = 0;
logic [LONGEST+1:0] turns_before = 0;
wire [LONGEST+2:0] turns = {turns_before, ending || ((fetch.valid || was_fetching) && fetch.target[0] == pixel_word[0])};
always @(posedge clock) {was_fetching, turns_before} <= {fetch.valid, turns[LONGEST+1:0]};

// Returns whether the latest `clocks` of `history` were all turns.
function automatic logic is_run(input [LONGEST+2:0] history, input [9:0] clocks);
  is_run = clocks <= LONGEST + 1 && ~history % (1 << clocks) == 0;
endfunction
wire wipe_is_put_off = is_run(turns >> 3, x - last_read_x - 1);
wire is_wiped = x > last_read_x && !wipe_is_put_off;

always @* begin
  lemma_turns :
  assert (turns[2] == (line_write.spills || (line_write.valid && line_write.word[0] == pixel_word[0]))
      && !(&turns[LONGEST:0]) && !(&turns[LONGEST+1:1]) && !(&turns[LONGEST+2:2]));
`ifdef HAS_TURNS
  // A turned row stays in one word for four clocks.
  if (sampled > 2) lemma_turned_run : assert (!is_run(turns >> 1, !is_walking ? 1 : fetch.target[0] == pixel_word[0] ? fetch.shift + 1 : 5));
`endif
end
