// Theorem: a tile stops a box only if the cell that the collider reports is solid, and one more pixel would
// take the box into it. The map is read only for cells that the box is about to enter, at two clocks per
// cell.

wire [PIXEL_BITS-1:0] next_position = backward ? position - 1 : position + 1;
wire about_to_enter = box_touches(next_position, column, row) && !box_touches(position, column, row)
    && column < CELLS_ROUND && row < CELLS_ROUND;

logic [7:0] check_clocks;
always @(posedge clock) check_clocks <= checking_tiles ? check_clocks + 1 : 1;

always @* begin
  if (done && blocked_by_tile)
    only_a_real_wall_stops_it : assert (about_to_enter && (wall_is_solid || column != wall_column || row != wall_row));
  if (dut.sweep.map_read) only_the_leading_edge_is_read : assert (moving && about_to_enter);
  if (checking_tiles) begin
    a_check_ends_in_time : assert (check_clocks <= 2 * (grid_lines(breadth) + 1));
    lemma_check_clocks : assert (check_clocks == 2 * cursor_number + (dut.sweep.map_read ? 1 : 2));
    lemma_crossing : assert (enters_cell(next_pixels, backward));
  end

  a_second_cell_stops_a_box : cover (done && blocked_by_tile && (cursor_number == 1 || !HOST));
end
