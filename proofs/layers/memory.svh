// Theorem: whatever the collision map or the flash writes to the layers' memory lands where it belongs.
//
// The functions here read that memory, which they address in nibbles.

`ifdef HAS_BANKS
function automatic [15:0] word_of(input [21:0] nibble);
  word_of = `WORD_IN_BANKS(dut.spram.banks_n.word_at, BANKS, WIDE, nibble);
endfunction
`else
function automatic [15:0] word_of(input [21:0] nibble);
  word_of = DEPTH > 4 ? dut.vram.words.word_at(nibble / 8) >> 16 * nibble[2] : dut.vram.words.word_at(nibble / 4);
`ifdef HAS_WINDOW
  // The cells that the collision map rewrites have a RAM of their own.
  if (nibble / CELL_NIBBLES >= WINDOW) word_of = dut.vram.window.word_at(nibble / CELL_NIBBLES);
`endif
endfunction
`endif

// A tile's number may be beyond the last tile. Its pixels then mean nothing, and are read a quad at a time from the window.
function automatic [15:0] pixels_at(input [21:0] nibble);
  pixels_at = word_of(nibble);
`ifndef HAS_BANKS
`ifdef HAS_WINDOW
  if (nibble / CELL_NIBBLES >= WINDOW)
    pixels_at = DEPTH > 4 && nibble[2] ? dut.vram.words.word_at(nibble / 8) >> 16 : word_of(nibble / DEPTH * DEPTH) << nibble / DEPTH * DEPTH % 4 * 4;
`endif
`endif
endfunction

function automatic [15:0] cell_at(input [21:0] number);
  logic [21:0] nibble;
  nibble = number % CELLS * CELL_NIBBLES;
  cell_at = (word_of(nibble) >> (BANKS || !WINDOW || number % CELLS < WINDOW ? 4 * nibble[1:0] : 0)) % ENTRIES;
endfunction

TileWrite sent;
DmaWrite delivered;
logic was_sent = 0, was_delivered = 0;
always @(posedge clock) begin
  {was_sent, sent} <= {tile_write.write && !dma.write, tile_write};
  {was_delivered, delivered} <= {dma.write && !tile_write.write, dma};
end
always @* begin
  if (WINDOW && was_sent && sent.address < WINDOW_CELLS) a_cell_is_rewritten : assert (cell_at(WINDOW + sent.address) == sent.map_entry % ENTRIES);
`ifdef HAS_BANKS
  if (was_delivered && delivered.bank >= FIRST_BANK && delivered.bank < FIRST_BANK + BANKS)
    a_word_is_delivered : assert (dut.spram.banks_n.word_at(delivered.bank - FIRST_BANK, delivered.row) == delivered.word);
`endif
end
