// Theorem: on any map, a box that starts clear of a solid cell is clear of it in every clock of its move.
// Since the box moves a pixel at a time, it cannot tunnel through the cell either.

wire started_clear = !box_touches(from, wall_column, wall_row);

// Cells along the leading edge are counted from the one that holds its first pixel.
wire [PIXEL_BITS-1:0] cursor = dut.sweep.tiles.cursor_q;
wire [PIXEL_BITS-1:0] into_edge = cursor - across;
CellNumber cursor_number, wall_number;
assign cursor_number = cells_between(cell_of(across), cell_of(cursor));
assign wall_number = cells_between(cell_of(across), vertical ? wall_column : wall_row);
wire wall_is_ahead = (vertical ? wall_row : wall_column) == cell_of(next_pixels);

always @* begin
  if (moving && wall_is_solid && started_clear)
    the_box_stays_clear : assert (!box_touches(position, wall_column, wall_row));

  lemma_collider_busy :
  assert (checking_tiles ? dut.sweep.tiles.state_q == dut.sweep.tiles.Check_Read
      || dut.sweep.tiles.state_q == dut.sweep.tiles.Check_Decide
      : dut.sweep.tiles.state_q == dut.sweep.tiles.Check_Idle);
  if (checking_tiles) begin
    lemma_cursor :
    assert (!against_edge && dut.sweep.tiles.cursor_q < WRAP_SIZE && into_edge < breadth
        && dut.sweep.tiles.last_q == PIXEL_BITS'(across + breadth - 1));
    if (wall_is_ahead && wall_number < cursor_number) lemma_cells_passed : assert (!wall_is_solid);
  end

  a_box_passes_a_wall :
  cover (done && !blocked && pixels_gone == (LONGEST < 2 ? 1 : 2) && wall_is_solid && wall_is_ahead);
end

wire [59:0] picture_a = box(vertical ? across : position, vertical ? position : across,
                            attrs_width, attrs_height, WRAP_SIZE);
wire [59:0] picture_b = box(wall_column * CELL, wall_row * CELL, CELL, CELL, WRAP_SIZE);
