// The selector's probes, each of which has the tables of every PROBES-th sprite.

// Its verdict on the sprite that it has just tested, and the words that it has fetched.
typedef struct packed {
  logic found;
  logic [5:0] row;
  logic [4:0] clocks;
  Crown top;
  Traits shape;
} Probe;

`ifdef HAS_EIGHT_PROBES
function automatic Crown top_of(input SpriteIndex sprite);
  case (sprite[2:0])
    0: top_of = dut.painter.selector.bank.probes_0.tops.word_at(sprite >> 3);
    1: top_of = dut.painter.selector.bank.probes_1.tops.word_at(sprite >> 3);
    2: top_of = dut.painter.selector.bank.probes_2.tops.word_at(sprite >> 3);
    3: top_of = dut.painter.selector.bank.probes_3.tops.word_at(sprite >> 3);
    4: top_of = dut.painter.selector.bank.probes_4.tops.word_at(sprite >> 3);
    5: top_of = dut.painter.selector.bank.probes_5.tops.word_at(sprite >> 3);
    6: top_of = dut.painter.selector.bank.probes_6.tops.word_at(sprite >> 3);
    default: top_of = dut.painter.selector.bank.probes_7.tops.word_at(sprite >> 3);
  endcase
endfunction
function automatic Traits shape_of(input SpriteIndex sprite);
  case (sprite[2:0])
    0: shape_of = dut.painter.selector.bank.probes_0.shapes.words.word_at(sprite >> 3);
    1: shape_of = dut.painter.selector.bank.probes_1.shapes.words.word_at(sprite >> 3);
    2: shape_of = dut.painter.selector.bank.probes_2.shapes.words.word_at(sprite >> 3);
    3: shape_of = dut.painter.selector.bank.probes_3.shapes.words.word_at(sprite >> 3);
    4: shape_of = dut.painter.selector.bank.probes_4.shapes.words.word_at(sprite >> 3);
    5: shape_of = dut.painter.selector.bank.probes_5.shapes.words.word_at(sprite >> 3);
    6: shape_of = dut.painter.selector.bank.probes_6.shapes.words.word_at(sprite >> 3);
    default: shape_of = dut.painter.selector.bank.probes_7.shapes.words.word_at(sprite >> 3);
  endcase
endfunction
Probe probe_0, probe_1, probe_2, probe_3, probe_4, probe_5, probe_6, probe_7;
assign probe_0 = {|dut.painter.selector.bank.probes_0.flag, dut.painter.selector.bank.probes_0.row, dut.painter.selector.bank.probes_0.cost,
    dut.painter.selector.bank.probes_0.tops.read_data, dut.painter.selector.bank.probes_0.shapes.traits};
assign probe_1 = {|dut.painter.selector.bank.probes_1.flag, dut.painter.selector.bank.probes_1.row, dut.painter.selector.bank.probes_1.cost,
    dut.painter.selector.bank.probes_1.tops.read_data, dut.painter.selector.bank.probes_1.shapes.traits};
assign probe_2 = {|dut.painter.selector.bank.probes_2.flag, dut.painter.selector.bank.probes_2.row, dut.painter.selector.bank.probes_2.cost,
    dut.painter.selector.bank.probes_2.tops.read_data, dut.painter.selector.bank.probes_2.shapes.traits};
assign probe_3 = {|dut.painter.selector.bank.probes_3.flag, dut.painter.selector.bank.probes_3.row, dut.painter.selector.bank.probes_3.cost,
    dut.painter.selector.bank.probes_3.tops.read_data, dut.painter.selector.bank.probes_3.shapes.traits};
assign probe_4 = {|dut.painter.selector.bank.probes_4.flag, dut.painter.selector.bank.probes_4.row, dut.painter.selector.bank.probes_4.cost,
    dut.painter.selector.bank.probes_4.tops.read_data, dut.painter.selector.bank.probes_4.shapes.traits};
assign probe_5 = {|dut.painter.selector.bank.probes_5.flag, dut.painter.selector.bank.probes_5.row, dut.painter.selector.bank.probes_5.cost,
    dut.painter.selector.bank.probes_5.tops.read_data, dut.painter.selector.bank.probes_5.shapes.traits};
assign probe_6 = {|dut.painter.selector.bank.probes_6.flag, dut.painter.selector.bank.probes_6.row, dut.painter.selector.bank.probes_6.cost,
    dut.painter.selector.bank.probes_6.tops.read_data, dut.painter.selector.bank.probes_6.shapes.traits};
assign probe_7 = {|dut.painter.selector.bank.probes_7.flag, dut.painter.selector.bank.probes_7.row, dut.painter.selector.bank.probes_7.cost,
    dut.painter.selector.bank.probes_7.tops.read_data, dut.painter.selector.bank.probes_7.shapes.traits};
`define EVERY_PROBE(holds) (holds(0, probe_0) && holds(1, probe_1) && holds(2, probe_2) && holds(3, probe_3) \
    && holds(4, probe_4) && holds(5, probe_5) && holds(6, probe_6) && holds(7, probe_7))
`elsif HAS_TWO_PROBES
function automatic Crown top_of(input SpriteIndex sprite);
  case (sprite[0])
    0: top_of = dut.painter.selector.bank.probes_0.tops.word_at(sprite >> 1);
    default: top_of = dut.painter.selector.bank.probes_1.tops.word_at(sprite >> 1);
  endcase
endfunction
function automatic Traits shape_of(input SpriteIndex sprite);
  case (sprite[0])
    0: shape_of = dut.painter.selector.bank.probes_0.shapes.words.word_at(sprite >> 1);
    default: shape_of = dut.painter.selector.bank.probes_1.shapes.words.word_at(sprite >> 1);
  endcase
endfunction
Probe probe_0, probe_1;
assign probe_0 = {|dut.painter.selector.bank.probes_0.flag, dut.painter.selector.bank.probes_0.row, dut.painter.selector.bank.probes_0.cost,
    dut.painter.selector.bank.probes_0.tops.read_data, dut.painter.selector.bank.probes_0.shapes.traits};
assign probe_1 = {|dut.painter.selector.bank.probes_1.flag, dut.painter.selector.bank.probes_1.row, dut.painter.selector.bank.probes_1.cost,
    dut.painter.selector.bank.probes_1.tops.read_data, dut.painter.selector.bank.probes_1.shapes.traits};
`define EVERY_PROBE(holds) (holds(0, probe_0) && holds(1, probe_1))
`else
function automatic Crown top_of(input SpriteIndex sprite);
  top_of = dut.painter.selector.bank.probes.tops.word_at(sprite);
endfunction
function automatic Traits shape_of(input SpriteIndex sprite);
  shape_of = dut.painter.selector.bank.probes.shapes.words.word_at(sprite);
endfunction
Probe probe_0;
assign probe_0 = {|dut.painter.selector.bank.probes.flag, dut.painter.selector.bank.probes.row, dut.painter.selector.bank.probes.cost,
    dut.painter.selector.bank.probes.tops.read_data, dut.painter.selector.bank.probes.shapes.traits};
`define EVERY_PROBE(holds) (holds(0, probe_0))
`endif
