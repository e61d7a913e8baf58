// These lemmas show why animation states and map cells fit the bits that their RAMs store.

// A sprite shows one of the scene's images. If it plays an animation, that image is one of the animation's
// frames. If rules choose pictures, a still one may have any address bits that the compiler lists for those.
function automatic logic is_in_step(input AnimState anim);
  is_in_step = anim.tick < steps_of_frame({anim.anim_id, anim.image})
      || (CHOSEN_IMAGE_BITS != 0 && {anim.anim_id, anim.tick} == 0 && (anim.image & ~CHOSEN_IMAGE_BITS) == 0);
endfunction
// The words go through wires, because yosys cannot evaluate `is_in_step` on a word that is a constant.
AnimState addressed_anim, its_anim, shown_anim;
assign addressed_anim = dut.step.world.anims.word_at(slot.sprite);
assign its_anim = dut.step.world.anims.word_at(watched);
assign shown_anim = dut.step.world.port_anim;
held_a_clock_ago current_anim (clock, is_in_step(addressed_anim));
always @* begin
`ifdef HAS_PROGRAM
  // The compiler starts an animation only at its first frame, and chooses only a picture of the sprite's sheet.
  if (anim_edit.write && rules_running && (op.animate || port.image)) outside_known_animations : assume (is_in_step(anim_edit.anim));
`endif
  lemma_anims : assert (is_in_step(its_anim));
  if (travel != 0) lemma_movers_anim : assert (shown_anim == dut.step.world.anims.word_at(mover));
  if (has_shown) lemma_shown_anim : assert (is_in_step(shown_anim));
end

`ifdef HAS_ATTR_TABLE_SIZE
// The compiler writes a cell only with an index into the scene's table of tile attributes.
wire [23:0] attrs_painted = dut.shadow_map.command_accumulator >> 8;
always @* if (cycle == dut.control_fsm.Cycle_End && (port.cell_attrs || port.new_tile)) outside_known_tiles : assume (attrs_painted < ATTR_TABLE_SIZE);
`endif
