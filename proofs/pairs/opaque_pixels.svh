// Under `collision = "pixel"`, A and B touch only if an opaque pixel of each lies on the same spot.
//
// Before each scan, the solver says whether there are two such pixels, and names them. The assumptions force
// that answer to be true. If the answer is no, it applies to any two pixels, so the bench applies it to the
// two under the cursors. If the detector tests whole paths, the solver also answers for the start of the move.
//
//> an opaque pixel of each lies on the same spot: {opaque_together}

// A `SpritePixel` is a pixel of a sprite, counted from the top left corner of its box or its span.
localparam PLACE_BITS = LARGEST_SPAN ? 8 : 6;
typedef struct packed {logic [PLACE_BITS-1:0] row, column;} SpritePixel;

wire at_start = CROSSINGS && dut.narrow_phase.repeats_q;
Pixel apart_x, apart_y;
assign {apart_x, apart_y} = at_start ? {Pixel'(start_bx - start_ax), Pixel'(start_by - start_ay)} : {Pixel'(bx - ax), Pixel'(by - ay)};
function automatic logic share_a_column(input [PLACE_BITS-1:0] of_first, input [PLACE_BITS-1:0] of_second);
  share_a_column = of_first < aw && of_second < bw && apart_x == Pixel'(of_first) - Pixel'(of_second);
endfunction
function automatic logic share_a_row(input [PLACE_BITS-1:0] of_first, input [PLACE_BITS-1:0] of_second);
  share_a_row = of_first < ah && of_second < bh && apart_y == Pixel'(of_first) - Pixel'(of_second);
endfunction
function automatic logic coincide(input SpritePixel of_first, input SpritePixel of_second);
  coincide = share_a_column(of_first.column, of_second.column) && share_a_row(of_first.row, of_second.row);
endfunction

// Returns the pixel of its image that an upright sprite shows.
function automatic Texel upright(input Attributes look, input SpritePixel sprite_pixel);
  Texel texel;
  {texel.valid, texel.is_inside} = 2'b11;
  texel.column = look.flip_x ? look.width - 1 - sprite_pixel.column : sprite_pixel.column;
  texel.row = look.flip_y ? look.height - 1 - sprite_pixel.row : sprite_pixel.row;
  upright = texel;
endfunction

// A word holds four pixels, and each row of an image is padded to a power of two words. Each of the two sprites is read from
// its own copy of the opacity masks.
function automatic logic is_opaque(input is_b, input Texel texel);
  Attributes look;
  logic [17:0] address;
  logic [3:0] four;
  look = is_b ? of_b : of_a;
  address = 4 * (is_b ? at_b.image : at_a.image) + (texel.column | (look.width > 32 ? 64 * texel.row : look.width > 16 ? 32 * texel.row
      : look.width > 8 ? 16 * texel.row : look.width > 4 ? 8 * texel.row : 4 * texel.row));
  four = is_b ? dut.masks.in_b.masks.word_at(address / 4) : dut.masks.in_a.masks.word_at(address / 4);
  is_opaque = texel.is_inside && (look.fill != 0 || four[address[1:0]]);
endfunction

(* anyseq *) logic [2*(4*PLACE_BITS+1)-1:0] any_answers;
logic [4*PLACE_BITS:0] answer_at_start, answer_at_end;
always @(posedge clock) if (!scanning) {answer_at_start, answer_at_end} <= any_answers;
wire opaque_at_start = answer_at_start[4*PLACE_BITS], opaque_together = answer_at_end[4*PLACE_BITS];

// This is the answer for the moment that the narrow phase is testing.
wire has_a_witness;
SpritePixel witness_a, witness_b;
assign {has_a_witness, witness_a, witness_b} = at_start ? answer_at_start : answer_at_end;

// The pixels under the cursors are looked up a clock later, unless the cursors were waiting for a sampler.
SpritePixel cursor_a, cursor_b, seen_a, seen_b;
Texel texel_a, texel_b;
logic has_seen;
wire is_waiting = LARGEST_SPAN && dut.masks.waits, a_is_turned = pose_a.span_x != 0, b_is_turned = pose_b.span_x != 0;
assign cursor_a = {PLACE_BITS'(dut.masks.in_a.row_q), PLACE_BITS'(dut.masks.in_a.column_q)};
assign cursor_b = {PLACE_BITS'(dut.masks.in_b.row_q), PLACE_BITS'(dut.masks.in_b.column_q)};
always @(posedge clock) {has_seen, seen_a, seen_b} <= {!is_waiting, cursor_a, cursor_b};
`ifdef HAS_LARGEST_SPAN
`include "pairs/samplers.svh"
`else
assign {texel_a, texel_b} = {upright(of_a, seen_a), upright(of_b, seen_b)};
`endif
wire sees_a = is_opaque(0, texel_a), sees_b = is_opaque(1, texel_b), sees_both = has_seen && sees_a && sees_b;

always @*
  if (scanning) begin
    outside_images_hold_still : assume (!(asset.write && asset.images));
    if (has_a_witness)
      chosen_witness :
      assume (coincide(witness_a, witness_b) && (a_is_turned || is_opaque(0, upright(of_a, witness_a))) && (b_is_turned || is_opaque(1, upright(of_b, witness_b))));
    if (asking_of_pair && dut.masks.in_flight_q[0] && has_seen) begin
      if (!has_a_witness) chosen_none : assume (!(coincide(seen_a, seen_b) && sees_both));
      else if ({seen_a, seen_b} == {witness_a, witness_b}) chosen_texels : assume ((!a_is_turned || sees_a) && (!b_is_turned || sees_b));
    end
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
