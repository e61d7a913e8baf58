// These wires expose the sprite evaluator's scanline testers.

// A `Tester` holds the result for the sprite that has just been tested, and the words fetched for the next.
typedef struct packed {
  logic found;
  logic [8:0] row;
  logic [9:0] clocks;
  SpriteTop top;
  Attributes shape;
} Tester;

function automatic Tester tester_at(input [6:0] number);
  logic [8:0] row;
  logic [9:0] clocks;
  {row, clocks} = 0;
`ifdef HAS_NEEDS_ROWS
  row = dut.testers_n.row(number);
`endif
`ifdef HAS_CROWDS
  clocks = dut.testers_n.cost(number);
`endif
  tester_at = {|dut.testers_n.flag(number), row, clocks, dut.testers_n.tops.read_data(number), dut.testers_n.shapes.attrs(number)};
endfunction
