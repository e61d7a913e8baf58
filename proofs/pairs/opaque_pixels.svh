// Under `collision = "pixel"`, A and B touch only if an opaque pixel of each lies on the same spot.
//
// Before each scan, the solver says whether there are two such pixels, and names them. The assumptions force
// that answer to be true. If the answer is no, it applies to any two pixels, so the bench applies it to the
// two under the cursors.
//
//> an opaque pixel of each lies on the same spot: {opaque_together}

// A `SpritePixel` is a pixel of a sprite, counted from the sprite's top left corner.
typedef struct packed {logic [5:0] row, column;} SpritePixel;

function automatic logic coincide(input SpritePixel of_first, input SpritePixel of_second);
  coincide = of_first.column < aw && of_first.row < ah && of_second.column < bw && of_second.row < bh
      && PIXEL_BITS'(bx - ax) == PIXEL_BITS'(of_first.column) - PIXEL_BITS'(of_second.column)
      && PIXEL_BITS'(by - ay) == PIXEL_BITS'(of_first.row) - PIXEL_BITS'(of_second.row);
endfunction

// Returns a pixel's address. A word holds four pixels, and each row of an image is padded to a power of two
// words.
function automatic [17:0] pixel_address(input Snapshot at, input Attributes look, input SpritePixel sprite_pixel);
  logic [5:0] column, row;
  column = look.flip_x ? look.width - 1 - sprite_pixel.column : sprite_pixel.column;
  row = look.flip_y ? look.height - 1 - sprite_pixel.row : sprite_pixel.row;
  pixel_address = 4 * at.image + (column | (look.width > 32 ? 64 * row : look.width > 16 ? 32 * row
      : look.width > 8 ? 16 * row : look.width > 4 ? 8 * row : 4 * row));
endfunction

// Each of the two sprites is read from its own copy of the opacity masks.
function automatic logic are_both_opaque(input SpritePixel of_first, input SpritePixel of_second);
  logic [17:0] in_a, in_b;
  logic [3:0] four_of_a, four_of_b;
  {in_a, in_b} = {pixel_address(at_a, of_a, of_first), pixel_address(at_b, of_b, of_second)};
  four_of_a = dut.masks.in_a.masks.word_at(in_a / 4);
  four_of_b = dut.masks.in_b.masks.word_at(in_b / 4);
  are_both_opaque = (of_a.fill != 0 || four_of_a[in_a[1:0]]) && (of_b.fill != 0 || four_of_b[in_b[1:0]]);
endfunction

(* anyseq *) logic [24:0] any_answer;
logic opaque_together;
SpritePixel witness_a, witness_b, cursor_a, cursor_b;
always @(posedge clock) if (!scanning) {opaque_together, witness_a, witness_b} <= any_answer;

assign cursor_a = {6'(dut.masks.in_a.row_q), 6'(dut.masks.in_a.column_q)};
assign cursor_b = {6'(dut.masks.in_b.row_q), 6'(dut.masks.in_b.column_q)};
wire shared_at_cursor = are_both_opaque(cursor_a, cursor_b);

always @*
  if (scanning) begin
    outside_images_hold_still : assume (!(asset.write && asset.images));
    chosen_answer :
    assume (opaque_together ? coincide(witness_a, witness_b) && are_both_opaque(witness_a, witness_b)
        : !(coincide(cursor_a, cursor_b) && shared_at_cursor));
  end

`ifdef HAS_HOST
// Theorem: for each pixel that a host has written, both copies of the masks say correctly whether it is
// opaque.
(* anyconst *) logic [$clog2(IMAGE_WORDS)-1:0] any_word;
logic was_written = 0;
Quad pixels;
always @(posedge clock)
  if (asset.write && asset.images && asset.address % IMAGE_WORDS == any_word) {was_written, pixels} <= {1'b1, asset.quad};
wire [3:0] are_opaque = {pixels.p3 != 0, pixels.p2 != 0, pixels.p1 != 0, pixels.p0 != 0};

always @*
  if (was_written)
    the_copies_follow_the_images :
    assert (dut.masks.in_a.masks.word_at(any_word) == are_opaque
        && dut.masks.in_b.masks.word_at(any_word) == are_opaque);
`endif
