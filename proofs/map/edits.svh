// Theorem: painting a cell changes its class and nothing else. Restoring gives every cell the word that its level began with.
// Showing the map sends the renderer the entry of each cell in view, each to its own place.

wire restoring = dut.map_ram.restoring_q, was_restoring = dut.map_ram.was_restoring_q, sweeping = dut.view_dma.sweeping_q;

// A cell must be addressed for a clock before it is painted, so that the rest of its word can be kept.
logic [21:0] last_address;
logic [15:0] due_word;
logic is_known = 0;
wire is_painted = paints && is_inside && address == followed;
always @(posedge clock) begin
  last_address <= address;
  due_word <= is_painted ? its_word - its_word % CLASSES + command.class % CLASSES : its_word;
  is_known <= !dma.write && !was_restoring && (!paints || (is_inside && !busy && is_asked && last_address == address && was_inside));
end
logic was_inside;
always @(posedge clock) was_inside <= is_inside;
always @* if (is_known) only_its_own_paint_changes_a_cell : assert (its_word == due_word);

// A copy is `undisturbed` while nothing else uses the map, and the level and the camera hold still.
logic undisturbed, began_idle = 1;
logic [4:0] last_level;
Corner last_camera;
wire holds_still = level == last_level && camera == last_camera && !query.read && !paints && !dma.write;
wire is_steady = undisturbed && holds_still;
always @(posedge clock) begin
  {last_level, last_camera} <= {level, camera};
  undisturbed <= command.show || command.restore || is_steady;
  if (command.show) began_idle <= !dut.view_dma.arriving_q && !dut.view_dma.writing_q;
end

`ifndef HAS_BANKS
wire [21:0] cursor = dut.map_ram.cursor_q, written = dut.map_ram.was_cursor_q;
wire [15:0] its_original = dut.originals.word_at(level * CELLS + followed);
logic has_restored = 0;
always @(posedge clock) has_restored <= was_restoring && !restoring;
always @* begin
  if (has_restored && is_steady) a_restored_cell_is_as_the_level_began : assert (its_word == its_original);
  lemma_restoring : assert (restoring ? cursor < CELLS && clocks_left == CELLS + 1 - cursor && was_restoring == (cursor != 0) : cursor == 0);
  if (was_restoring) lemma_written : assert (written == (restoring ? cursor : CELLS) - 1 && (restoring || clocks_left == 1) && !sweeping);
  if (was_restoring && is_steady && followed < written) lemma_restored : assert (its_word == its_original);
  if (restoring) lemma_only_restoring : assert (!sweeping);
end
`endif

// The view is sent row by row. A cell that the rules can change has its entry in a table. Where the view
// begins is checked only if a tile's size is a power of two.
CellIndex across, down;
assign {across, down} = {dut.view_dma.column_q, dut.view_dma.row_q};
wire [15:0] shown_column = camera.x / TILE_SIZE + across, shown_row = camera.y / TILE_SIZE + down;
wire [15:0] shown_word = word_of(shown_row * COLUMNS + shown_column);
logic [1:0] is_due = 0, is_checked;
logic [2*16-1:0] due_addresses, due_entries;
always @(posedge clock) begin
  is_due <= {is_due, sweeping};
  is_checked <= {is_checked[0] && holds_still, EVEN_TILES && is_steady && shown_column < COLUMNS && shown_row < ROWS
      && (shown_word % CLASSES >= CHANGEABLE || has_composite({level, shown_word}))};
  due_addresses <= {due_addresses, 16'(down * VIEW_STRIDE + across)};
  due_entries <= {due_entries, 16'(shown_word % CLASSES < CHANGEABLE ? composite_of({level, shown_word}) : shown_word / CLASSES)};
end

always @* begin
  each_cell_in_view_is_sent_once : assert (tile_write.write == is_due[1]);
  if (is_checked[1] && is_due[1]) a_cell_is_sent_as_it_is : assert (tile_write.map_entry == due_entries[31:16]);
  if (is_due[1] && began_idle) a_cell_is_sent_to_its_place : assert (tile_write.address == due_addresses[31:16]);
  if (sweeping) the_view_is_sent_in_order : assert (across < VIEW_COLUMNS && down < VIEW_ROWS && clocks_left == SHOW_CLOCKS - (down * VIEW_COLUMNS + across));
  if (!sweeping) lemma_not_sweeping : assert (across == 0);
  a_cell_is_sent : cover (is_due[1] && (is_checked[1] || !EVEN_TILES));
end
