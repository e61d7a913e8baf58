// The renderer's tables are written from the same records, so they agree about a sprite's width and its span. In an
// engine for one scene, each sprite is no wider than the widest of its forms, and has its own depth unless rules can change that.

// These two read the pose that follows a sprite's position and image.
function automatic [8:0] span_of(input Left at);
  span_of = TURNS ? at[SCREEN_BITS+16+24+:9] : 0;
endfunction
function automatic [1:0] quarters_of(input Left at);
  quarters_of = BLENDS ? at[SCREEN_BITS+16+42+:2] : 0;
endfunction

function automatic logic is_legal(input SpriteIndex sprite);
  Attributes shape, look;
  SpriteTop at;
  at = top_of(sprite);
  shape = shape_of(sprite);
  look = dut.sprite_renderer.looks.words.word_at(sprite);
  is_legal = shape.width == look.width && shape.width <= (HOST ? 64 : widest_of(sprite)) && shape.height <= 64
      && (shape.width != 0 || shape.height == 0) && at.span_x == span_of(dut.sprite_renderer.lefts.word_at(sprite))
      && (at.span_x == 0 || at.absent || shape.height != 0) && (DEPTHS == 1 || (CHANGING_DEPTHS ? at.depth < DEPTHS : at.depth == fixed_depth_of(sprite)));
endfunction
