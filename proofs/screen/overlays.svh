// This lays each overlay over the opaque picture in turn, and takes a clock for each. An overlay is a translucent plane,
// the floor, or the topmost sprite if that is translucent. Each blender has its own copy of the palette.

wire [11:0] under[0:BLENDERS];
assign under[0] = opaque_color;
assign blended_color = under[BLENDERS];

`ifdef HAS_BLENDERS
for (genvar slot = 0; slot < BLENDERS; slot++) begin : each_overlay
  // The number goes through a wire, because yosys cannot evaluate the functions on a constant.
  wire [6:0] number = slot;
  logic [9:0] entry;
  logic [1:0] quarters;
  always @* begin
    entry = 0;
`ifdef HAS_LAYERS
    entry = dut.layers.overlays >> 10 * slot;
`endif
`ifdef HAS_FLOOR
    // Bit 10 marks a pixel of a plane that lies over the floor.
    if (takes_the_floor(number) && !layers_entry[10]) entry = entry | dut.floor.entry;
`endif
    if (!lies_in_front(number) && (sprite_index != 0 || map_index != 0)) entry = 0;
    quarters = transparency_of(entry);
`ifdef HAS_TRANSLUCENT_SPRITES
    if (takes_the_sprites(number)) {entry, quarters} = {is_in_front ? 10'd0 : 10'(dut.translucent.pixel), dut.translucent.transparency};
`endif
  end

  // The overlay waits for those behind it.
  logic [12*(slot+1)-1:0] waiting;
  logic [11:0] laid;
  wire [9:0] due_entry = waiting[12*slot+2+:10];
  always @(posedge clock) begin
    waiting <= {waiting, entry, quarters};
    laid <= due_entry == 0 ? under[slot] : mix(under[slot], dut.blenders_n.palette.word_at(number, due_entry), {waiting[12*slot+:2], 2'b0}, 0);
  end
  assign under[slot+1] = laid;
end
`endif
