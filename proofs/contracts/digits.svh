// This contract covers the digit that the text writer is working out. A scene has glyphs only for decimal ones.
module digits_contract #(parameter TRUSTS = "nobody") (input [3:0] digit);
  `TERMS(32'd0)
  `PROMISE("text_writer", a_digit_is_decimal, digit < 10)
endmodule
