// If a cell's last quad is padded, each cell has a shift of its own. It takes a write for each quad, and one more that flushes
// the aligner.

// The tile AGU is `slot` ticks into cell number `turn`, counted from 1. After a plane, this goes on as if there were one more.
wire [6:0] turn = in_the_cells ? cell_number : CELLS_IN_VIEW + 1;
wire [4:0] slot = at_pixels ? 1 + quad : at_entry ? 0 : fetching ? phase - 1 : ticks_after_line < 3 ? ticks_after_line : 3;

// A `Place` is one of a cell's quads or writes. A word arrives a tick after it is addressed, and is written a tick later.
typedef struct packed {
  logic [6:0] number;
  logic [4:0] step;
} Place;
Place arrived, written, its_quad, its_write;
wire has_written = turn > 1 || (turn == 1 && slot >= 3);
assign arrived = slot >= 2 ? {7'(turn - 1), 5'(slot - 2)} : {7'(turn - 2), 5'(QUADS - 1)};
assign written = !has_written ? 0 : slot >= 3 ? {7'(turn - 1), 5'(slot - 3)} : {7'(turn - 2), 5'(slot + QUADS - 2)};

wire [5:0] its_column = painted.across.pixels;
wire [1:0] shift = pixel_x / SCALE - its_column;
assign its_quad = {7'(painted.across.cells), 5'(its_column / 4)};
assign its_write = {its_quad.number, 5'((its_column + shift) / 4)};

assign {target, lane} = {10'(written.number * CELL + 4 * written.step - painted_hidden), its_column[1:0]};
assign {is_arriving, is_current, is_previous} = {arrived == its_quad, has_written && written == its_quad, written == its_quad + 1};
assign {is_being_written, is_written} = {written == its_write, written > its_write};

function automatic logic is_padded(input Quad pixels);
  is_padded = pixels >> COLOR_INDEX_BITS * (4 - PADDING) == 0;
endfunction

always @* begin
  lemma_flushed : assert (flushed == (is_painting && has_written && written.step == QUADS));
  if (ours && is_painting) begin
    if (arriving && tick && arrived.step == QUADS - 1) outside_padding_is_transparent : assume (is_padded(dut.line_buffer.quad));
    if (has_written && written.number < CELLS_IN_VIEW) begin
      lemma_shift : assert (dut.aligner.offset_q == target[1:0]);
      if (written.number != 0 && written.step == 0) lemma_resumed : assert (`IS(dut.line_buffer.resumed_q, 1) && dut.aligner.previous_q == 0);
      else if (written.step != 0) lemma_not_resumed : assert (`IS(dut.line_buffer.resumed_q, 0));
      if (written.step == QUADS - 1) lemma_padding : assert (is_padded(dut.aligner.current_q));
      if (written.step == QUADS) lemma_flush : assert (dut.aligner.current_q == 0 && is_padded(dut.aligner.previous_q));
    end
  end
end
