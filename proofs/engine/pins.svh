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

wire [LATENCY-1:0] delayed;
for (genvar i = 0; i < LATENCY; i++) begin : each_stage
  // The number goes through a wire, because yosys cannot evaluate the function on a constant.
  wire [3:0] number = i;
  assign delayed[i] = dut.vga.delay_n_q(number);
end

always @* begin
  lemma_delayed : assert (delayed == in_picture[LATENCY-1:0]);
  the_pins_show_what_is_rendered :
  assert (pins.visible == in_picture[LATENCY] && {pins.red, pins.green, pins.blue} == (in_picture[LATENCY] ? rendered : 0));

  a_colour_is_shown : cover ({pins.red, pins.green, pins.blue} != 0 || !DRAWS);
end
