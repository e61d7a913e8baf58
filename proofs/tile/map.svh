// The map may hold anything, and a host may rewrite it between moves.

localparam CELL = TILE_SIZE;
`include "common/cells.svh"

function automatic logic is_solid(input CellIndex column, input CellIndex row);
  is_solid = column < MAP_COLUMNS && row < MAP_ROWS
      && dut.walls.walls.cells.word_at(row * MAP_COLUMNS + column);
endfunction

// The map must not change during a move, because the collider cannot avoid a wall that appears under the box.
always @* if (moving) outside_map_holds_still : assume (!(map_asset.write && map_asset.map));

// Tells whether the box would overlap a cell if it were at `along` on the axis of its move.
function automatic logic box_touches(input Pixel along, input CellIndex column, input CellIndex row);
  box_touches = overlap(along, length, (vertical ? row : column) * CELL, cell_size(vertical ? row : column))
      && overlap(across, breadth, (vertical ? column : row) * CELL, cell_size(vertical ? column : row));
endfunction
