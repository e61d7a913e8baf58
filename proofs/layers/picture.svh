// This specifies what the chosen pixel should be.

`include "common/level_on_show.svh"

// The bench tracks how far the program has scrolled each plane.
logic [2*PLANES*17-1:0] scrolls = 0;
always @(posedge clock)
  for (int i = 0; i < 2 * PLANES; i++)
    if (scroll.write && {scroll.plane, scroll.vertical} == i) scrolls[17*i+:17] <= scroll.pixels & scroll_bits(i);

// A `Spot` is a distance in whole cells and pixels.
typedef struct packed {
  logic [16:0] cells;
  logic [5:0] pixels;
} Spot;
function automatic logic measures(input Spot spot, input [16:0] distance);
  measures = spot.pixels < CELL && 24'(spot.cells * CELL + spot.pixels) == distance;
endfunction

// A `PlaneSample` says where the pixel lies in one plane, and what is there. The view begins at `left`, and the pixel is
// `across` from the start of that cell.
typedef struct packed {
  Spot left, across, down;
  logic [16:0] y;
  logic [15:0] row, map_entry, tile;
  logic [11:0] palette_base;
  logic [7:0] color_index;
  logic [2:0] overlay;
} PlaneSample;

// A cell's rows are padded to whole quads, which are words of four pixels.
localparam QUADS = (CELL + 3) / 4;

(* anyseq *) Spot camera_x, camera_y;
always @* chosen_camera_spots : assume (measures(camera_x, camera.x) && measures(camera_y, camera.y));

// The solver offers each sample, and this says whether it is the one. A function that worked it out would need dividers, which are slow to
// prove with. Yosys would also see a combinational loop, since each word that is read gives the address of the next.
function automatic logic is_right(input [2:0] number, input PlaneSample it);
  Plane plane;
  logic [16:0] moved_x, moved_y;
  logic [21:0] pixel_index;
  logic [5:0] column, line;
  logic [7:0] color_index;
  plane = plane_of({level, number});
  {moved_y, moved_x} = scrolls >> 34 * number;
  if (plane.by_camera) {moved_y, moved_x} = {17'(camera.y), 17'(camera.x)};
  // A windowed plane holds only the cells in view, so it scrolls by less than a cell.
  if (plane.windowed) {moved_y, moved_x} = {17'(camera_y.pixels), 17'(camera_x.pixels)};
  // With MIRRORS, the top two bits of a tile's number flip it along X and along Y.
  column = MIRRORS && it.tile / (TILES / 4) % 2 ? CELL - 1 - it.across.pixels : it.across.pixels;
  line = MIRRORS && it.tile / (TILES / 2) ? CELL - 1 - it.down.pixels : it.down.pixels;
  pixel_index = (it.tile % (MIRRORS ? TILES / 4 : TILES) * CELL + line) * 4 * QUADS + column;
  color_index = number >= planes_in(level) ? 0 : (pixels_at(pixel_index * DEPTH / 4) >> pixel_index * DEPTH % 16) % (1 << DEPTH);
  is_right = measures(it.left, moved_x) && measures(it.across, it.left.pixels + pixel_x / SCALE)
      && it.y == (moved_y + pixel_y / SCALE) % PLANE_HEIGHT && measures(it.down, it.y)
      && it.row == word_of(4 * (plane.rows + it.down.cells))
      && it.map_entry == cell_at(it.row * ROW_ALIGNMENT + it.left.cells + it.across.cells)
      && it.tile == (it.map_entry + 8'(frames >> 8 * (it.map_entry / TILES))) % TILES
      && {it.color_index, it.palette_base, it.overlay} == {color_index, plane.front, plane.palette_base, plane.overlay};
endfunction

// A `Stack` is what some planes have left at the pixel. An overlay's slot holds a palette entry, or 0.
typedef struct packed {
  logic [63:0] overlays;
  logic [11:0] entry;
} Stack;

function automatic Stack drawn_over(input Stack behind, input PlaneSample own);
  Stack stack;
  logic [11:0] entry;
  {stack, entry} = {behind, own.palette_base | 12'(own.color_index)};
  if (own.color_index != 0 && own.overlay == 0) stack = entry;
  for (int slot = 0; slot < (OVERLAYS ? 6 : 0); slot++) if (own.color_index != 0 && own.overlay == slot + 1) stack.overlays[10*slot+:10] = entry;
  drawn_over = stack;
endfunction

// These are the planes, from back to front.
PlaneSample sample;
Stack foremost;
localparam SAMPLE_BITS = $bits(sample), STACK_BITS = $bits(foremost);
(* anyseq *) logic [SAMPLE_BITS*PLANES-1:0] samples;
wire [PLANES-1:0] right_samples, are_drawn, are_opaque, right_scrolls;
// Element n is what the pixel is once planes 0 to n have been drawn.
wire [STACK_BITS*PLANES-1:0] stacked;
for (genvar plane = 0; plane < PLANES; plane++) begin : each_plane
  wire [6:0] number = plane;
  PlaneSample own;
  assign own = samples[SAMPLE_BITS*plane+:SAMPLE_BITS];
  assign right_samples[plane] = is_right(number, own);
  assign {are_drawn[plane], are_opaque[plane]} = {own.color_index != 0, own.color_index != 0 && own.overlay == 0};
  if (plane == 0) assign stacked[STACK_BITS-1:0] = drawn_over(own.palette_base, own);
  else assign stacked[STACK_BITS*plane+:STACK_BITS] = drawn_over(stacked[STACK_BITS*(plane-1)+:STACK_BITS], own);
`ifdef HAS_SCROLLS
  assign right_scrolls[plane] = scrolls[34*plane+:34] == (plane < SCROLLS ? {dut.scroller.down_n_q(number), dut.scroller.across_n_q(number)} : 0);
`else
  assign right_scrolls[plane] = scrolls[34*plane+:34] == 0;
`endif
end
always @* chosen_spots : assume (&right_samples);
assign foremost = stacked >> STACK_BITS * (PLANES - 1);
wire [11:0] right_layer_pixel = are_opaque != 0 ? foremost.entry : background_of(level);

function automatic PlaneSample sample_at(input [2:0] number);
  sample_at = samples;
  for (int plane = 1; plane < PLANES; plane++) if (number == plane) sample_at = samples[SAMPLE_BITS*plane+:SAMPLE_BITS];
endfunction

always @* lemma_scrolls : assert (&right_scrolls);
