// Theorem: the floor shows the pixel of its map that lies at each point, with that cell's tile at the right frame of its animation.
// It is blank in the sky, and beyond the map along an axis on which that does not repeat.
//
// `floor/bench.sv` proves which point that is. The memories may hold anything.
//
//! induction 5
//> the point is ({u}, {v}), in tile {tile}; its palette entry is {entry} and should be {right_entry}
`include "bundles.svh"
`include "common/banks.svh"
// This gives one value of a memory in SPRAM, whose values have `nibbles` nibbles and begin at the nibble `first`.
`define VALUE_IN_BANKS(word_at, count, nibbles, first) (`WORD_IN_BANKS(word_at, count, 0, first) >> 4 * first[1:0]) % (1 << 4 * nibbles)
module bench (
    input clock,
    input ScreenCoordinate x, y,
    input LayerControl layer_control,
    input DmaWrite dma
);
  `include "circuit.svh"
  localparam LATENCY = 4;

  wire [10:0] entry;
  dut dut (.*);
  `include "common/level_on_show.svh"

  // A pixel has no single right colour if the level, an animation or a memory changes while it is on its way.
  FloorPoint point;
  logic [LATENCY*$bits(point)-1:0] points;
  logic [LATENCY-1:0] was_steady = 0;
  always @(posedge clock) begin
    points <= {points, dut.map.point};
    was_steady <= {was_steady, !layer_control.commit && !dma.write};
  end
  assign point = points >> (LATENCY - 1) * $bits(point);
  wire [17:0] u = point.u, v = point.v, column = u / SIDE, row = v / SIDE;
  wire is_on_the_map = !point.is_sky && (REPEATS_ACROSS || column < COLUMNS) && (REPEATS_DOWN || row < ROWS);

  wire [21:0] cell_number = (level * ROWS + row % ROWS) * COLUMNS + column % COLUMNS, cell_nibble = cell_number * CELL_NIBBLES;
`ifdef HAS_CELL_BANKS
  wire [15:0] map_entry = `VALUE_IN_BANKS(dut.cells.spram.banks_n.word_at, CELL_BANKS, CELL_NIBBLES, cell_nibble);
`else
  wire [15:0] map_entry = dut.cells.values.word_at(cell_number);
`endif

  // Tile 0 is blank.
  wire [15:0] tile = is_on_the_map ? (map_entry + 8'(frames >> 8 * (map_entry / TILES))) % TILES : 0;
  wire [21:0] pixel_number = (tile * SIDE + v % SIDE) * SIDE + u % SIDE, pixel_nibble = pixel_number * PIXEL_NIBBLES;
`ifdef HAS_TILE_BANKS
  wire [15:0] color_index = `VALUE_IN_BANKS(dut.tiles.spram.banks_n.word_at, TILE_BANKS, PIXEL_NIBBLES, pixel_nibble);
`else
  wire [15:0] color_index = dut.tiles.values.word_at(pixel_number);
`endif
  wire [10:0] right_entry = color_index != 0 ? PALETTE_BASE | color_index : 0;

  always @* begin
    if (&was_steady) the_floor_shows_its_map : assert (entry == right_entry);
    a_point_is_on_the_map : cover (&was_steady && is_on_the_map);
  end
endmodule
