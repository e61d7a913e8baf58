// Theorem: a box inside solid edges stays inside. It moves in a straight line, a pixel at a time, and takes
// two clocks per pixel. It stops short only if the next pixel is past an edge or in a tile.

wire backward = distance < 0;
wire [7:0] pixels_asked = backward ? -distance : distance;
wire [PIXEL_BITS-1:0] pixels_gone = backward ? from - position : position - from;
wire against_edge = is_confined && (backward ? position == 0 : position + length == screen);
// This is the row or column of pixels that the box would enter next.
wire [PIXEL_BITS-1:0] next_pixels = backward ? position - 1 : position + length;

wire probing = dut.sweep.state_q == dut.sweep.Travel_Probe;
wire deciding = dut.sweep.state_q == dut.sweep.Travel_Decide;
wire checking_tiles = dut.sweep.state_q == dut.sweep.Travel_CheckTiles;

Pixel pixels_gone_before, clocks;
always @(posedge clock) begin
  pixels_gone_before <= moving ? pixels_gone : 0;
  clocks <= moving ? clocks + !checking_tiles : 1;
end

always @* begin
  if (moving) begin
    if (is_confined) the_box_stays_inside : assert (position + length <= screen);
    it_never_overshoots : assert (pixels_gone <= pixels_asked);
    it_goes_a_pixel_at_a_time :
    assert (pixels_gone == pixels_gone_before || pixels_gone == pixels_gone_before + 1);
    it_takes_two_clocks_a_pixel : assert (clocks <= 2 * pixels_asked + 2);
  end
  if (done) begin
    only_a_move_ends : assert (moving);
    blocked_means_short : assert (blocked == (pixels_gone != pixels_asked));
    if (blocked) it_ends_flush : assert (blocked_by_tile != against_edge);
    else a_result_blames_no_tile : assert (!blocked_by_tile);
  end

  lemma_busy : assert (moving ? probing || deciding || checking_tiles || done
      : dut.sweep.state_q == dut.sweep.Travel_Idle);
  if (moving) begin
    lemma_shortfall :
    assert (shortfall == 8'(backward ? pixels_gone - pixels_asked : pixels_asked - pixels_gone));
    if (!done) lemma_clocks : assert (clocks == 2 * pixels_gone + (probing ? 1 : deciding ? 2 : 3));
  end
  if (deciding || checking_tiles) lemma_lead : assert (shortfall != 0 && `IS(dut.sweep.lead_q, next_pixels));

  a_box_arrives : cover (done && !blocked && pixels_gone == (LONGEST < 3 ? LONGEST : 3));
`ifdef HAS_SOLID_EDGES
  an_edge_stops_a_box : cover (done && blocked && against_edge && pixels_gone == (LONGEST < 3 ? 0 : 2));
`endif
end
