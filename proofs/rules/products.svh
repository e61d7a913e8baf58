// Theorem: a product equals that of long multiplication, rounded down to a sixteenth, and saturates at the
// limits. If the limit of a random number is positive, the number is whole, not negative, and below that
// limit.
//
// The bench adds one line of the long multiplication in each clock, in a register with room for every digit.

wire multiplies = last_op.multiply, at_random = last_op.random;
logic signed [21:0] factor, multiplicand;
logic signed [43:0] product;
logic [4:0] digit_index;
wire signed [43:0] line = factor[digit_index] ? 44'(multiplicand) << digit_index : 44'sd0;

always @(posedge clock)
  if (ends) {factor, multiplicand, product, digit_index} <= {given, operand, 49'b0};
  else if (digit_index < 22) begin
    // The highest digit is the sign bit, which has a negative weight.
    product <= digit_index < 21 ? product + line : product - line;
    digit_index <= digit_index + 1;
  end

// The solver can compare two multipliers only on small numbers, so the check against `*` is limited to those.
wire are_small = -32 <= factor && factor < 32 && -32 <= multiplicand && multiplicand < 32;
wire signed [5:0] small_factor = factor, small_multiplicand = multiplicand;
wire signed [22:0] digits_done = factor & ~(23'h7fffff << digit_index);

wire signed [21:0] high = multiplies && digit_index == 21 ? ~accumulator : accumulator;
wire [21:0] low = dut.processor.multiplier.low_q;

always @* begin
  if (multiplies && begins) a_product_is_exact : assert (a == nearest(product >>> 4, LEAST, GREATEST));
  if (at_random && begins && multiplicand > 0)
    a_random_number_is_in_range : assert (0 <= a && a < multiplicand && a % 16 == 0);
  each_digit_takes_one_random_bit : assert (dut.processor.multiplier.lfsr.shift == ((ends && op.random) || (at_random && multiplying && digit_index < 21)));
  if (multiplies && digit_index == 22 && are_small)
    long_multiplication_is_multiplication : assert (product == 12'(small_factor) * 12'(small_multiplicand));

  if (multiplied) lemma_digit_index : assert (digit_index == (multiplying ? 23 - clocks_left : 22));
  if (multiplying && digit_index < 22)
    lemma_operands :
    assert (dut.processor.data.value == multiplicand
        && (at_random ? operand == 0 || operand == multiplicand : operand == (factor[digit_index] ? multiplicand : 0)));
  if (multiplying && multiplies)
    lemma_partial_product :
    assert (($signed({high, low}) >>> 22 - digit_index) == product
        && 22'((low ^ $unsigned(factor) >> digit_index + 1) << digit_index + 1) == 0);
  if (multiplies && digit_index < 22 && are_small) lemma_small_product : assert (product == 29'(digits_done) * 29'(small_multiplicand));
  if (multiplying && at_random && multiplicand > 0) lemma_fraction : assert (0 <= high && high < multiplicand && (digit_index < 22 || high[3:0] == 0));

  a_product_is_negative : cover (multiplies && begins && a < 0);
end
