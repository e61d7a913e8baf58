// These functions define what it means for a pixel to be in a box. The definitions use plain integers, so
// that nothing can overflow.

// Tells whether a span of `size` pixels from `first` holds `pixel`. Coordinates wrap at `period`, or never if
// that is 0.
function automatic logic covers(input int first, input int size, input int pixel, input int period);
  covers = (first <= pixel && pixel < first + size)
      || (period != 0 && first <= pixel + period && pixel + period < first + size);
endfunction

// If two spans share any pixel, they share the first pixel of one of them.
function automatic logic share_a_pixel(input int a, input int a_size, input int b, input int b_size,
                                       input int period);
  share_a_pixel = (covers(a, a_size, a, period) && covers(b, b_size, a, period))
      || (covers(a, a_size, b, period) && covers(b, b_size, b, period));
endfunction

`ifndef HAS_WRAP_SIZE
localparam WRAP_SIZE = 1024;
`endif
// A `Pixel` is a coordinate below this engine's wrap size. It may need fewer bits than the circuit's ports
// have.
localparam PIXEL_BITS = $clog2(WRAP_SIZE);
typedef logic [PIXEL_BITS-1:0] Pixel;

// A turned sprite's span may be longer than any box.
`ifdef HAS_LARGEST_SPAN
typedef logic [7:0] BoxSide;
`else
typedef logic [6:0] BoxSide;
`endif

// This is `share_a_pixel` at the engine's wrap size, in a form that is less work for the solver.
// aabb/exact.sv proves that the two are equal at a wrap size of 1,024.
function automatic logic overlap(input Pixel a, input BoxSide a_size, input Pixel b, input BoxSide b_size);
  overlap = a_size != 0 && b_size != 0 && (PIXEL_BITS'(b - a) < a_size || PIXEL_BITS'(a - b) < b_size);
endfunction

// Packs a box for the wires `picture_a` and `picture_b`, from which the prover draws a counterexample.
function automatic [59:0] box(input [11:0] x, input [11:0] y, input [11:0] width,
                              input [11:0] height, input [11:0] period);
  box = {period, x, y, width, height};
endfunction
