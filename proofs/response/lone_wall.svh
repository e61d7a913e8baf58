// Theorem: if the pair's own immovable sprite is the only one, a swept move meets just the face that the pair met along.
// A face that the sprite is further past than any move could take it does not count.

wire [6:0] depth_along = met_along_y ? depth_y : depth_x;
wire a_is_before = met_along_y ? a_above : a_left;

logic [3:0] query_clocks;
always @(posedge clock) query_clocks <= querying ? query_clocks + 1 : 0;

always @* begin
  chosen_lone_wall : assume (immovables.any && immovables.first == (attrs_a.immovable ? a : b) && immovables.last == immovables.first);
  chosen_groups :
  assume (attrs_a.group < GROUPS && attrs_b.group < GROUPS
      && (!elastic || rule == dut.responses.words.word_at(attrs_a.immovable ? GROUPS * attrs_b.group + attrs_a.group : GROUPS * attrs_a.group + attrs_b.group)));

  if (querying)
    lemma_query_clocks :
    assert (dut.obstacle_agu.phase_q == query_clocks % 4 && {dut.obstacle_agu.draining_q, dut.obstacle_agu.iterating_q, dut.obstacle_agu.at_own_q} == 1 << query_clocks / 4
        && (!dut.obstacle_agu.iterating_q || dut.obstacle_agu.cursor_q == immovables.first));
  lemma_loading : assert (dut.obstacle_agu.returning_own_q == (querying && 1 <= query_clocks && query_clocks <= 4));
  if (responding && wall_across.done) a_lone_wall_has_nothing_across : assert (wall_across.excess == 0 && !wall_across.embedded);
  if (responding && wall_along.done)
    a_lone_wall_is_met_along_the_axis :
    assert (depth_along > DEEPEST_SWEEP ? wall_along.excess == 0
        : wall_along.excess == depth_along && wall_along.ahead == (a_is_before == attrs_b.immovable)
          && wall_along.closing == ((met_along_y ? closing_y : closing_x) > 0));
end
