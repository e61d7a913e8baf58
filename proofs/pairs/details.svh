// Theorem: a hit comes with the pair's reaction and traits, is `fresh` exactly if they did not touch in
// the step before, and is `apart_before` exactly if they did not touch before the move. All of that
// holds until it is handled. A pair at a wall has its response in one scan, and is news in the last.

wire fresh_is_right = !has_last ? hit.fresh : !(&there_last) || hit.fresh == !touching;

Reaction only_a_hit;
always @* begin
  only_a_hit = 0;
  only_a_hit.collides = 1;
end

logic [2*INDEX_BITS-1:0] named_before;
always @(posedge clock) named_before <= {hit.a, hit.b};

always @* begin
  a_hit_is_news :
  assert (news.valid == (hit.valid && pass.others) && !news.on_tile && !news.on_edge
      && {news.sprite, news.other, news.fresh} == {hit.a, hit.b, hit.fresh});
  if (responding) the_responder_gets_the_port : assert (!world_claim);
  if (responding) a_hit_holds_still : assert ({hit.a, hit.b} == named_before);
  if ((hit.valid || responding) && hit.a == a && hit.b == b) begin
    a_hit_has_its_reaction : assert (reaction == (at_wall && !pass.walls ? only_a_hit : their_rule) && traits_b == of_b);
    if (hit.valid) the_world_shows_the_lower_sprite : assert (world_traits == of_a);
    only_a_new_contact_is_fresh : assert (fresh_is_right);
    if (reaction.rollback && &there_before_move) rollback_knows_the_past : assert (hit.apart_before == !touching);
  end
end
