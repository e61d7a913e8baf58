// This contract covers the beam position, which tells the renderer which pixel to produce.
module beam_contract #(parameter TRUSTS = "nobody", H_TOTAL = 1, V_TOTAL = 1, HEIGHT = 1) (
    input clock, reset,
    input ScreenCoordinate x, y,
    input line_end
);
  `TERMS({32'(H_TOTAL), 32'(V_TOTAL), 32'(HEIGHT)})
  logic has_begun = 0;
  ScreenCoordinate due_x, due_y;
  always @(posedge clock) begin
    has_begun <= 1;
    due_x <= reset || line_end ? 0 : x + 1;
    due_y <= reset ? HEIGHT : !line_end ? y : y == V_TOTAL - 1 ? 0 : y + 1;
  end

  `PROMISE("video", the_beam_goes_in_reading_order, !has_begun || {x, y} == {due_x, due_y})
  `PROMISE("video", a_line_ends_at_its_last_pixel, line_end == (x == H_TOTAL - 1))
endmodule
