// This gives the colour of the opaque picture, three clocks after the beam was at the pixel. A sprite covers the small map,
// which covers the layers, unless the layer lies in front of the sprites.

logic [COLOR_INDEX_BITS-1:0] map_index, read_map_index;
`ifdef HAS_TILE_SIZE
// This is the pixel's position in the world. Cells are numbered modulo 4,096.
wire [15:0] world_x = x / SCALE + (CAMERA ? camera.x : 0), world_y = y / SCALE + (CAMERA ? camera.y : 0);
wire [CELL_BITS-1:0] map_column = world_x / TILE_SIZE, map_row = world_y / TILE_SIZE;
Cell map_cell;
assign map_cell = map_column < MAP_COLUMNS && map_row < MAP_ROWS ? dut.tiles.map.cells.word_at(map_row * MAP_COLUMNS + map_column) : 0;
// A word holds four pixels. If every tile is of one colour, each has only one word.
wire [31:0] tile_pixel = PLAIN_TILES ? 4 * map_cell.tile : (map_cell.tile * TILE_SIZE + world_y % TILE_SIZE) * TILE_SIZE + world_x % TILE_SIZE;
always @(posedge clock) {map_index, read_map_index} <= {read_map_index, COLOR_INDEX_BITS'(dut.tiles.tiles.word_at(tile_pixel / 4) >> COLOR_INDEX_BITS * tile_pixel[1:0])};
always @*
  a_repaint_reaches_its_cell :
  assert (`IS(dut.tiles.map.cells.write, repaint.write && repaint.map) && `IS(dut.tiles.map.cells.write_address, repaint.address)
      && `IS(dut.tiles.map.cells.write_data, repaint.map_cell));
`else
assign map_index = 0;
`endif

wire [COLOR_INDEX_BITS-1:0] sprite_index = dut.lines.pixel;
wire is_in_front;
wire [10:0] layers_entry;
`ifdef HAS_LAYERS
assign {is_in_front, layers_entry} = dut.layers.pixel;
`else
assign {is_in_front, layers_entry} = BACKGROUND;
`endif

wire [10:0] opaque_entry = is_in_front ? layers_entry : sprite_index != 0 ? sprite_index : map_index != 0 ? BACKGROUND | map_index : layers_entry;
always @(posedge clock) opaque_color <= dut.compositor.palette.word_at(opaque_entry);
