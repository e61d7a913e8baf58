// Each of the selector's probes has the tables of every PROBES-th sprite.

`ifdef HAS_EIGHT_PROBES
function automatic Crown top_of(input SpriteIndex sprite);
  case (sprite[2:0])
    0: top_of = dut.probes_0.tops.word_at(sprite >> 3);
    1: top_of = dut.probes_1.tops.word_at(sprite >> 3);
    2: top_of = dut.probes_2.tops.word_at(sprite >> 3);
    3: top_of = dut.probes_3.tops.word_at(sprite >> 3);
    4: top_of = dut.probes_4.tops.word_at(sprite >> 3);
    5: top_of = dut.probes_5.tops.word_at(sprite >> 3);
    6: top_of = dut.probes_6.tops.word_at(sprite >> 3);
    default: top_of = dut.probes_7.tops.word_at(sprite >> 3);
  endcase
endfunction
function automatic Traits shape_of(input SpriteIndex sprite);
  case (sprite[2:0])
    0: shape_of = dut.probes_0.shapes.words.word_at(sprite >> 3);
    1: shape_of = dut.probes_1.shapes.words.word_at(sprite >> 3);
    2: shape_of = dut.probes_2.shapes.words.word_at(sprite >> 3);
    3: shape_of = dut.probes_3.shapes.words.word_at(sprite >> 3);
    4: shape_of = dut.probes_4.shapes.words.word_at(sprite >> 3);
    5: shape_of = dut.probes_5.shapes.words.word_at(sprite >> 3);
    6: shape_of = dut.probes_6.shapes.words.word_at(sprite >> 3);
    default: shape_of = dut.probes_7.shapes.words.word_at(sprite >> 3);
  endcase
endfunction
`elsif HAS_TWO_PROBES
function automatic Crown top_of(input SpriteIndex sprite);
  case (sprite[0])
    0: top_of = dut.probes_0.tops.word_at(sprite >> 1);
    default: top_of = dut.probes_1.tops.word_at(sprite >> 1);
  endcase
endfunction
function automatic Traits shape_of(input SpriteIndex sprite);
  case (sprite[0])
    0: shape_of = dut.probes_0.shapes.words.word_at(sprite >> 1);
    default: shape_of = dut.probes_1.shapes.words.word_at(sprite >> 1);
  endcase
endfunction
`else
function automatic Crown top_of(input SpriteIndex sprite);
  top_of = dut.probes.tops.word_at(sprite);
endfunction
function automatic Traits shape_of(input SpriteIndex sprite);
  shape_of = dut.probes.shapes.words.word_at(sprite);
endfunction
`endif
