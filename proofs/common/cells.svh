// These functions describe a map's grid of CELL pixels along one axis. Unless CELL is a power of two, the last
// cell before coordinates wrap is narrower than the others.

localparam CELLS_ROUND = (WRAP_SIZE + CELL - 1) / CELL, HAS_NARROW_CELL = WRAP_SIZE % CELL != 0;
typedef logic [$clog2(CELLS_ROUND)-1:0] CellNumber;

function automatic CellNumber cell_of(input Pixel pixel);
  cell_of = pixel / 7'(CELL);
endfunction

function automatic [6:0] cell_size(input CellIndex number);
  cell_size = HAS_NARROW_CELL && number == CELLS_ROUND - 1 ? WRAP_SIZE % CELL : CELL;
endfunction

// Counts the cells from one to another, going forwards and wrapping round.
function automatic CellNumber cells_between(input CellNumber from, input CellNumber to);
  cells_between = to - from + (HAS_NARROW_CELL && to < from ? CELLS_ROUND : 0);
endfunction

// Tells whether a move has just entered a cell, if it has come to `pixel`.
function automatic logic enters_cell(input Pixel pixel, input backward);
  enters_cell = cell_of(pixel) != cell_of(backward ? pixel + 1 : pixel - 1);
endfunction

// Returns the most cells that a move of `distance` enters.
function automatic [8:0] grid_lines(input [8:0] distance);
  grid_lines = (distance + CELL - 1) / CELL + (HAS_NARROW_CELL && distance != 0);
endfunction
