// Theorem: every pixel of the picture is made of the right parts, in the right order. From back to front they are the
// layers, the small map, the sprites, the planes in front of the sprites, what is translucent, and the texts. The whole is then
// faded. The included files state each part in full.
//
// `render/bench.sv` proves the sprites' pixel, and `layers/bench.sv` the layers'. This bench takes both as they come. No host
// uses the memories, and all of those may hold anything.
//
//! induction DEPTH
//> the beam is at ({x}, {y}); the colour is #{#color} and should be #{#right_color}
`include "bundles.svh"
`include "contracts/promise.svh"
`include "contracts/beam.svh"
`include "contracts/tables.svh"
module bench (
    input clock,
    input Record record,
    input Pose pose,
    input Corner camera,
    input AssetAccess repaint,
    input TextWrite text_write,
    input DmaWrite dma,
    input LayerControl layer_control
);
  `include "circuit.svh"
  `include "common/beam.svh"

  wire [11:0] color;
  dut dut (.assets_access('0), .clock, .x, .y, .line_end, .color, .record, .pose, .camera, .repaint, .text_write, .dma, .layer_control);
  repaint_contract #(.TRUSTS("rules")) repaints (repaint);

  // Bit n says that the beam was in the picture n clocks ago.
  logic [LATENCY:1] was_in_picture = 0;
  wire [LATENCY:0] in_picture = {was_in_picture, x < WIDTH && y < HEIGHT};
  always @(posedge clock) was_in_picture <= in_picture;

  // The compiler counts the clocks in which the rules bring the texts and the map up to date.
  always @* if (y < HEIGHT || y == V_TOTAL - 1) outside_the_rules_draw_between_frames : assume (!repaint.write && !text_write.write && !text_write.reveal);
  always @* no_register_needs_a_spare_bit : assert (!a_spare_bit_is_set);

  // Returns the nearest colour to `sixteenths` of `own`, with the rest from `other`. A tie goes up, or with `down`, down.
  function automatic [11:0] mix(input [11:0] own, input [11:0] other, input [4:0] sixteenths, input down);
    for (int low = 0; low < 12; low += 4)
      mix[low+:4] = 9'(own[low+:4] * 9'(sixteenths) + other[low+:4] * 9'(5'd16 - sixteenths) + 9'd8 - down) >> 4;
  endfunction

  logic [11:0] opaque_color, blended_color, lettered_color, right_color;
  `include "screen/opaque.svh"
  `include "screen/overlays.svh"
`ifdef HAS_TEXTS
  `include "screen/texts.svh"
`else
  assign lettered_color = blended_color;
`endif
  `include "screen/fade.svh"

  always @* begin
    if (in_picture[LATENCY] && !may_show_a_failure) the_pixel_is_right : assert (color == right_color);
    a_pixel_is_shown : cover (in_picture[LATENCY] && !may_show_a_failure && (color != 0 || !DRAWS));
  end
endmodule
