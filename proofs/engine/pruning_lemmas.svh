// Why what is written fits.

// A sprite shows one of the scene's images: a frame of its animation, if it plays one.
function automatic logic is_in_step(input Playhead playhead);
  is_in_step = playhead.tick < steps_of_frame({playhead.script, playhead.image});
endfunction
held_a_clock_ago playhead_in_hand (clock, is_in_step(dut.step.world.playheads.word_at(slot.sprite)));
always @* begin
`ifdef HAS_PROGRAM
  // The compiler starts an animation only at its first frame.
  if (edit.write_playhead && ruling && op.animate) outside_known_animations : assume (is_in_step(edit.playhead));
`endif
  lemma_playheads : assert (is_in_step(dut.step.world.playheads.word_at(watched)));
  if (travel != 0) lemma_movers_playhead : assert (dut.step.world.port_playhead == dut.step.world.playheads.word_at(mover));
  if (has_shown) lemma_shown_playhead : assert (is_in_step(dut.step.world.port_playhead));
end
