// This contract covers the world's port, behind the arbiter. It has room for SLOTS sprites and prefabs.
module world_contract #(parameter TRUSTS = "nobody", SLOTS = 1) (
    input edits,
    input Slot slot
);
  `TERMS(32'(SLOTS))
  `PROMISE("client", it_edits_only_a_slot_that_is_there, !edits || slot.sprite < SLOTS)
endmodule
