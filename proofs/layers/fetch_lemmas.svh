// Each line is fetched during the line before it, one plane at a time. These lemmas follow the chosen pixel's
// cell through the tile AGU.

localparam CELLS_IN_VIEW = (WIDTH / SCALE + CELL - 2) / CELL + 1, PER_PLANE = 5 + CELLS_IN_VIEW * (QUADS + 1);

wire [2:0] phase = dut.fetch_fsm.state_q, pass = dut.fetch_fsm.passes_done_q;
wire [3:0] quad = dut.fetch_fsm.quads_done_q;
wire [6:0] cell_number = dut.fetch_fsm.cell_number_q;
wire fetching = phase != dut.fetch_fsm.State_Idle;
wire seeking = phase == dut.fetch_fsm.State_Seek, at_entry = phase == dut.fetch_fsm.State_MapEntry;
wire at_pixels = phase == dut.fetch_fsm.State_Pixels, in_the_cells = at_entry || at_pixels;
wire tick = !HALVED || x[0];
// A line is painted only for the first of the scanlines that show it.
wire repaints = dut.painting_q && next_y % SCALE == 0;
wire ours = next_y == pixel_y / SCALE * SCALE && !is_loading;
wire [2:0] last_pass = planes_in(level) - 1;
wire [9:0] ticks_in_plane = !in_the_cells ? phase - 1
    : cell_number == 0 ? 3 + at_pixels : 5 + (cell_number - 1) * (QUADS + 1) + (at_pixels ? 1 + quad : 0);

assign sample = sample_at(pass);
wire [6:0] its_cell = sample.across.cells;
wire [$clog2(CELLS)-1:0] first_address = sample.row * ROW_ALIGNMENT + sample.left.cells, next_address = first_address + 7'(cell_number + at_pixels);
wire [15:0] fetched = dut.tile_agu.fetched;

logic [SAMPLE_BITS*PLANES-1:0] earlier_samples;
logic was_in_frame = 0;
always @(posedge clock) {was_in_frame, earlier_samples} <= {!between_frames, samples};

always @* begin
  if (was_in_frame && !between_frames && !is_loading) lemma_steady : assert (samples == earlier_samples);
  lemma_lines : assert (dut.painting_q == (next_y < HEIGHT) && (!dut.painting_q || dut.line_q == next_y));
  lemma_fetch_fsm :
  assert (phase <= dut.fetch_fsm.State_Pixels && quad < QUADS && (quad == 0 || (at_pixels && cell_number != 0))
          && (!in_the_cells || cell_number <= CELLS_IN_VIEW) && (repaints || !fetching));
  if (fetching) lemma_timing : assert (pass <= last_pass && x >> HALVED == pass * PER_PLANE + ticks_in_plane);
  else if (repaints) lemma_fetched_plane : assert (pass == last_pass && x >> HALVED >= (last_pass + 1) * PER_PLANE);
  if (in_the_cells) lemma_entry_due : assert (`IS(dut.tile_agu.entry_due_q, at_pixels && quad == 0));

  if (ours && fetching) begin
    if (phase != dut.fetch_fsm.State_Setup) lemma_row : assert (dut.tile_agu.y_q == sample.y);
    lemma_left : assert (phase == dut.fetch_fsm.State_Setup || (dut.x_grid.settled_number == sample.left.cells && dut.x_grid.settled_inset == sample.left.pixels));
    if (phase != dut.fetch_fsm.State_Setup) lemma_down : assert (dut.y_grid.number == sample.down.cells && (!in_the_cells || dut.y_grid.settled_inset == sample.down.pixels));
    if (seeking && tick) lemma_pointer : assert (fetched == sample.row);
    if (in_the_cells) lemma_cursor : assert (dut.tile_agu.cursor_q == next_address);
    if (at_entry && cell_number == its_cell) lemma_cell_addressed : assert (dut.tile_agu.cursor_q == (sample.row * ROW_ALIGNMENT + sample.left.cells + sample.across.cells) % CELLS);
    if (at_pixels && cell_number == its_cell && quad == 0 && tick) lemma_cell_fetched : assert (fetched % ENTRIES == sample.map_entry);
    if ((at_pixels && cell_number == its_cell && quad != 0) || (at_entry && cell_number == its_cell + 1))
      lemma_cell_kept : assert (`IS(dut.tile_agu.next_entry_q, sample.map_entry));
    if (at_pixels && cell_number == its_cell + 1) lemma_tile : assert (`IS(dut.tile_agu.tile_q, sample.tile));
  end
end
