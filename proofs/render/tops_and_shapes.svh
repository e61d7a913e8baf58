// These functions read a sprite's top and shape from the sprite evaluator's tables. With N testers, each
// tester holds the entries of every Nth sprite.

localparam TESTER_BITS = $clog2(TESTERS);
function automatic SpriteTop top_of(input SpriteIndex sprite);
  top_of = dut.testers_n.tops.word_at(sprite & (TESTERS - 1), sprite >> TESTER_BITS);
endfunction
function automatic Attributes shape_of(input SpriteIndex sprite);
  Attributes shape, look;
  shape = dut.testers_n.shapes.words.word_at(sprite & (TESTERS - 1), sprite >> TESTER_BITS);
  look = dut.sprite_renderer.looks.words.word_at(sprite);
  // If only widths differ and no scanline can fill up, the testers need no table. The blitter's then holds the width.
  if (!dut.testers_n.shapes.words.word_at.is_kept) shape.width = look.width;
  shape_of = shape;
endfunction
