// Theorem: products have the properties that swept/exact.sv relies on. This is about numbers alone, and uses
// nothing of the circuit.
//
//! combinational
//> {count} and {other_count} times {unit}
`include "contracts/promise.svh"
`include "contracts/multiples.svh"
module bench (input [7:0] unit, input [6:0] count, other_count);
  wire [14:0] total = count * unit, other_total = other_count * unit;
  multiples_contract #(.TRUSTS("nobody")) multiples (.*);

  wire [14:0] by_columns = count * {other_count, 1'b0}, by_rows = other_count * {count, 1'b0};
  always @* begin
    both_axes_take_the_whole_step : assert (by_columns == by_rows);
    the_totals_can_differ : cover (total != other_total);
  end
endmodule
