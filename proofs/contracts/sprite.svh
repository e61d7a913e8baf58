// What the world holds of any sprite.
module sprite_contract #(parameter TRUSTS = "nobody", LARGEST = 64) (
    input counts,
    input Traits traits
);
  `PROMISE("world", it_is_not_too_large, !counts || (traits.width <= LARGEST && traits.height <= LARGEST))
  // A pick-up that has been taken moves on unseen.
  `PROMISE("world", only_an_empty_slot_has_no_size,
           !counts || (traits.width != 0 && traits.height != 0)
           || (traits.width == 0 && traits.height == 0 && traits.absent && !traits.pickup))
endmodule

module velocity_contract #(parameter TRUSTS = "nobody") (
    input counts,
    input [7:0] velocity
);
  `PROMISE("world", it_has_a_negative, !counts || velocity != 8'h80)
endmodule
