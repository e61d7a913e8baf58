// This specifies what the picture should be, directly from the renderer's tables.

// This is the chosen pixel in the scene's own pixels.
wire [SCREEN_BITS-1:0] column = pixel_x / SCALE, line = pixel_y / SCALE;

// Returns whether a sprite crosses the chosen pixel's line, and if so which row of its image does. For a turned sprite,
// that is a row of its span.
function automatic [9:0] crossing(input SpriteTop at, input Attributes shape);
  ScreenCoordinate row;
  row = line - at.y;
  crossing = at.absent ? 0 : TURNS && at.span_x != 0 ? (row < at.span_y ? {1'b1, row[8:0]} : 0)
      : row >= shape.height ? 0 : {4'b1000, 6'(shape.flip_y ? shape.height - 1 - row : row)};
endfunction

// An engine that blends sprites has three line buffers, and the solver picks the one to follow. The first takes only
// opaque sprites. The others take every sprite's colour, and its transparency.
(* anyconst *) logic [1:0] any_buffer;
wire [1:0] buffer = BLENDS ? any_buffer : 0;

// Returns what a pixel of a sprite leaves in that buffer.
function automatic ColorIndex ink(input ColorIndex color_index, input Left at);
  ink = !BLENDS ? color_index : color_index == 0 || (buffer == 0 && quarters_of(at) != 0) ? 0 : buffer < 2 ? color_index : 4 + quarters_of(at);
endfunction

// A word holds four pixels, and an image's rows are padded to a power of two words.
function automatic [15:0] word_of(input [6:0] width, input [5:0] row, input [3:0] word);
  word_of = word | (width > 32 ? 16 * row : width > 16 ? 8 * row : width > 8 ? 4 * row : width > 4 ? 2 * row : row);
endfunction

`ifdef HAS_IMAGE_BANKS
// In SPRAM a pixel has IMAGE_DEPTH bits, so a quad has that many nibbles.
function automatic Quad quad_in_banks(input [15:0] address);
  logic [21:0] nibble;
  logic [15:0] word;
  for (int pixel = 0; pixel < 4; pixel++) begin
    nibble = address * IMAGE_DEPTH + pixel * IMAGE_DEPTH / 4;
    word = `WORD_IN_BANKS(dut.blitter.spram.spram.banks_n.word_at, IMAGE_BANKS, IMAGE_DEPTH > 4, nibble);
    quad_in_banks[COLOR_INDEX_BITS*pixel+:COLOR_INDEX_BITS] = (word >> 4 * nibble[1:0] + pixel * IMAGE_DEPTH % 4) % (1 << IMAGE_DEPTH);
  end
endfunction

DmaWrite delivered;
logic was_delivered = 0;
always @(posedge clock) {was_delivered, delivered} <= {dma.write, dma};
always @*
  if (was_delivered && delivered.bank >= FIRST_BANK && delivered.bank < FIRST_BANK + IMAGE_BANKS)
    a_word_is_delivered : assert (dut.blitter.spram.spram.banks_n.word_at(delivered.bank - FIRST_BANK, delivered.row) == delivered.word);
`endif

// Returns the palette entry of one pixel of a sprite's image. Entry 0 is transparent.
function automatic ColorIndex image_pixel(input Left at, input Attributes look, input [5:0] across, input [5:0] row);
  Quad quad;
`ifdef HAS_IMAGE_BANKS
  quad = quad_in_banks(at.image + word_of(look.width, row, across / 4));
`elsif HAS_HOST
  quad = dut.sprite_renderer.blitter.images.word_at(at.image + word_of(look.width, row, across / 4));
`elsif HAS_IMAGE_WORDS
  quad = dut.sprite_renderer.blitter.rom.word_at(at.image + word_of(look.width, row, across / 4));
`else
  quad = 0;
`endif
  image_pixel = ink(look.fill != 0 ? look.fill : quad >> COLOR_INDEX_BITS * across[1:0], at);
endfunction

// Returns the palette entry that one row of an upright sprite gives the chosen pixel's column.
function automatic ColorIndex color_index_of(input Left at, input Attributes look, input [5:0] row);
  ScreenCoordinate inset;
  inset = column - at.x;
  color_index_of = inset >= look.width ? 0 : image_pixel(at, look, look.flip_x ? look.width - 1 - inset : inset, row);
endfunction

`ifdef HAS_HOSTED_MAP
// This is the pixel's position in the world. Cells are numbered modulo 4,096.
wire [15:0] world_x = column + (CAMERA ? camera.x : 0), world_y = line + (CAMERA ? camera.y : 0);
wire [CELL_BITS-1:0] map_column = world_x / TILE_SIZE, map_row = world_y / TILE_SIZE;
Cell map_cell;
assign map_cell = map_column < MAP_COLUMNS && map_row < MAP_ROWS
    ? dut.tiles.map.cells.word_at(map_row * MAP_COLUMNS + map_column) : 0;
wire [31:0] tile_pixel = (map_cell.tile * TILE_SIZE + world_y % TILE_SIZE) * TILE_SIZE + world_x % TILE_SIZE;
wire [COLOR_INDEX_BITS-1:0] tile_color_index = dut.tiles.tiles.word_at(tile_pixel / 4) >> COLOR_INDEX_BITS * tile_pixel[1:0];
`else
wire [COLOR_INDEX_BITS-1:0] tile_color_index = 0;
`endif

// Sprites are drawn in the order of their ranks, the lowest on top. Depth counts first, and then the index.
localparam ENTRIES = (SPRITES + TESTERS - 1) / TESTERS;
typedef logic [INDEX_BITS+4:0] Rank;
function automatic [3:0] depth_of(input SpriteIndex sprite);
  SpriteTop at;
  at = top_of(sprite);
  depth_of = CHANGING_DEPTHS ? at.depth : fixed_depth_of(sprite);
endfunction
function automatic Rank rank_of(input [INDEX_BITS:0] sprite);
  rank_of = DEPTHS == 1 ? sprite : (sprite < SPRITES ? depth_of(sprite) : DEPTHS) * ENTRIES * TESTERS + sprite;
endfunction
