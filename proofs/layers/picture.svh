// This specifies what the chosen pixel should be.

// The bench tracks the level on show, and how far the program has scrolled each plane.
logic [4:0] level = 0;
logic has_begun = 0;
logic [2*PLANES*17-1:0] scrolls = 0;
always @(posedge clock) begin
  has_begun <= layer_control.commit || (has_begun && !layer_control.restart);
  if (layer_control.commit) level <= layer_control.level;
  for (int i = 0; i < 2 * PLANES; i++)
    if (scroll.write && {scroll.plane, scroll.vertical} == i) scrolls[17*i+:17] <= scroll.pixels & scroll_bits(i);
end
always @* outside_known_level : assume (layer_control.level < LEVELS);

// Tile animations are numbered from 1. Each counts the steps since the level began, up to the length of its loop.
wire [8*(ANIMATIONS+1)-1:0] frames;
wire [ANIMATIONS:0] right_animations;
assign {frames[7:0], right_animations[0]} = 1;
`ifdef HAS_ANIMATIONS
for (genvar animation = 0; animation < ANIMATIONS; animation++) begin : each_animation
  // The number goes through a wire, because yosys cannot evaluate the functions on a constant.
  wire [6:0] number = animation;
  wire [8:0] period = period_of(number);
  wire [15:0] last_age = period * frames_of(number) - 1;
  logic [15:0] age = 0;
  always @(posedge clock) if (layer_control.commit) age <= !has_begun || age == last_age ? 0 : age + 1;
  assign frames[8*animation+8+:8] = age / period;
  assign right_animations[animation+1] = age <= last_age
      && {dut.tile_animator.ticks_n_q(number), dut.tile_animator.frames_n_q(number)} == {8'(age % period), 8'(age / period)};
end
`endif

// A `PlaneSample` says where the pixel lies in one plane, and what is there.
typedef struct packed {
  logic [17:0] x;
  logic [16:0] y, left;
  logic [15:0] row, map_entry, tile;
  logic [11:0] palette_base;
  logic [7:0] color_index;
} PlaneSample;

// Each word that is read gives the address of the next. The earlier words are taken from `given`, because
// yosys would otherwise see a combinational loop.
function automatic PlaneSample sample_of(input [2:0] number, input PlaneSample given);
  PlaneSample sample;
  Plane plane;
  logic [16:0] moved_x, moved_y;
  logic [21:0] pixel_index;
  logic [4:0] column, line;
  plane = plane_of({level, number});
  {moved_y, moved_x} = scrolls >> 34 * number;
  if (plane.by_camera) {moved_y, moved_x} = {17'(camera.y), 17'(camera.x)};
  // A windowed plane holds only the cells in view, so it scrolls by less than a cell.
  if (plane.windowed) {moved_y, moved_x} = {17'(camera.y % CELL), 17'(camera.x % CELL)};
  sample.left = moved_x;
  sample.x = moved_x + pixel_x / SCALE;
  sample.y = (moved_y + pixel_y / SCALE) % PLANE_HEIGHT;
  sample.row = word_of(4 * (plane.rows + sample.y / CELL));
  sample.map_entry = cell_at(given.row * ROW_ALIGNMENT + sample.x / CELL);
  sample.tile = (given.map_entry + 8'(frames >> 8 * (given.map_entry / TILES))) % TILES;
  // With MIRRORS, the top two bits of a tile's number flip it along X and along Y.
  column = MIRRORS && sample.tile / (TILES / 4) % 2 ? CELL - 1 - sample.x % CELL : sample.x % CELL;
  line = MIRRORS && sample.tile / (TILES / 2) ? CELL - 1 - sample.y % CELL : sample.y % CELL;
  pixel_index = (sample.tile % (MIRRORS ? TILES / 4 : TILES) * CELL + line) * CELL + column;
  sample.color_index = number >= planes_in(level) ? 0 : (pixels_at(pixel_index * DEPTH / 4) >> pixel_index * DEPTH % 16) % (1 << DEPTH);
  sample.palette_base = {plane.front, plane.palette_base};
  sample_of = sample;
endfunction

// These are the planes, from back to front.
PlaneSample sample;
localparam SAMPLE_BITS = $bits(sample);
(* anyseq *) logic [SAMPLE_BITS*PLANES-1:0] samples;
wire [PLANES-1:0] right_samples, are_opaque, right_scrolls;
// Element n is what the pixel is once planes 0 to n have been drawn.
wire [12*PLANES-1:0] stacked;
for (genvar plane = 0; plane < PLANES; plane++) begin : each_plane
  wire [6:0] number = plane;
  PlaneSample own;
  assign own = samples[SAMPLE_BITS*plane+:SAMPLE_BITS];
  assign right_samples[plane] = own == sample_of(number, own);
  assign are_opaque[plane] = own.color_index != 0;
  if (plane == 0) assign stacked[11:0] = own.palette_base | own.color_index;
  else assign stacked[12*plane+:12] = own.color_index != 0 ? own.palette_base | own.color_index : stacked[12*plane-12+:12];
`ifdef HAS_SCROLLS
  assign right_scrolls[plane] = scrolls[34*plane+:34] == (plane < SCROLLS ? {dut.scroller.down_n_q(number), dut.scroller.across_n_q(number)} : 0);
`else
  assign right_scrolls[plane] = scrolls[34*plane+:34] == 0;
`endif
end
always @* chosen_spots : assume (&right_samples);
wire [11:0] right_layer_pixel = are_opaque != 0 ? stacked[12*PLANES-1-:12] : background_of(level);

function automatic PlaneSample sample_at(input [2:0] number);
  sample_at = samples;
  for (int plane = 1; plane < PLANES; plane++) if (number == plane) sample_at = samples[SAMPLE_BITS*plane+:SAMPLE_BITS];
endfunction

always @*
  lemma_stage :
  assert (level < LEVELS && `IS(dut.level_latch.shown_q, level) && `IS(dut.level_latch.started_q, has_begun) && &right_animations && &right_scrolls);
