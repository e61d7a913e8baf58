// Theorem: after a response has changed its velocities, a pair is not approaching along the axis that decided
// the response. Under `elastic` and `push-out`, two free sprites never are afterwards, whether or not the contact is fresh.
// If they were side by side before the move, each heads back to its own side, however far the move took them.

wire signed [1:0] now_closing = reverse_on_y ? closing(1, now_avy, now_bvy) : closing(0, now_avx, now_bvx);
// Only `elastic` pins a sprite along just one axis. `reverse` then leaves that sprite alone, whether or not
// it is closing.
wire half_pinned = a_fixed_x != a_fixed_y || b_fixed_x != b_fixed_y;
wire a_came_from_the_left = !y_was_apart && PIXEL_BITS'(bx_then - ax_then - aw) < 80;

always @*
  if (done && !rollback && (!is_swept || WALLS_ARE_KNOWN)) begin
    if (velocities != was_velocities && (!reverse || !half_pinned))
      a_response_ends_the_approach : assert (now_closing <= 0);
    if (responds && !reverse && !one_immovable) begin
      free_sprites_never_keep_closing : assert (now_closing <= 0);
      if (a_came_from_the_left && !any_pinned)
        a_pair_goes_back_the_way_it_came : assert (now_avx <= now_bvx && now_avy == avy);
    end
  end
