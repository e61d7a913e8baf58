// Theorem: the whole engine's colour pins are 0 in blanking. Also, no word of a sprite list or a line buffer
// is read in the clock that writes it, because block RAM leaves such a read undefined.
//
// The RAM template asserts the second part, in each RAM that can be read and written at once. There are no
// assumptions: the host, the buttons and `reset` may do anything.
//
//! induction 1
//> visible = {visible}, and the colour is #{#color}
`include "bundles.svh"
module bench (
    input clock,
    input reset, flash_miso,
    input [15:0] keys,
    input host_go, host_moving, host_world_claim,
    input Slot host_world_slot,
    input Edit host_world_edit,
    input AnimEdit host_world_anim_edit,
    input AssetAccess host_assets_access
);
  `include "circuit.svh"

  Outputs outputs;
  dut dut (
      .clock, .reset, .keys, .outputs, .flash_miso,
      .host_go, .host_moving, .host_world_claim, .host_world_slot, .host_world_edit, .host_world_anim_edit, .host_assets_access,
      .host_pan('0), .host_variable('0), .host_filter('0), .host_sound('0)
  );
  wire visible = outputs.visible;
  wire [11:0] color = {outputs.red, outputs.green, outputs.blue};

  always @* begin
    if (!visible) blanking_is_black : assert (color == 0);

    // This bound keeps the sprite renderer and the sprite evaluator in their own halves of the list memory.
    lemma_lists_fit :
    assert (dut.renderer.sprite_renderer.evaluator.count <= 256 && dut.renderer.sprite_renderer.unread_q <= 256);

    a_colour_is_shown : cover (color != 0);
    the_lists_are_read_and_written_at_once :
    cover (dut.renderer.sprite_renderer.lists.read && dut.renderer.sprite_renderer.lists.write);
  end
endmodule
