// Theorem: a position is blocked by every solid cell that is read there, and by every solid sprite that stops this one. A rule's
// sprite is tested against each slot that can hold such a sprite. A slide is also blocked by just the sides that its last step has crossed.

// A slide meets a sprite only as it steps on to that sprite's near side.
function automatic logic is_met(input Pixel own, input [6:0] size, input [6:0] its_size, input forward, input backward);
  if (job.slides && forward) is_met = world_position.pixel == Pixel'(own + size - 1);
  else if (job.slides && backward) is_met = Pixel'(world_position.pixel + its_size - 1) == own;
  else is_met = overlap(world_position.pixel, its_size, own, size);
endfunction
wire [63:0] obstacles = obstacles_of(subject.group), wall_groups = solid_groups(0), ledge_groups = solid_groups(1);
wire is_an_obstacle = !world_attrs.absent && obstacles[world_attrs.group]
    && (job.slides ? heading.down || !ledge_groups[world_attrs.group] : wall_groups[world_attrs.group]);

`ifdef HAS_WALL_SIZE
wire crosses_a_side = (tile_attrs.ledge && heading.down && query.row == cell_of(bottom) && enters_cell(bottom, 0))
    || (tile_attrs.left_wall && heading.right && query.column == cell_of(right) && enters_cell(right, 0))
    || (tile_attrs.right_wall && heading.left && query.column == cell_of(x) && enters_cell(x, 1))
    || (tile_attrs.bottom_wall && heading.up && query.row == cell_of(y) && enters_cell(y, 1));
`else
wire crosses_a_side = 0;
`endif

logic met_along_x, met_a_sprite, met_a_wall, met_a_side;
logic [INDEX_BITS:0] slots_read;
always @(posedge clock) begin
  met_along_x <= is_met(x, subject.width, world_attrs.width, heading.right, heading.left);
  if (returning[1] && is_an_obstacle && met_along_x && is_met(y, subject.height, world_attrs.height, heading.down, heading.up)) met_a_sprite <= 1;
  if (was_asked && !subject.passes_walls && tile_attrs.solid) met_a_wall <= 1;
  if (was_asked && !subject.passes_walls && job.slides && crosses_a_side) met_a_side <= 1;
  if (probe == dut.probe.State_ReadY) slots_read <= slots_read + 1;
  if (probe == 0 && state == dut.fsm.State_Try) {met_a_sprite, met_a_wall, met_a_side, slots_read} <= 0;
end

wire reads_a_slot = probe == dut.probe.State_ReadX || probe == dut.probe.State_ReadY;
always @*
  if (state == dut.fsm.State_Probe || reviews) begin
    if (has_a_size) exactly_the_solid_sprites_block_it : assert (by_sprite == met_a_sprite);
    if (met_a_wall) every_solid_cell_blocks_it : assert (by_tile);
    // The sides are stated for cells whose size is a power of two.
    if (has_a_size && GRID > 0) exactly_the_crossed_sides_block_it : assert (by_tile == (met_a_wall || met_a_side));
    if (reads_a_slot) the_slots_are_read_in_turn : assert (slots_read < OBSTACLES && world_slot == {1'b0, INDEX_BITS'(FIRST_OBSTACLE + slots_read), probe == dut.probe.State_ReadY});
    if (reviews || probe == dut.probe.State_Done) no_slot_is_left_out : assert (slots_read == (job.is_pass ? 0 : OBSTACLES));
    else if (OBSTACLES > 0) lemma_slots : assert (`IS(dut.probe.cursor_q, FIRST_OBSTACLE + slots_read) && (reads_a_slot ? !job.is_pass : slots_read == 0));
    else lemma_no_slots : assert (slots_read == 0);
  end
