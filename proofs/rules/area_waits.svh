// Theorem: an area has no more cells than its two sides can cover. A walk through it ends by its last cell, and a search for
// a wall takes two clocks a cell.

wire seeking = dut.tiles.reading_q || dut.tiles.checking_q;
always @* if (seeking) lemma_seeking : assert (taking && seeks_a_wall && dut.tiles.reading_q != dut.tiles.checking_q);

`ifdef HAS_AREAS
localparam CELLS_ROUND = (WRAP_SIZE + AREA_TILE - 1) / AREA_TILE, IS_UNEVEN = WRAP_SIZE % AREA_TILE != 0;
typedef logic [$clog2(WRAP_SIZE)-1:0] Pixel;
typedef logic [CELL_BITS:0] Cells;

function automatic Cells cells_between(input CellIndex first, input CellIndex last);
  cells_between = last - first + (last < first ? CELLS_ROUND : 0);
endfunction

// A side runs from its start to a last pixel, and may go round the world. Uneven tiles leave a narrower cell where it does.
Pixel pixel;
CellIndex left = 0, top = 0, its_cell;
Cells cells_reached;
wire starts_a_side = ends && (port.span || port.line), ends_a_side = starts_a_side || (ends && port.through);
wire [5:0] reach = port.line ? 0 : (argument[1] ? world_attrs.height : world_attrs.width) - 1;
assign pixel = accumulator >> 8;
assign its_cell = pixel / Pixel'(AREA_TILE);
assign cells_reached = 1 + (port.through ? cells_between(argument[1] ? top : left, its_cell) : (reach + AREA_TILE - 1) / AREA_TILE + (IS_UNEVEN && reach != 0));

// `walking` says that the area has not changed since the cursor went to its first cell, and that no end has been reported.
// The cells passed are also counted in whole rows and a rest, which spares z3 the product of the two sides.
Cells columns = 1, rows = 1, rows_passed, rest_passed;
logic [18:0] cells_passed;
logic walking = 0;
wire rewinds = begins && (seeks_a_wall || port.first_cell), fills_a_row = rest_passed + 1 == columns;
always @(posedge clock) begin
  if (starts_a_side && argument[1]) top <= its_cell;
  else if (starts_a_side) left <= its_cell;
  if (ends_a_side && argument[1]) rows <= cells_reached;
  else if (ends_a_side) columns <= cells_reached;
  if (rewinds) {cells_passed, rows_passed, rest_passed} <= 0;
  else if (dut.cursor.advance) {cells_passed, rows_passed, rest_passed} <= {19'(cells_passed + 1), Cells'(rows_passed + fills_a_row), Cells'(fills_a_row ? 0 : rest_passed + 1)};
  if (rewinds) walking <= 1;
  else if (ends_a_side || (ends && port.next_cell && operand == 0)) walking <= 0;
end

CellRange column_range, row_range;
assign {column_range, row_range} = {dut.cursor.columns_q, dut.cursor.rows_q};
wire [CELL_BITS:0] last_column = cells_between(column_range.first, column_range.last), last_row = cells_between(row_range.first, row_range.last);
wire [CELL_BITS:0] column = cells_between(column_range.first, dut.cursor.at_column_q), row = cells_between(row_range.first, dut.cursor.at_row_q);

// An uneven grid finds a side's last cell a clock late.
logic is_settling = 0;
always @(posedge clock) is_settling <= IS_UNEVEN && ends_a_side;

always @* begin
  if (waits && seeks_a_wall) a_search_for_a_wall_takes_two_clocks_a_cell : assert (waited / 2 == cells_passed && rows_passed < rows);
  if (ends && port.next_cell && walking && operand != 0) a_walk_ends_by_the_last_cell : assert (rows_passed + fills_a_row < rows);

  if (!is_settling) lemma_area : assert (last_column < columns && last_row < rows);
  lemma_starts : assert (column_range.first == left && row_range.first == top && left < CELLS_ROUND && top < CELLS_ROUND);
  lemma_in_the_world :
  assert (column_range.last < CELLS_ROUND && row_range.last < CELLS_ROUND && dut.cursor.at_column_q < CELLS_ROUND && dut.cursor.at_row_q < CELLS_ROUND);
  if (walking) lemma_walking : assert (column <= last_column && row <= last_row && rest_passed < columns && {rows_passed, rest_passed} <= {row, column});
  if (seeking) lemma_sought : assert (walking && waited == {cells_passed, dut.tiles.checking_q});
end
`endif
