// Theorem: a product equals that of long multiplication, rounded towards 0, and saturates at the limits. If the
// limit of a random number is positive, the number is whole, not negative, and below that limit. A limit of 0 gives 0.
// It is the limit times a fraction, all of whose bits are newly drawn.
//
// The bench adds one line of the long multiplication in each clock, in a register with room for every digit. Its
// factors count the scene's smallest steps.

localparam FRACTION = 8 - UNUSED_BITS, RANDOM_DIGITS = 22;
typedef logic signed [DIGITS-1:0] Factor;
typedef logic signed [2*DIGITS-1:0] Product;

wire multiplies = last_op.multiply, at_random = last_op.random;
wire [5:0] digits = at_random ? RANDOM_DIGITS : DIGITS;
Factor factor, multiplicand, high;
Product product, with_line, magnitude, rounded;
logic [5:0] digit_index;
// The highest digit is the sign bit, which has a negative weight.
Product line;
logic drawn;
always @(posedge clock) drawn <= `OR_ZERO(dut.processor.multiplier.lfsr.random_bit);
wire digit = at_random ? drawn : factor[digit_index];
assign line = digit ? Product'(multiplicand) << digit_index : Product'(0);
assign with_line = digit_index < DIGITS - 1 ? product + line : product - line;

always @(posedge clock)
  if (ends) {factor, multiplicand, product, digit_index} <= {given[31:UNUSED_BITS], operand[31:UNUSED_BITS], Product'(0), 6'd0};
  else if (digit_index < digits) {product, digit_index} <= {with_line, 6'(digit_index + 1)};
assign magnitude = product < 0 ? -product : product;
assign rounded = product < 0 ? -(magnitude >>> FRACTION) : magnitude >>> FRACTION;

// The solver can compare two multipliers only on small numbers, so the check against `*` is limited to those.
wire are_small = -32 <= factor && factor < 32 && -32 <= multiplicand && multiplicand < 32;
wire signed [5:0] small_factor = factor, small_multiplicand = multiplicand;
// A negative factor's digits so far are the factor plus the next power of two.
wire signed [6:0] digits_done = digit_index < 6 ? 7'(small_factor) & ~(7'h7f << digit_index) : 7'(small_factor);
wire signed [13:0] small_product = digits_done * small_multiplicand;
Product surplus;
assign surplus = digit_index >= 6 && digit_index < DIGITS && factor < 0 ? Product'(small_multiplicand) << digit_index : 0;

assign high = (multiplies && digit_index == DIGITS - 1 ? ~accumulator : accumulator) >>> UNUSED_BITS;
wire [DIGITS-1:0] low = dut.processor.multiplier.low_q >> UNUSED_BITS;
wire signed [31:0] supplied = 32'(multiplicand) << UNUSED_BITS;

always @* begin
  if (multiplies && begins) a_product_is_exact : assert (a == nearest(64'(rounded) <<< UNUSED_BITS, LEAST, GREATEST));
  if (at_random && begins && multiplicand > 0)
    a_random_number_is_in_range : assert (0 <= a && a < supplied && a[7:0] == 0);
  if (at_random && begins && multiplicand > 0)
    a_random_number_is_a_share_of_its_limit : assert (a == 32'(product >>> RANDOM_DIGITS + FRACTION) << 8);
  if (at_random && begins && multiplicand == 0) nothing_is_drawn_from_nothing : assert (a == 0);
  each_digit_takes_one_random_bit :
  assert (`IS(dut.processor.multiplier.lfsr.shift, (ends && op.random) || (at_random && multiplying && digit_index < RANDOM_DIGITS - 1)));
  if (multiplies && digit_index == DIGITS && are_small)
    long_multiplication_is_multiplication : assert (product == 12'(small_factor) * 12'(small_multiplicand));

  if (multiplied) lemma_digit_index : assert (digit_index == (multiplying ? digits + 1 - clocks_left : digits));
  if (multiplying && digit_index < digits)
    lemma_operands :
    assert (dut.processor.data.value == supplied && operand == (digit ? supplied : 0));
  if (multiplying && multiplies)
    lemma_partial_product :
    assert (($signed({high, low}) >>> DIGITS - digit_index) == product
        && DIGITS'((low ^ $unsigned(factor) >> digit_index + 1) << digit_index + 1) == 0);
  if (multiplies && are_small) lemma_small_product : assert (product == Product'(small_product) + surplus);
  if (multiplying && at_random && multiplicand > 0)
    lemma_fraction : assert (0 <= high && high < multiplicand && (digit_index < RANDOM_DIGITS || high[FRACTION-1:0] == 0));
  if (multiplying && at_random && multiplicand > 0)
    lemma_share : assert (high == (digit_index < RANDOM_DIGITS ? product >>> digit_index : product >>> RANDOM_DIGITS + FRACTION << FRACTION));
  if (multiplying && at_random && multiplicand == 0) lemma_nothing : assert (high == 0);

`ifdef HAS_PRODUCTS
  a_product_is_negative : cover (multiplies && begins && a < 0);
`endif
end
