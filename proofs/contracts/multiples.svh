// This contract orders two multiples of one unit. z3 is far quicker with these facts than with multipliers, so a
// bench may leave its products to the solver and trust this instead. `swept/multiples.sv` proves it of products.
module multiples_contract #(parameter TRUSTS = "nobody") (
    input [7:0] unit,
    input [6:0] count,
    input [14:0] total,
    input [6:0] other_count,
    input [14:0] other_total
);
  `TERMS(32'd0)
  wire [15:0] next_total = 16'(total) + unit;
  `PROMISE("arithmetic", none_make_nothing, count != 0 || total == 0)
  `PROMISE("arithmetic", as_many_make_as_much, count != other_count || total == other_total)
  `PROMISE("arithmetic", one_more_adds_a_unit, 8'(count) + 1 != other_count || next_total == other_total)
  `PROMISE("arithmetic", more_make_more, count >= other_count || next_total <= other_total)
endmodule
