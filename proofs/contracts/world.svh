// This contract covers the world's port, behind the arbiter.
module world_contract #(parameter TRUSTS = "nobody", SPRITES = 1) (
    input Slot slot
);
  `TERMS(32'(SPRITES))
  `PROMISE("client", it_names_a_sprite_of_the_pool, slot.sprite < SPRITES)
endmodule
