// A line is traced during the one before, plane by plane. These lemmas follow the pixel's cell.

localparam QUADS = CELL / 4, CELLS_IN_VIEW = WIDTH / SCALE / CELL + 1, PER_PLANE = 5 + CELLS_IN_VIEW * (QUADS + 1);

wire [2:0] beat = dut.beats.state_q, pass = dut.beats.passes_done_q, quad = dut.beats.quads_done_q;
wire [6:0] cell_number = dut.beats.cell_number_q;
wire tracing = beat != dut.beats.Fetching_Nothing;
wire placing = beat == dut.beats.Fetching_Place, at_picture = beat == dut.beats.Fetching_Picture;
wire at_pixels = beat == dut.beats.Fetching_Pixels, in_the_cells = at_picture || at_pixels;
wire tick = !HALVED || x[0];
wire ours = next_y == pixel_y;
wire [2:0] last_pass = level ? 0 : PLANES - 1;
wire [9:0] ticks_in_plane = !in_the_cells ? beat - 1
    : cell_number == 0 ? 3 + at_pixels : 5 + (cell_number - 1) * (QUADS + 1) + (at_pixels ? 1 + quad : 0);

Spot spot;
assign spot = pass == 0 ? rear : pass == 1 ? middle : fore;
// The pixel's place among those that the plane's cells in view hold, and its cell's.
wire [4:0] hidden = spot.left % CELL;
wire [9:0] in_stream = hidden + pixel_x / SCALE;
wire [6:0] its_cell = in_stream / CELL;
wire [$clog2(CELLS)-1:0] first_address = spot.row * ROW_ALIGNMENT + spot.left / CELL, next_address = first_address + 7'(cell_number + at_pixels);
wire [15:0] fetched = dut.tracer.fetched;

always @* begin
  lemma_lines : assert (dut.painting_q == (next_y < HEIGHT) && (!dut.painting_q || dut.line_q == next_y));
  lemma_beats :
  assert (beat <= dut.beats.Fetching_Pixels && quad < QUADS && (quad == 0 || (at_pixels && cell_number != 0))
          && (!in_the_cells || cell_number <= CELLS_IN_VIEW) && (dut.painting_q || !tracing));
  if (tracing) lemma_pace : assert (pass <= last_pass && x >> HALVED == pass * PER_PLANE + ticks_in_plane);
  else if (dut.painting_q) lemma_traced : assert (pass == last_pass && x >> HALVED >= (last_pass + 1) * PER_PLANE);
  if (in_the_cells) lemma_picture_due : assert (dut.tracer.picture_due_q == (at_pixels && quad == 0));

  if (ours && tracing) begin
    if (beat != dut.beats.Fetching_Aim) lemma_row : assert (dut.tracer.y_q == spot.y);
    if (placing && tick) lemma_pointer : assert (fetched == spot.row);
    if (in_the_cells) lemma_cursor : assert (dut.tracer.cursor_q == next_address);
    if (at_picture && cell_number == its_cell) lemma_cell_named : assert (dut.tracer.cursor_q == (spot.row * ROW_ALIGNMENT + spot.x / CELL) % CELLS);
    if (at_pixels && cell_number == its_cell && quad == 0 && tick) lemma_cell_fetched : assert (fetched % (4 * TILES) == spot.picture);
    if ((at_pixels && cell_number == its_cell && quad != 0) || (at_picture && cell_number == its_cell + 1))
      lemma_cell_kept : assert (dut.tracer.next_picture_q == spot.picture);
    if (at_pixels && cell_number == its_cell + 1) lemma_tile : assert (dut.tracer.tile_q == spot.tile);
  end
end
