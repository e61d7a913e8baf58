// Theorem: for each pixel of the picture, the pins show the colour that the renderer returns LATENCY clocks
// after it is given the position. In blanking, they are black.

Outputs pins;
assign pins = dut.system.outputs;

logic [LATENCY:0] in_picture = 0;
logic [11:0] rendered;
always @(posedge clock) begin
  in_picture <= {in_picture, x < WIDTH && y < HEIGHT && !reset};
  rendered <= dut.renderer.color;
end

always @* begin
  the_pins_show_what_is_rendered :
  assert (pins.visible == in_picture[LATENCY] && {pins.red, pins.green, pins.blue} == (in_picture[LATENCY] ? rendered : 0));

  a_colour_is_shown : cover (pins.red != 0);
end
