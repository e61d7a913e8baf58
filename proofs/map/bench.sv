// Theorem: the large map says of each cell what its class says, and of a cell outside it what class 0 says. A cell changes
// only when it is painted, loaded or restored. `edits.svh` states the last, and what the renderer is sent.
//
// The map may hold anything, and the solver picks a cell to follow.
//
//! induction 4
//> the cell at ({column}, {row}) is addressed, and the followed one holds {#its_word}
`include "bundles.svh"
`include "contracts/promise.svh"
`include "contracts/map.svh"
module bench (
    input clock,
    input DmaWrite dma,
    input [4:0] level,
    input MapQuery query,
    input MapCommand command,
    input Corner camera
);
  `include "circuit.svh"

  TileAttributes tile_attrs;
  TileWrite tile_write;
  wire busy;
  dut dut (.rules_command(command), .rules_tile_attrs(tile_attrs), .rules_busy(busy), .*);
  wire [22:0] clocks_left;
  map_contract #(.TRUSTS("rules"), .SHOW_CLOCKS(SHOW_CLOCKS), .RESTORE_CLOCKS(RESTORE_CLOCKS)) copies (clock, command.show, command.restore, busy, clocks_left);

  localparam CELLS = COLUMNS * ROWS;
  function automatic [15:0] word_of(input [21:0] address);
`ifdef HAS_BANKS
    logic [21:0] nibble;
    nibble = address * NIBBLES;
    word_of = dut.spram.banks_n.word_at(nibble[17:16] % (1 << $clog2(BANKS)), nibble[15:2]) >> 4 * nibble[1:0] & WORD_BITS;
`elsif HAS_EDITS
    word_of = dut.copy.word_at(address);
`else
    word_of = dut.originals.word_at(level * CELLS + address);
`endif
  endfunction

  // A sweep's query comes before the rules'.
  CellIndex column, row;
  assign {column, row} = query.read ? {query.column, query.row} : {command.column, command.row};
  wire is_inside = column < COLUMNS && row < ROWS, paints = EDITS && command.paint;
  wire [21:0] address = row * COLUMNS + column;
  logic is_asked = 0;
  logic [15:0] asked_class;
  always @(posedge clock) begin
    is_asked <= !busy && !paints && !dma.write;
    asked_class <= is_inside ? word_of(address) % CLASSES : 0;
  end

  (* anyconst *) logic [21:0] followed;
  wire [15:0] its_word = word_of(followed);
  always @* begin
    chosen_cell : assume (followed < CELLS);
    if (is_asked) a_cell_has_the_attributes_of_its_class : assert (tile_attrs == attributes_of(asked_class));
    no_register_needs_a_spare_bit : assert (!a_spare_bit_is_set);
    a_cell_is_read : cover (is_asked && (asked_class != 0 || CLASSES == 1));
  end

`ifdef HAS_EDITS
  `include "map/edits.svh"
`endif
endmodule
