// This specifies what the chosen pixel should be. The catalogue's levels have up to three planes, and two
// tile animations.

localparam PLANES = 3;

// The bench tracks the level on show, its age in steps, and how far the program has scrolled each plane.
logic level = 0, has_begun = 0;
logic [6:0] age = 0;
logic [2*PLANES*17-1:0] scrolls = 0;
always @(posedge clock) begin
  has_begun <= layer_control.commit || (has_begun && !layer_control.restart);
  // Both tile animations repeat after 120 steps.
  if (layer_control.commit) age <= !has_begun || age == 119 ? 0 : age + 1;
  if (layer_control.commit) level <= layer_control.level % 2;
  for (int i = 0; i < 2 * PLANES; i++)
    if (scroll.write && {scroll.plane, scroll.vertical} == i) scrolls[17*i+:17] <= scroll.pixels & longest_scroll(i);
end
wire [7:0] first_frame = age / 7'd5 % 7'd3, second_frame = age / 2 % 4;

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
  sample.y = (moved_y + pixel_y / SCALE) % (ROWS * CELL);
  sample.row = word_of(4 * (plane.rows + sample.y / CELL));
  sample.map_entry = cell_at(given.row * ROW_ALIGNMENT + sample.x / CELL);
  sample.tile = (given.map_entry + (given.map_entry / TILES == 1 ? first_frame : given.map_entry / TILES == 2 ? second_frame : 0)) % TILES;
  // With MIRRORS, the top two bits of a tile's number flip it along X and along Y.
  column = MIRRORS && sample.tile / (TILES / 4) % 2 ? CELL - 1 - sample.x % CELL : sample.x % CELL;
  line = MIRRORS && sample.tile / (TILES / 2) ? CELL - 1 - sample.y % CELL : sample.y % CELL;
  pixel_index = (sample.tile % (MIRRORS ? TILES / 4 : TILES) * CELL + line) * CELL + column;
  sample.color_index = plane == 0 ? 0 : (word_of(pixel_index * DEPTH / 4) >> pixel_index * DEPTH % 16) % (1 << DEPTH);
  sample.palette_base = {plane.front, plane.palette_base};
  sample_of = sample;
endfunction

// These are the three planes, from back to front.
(* anyseq *) PlaneSample rear, middle, fore;
always @* chosen_spots : assume ({rear, middle, fore} == {sample_of(0, rear), sample_of(1, middle), sample_of(2, fore)});
wire [23:0] color_indices = {fore.color_index, middle.color_index, rear.color_index};
wire [11:0] right_layer_pixel = fore.color_index != 0 ? fore.palette_base | fore.color_index : middle.color_index != 0 ? middle.palette_base | middle.color_index
    : rear.color_index != 0 ? rear.palette_base | rear.color_index : background_of(level);

always @*
  lemma_stage :
  assert (dut.level_latch.shown_q == level && dut.level_latch.started_q == has_begun && age < 120
          && {dut.tile_animator.ticks_0_q, dut.tile_animator.frames_0_q} == {8'(age % 7'd5), first_frame}
          && {dut.tile_animator.ticks_1_q, dut.tile_animator.frames_1_q} == {8'(age % 2), second_frame}
          && scrolls == {dut.scroller.down_2_q, dut.scroller.across_2_q, dut.scroller.down_1_q, dut.scroller.across_1_q,
                         dut.scroller.down_0_q, dut.scroller.across_0_q});
