// The map holds anything, and a host may rewrite it between moves.

function automatic logic is_solid(input CellIndex column, input CellIndex row);
  is_solid = column < MAP_COLUMNS && row < MAP_ROWS
      && dut.solid.cells.word_at(row * MAP_COLUMNS + column);
endfunction

// A wall that appears under a moving box is no fault of the mover's.
always @* if (moving) outside_map_holds_still : assume (!(map_asset.write && map_asset.map));

// The box as it would be at `along`.
function automatic logic box_touches(input Pixel along, input CellIndex column, input CellIndex row);
  box_touches = overlap(along, length, (vertical ? row : column) * TILE_SIZE, TILE_SIZE)
      && overlap(across, breadth, (vertical ? column : row) * TILE_SIZE, TILE_SIZE);
endfunction
