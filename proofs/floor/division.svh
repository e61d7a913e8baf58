// Theorem: a term's result is its centre plus the quotient of the term and W, rounded down. That holds below the horizon, if
// W is less than 2 and the quotient fits in a term. The bench multiplies the quotient back, a digit at a time.

typedef logic signed [45:0] Long;

// The result has three bits of fraction fewer than the term, and W has sixteen.
Long dividend, divisor, product;
assign {dividend, divisor} = {Long'(term) <<< 13, Long'(w)};
wire fits = w >= HORIZON && w < 2 * 65536 && (dividend >>> 27) < divisor && (dividend >>> 27) >= -divisor;
wire is_dividing = is_projecting && current == chosen && phase >= 3 && fits;

// The quotient starts as its sign. The circuit shows each further digit in the clock after it has found it.
Term quotient, earlier_quotient;
Long earlier_product;
wire signed [17:0] trial = dut.projector.remainder_q;
wire digit = trial >= 0;
assign quotient = phase == 3 ? -Term'(!digit) : {earlier_quotient[26:0], digit};
assign product = phase == 3 ? (digit ? 0 : -divisor) : 2 * earlier_product + (digit ? divisor : 0);
always @(posedge clock) {earlier_quotient, earlier_product} <= {quotient, product};

Long part, remainder;
assign part = dividend >>> 30 - phase;
assign remainder = part - product;
wire [4:0] digits = phase - 3;
wire [27:0] accumulator = dut.projector.accumulator_q;

always @* begin
  if (is_dividing && phase == 31) begin
    it_is_a_division : assert (dividend - earlier_product >= 0 && dividend - earlier_product < divisor);
    the_centre_is_added : assert (projected.value == 28'(earlier_quotient + centre));
  end
  // The solver can compare two multipliers only on small numbers.
  if (is_dividing && phase < 31 && quotient >= -4 && quotient < 4)
    long_multiplication_is_multiplication : assert (product == Long'($signed(quotient[2:0])) * divisor);

  if (is_dividing && phase < 31) begin
    lemma_trial : assert (Long'(trial) >= -divisor && Long'(trial) < divisor);
    lemma_remainder : assert (remainder == Long'(trial) + (digit ? 0 : divisor));
    lemma_sign : assert (quotient >>> digits == term >>> 27);
  end
  if (is_dividing) lemma_digits : assert (accumulator == (28'(term << digits) | (earlier_quotient & ~(28'hfffffff << digits))));

  a_term_is_divided : cover (is_dividing && phase == 31 && earlier_quotient > 1);
end
