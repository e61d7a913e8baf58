// Theorem: a number is written in decimal, after a minus sign if it is negative, with no more leading zeros than are asked
// for. Each character goes to the cursor, and nothing else is written. This uses the wires of `text_waits.svh`.

TextWrite text;
assign text = dut.effects_text_write;
wire prints = executing && op.print && argument[3:0] <= 7, writes_a_digit = text.write && op.print && !begins;
wire [6:0] written_digit = text.glyph - ZERO;

// `unsaid` is what the digits so far leave of the number.
logic [23:0] unsaid;
logic [3:0] digits_written;
wire [3:0] places_left = digits - digits_written;
always @(posedge clock)
  if (begins) {unsaid, digits_written} <= {24'(accumulator[31] ? -accumulator[31:8] : accumulator[31:8]), 4'd0};
  else if (writes_a_digit) {unsaid, digits_written} <= {24'(unsaid - written_digit[3:0] * place_value(places_left)), 4'(digits_written + 1)};

always @* begin
  if (text.write) a_character_goes_to_the_cursor : assert (executing && text.may_write && text.address == text_cursor && (op.put || op.print || op.pad));
  if (executing && op.put) a_glyph_is_put_once : assert (text.write == begins && (!begins || text.glyph == argument[6:0]));
  if (text.write && op.pad) padding_is_blank : assert (text.glyph == SPACE);
  if (begins && op.print) only_a_negative_number_has_a_sign : assert (text.write == accumulator[31] && (!text.write || text.glyph == MINUS));
  if (prints && writes_a_digit) a_digit_is_decimal : assert (written_digit < 10 && places_left != 0);
  if (prints && ends) the_digits_are_the_number : assert (unsaid == 0 && places_left == 0);
  a_text_is_shown_as_it_is_told : assert (text.reveal == (begins && op.reveal) && (!text.reveal || (text.address == argument[11:0] && text.shown == (accumulator != 0))));

  if (prints && taking) begin
    lemma_unsaid : assert (unsaid == (place == 8 ? magnitude : place == 0 ? 0 : with_digit));
    lemma_places : assert (digits_written <= digits && places_left == (digits < place ? digits : place));
    if (place != 0 && !dut.text_writer.has_begun_q) lemma_only_zeros : assert (unsaid == magnitude);
  end
end
