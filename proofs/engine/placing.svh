// Theorem: whatever the rules or a host have done, the sprite is clear of the cell when the rule unit's turn is
// over: both when the moves begin, and when the step ends. The cell counts as a wall unless the placer has read it
// in this pass, and found that it is not solid.

MapQuery probe;
TileAttributes probed;
MotionState its_motion;
assign {probe, probed} = {dut.placer.query, dut.placer.tile_attrs};
assign its_motion = dut.motion_ram.motions.word_at({watched, 1'b0});
wire probes_the_wall = probe.column == wall_column && probe.row == wall_row;
logic was_probed = 0, is_open = 0;
always @(posedge clock) begin
  was_probed <= probe.read && probes_the_wall;
  is_open <= pass_tasks != 0 && (is_open || (was_probed && !probed.solid));
end

wire is_watched = watched < SPRITES && !about_edges && !is_open;
wire is_placed = its.absent || its_motion.crushed || dut.placer.overflow || is_clear(its_x, its_y);
logic is_placing = 0;
always @(posedge clock) if (dut.placer.pass) is_placing <= moving;

always @* begin
  if (dut.game.done && is_placing && is_watched) nobody_leaves_a_sprite_in_a_wall : assert (is_placed);
  if (dut.motion.start || (busy && in_the_game && dut.game.done)) the_placer_has_the_last_word : assert (dut.placer.passed);
`ifdef HAS_SHARED_WALLS
  if (query.read) the_shared_walls_hear_the_question : assert (dut.game.query == query);
  if (asked && probed.solid) the_sweep_hears_of_a_shared_wall : assert (is_solid);
`endif
  a_sprite_is_taken_out_of_a_wall : cover (in_a_pass && job.is_settled && job.by_tile);
end

// These lemmas follow the pass, and then one sprite's probe. Cells are counted from the box's first.
wire [INDEX_BITS-1:0] being_placed = dut.placer.fsm.current_q;
wire is_its_turn = in_a_pass && being_placed == watched && is_watched;
Subject tried;
assign tried = dut.placer.probe.subject;
Pixel tried_x, tried_y, last_x, last_y;
assign {tried_x, tried_y} = {PIXEL_BITS'(dut.placer.path.x), PIXEL_BITS'(dut.placer.path.y)};
assign {last_x, last_y} = {PIXEL_BITS'(tried_x + its.width - 1), PIXEL_BITS'(tried_y + its.height - 1)};
CellNumber probed_column, probed_row, its_column, its_row, last_column, last_row;
assign {probed_column, probed_row} = {cells_between(cell_of(tried_x), probe.column), cells_between(cell_of(tried_y), probe.row)};
assign {its_column, its_row} = {cells_between(cell_of(tried_x), wall_column), cells_between(cell_of(tried_y), wall_row)};
assign {last_column, last_row} = {cells_between(cell_of(tried_x), cell_of(last_x)), cells_between(cell_of(tried_y), cell_of(last_y))};
wire reads_cells = probe_state == dut.placer.probe.State_ReadCell || probe_state == dut.placer.probe.State_CheckCell;
wire is_stored = placing >= dut.placer.fsm.State_RereadX;

always @* begin
  if (in_a_pass) lemma_pass : assert (is_placing && being_placed < SPRITES && !job.slides);
  if (in_a_pass && being_placed > watched && is_watched) lemma_placed_so_far : assert (is_placed);
  if (in_a_pass && !is_stored) lemma_undecided : assert (!job.is_settled && !job.is_crushed);
  if (probe_state == dut.placer.probe.State_CheckCell) lemma_probed : assert (was_probed == probes_the_wall);
  if (is_its_turn && placing > dut.placer.fsm.State_ReadStartX) begin
    lemma_subject :
    assert (dut.placer.fsm.absent_q == its.absent && tried.passes_walls == passes_walls({its.group, 1'b0})
            && {tried.width, tried.height} == {its.width, its.height} && (!its.absent || placing <= dut.placer.fsm.State_Prime || is_stored));
    if (reads_cells)
      lemma_cursor_in_box :
      assert (probed_column <= last_column && probed_row <= last_row && probe.column < CELLS_ROUND && probe.row < CELLS_ROUND
              && PIXEL_BITS'(dut.placer.probe.right_q) == last_x && PIXEL_BITS'(dut.placer.probe.bottom_q) == last_y);
    if ((placing == dut.placer.fsm.State_Probe || placing == dut.placer.fsm.State_Review) && !is_clear(tried_x, tried_y))
      lemma_wall_is_found : assert (dut.placer.probe.by_tile || (reads_cells && {probed_row, probed_column} <= {its_row, its_column}));
    if (is_stored) lemma_outcome : assert (job.is_settled ? is_clear(tried_x, tried_y) && !job.is_crushed : job.is_crushed || its.absent || dut.placer.overflow);
    if (placing > dut.placer.fsm.State_WriteX) lemma_x_is_stored : assert ((!job.is_settled || its_x == tried_x) && (!job.is_crushed || its_motion.crushed));
    if (placing > dut.placer.fsm.State_WriteY && job.is_settled) lemma_y_is_stored : assert (its_y == tried_y);
  end
end
