// Theorem: the compositor lays a plane, the translucent sprite and a front plane over the opaque picture, in that order,
// wherever nothing opaque hides them. It then fades the result. Each step gives the nearest colour.
//
// In this circuit, the low two bits of a plane's palette entry are its transparency.
//
//! induction 6
//> the colour is #{#color}, and should be #{#right_color}
`include "bundles.svh"
module bench (
    input clock,
    input [4:0] behind, in_front, tile,
    input [3:0] sprite, translucent,
    input [1:0] sprite_transparency,
    input tile_is_in_front,
    input EffectWrite effect
);
  `include "circuit.svh"

  wire [11:0] color;
  dut dut (
      .clock, .color, .effect, .sprite_transparency, .x('0), .y('0), .dma('0), .asset('0), .text_write('0),
      .sprite_pixel(8'(sprite)), .translucent_pixel(8'(translucent)), .tile_pixel({tile_is_in_front, 11'(tile)}),
      .overlays(64'({in_front, 15'b0, behind}))
  );

  function automatic [11:0] color_of(input [4:0] entry);
    color_of = dut.palette.word_at(entry);
  endfunction

  // Returns the nearest colour to `sixteenths` of `own`, with the rest from `other`. A tie goes up, or with `down`, down.
  function automatic [11:0] mix(input [11:0] own, input [11:0] other, input [4:0] sixteenths, input down);
    for (int low = 0; low < 12; low += 4)
      mix[low+:4] = 9'(own[low+:4] * 9'(sixteenths) + other[low+:4] * 9'(5'd16 - sixteenths) + 9'd8 - down) >> 4;
  endfunction

  function automatic [11:0] lay(input [11:0] under, input [4:0] entry, input [1:0] quarters);
    lay = entry == 0 ? under : mix(under, color_of(entry), {quarters, 2'b0}, 0);
  endfunction

  logic [11:0] opaque, with_behind, with_sprite, with_front, unfaded, right_color;
  logic [4:0] behind_1, front_1, front_2, front_3, level = 16;
  logic [5:0] sprite_1, sprite_2;
  logic whitens = 0;
  logic [2:0] age = 0;
  always @(posedge clock) begin
    opaque <= color_of(sprite != 0 && !tile_is_in_front ? sprite : tile);
    behind_1 <= sprite != 0 ? 0 : behind;
    {sprite_2, sprite_1} <= {sprite_1, sprite_transparency, tile_is_in_front ? 4'b0 : translucent};
    {front_3, front_2, front_1} <= {front_2, front_1, in_front};
    with_behind <= lay(opaque, behind_1, behind_1[1:0]);
    with_sprite <= lay(with_behind, sprite_2[3:0], sprite_2[5:4]);
    with_front <= lay(with_sprite, front_3, front_3[1:0]);
    unfaded <= with_front;
    right_color <= mix(unfaded, {12{whitens}}, level, whitens);
    if (effect.write && effect.register == BRIGHTNESS_REGISTER) {whitens, level} <= effect.value[5:0];
    age <= age + (age < 6);
  end

  always @* begin
    outside_the_level_is_in_range : assume (effect.value[4:0] <= 16);
    outside_the_palettes_are_copies :
    assume (dut.blenders_n.palette.word_at(0, behind_1) == color_of(behind_1) && dut.blenders_n.palette.word_at(1, sprite_2[3:0]) == color_of(sprite_2[3:0])
        && dut.blenders_n.palette.word_at(2, front_3) == color_of(front_3));

    if (age == 6) overlays_are_blended_in_order : assert (color == right_color);
    lemma_level : assert (dut.fader.setting_q == {whitens, level ^ 5'd16} && level <= 16 && age <= 6);
    everything_shows : cover (age == 6 && with_behind != opaque && with_front != with_sprite && level == 7 && whitens);
  end
endmodule
