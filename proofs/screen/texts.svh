// This draws the texts over the blended picture. A text is a rectangle of characters, each 8 by 8 pixels times the text's
// scale. Where two overlap, the later one wins. One that has a number is hidden until the rules reveal it.

// The texts come after the blenders, so they see the beam that much later.
wire [2*SCREEN_BITS*(BLENDERS+1)-1:0] beams;
logic [2*SCREEN_BITS*(BLENDERS+1)-1:0] earlier_beams = 0;
assign beams = {earlier_beams, x, y};
always @(posedge clock) earlier_beams <= beams;
ScreenCoordinate text_x, text_y;
assign {text_x, text_y} = beams >> 2 * SCREEN_BITS * BLENDERS;

logic [63:0] is_revealed = 0;
always @(posedge clock) if (text_write.reveal) is_revealed[text_write.address[5:0]] <= text_write.shown;

always @*
  a_character_is_stored_as_it_is_sent :
  assert (`IS(dut.texts.characters.write, text_write.write)
      && (!text_write.write || (`IS(dut.texts.characters.write_address, text_write.address) && `IS(dut.texts.characters.write_data, text_write.glyph))));

logic has_text, has_background, has_gaps;
logic [11:0] address, foreground, background;
logic [2:0] glyph_column, glyph_row;
ScreenCoordinate across, down;
always @* begin
  {has_text, has_background, has_gaps, address, foreground, background, glyph_column, glyph_row} = 0;
  for (int text = 0; text < TEXTS; text++) begin
    across = (text_x - text_left(text)) >> text_scale_bits(text);
    down = (text_y - text_top(text)) >> text_scale_bits(text);
    if (text_x >= text_left(text) && across / 8 < text_length(text) && text_y >= text_top(text) && down / 8 < text_rows(text)
        && (!text_has_number(text) || is_revealed[text_number(text)])) begin
      {has_text, has_background, has_gaps} = {1'b1, 1'(text_has_background(text)), 1'(text_has_gaps(text))};
      {foreground, background} = {12'(text_foreground(text)), 12'(text_background(text))};
      address = text_start(text) + down / 8 * ROW_STRIDE + across / 8;
      {glyph_column, glyph_row} = {across[2:0], down[2:0]};
    end
  end
end

// Glyph 0 fills the room that a number does not use.
wire [6:0] glyph = dut.texts.characters.word_at(address);
wire [7:0] glyph_pixels = dut.texts.font.word_at(8 * glyph + glyph_row);
wire is_foreground = has_text && glyph_pixels[glyph_column], is_background = has_background && !(has_gaps && glyph == 0);
logic [3*13-1:0] inks;
always @(posedge clock) inks <= {inks, is_foreground || is_background, is_foreground ? foreground : background};
assign lettered_color = inks[38] ? inks[37:26] : blended_color;

// A window's flags are set and cleared as the beam nears its edges. They are right once it has crossed the picture.
logic [SCREEN_BITS-1:0] age = 0;
wire is_settled = age == WIDTH + 8;
always @(posedge clock) age <= age + !is_settled;
wire [SCREEN_BITS-1:0] coming_x = text_x + 2 - (text_x + 2 >= H_TOTAL ? H_TOTAL : 0);
wire [SCREEN_BITS-1:0] coming_y = text_x <= H_TOTAL - 4 ? text_y : text_y == V_TOTAL - 1 ? 0 : text_y + 1;
wire [TEXTS-1:0] right_windows;
for (genvar text = 0; text < TEXTS; text++) begin : each_window
  // The number goes through a wire, because yosys cannot evaluate the functions on a constant.
  wire [6:0] number = text;
  wire [15:0] right = text_left(number) + (8 * text_length(number) << text_scale_bits(number));
  wire [15:0] bottom = text_top(number) + (8 * text_rows(number) << text_scale_bits(number));
  wire in_columns = text_left(number) <= coming_x && coming_x < right && coming_x < WIDTH;
  wire in_rows = text_top(number) <= coming_y && coming_y < bottom && coming_y < HEIGHT;
  wire is_past = is_settled || (age >= BLENDERS && (coming_x >= right || coming_x >= WIDTH));
  assign right_windows[text] = (!is_past || dut.windows_n.in_columns_q(number) == in_columns)
      && dut.windows_n.in_rows_q(number) == (is_settled && in_rows)
`ifdef HAS_HIDDEN_TEXTS
      && (!text_has_number(number) || dut.windows_n.shown_q(number) == is_revealed[text_number(number)])
`endif
      ;
end
always @* begin
  lemma_age : assert (age <= WIDTH + 8 && (is_settled || (x == age && y == HEIGHT)));
  lemma_windows : assert (&right_windows);
  a_letter_is_shown : cover (in_picture[3+BLENDERS] && inks[38]);
end
