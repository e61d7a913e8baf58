// This contract covers inputs that must hold steady during a job, because the block keeps no copy of them.
module steady_contract #(parameter TRUSTS = "nobody", WIDTH = 1) (
    input clock,
    // This is high from the job's second clock to its last.
    input needed,
    input [WIDTH-1:0] value,
    output logic [WIDTH-1:0] earlier
);
  `TERMS(32'(WIDTH))
  initial earlier = 0;
  always @(posedge clock) earlier <= value;

  `PROMISE("sender", it_holds_steady, !needed || value == earlier)
endmodule
