// Theorem: a hit comes with the pair's response and attributes. It is `fresh` exactly if the two did not
// touch in the step before, and `apart_before` exactly if they did not touch before the move. All of that
// holds until the hit is resolved. A pair with one immovable sprite gets its response in just one scan, and
// is reported as an event in the step's last scan.

wire fresh_is_right = !has_last ? hit.fresh : !(&there_last) || hit.fresh == !touching;

ResponseFlags only_a_hit;
always @* begin
  only_a_hit = 0;
  only_a_hit.collides = their_rule.collides;
end

logic [2*INDEX_BITS-1:0] pair_before;
always @(posedge clock) pair_before <= {hit.a, hit.b};

always @* begin
  a_hit_is_an_event :
  assert (events.valid == (hit.valid && pass.others) && !events.on_tile && !events.on_edge
      && {events.sprite, events.other, events.fresh} == {hit.a, hit.b, hit.fresh});
  if (responding) the_solver_gets_the_port : assert (!world_claim);
  if (responding) a_hit_holds_still : assert ({hit.a, hit.b} == pair_before);
  if ((hit.valid || responding) && hit.a == a && hit.b == b) begin
    a_hit_has_its_response : assert (response == (at_wall && !pass.walls ? only_a_hit : their_rule) && is_b(attrs_b));
    if (hit.valid) the_world_shows_the_lower_sprite : assert (world_attrs == of_a);
    only_a_new_contact_is_fresh : assert (fresh_is_right);
    if (response.rollback && &there_before_move) rollback_knows_the_past : assert (hit.apart_before == !touching);
  end
end
