// This is the part that every model of a PLL shares.
//
// A cycle-based simulation cannot multiply a clock. So the oscillator pin is driven at the rate of
// a PLL's fastest output, and the PLL writes its dividers to pll.txt, from which the test works out
// the real frequencies.

module pll_lock #(parameter INPUT = 1, FEEDBACK = 1, FASTEST = 1) (
  input clock, running,
  output locked
);
  reg [11:0] elapsed = 0;
  always @(posedge clock) if (running && !locked) elapsed <= elapsed + 1;
  assign locked = elapsed == 3001;

  integer file;
  initial begin
    file = $fopen("pll.txt", "w");
    $fdisplay(file, "%0d %0d %0d", INPUT, FEEDBACK, FASTEST);
    $fclose(file);
  end
endmodule
