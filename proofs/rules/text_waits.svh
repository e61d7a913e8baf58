// Theorem: a number takes at most PRINT_NUMBER clocks, and moves the text cursor by no more than its sign and its digits.
// Padding takes a clock for each character up to its end.

function automatic [23:0] place_value(input [3:0] place);
  place_value = place == 7 ? 1000000 : place == 6 ? 100000 : place == 5 ? 10000 : place == 4 ? 1000 : place == 3 ? 100 : place == 2 ? 10 : 1;
endfunction

wire [11:0] text_cursor = dut.text_writer.cursor_q, target = argument % CURSORS;
logic [11:0] first_cursor, due_cursor = 0;
logic is_negative;
logic [23:0] magnitude;
logic [3:0] digits;
always @(posedge clock)
  if (begins) begin
    {first_cursor, is_negative} <= {text_cursor, accumulator[31]};
    magnitude <= accumulator[31] ? -accumulator[31:8] : accumulator[31:8];
    due_cursor <= (op.seek || op.pad ? argument : port.cursor ? accumulator[19:8] : text_cursor + op.put) % CURSORS;
  end else if (ends && op.print) due_cursor <= text_cursor;
always @* begin
  digits = argument[3:0];
  for (int place = 1; place <= 7; place++) if (magnitude >= place_value(place) && digits < place) digits = place;
end
wire [11:0] advance = 12'(text_cursor - first_cursor) % CURSORS, to_pad = 12'(target - first_cursor) % CURSORS;

wire [3:0] place = dut.text_writer.digits_left_q, digit = dut.text_writer.digit_q;
wire has_addend = dut.text_writer.has_addend_q, padding = dut.text_writer.padding_q;
// While it prints, the accumulator is −1 less what is left of the magnitude.
wire [23:0] rest = ~accumulator[31:8];
wire [27:0] with_digit = 28'(rest) + 28'(digit * place_value(place));
digits_contract #(.TRUSTS("nobody")) decimal (WRITES_TEXT ? digit : 4'd0);

always @* begin
  if (waits && op.print) a_number_is_printed_in_time : assert (waited < PRINT_NUMBER);
`ifdef HAS_WRITES_TEXT
  if (ends && op.print) a_number_takes_only_its_own_room : assert (advance <= 5'(digits) + is_negative);
  if (waits && op.pad) padding_takes_a_clock_a_character : assert (waited <= to_pad);
  if (!(taking && (op.print || op.pad)) && !(ends && op.print)) the_cursor_moves_as_it_is_told : assert (text_cursor == due_cursor);

  lemma_cursors : assert (text_cursor < CURSORS && (!(taking || ends) || first_cursor < CURSORS));
  if (padding) lemma_padding : assert (taking && op.pad && waited == advance && advance <= to_pad);
  if (taking && op.pad) lemma_padded : assert (due_cursor == target && (padding || text_cursor == target));
  if (place == 0 || place == 8 || !has_addend) lemma_no_digit : assert (digit == 0 && place <= 8);
  if (place == 8) lemma_sign : assert (is_negative && accumulator < 0 && rest + 1 == magnitude && waited == has_addend && !dut.text_writer.has_begun_q);
  if (place != 0) lemma_no_carry : assert (!dut.alu.carry_in_q);
  if (place != 0 && has_addend) lemma_addend : assert (operand == (place == 8 ? -ONE : ONE * place_value(place)));
  if (place != 0 && place < 8) begin
    lemma_digit : assert (digit < 10 && with_digit <= magnitude && magnitude <= 1 << 23 && with_digit < 28'd10 * place_value(place));
    lemma_print_clocks : assert (waited <= 2 * is_negative + 11 * (7 - place) + digit + has_addend);
    if (dut.text_writer.has_begun_q) lemma_begun : assert (digits > place);
  end
  if (taking && op.print) lemma_written : assert (advance <= 5'(digits > place ? digits - place : 0) + is_negative);
`endif
end
