// This contract relates two products of one unit, modulo 2^BITS. z3 is far quicker with these facts than with
// multipliers, so a bench may leave its products to the solver and trust this instead. `sampler/products.sv` proves it.
module products_contract #(parameter TRUSTS = "nobody", BITS = 17) (input [BITS-1:0] unit, count, product, next_count, next_product);
  `TERMS(32'(BITS))
  wire [BITS-1:0] twice = count << 1, doubled = product << 1;
  `PROMISE("arithmetic", times_zero, next_count != 0 || next_product == 0)
  `PROMISE("arithmetic", times_minus_one, !(&next_count) || next_product == BITS'(-unit))
  `PROMISE("arithmetic", times_the_same, next_count != count || next_product == product)
  `PROMISE("arithmetic", times_one_more, next_count != BITS'(count + 1) || next_product == BITS'(product + unit))
  `PROMISE("arithmetic", times_two_more, next_count != BITS'(count + 2) || next_product == BITS'(product + (unit << 1)))
  `PROMISE("arithmetic", times_double, next_count != twice || next_product == doubled)
  `PROMISE("arithmetic", times_double_and_one, next_count != (twice | 1) || next_product == BITS'(doubled + unit))
endmodule
