// Theorem: a position counts as being in a wall only if a solid cell, or a living sprite, lies under the box there. A
// slide may also be stopped by a ledge or by the side of a slope. It counts as outside exactly if the box is past a solid edge.

wire has_a_size = subject.width != 0 && subject.height != 0 && subject.width <= 64 && subject.height <= 64;
logic saw_a_wall, saw_a_sprite, was_asked = 0, meets_along_x;
logic [1:0] returning = 0;
wire meets = returning[1] ? overlap(world_position.pixel, world_attrs.height, y, subject.height) : overlap(world_position.pixel, world_attrs.width, x, subject.width);
wire has_a_side = tile_attrs.ledge || tile_attrs.left_wall || tile_attrs.right_wall || tile_attrs.bottom_wall;
always @(posedge clock) begin
  {was_asked, meets_along_x} <= {query.read, meets};
  returning <= probe == dut.probe.State_ReadX || probe == dut.probe.State_ReadY ? {world_slot.vertical, !world_slot.vertical} : 0;
  if (was_asked && !subject.passes_walls && (tile_attrs.solid || (job.slides && has_a_side))) saw_a_wall <= 1;
  if (returning[1] && !world_attrs.absent && (job.slides || (meets && meets_along_x))) saw_a_sprite <= 1;
  if (probe == 0 && state == dut.fsm.State_Try) {saw_a_wall, saw_a_sprite} <= 0;
end

// A level may be smaller than the world bounds, in which case `edge_change` moves the right and bottom edges. A position
// before the left or the top edge has wrapped round to a large one.
logic was_past_an_edge;
always @(posedge clock)
  was_past_an_edge <= SOLID_EDGES && ((!subject.passes_left_and_right && 17'(x) + subject.width > (RIGHT_EDGE ^ edge_change.x))
      || (!subject.passes_top_and_bottom && 17'(y) + subject.height > (BOTTOM_EDGE ^ edge_change.y)));

always @*
  if (state == dut.fsm.State_Probe || reviews) begin
    if (has_a_size && reviews) only_a_real_edge_blocks_it : assert (by_edge == was_past_an_edge);
    if (has_a_size) lemma_far_corner : assert (`IS(dut.probe.right_q, 16'(x + subject.width - 1)) && `IS(dut.probe.bottom_q, 16'(y + subject.height - 1)));
    only_a_real_cell_blocks_it : assert (!by_tile || saw_a_wall);
    if (has_a_size) only_a_real_sprite_blocks_it : assert (!by_sprite || saw_a_sprite);
  end

`ifdef HAS_WALL_SIZE
localparam CELL = WALL_SIZE;
`include "common/cells.svh"
Pixel right, bottom;
assign {right, bottom} = {PIXEL_BITS'(x + subject.width - 1), PIXEL_BITS'(y + subject.height - 1)};
wire is_under_the_box = query.column < CELLS_ROUND && query.row < CELLS_ROUND
    && cells_between(cell_of(x), query.column) <= cells_between(cell_of(x), cell_of(right))
    && cells_between(cell_of(y), query.row) <= cells_between(cell_of(y), cell_of(bottom));
always @*
  if (has_a_size && (probe == dut.probe.State_ReadCell || probe == dut.probe.State_CheckCell)) begin
    only_cells_under_the_box_are_read : assert (is_under_the_box);
    lemma_box : assert (PIXEL_BITS'(dut.probe.right_q) == right && PIXEL_BITS'(dut.probe.bottom_q) == bottom);
  end
`else
always @* no_map_is_read : assert (!query.read && probe != dut.probe.State_ReadCell && probe != dut.probe.State_CheckCell);
`endif

// Off the axes, the nearest clear position has walls on the two sides that face the origin. So only a position whose sides
// do not both lie on the map's grid lines may be passed over. That is stated for cells whose size is a power of two.
localparam GRID = (WALL_SIZE & (WALL_SIZE - 1)) == 0 ? WALL_SIZE : 0;
wire [PIXEL_BITS-1:0] near_x = dx < 0 ? x + subject.width : x, near_y = dy < 0 ? y + subject.height : y;
wire is_on_the_grid = GRID > 0 && ((near_x | near_y) & (GRID - 1)) == 0;
always @*
  if (circles && state == dut.fsm.State_Try && control.circle && !path.is_between_rings)
    no_likely_position_is_passed_over : assert (dx != 0 && dy != 0 && !is_on_the_grid);
