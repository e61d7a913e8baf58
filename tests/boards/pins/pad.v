// A pad's shift register. `pressed` is in the order in which the pad sends its buttons.
// The latch loads it, a rising clock moves it on, and after its last bit it holds the line low.
module pad #(parameter BITS = 16) (
    input latch,
    input clock,
    input [BITS-1:0] pressed,
    output data
);
  reg [BITS-1:0] levels = {BITS{1'b1}};
  always @(posedge latch or posedge clock) levels <= latch ? ~pressed : levels >> 1;
  assign data = levels[0];
endmodule
