// Theorem: the quotient times the divisor, plus the remainder, is the dividend, and the remainder is less than the
// divisor. A quotient that is too large for a number becomes the greatest. A division takes a clock for each digit.
//
// The theorem is for a dividend that is not negative and a divisor above 0, which is all that the compiler asks for. The
// bench multiplies the quotient back, a digit at a time. Its numbers count the scene's smallest steps.
//
//! induction 3
//> {dividend} over {divisor} has given {quotient} after {done_digits} digits
`include "bundles.svh"
`include "contracts/promise.svh"
`include "contracts/program.svh"
module bench (input clock);
  `include "circuit.svh"
  `include "rules/unit.svh"
  assign {world_position, world_motion, world_attrs} = {any_position, any_motion, any_attrs};

  localparam FRACTION = 8 - UNUSED_BITS, MAGNITUDE = DIGITS - 1;
  typedef logic [MAGNITUDE-1:0] Magnitude;
  typedef logic [MAGNITUDE+FRACTION-1:0] Long;

  wire starting = dut.divider.starting_q;
  wire [5:0] digits_left = dut.divider.bits_left_q;
  wire signed [31:0] supplied = dut.processor.data.value;
  wire digit = !dut.divider.trial[32];
  Magnitude dividend, divisor, quotient, remainder;
  assign remainder = ~dut.divider.remainder_q >> UNUSED_BITS;

  // `divide` goes on into the fraction, as if the dividend had that many more zeros.
  logic is_asked = 0, has_fraction, is_too_large;
  logic [5:0] done_digits;
  Long product, whole_dividend, part;
  wire [5:0] all_digits = MAGNITUDE + (has_fraction ? FRACTION : 0);
  assign whole_dividend = has_fraction ? Long'(dividend) << FRACTION : dividend;
  assign part = whole_dividend >> all_digits - done_digits;

  always @(posedge clock)
    if (starting) begin
      {is_asked, has_fraction, is_too_large} <= {accumulator >= 0 && supplied > 0, op.divide, 1'b0};
      {dividend, divisor} <= {Magnitude'(accumulator >> UNUSED_BITS), Magnitude'(supplied >> UNUSED_BITS)};
      {done_digits, quotient, product} <= 0;
    end else if (digits_left != 0 && !is_too_large) begin
      // The quotient has no room for another digit.
      if (quotient[MAGNITUDE-1]) is_too_large <= 1;
      else {done_digits, quotient, product} <= {6'(done_digits + 1), Magnitude'({quotient, digit}), Long'(2 * product + (digit ? divisor : 0))};
    end

  wire is_exact = is_asked && !is_too_large;
  always @* begin
    if (is_exact && ends) begin
      it_is_a_division : assert (product <= whole_dividend && whole_dividend - product == remainder && remainder < divisor);
      if (port.quotient && has_fraction) the_quotient_is_read : assert (operand == 32'(quotient) << UNUSED_BITS);
      if (port.remainder) the_remainder_is_read : assert (operand == 32'(remainder) << UNUSED_BITS);
    end
    if (is_asked && is_too_large) begin
      only_a_large_quotient_is_cut : assert (quotient[MAGNITUDE-1] && product <= part && done_digits < all_digits);
      if (ends && port.quotient) it_becomes_the_greatest : assert (operand == 32'h8000_0000 - RESOLUTION);
    end
    // The solver can compare two multipliers only on small numbers.
    if (is_asked && quotient < 32 && divisor < 32) long_multiplication_is_multiplication : assert (product == 10'(quotient[4:0]) * 10'(divisor[4:0]));
    if (is_exact) each_digit_takes_a_clock : assert (7'(done_digits) + digits_left == all_digits);

    if (starting || digits_left != 0) lemma_dividing : assert (taking && (op.divide || op.modulo) && !(starting && digits_left != 0));
    if (digits_left != 0 && is_asked) lemma_divisor : assert (supplied == 32'(divisor) << UNUSED_BITS && operand == supplied);
    if (is_asked) lemma_flag : assert ((has_fraction ? `IS(dut.divider.is_too_large_q, is_too_large) : !is_too_large) && divisor != 0);
    if (is_exact) begin
      lemma_remainder : assert (dut.divider.remainder_q == 32'(Magnitude'(~remainder)) << UNUSED_BITS);
      lemma_so_far : assert (product <= part && part - product == remainder && remainder < divisor);
      lemma_digits : assert (quotient >> done_digits == 0 && dut.divider.quotient_q == 32'(Magnitude'(dividend << done_digits | quotient)) << UNUSED_BITS);
    end

    a_division_runs : cover (is_exact && done_digits == 2);
  end
endmodule
