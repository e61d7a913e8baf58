// The layer line buffer runs two ticks behind the tile AGU. A tick is one clock, or two if the memory runs at
// half speed. These lemmas follow the chosen pixel through the buffer.

wire arriving = dut.line_buffer.arriving_q, aligned = dut.line_buffer.aligned_q, flushed = `OR_ZERO(dut.line_buffer.flushed_q);
// `painted_pass` is the plane that the buffer is drawing.
wire begins_a_plane = fetching && !in_the_cells;
wire [2:0] painted_pass = begins_a_plane ? pass - 1 : pass;
wire is_painting = repaints && !(begins_a_plane && pass == 0);
wire [9:0] ticks_after_line = (x >> HALVED) - (last_pass + 1) * PER_PLANE;

PlaneSample painted;
assign painted = sample_at(painted_pass);
wire [5:0] painted_hidden = painted.left.pixels;

// Each of these files says where the next write goes, and where the chosen pixel is: in the word that arrives, or in one of
// the aligner's two. That word has it in `lane`.
wire [9:0] target;
wire [1:0] lane;
wire is_arriving, is_current, is_previous, is_being_written, is_written;
`ifdef HAS_PADDING
`include "layers/padded_cells.svh"
`else
`include "layers/whole_cells.svh"
`endif

Quad arrival;
assign arrival = dut.line_buffer.quad;
function automatic ColorIndex lane_of(input Quad pixels);
  lane_of = pixels >> COLOR_INDEX_BITS * lane;
endfunction

// Returns what the line should hold at the chosen pixel once `planes` planes have been drawn.
function automatic Stack after(input [3:0] planes);
  after = stacked;
  for (int plane = 1; plane < PLANES; plane++) if (planes > plane) after = stacked[STACK_BITS*plane+:STACK_BITS];
endfunction
localparam WORDS = 1 << $clog2(CELLS_IN_VIEW * CELL / 4 + 2);
// Returns the chosen pixel in the words that `is_read`, or else in the first line or the `second`.
function automatic Stack in_line(input is_read, input second);
  Stack stack;
  logic [8:0] address;
  logic [9:0] entry;
  address = (second ? WORDS : 0) | pixel_x / SCALE / 4;
  stack = 12'((is_read ? dut.line_buffer.lines.read_data : dut.line_buffer.lines.word_at(address)) >> 12 * (pixel_x / SCALE % 4));
`ifdef HAS_OVERLAYS
  for (int number = 0; number < OVERLAYS; number++) begin
    entry = (is_read ? dut.overlay_lines_n.lines.read_data(number) : dut.overlay_lines_n.lines.word_at(number, address)) >> 10 * (pixel_x / SCALE % 4);
    if (entry % (1 << DEPTH) != 0) stack.overlays = stack.overlays | 64'(entry | dut.overlay_lines_n.common_base(number)) << dut.overlay_lines_n.slot_start(number);
  end
`endif
  in_line = stack;
endfunction
wire shows_second = dut.line_buffer.shown_line_q != 0;
Stack being_painted, being_shown, being_read;
assign {being_painted, being_shown, being_read} = {in_line(0, !shows_second), in_line(0, shows_second), in_line(1, 0)};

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
    assert (dut.line_buffer.target_q == target && dut.line_buffer.palette_base_q == painted.palette_base
            && `IS(dut.line_buffer.covers_all_q, painted_pass == 0) && `IS(dut.line_buffer.overlay_q, painted.overlay));
    if (arriving && is_arriving && tick)
      lemma_arriving : assert (lane_of(dut.aligner.mirror ? {arrival.p0, arrival.p1, arrival.p2, arrival.p3} : arrival) == painted.color_index);
    if (is_current) lemma_taken : assert (lane_of(dut.aligner.current_q) == painted.color_index);
    if (is_previous) lemma_passed_on : assert (lane_of(dut.aligner.previous_q) == painted.color_index);
    // At half speed, a word is written in both clocks of its tick.
    if (is_written || (HALVED && tick && (aligned || flushed) && is_being_written))
      lemma_painted : assert (being_painted == after(painted_pass + 1));
    else if (painted_pass != 0) lemma_yet_to_paint : assert (being_painted == after(painted_pass));
  end
  if (y / SCALE == pixel_y / SCALE && !is_loading) lemma_kept : assert (being_shown == after(PLANES));
  if (y == pixel_y && x == pixel_x + 1 && !is_loading) lemma_read : assert (dut.line_buffer.lane_q == pixel_x / SCALE % 4 && being_read == after(PLANES));
end
