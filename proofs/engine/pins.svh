// Theorem: the pins show the colour that the renderer gives for each pixel of the picture, three
// clocks after it is asked. In blanking they are black.

wire [SCREEN_BITS-1:0] x = dut.system.renderer.x, y = dut.system.renderer.y;
Outputs pins;
assign pins = dut.system.outputs;

logic [3:0] in_picture = 0;
logic [11:0] rendered;
always @(posedge clock) begin
  in_picture <= {in_picture, x < WIDTH && y < HEIGHT && !reset};
  rendered <= dut.system.renderer.color;
end

always @* begin
  the_pins_show_what_is_rendered :
  assert (pins.visible == in_picture[3] && {pins.red, pins.green, pins.blue} == (in_picture[3] ? rendered : 0));

  lemma_beam :
  assert (dut.system.vga.x < H_TOTAL && dut.system.vga.y < V_TOTAL
      && dut.system.vga.across.ending_q == (x == H_TOTAL - 1) && dut.system.vga.down.ending_q == (y == V_TOTAL - 1)
      && dut.system.vga.across.blanking_q == (x >= WIDTH) && dut.system.vga.down.blanking_q == (y >= HEIGHT));

  a_colour_is_shown : cover (pins.red != 0);
end
