// Theorem: an animation shows each of its frames for its period, and then begins again. One that idles waits at its
// first frame while the sprite stands still. Falling does not count as moving.

`ifdef HAS_ANIMATIONS
Animation playing;
AnimState due;
assign playing = dut.animator.animations.word_at(anim.anim_id);
logic moves_along_x;
always @(posedge clock) if (stores && !on_y) moves_along_x <= written.velocity != 0;
always @* begin
  due = anim;
  if (playing.idles && !moves_along_x && (written.velocity == 0 || group.falls)) {due.image, due.tick} = {playing.first, 8'd0};
  else if (playing.plays && anim.tick != playing.last_tick) due.tick = anim.tick + 1;
  else if (playing.plays) {due.image, due.tick} = {anim.image == playing.last ? playing.first : 16'(anim.image + playing.stride), 8'd0};

  each_sprite_is_animated_once : assert (world_anim_edit.write == (stores && on_y));
  if (world_anim_edit.write) an_animation_goes_on_by_a_tick : assert (world_anim_edit.anim == due);
  if (on_y) lemma_moves_along_x : assert (`IS(dut.animator.moves_along_x_q, moves_along_x));
end
`else
always @* nothing_is_animated : assert (!world_anim_edit.write);
`endif
