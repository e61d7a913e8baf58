// Theorem: products of 7 bits have the properties that sampler/exact.sv relies on at 17. They are the laws of any ring,
// so this only guards against a slip in writing them down. It uses nothing of the circuit.
//
//! combinational
//> {count} and {next_count} times {unit}
`include "contracts/promise.svh"
`include "contracts/products.svh"
module bench (input [6:0] unit, count, next_count);
  wire [6:0] product = count * unit, next_product = next_count * unit;
  products_contract #(.TRUSTS("nobody"), .BITS(7)) products (.*);
  always @* the_products_can_differ : cover (product != next_product);
endmodule
