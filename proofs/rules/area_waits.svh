// Theorem: an area has no more cells than its two sides can cover. A walk through it ends by its last cell, and a search for
// a wall takes two clocks a cell.

wire seeking = dut.tiles.reading_q || dut.tiles.checking_q;
always @* if (seeking) lemma_seeking : assert (taking && seeks_a_wall && dut.tiles.reading_q != dut.tiles.checking_q);

`ifdef HAS_AREAS
localparam CELLS_ROUND = WRAP_SIZE / AREA_TILE;
wire sets_a_side = ends && (port.span || port.line), rewinds = begins && (seeks_a_wall || port.first_cell);
wire [5:0] reach = port.line ? 0 : (argument[1] ? world_attrs.height : world_attrs.width) - 1;

// `walking` says that the area has not changed since the cursor went to its first cell, and that no end has been reported.
logic [3:0] columns = 1, rows = 1;
logic [7:0] cells_passed;
logic walking = 0;
always @(posedge clock) begin
  if (sets_a_side && argument[1]) rows <= (reach + AREA_TILE - 1) / AREA_TILE + 1;
  else if (sets_a_side) columns <= (reach + AREA_TILE - 1) / AREA_TILE + 1;
  cells_passed <= rewinds ? 0 : cells_passed + dut.cursor.advance;
  if (rewinds) walking <= 1;
  else if (sets_a_side || (ends && port.next_cell && operand == 0)) walking <= 0;
end

CellRange column_range, row_range;
assign {column_range, row_range} = {dut.cursor.columns_q, dut.cursor.rows_q};
function automatic [CELL_BITS-1:0] cells_between(input CellIndex first, input CellIndex last);
  cells_between = CELL_BITS'(last - first) % CELLS_ROUND;
endfunction
wire [CELL_BITS-1:0] last_column = cells_between(column_range.first, column_range.last), last_row = cells_between(row_range.first, row_range.last);
wire [CELL_BITS-1:0] column = cells_between(column_range.first, dut.cursor.at_column_q), row = cells_between(row_range.first, dut.cursor.at_row_q);
wire [7:0] cells = columns * rows;

always @* begin
  if (waits && seeks_a_wall) a_search_for_a_wall_takes_two_clocks_a_cell : assert (waited < 2 * cells);
  if (ends && port.next_cell && walking && operand != 0) a_walk_ends_by_the_last_cell : assert (cells_passed + 1 < cells);

  lemma_area : assert (last_column < columns && last_row < rows && columns <= 9 && rows <= 9);
  lemma_in_the_world :
  assert ((column_range.first | column_range.last | row_range.first | row_range.last | dut.cursor.at_column_q | dut.cursor.at_row_q) < CELLS_ROUND);
  if (walking) lemma_walking : assert (column <= last_column && row <= last_row && cells_passed <= 8'(row[3:0] * columns) + column);
  if (seeking) lemma_sought : assert (walking && waited == 2 * cells_passed + dut.tiles.checking_q);
end
`endif
