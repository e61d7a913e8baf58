// The picture is black while the flash is read. It then fades as far as the rules have last said, which takes two clocks.

logic had_failed = 1;
always @(posedge clock) had_failed <= dma.failed;
wire [11:0] unfaded_color = LOADS && dma.pending ? 0 : lettered_color;

`ifdef HAS_FADES
EffectWrite effect;
assign effect = layer_control.effect;
wire sets_brightness = effect.write && effect.register == BRIGHTNESS_REGISTER;
logic [11:0] fading_color;
logic [4:0] level = 16;
logic whitens = 0;
logic [1:0] had_failed_earlier;
wire may_show_a_failure = LOADS && had_failed_earlier[1];
always @(posedge clock) begin
  {fading_color, had_failed_earlier} <= {unfaded_color, 2'({had_failed_earlier, had_failed})};
  right_color <= mix(fading_color, {12{whitens}}, level, whitens);
  if (dma.failed) {whitens, level} <= 16;
  else if (sets_brightness) {whitens, level} <= effect.value[5:0];
end
always @* begin
  if (sets_brightness) outside_the_level_is_in_range : assume (effect.value[4:0] <= 16 && (WHITENS || !effect.value[5]));
  lemma_level : assert (dut.fader.setting_q == {whitens, level ^ 5'd16} && level <= 16);
end
`else
wire may_show_a_failure = LOADS && had_failed;
assign right_color = unfaded_color;
`endif
