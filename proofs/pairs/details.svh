// Theorem: a hit comes with the pair's rule and traits, is `fresh` exactly if they did not touch in
// the step before, and is `apart_before` exactly if they did not touch before the move. All of that
// holds until it is handled.

wire fresh_is_right = !has_last ? hit.fresh : !(&there_last) || hit.fresh == !touching;

logic [19:0] named_before;
always @(posedge clock) named_before <= {hit.a, hit.b};

always @* begin
  if (responding) a_hit_holds_still : assert ({hit.a, hit.b} == named_before);
  if (have_traits && (hit.valid || responding) && hit.a == a && hit.b == b) begin
    a_hit_has_its_rule : assert (rule == their_rule && traits_a == of_a && traits_b == of_b);
    only_a_new_contact_is_fresh : assert (fresh_is_right);
    if (rule.rollback && &there_before_move) rollback_knows_the_past : assert (apart_before == !touching);
  end
end

`HOLDS_WHILE_WRITTEN(table_a, dut.table_a.words.write, dut.table_a.words.read_data)
`HOLDS_WHILE_WRITTEN(table_b, dut.table_b.words.write, dut.table_b.words.read_data)
