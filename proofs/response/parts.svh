// Theorem: a pair that has responded is no longer approaching along the axis that it was judged by.
// Two free sprites under `elastic` never are afterwards, new contact or not.

wire signed [1:0] now_closing =
    judged_on_y ? closing(a_above, now_avy, now_bvy) : closing(a_left, now_avx, now_bvx);

always @*
  if (done && !rollback) begin
    if (velocities != was_velocities) a_response_ends_the_approach : assert (now_closing <= 0);
    if (enabled && overlapping && elastic && !one_immovable)
      free_sprites_never_keep_closing : assert (now_closing <= 0);
  end
