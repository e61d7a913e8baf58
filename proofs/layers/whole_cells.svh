// If a cell is a whole number of quads wide, a plane is one stream of words, which all have the same shift.

// `addressed` counts the words of the plane that the tile AGU has addressed.
wire [8:0] addressed = !in_the_cells ? CELLS_IN_VIEW * QUADS : cell_number == 0 ? 0 : (cell_number - 1) * QUADS + quad;
wire [8:0] taken = addressed - arriving, line_writes = taken - aligned;
wire [9:0] painted_offset = painted_hidden + pixel_x / SCALE;
wire [1:0] shift = -painted_hidden;
wire [8:0] its_word = painted_offset / 4, its_write = (painted_offset + shift) / 4;

assign {target, lane} = {10'(4 * line_writes - painted_hidden), painted_offset[1:0]};
assign {is_arriving, is_current, is_previous} = {taken == its_word, taken == its_word + 1, taken == its_word + 2};
assign {is_being_written, is_written} = {line_writes == its_write, line_writes > its_write};

always @* if (ours && is_painting && taken != 0) lemma_shift : assert (dut.aligner.offset_q == shift);
