// Theorem: sprite evaluation and painting both finish within the line. A sprite is left out only if it does
// not fit in PAINT_CLOCKS or in a list of 256. `overflow` is flagged from then until the next record, and at
// no other time. A host gets access to the memories in every line, once the sprite renderer is idle.

logic left_out = 0, flagged = 0;
always @(posedge clock) begin
  left_out <= !line_end && (left_out || (pending && !fits));
  flagged  <= !record.valid && (flagged || left_out);
end

// When several testers find a sprite at once, each sprite after the first costs another clock.
localparam LAST_SCAN = TURNS_OF_A_SEARCH + (TESTERS > 1 ? 256 : 0);
wire [4:0] blitter_clocks = reading ? cost(look, 0) - 1 - words_done : 0;

always @* begin
  overflow_means_a_sprite_did_not_fit : assert (overflow == flagged);
  if (x >= H_TOTAL - 4)
    the_line_is_finished_in_time : assert (!scanning && !fetched && !pending && !dut.sprite_renderer.painting);
`ifdef HAS_HOST
  if (x == H_TOTAL - 3) a_host_gets_its_turn : assert (asset_ready);
  if (asset_ready)
    a_host_never_disturbs_the_picture : assert (x >= WIDTH + 3 && x < H_TOTAL - 2 && !dut.sprite_renderer.painting);
`endif

  lemma_full : assert (full == left_out);
  if ((scanning || fetched || pending) && !full)
    lemma_scan_timing : assert (x <= (scanning ? turn : TURNS_OF_A_SEARCH + !fetched) + (TESTERS > 1 ? listed : 0));
  lemma_scan_ends :
  assert ((!scanning || x <= LAST_SCAN + 2) && (!fetched || x <= LAST_SCAN + 4)
      && (!pending || x <= LAST_SCAN + 6));
  if (waiting != 0 || blitting)
    lemma_paint_timing :
    assert (x + blitter_clocks + work_of_first(painting_list, waiting)
        <= PAINT_CLOCKS + sampled + (has_sprite || blitting ? 2 : has_job));
end
