// Why what is written fits.

// A sprite shows one of the scene's images: a frame of its animation, if it plays one.
function automatic logic is_in_step(input Playhead playhead);
  is_in_step = playhead.tick < steps_of_frame({playhead.script, playhead.image});
endfunction
// These are wires, since yosys cannot work that out of a word which is a constant.
Playhead named_playhead, its_playhead, shown_playhead;
assign named_playhead = dut.step.world.playheads.word_at(slot.sprite);
assign its_playhead = dut.step.world.playheads.word_at(watched);
assign shown_playhead = dut.step.world.port_playhead;
held_a_clock_ago playhead_in_hand (clock, is_in_step(named_playhead));
always @* begin
`ifdef HAS_PROGRAM
  // The compiler starts an animation only at its first frame.
  if (edit.write_playhead && ruling && op.animate) outside_known_animations : assume (is_in_step(edit.playhead));
`endif
  lemma_playheads : assert (is_in_step(its_playhead));
  if (travel != 0) lemma_movers_playhead : assert (shown_playhead == dut.step.world.playheads.word_at(mover));
  if (has_shown) lemma_shown_playhead : assert (is_in_step(shown_playhead));
end

`ifdef HAS_SORTS
// The compiler paints a cell only with one of the scene's sorts of tile.
wire [21:0] sort_painted = dut.atlas.order_accumulator >> 4;
always @* if (cycle == dut.stride.Cycle_End && port.cell_sort) outside_known_tiles : assume (sort_painted < SORTS);
`endif
