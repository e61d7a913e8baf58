// The map may hold anything, and may be rewritten between moves. The solver picks one of its cells.
//
//> the wall is the cell in column {wall_column}, row {wall_row}

localparam CELL = WALL_SIZE;
`include "common/cells.svh"

(* anyconst *) CellNumber wall_column, wall_row;
always @* chosen_cell : assume (wall_column < CELLS_ROUND && wall_row < CELLS_ROUND);
TileAttributes wall;

`ifdef HAS_OWN_WALLS
always @* begin
  wall = 0;
  if (wall_column < MAP_COLUMNS && wall_row < MAP_ROWS) begin
    wall.solid = dut.walls.walls.cells.word_at(wall_row * MAP_COLUMNS + wall_column);
`ifdef HAS_LEDGES
    wall.ledge = dut.walls.ledges.cells.word_at(wall_row * MAP_COLUMNS + wall_column);
`endif
  end
end

// The map must not change during a move, because the collider cannot avoid a wall that appears under the box.
always @* if (moving) outside_map_holds_still : assume (!(map_asset.write && map_asset.map));
`else
// Another block holds the map, and answers a clock after it is asked.
logic was_asked = 0;
always @(posedge clock) begin
  was_asked <= map_query.read && map_query.column == wall_column && map_query.row == wall_row;
  if (!moving) wall <= map_tile_attrs;
end
always @* if (was_asked) chosen_wall : assume (map_tile_attrs == wall);
`endif

// A ledge stops only what falls on to it, and the walled side of a slope only what comes at that side.
wire meets_a_side = vertical ? (backward ? wall.bottom_wall : wall.ledge) : backward ? wall.right_wall : wall.left_wall;
wire wall_is_solid = !passes_walls && (wall.solid || meets_a_side);

// Tells whether the box would overlap a cell if it were at `along` on the axis of its move.
function automatic logic box_touches(input Pixel along, input CellIndex column, input CellIndex row);
  box_touches = overlap(along, length, (vertical ? row : column) * CELL, cell_size(vertical ? row : column))
      && overlap(across, breadth, (vertical ? column : row) * CELL, cell_size(vertical ? column : row));
endfunction
