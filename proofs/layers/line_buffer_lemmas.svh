// The layer line buffer runs two ticks behind the tile AGU. A tick is one clock, or two if the memory runs at
// half speed. These lemmas follow the chosen pixel through the buffer.

wire arriving = dut.line_buffer.arriving_q, aligned = dut.line_buffer.aligned_q;
// `painted_pass` is the plane that the buffer is drawing, and `addressed` counts the words of that plane that
// the tile AGU has addressed.
wire begins_a_plane = fetching && !in_the_cells;
wire [2:0] painted_pass = begins_a_plane ? pass - 1 : pass;
wire is_painting = repaints && !(begins_a_plane && pass == 0);
wire [8:0] addressed = !in_the_cells ? CELLS_IN_VIEW * QUADS : cell_number == 0 ? 0 : (cell_number - 1) * QUADS + quad;
wire [8:0] taken = addressed - arriving, line_writes = taken - aligned;
wire [9:0] ticks_after_line = (x >> HALVED) - (last_pass + 1) * PER_PLANE;

PlaneSample painted;
assign painted = sample_at(painted_pass);
wire [4:0] painted_hidden = painted.left % CELL;
wire [9:0] painted_offset = painted_hidden + pixel_x / SCALE;
wire [1:0] shift = -painted_hidden;
wire [8:0] its_word = painted_offset / 4, its_write = (painted_offset + shift) / 4;
Quad arrival;
assign arrival = dut.line_buffer.quad;
function automatic ColorIndex lane_of(input Quad pixels);
  lane_of = pixels >> COLOR_INDEX_BITS * painted_offset[1:0];
endfunction

// Returns what the line should hold at the chosen pixel once `planes` planes have been drawn.
function automatic [11:0] after(input [3:0] planes);
  after = stacked >> 12 * 3'(planes - 1);
endfunction
localparam WORDS = 1 << $clog2(WIDTH / SCALE / 4);
function automatic [11:0] in_line(input second);
  in_line = dut.line_buffer.lines.word_at((second ? WORDS : 0) | pixel_x / SCALE / 4) >> 12 * (pixel_x / SCALE % 4);
endfunction
wire shows_second = dut.line_buffer.shown_line_q != 0;
wire [11:0] being_shown = in_line(shows_second), being_painted = in_line(!shows_second);

always @* begin
  lemma_two_lines : assert (dut.line_buffer.shown_line_q == (shows_second ? WORDS : 0));
  if (!is_painting) lemma_nothing_arrives : assert (!arriving && !aligned);
  else if (!fetching) lemma_draining : assert (arriving == (ticks_after_line == 0) && aligned == (ticks_after_line <= 1));
  else if (begins_a_plane) lemma_between_planes : assert (arriving == (phase == dut.fetch_fsm.State_Setup) && aligned == !seeking);
  else
    lemma_in_step :
    assert (arriving == (at_entry ? cell_number > 1 : quad != 0) && aligned == (at_entry || quad == 0 ? cell_number > 1 : quad > 1));

  if (ours && is_painting) begin
    lemma_blitter :
    assert (dut.line_buffer.target_q == 10'(4 * line_writes - painted_hidden) && dut.line_buffer.palette_base_q == painted.palette_base
            && `IS(dut.line_buffer.covers_all_q, painted_pass == 0) && (taken == 0 || dut.aligner.offset_q == shift));
    if (arriving && taken == its_word && tick)
      lemma_arriving : assert (lane_of(dut.aligner.mirror ? {arrival.p0, arrival.p1, arrival.p2, arrival.p3} : arrival) == painted.color_index);
    if (taken == its_word + 1) lemma_taken : assert (lane_of(dut.aligner.current_q) == painted.color_index);
    if (taken == its_word + 2) lemma_passed_on : assert (lane_of(dut.aligner.previous_q) == painted.color_index);
    // At half speed, a word is written in both clocks of its tick.
    if (line_writes > its_write || (HALVED && tick && aligned && line_writes == its_write))
      lemma_painted : assert (being_painted == after(painted_pass + 1));
    else if (painted_pass != 0) lemma_yet_to_paint : assert (being_painted == after(painted_pass));
  end
  if (y / SCALE == pixel_y / SCALE) lemma_kept : assert (being_shown == after(PLANES));
end
