// A term starts from its first value in each picture, and changes by its step from one line of the view to the next. The bench
// follows W, and one other term that the solver picks.

typedef logic signed [27:0] Term;

(* anyconst *) logic [2:0] chosen;
always @* chosen_term : assume (chosen >= 1 && chosen <= 4);

wire view_moves_on = (next_y + 1) % SCALE == 0;

for (genvar i = 0; i < 2; i++) begin : each
  wire [2:0] number = i ? chosen : 0;
  // `value` is the term on the line that is being worked out, and `coming` on the line after it.
  Term first = 0, per_line = 0, centre = 0, value = 0, coming = 0;
  always @(posedge clock) begin
    if (sets_a_term && effect.register == {number, 2'd0}) first <= effect.value;
    if (sets_a_term && effect.register == {number, 2'd1}) per_line <= effect.value;
    if (sets_a_term && effect.register == {number, 2'd2}) centre <= effect.value;
    if (is_projecting && count == {number, 5'd0}) value <= is_first_line ? first : coming;
    if (is_projecting && count == {number, 5'd2}) coming <= value + (view_moves_on ? per_line : 0);
  end
  wire is_stored = {first, per_line, centre, coming} == {dut.projector.words.word_at({number, 2'd0}), dut.projector.words.word_at({number, 2'd1}),
                                                         dut.projector.words.word_at({number, 2'd2}), dut.projector.words.word_at({number, 2'd3})};
  wire is_read = !is_projecting || count != {number, 5'd2} || dut.projector.accumulator_q == $unsigned(value);
end
logic is_power_on = 1;
always @(posedge clock) is_power_on <= 0;
wire words_are_right = each[0].is_stored && each[1].is_stored && dut.projector.words.word_at(28) == 0;
Term w, term, centre;
assign {w, term, centre} = {each[0].value, each[1].value, each[1].centre};

always @* begin
  // `scene.copies` shows that the RAM starts as it was compiled, which is with zeros.
  if (is_power_on) outside_compiled_contents : assume (words_are_right);

  each_term_comes_in_its_turn : assert (projected.valid == (phase == 31) && (!projected.valid || projected.term == current));
  if (projected.valid) a_line_above_the_horizon_is_sky : assert (projected.is_sky == (w < HORIZON));

  lemma_count : assert (dut.projector.running_q == is_projecting && (dut.projector.count_q == count || (projects && x == FIRST_X + 160)));
  if (x > 0) lemma_first_line : assert (dut.projector.is_first_line_q == is_first_line);
  if (x > 1) lemma_advances : assert (dut.projector.advances_q == view_moves_on);
  lemma_words : assert (words_are_right);
  lemma_read : assert (each[0].is_read && each[1].is_read);
  if (count > 2) lemma_divisor : assert (dut.projector.divisor_q == w[16:0] && dut.projector.is_sky_q == (w < HORIZON));
end
