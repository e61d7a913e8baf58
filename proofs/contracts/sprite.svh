// These contracts limit the size and the velocity that the world holds for any sprite.
module sprite_contract #(parameter TRUSTS = "nobody", LARGEST = 64) (
    input counts,
    input Attributes attrs
);
  `TERMS(32'(LARGEST))
  `PROMISE("world", it_is_not_too_large, !counts || (attrs.width <= LARGEST && attrs.height <= LARGEST))
  `PROMISE("world", it_is_not_steered_too_fast, !counts || attrs.speed <= 32 * 256)
  // A pick-up that has been taken is absent, but it keeps its size, because it goes on moving unseen.
  `PROMISE("world", only_an_empty_slot_has_no_size,
           !counts || (attrs.width != 0 && attrs.height != 0)
           || (attrs.width == 0 && attrs.height == 0 && attrs.absent && !attrs.pickup))
endmodule

module velocity_contract #(parameter TRUSTS = "nobody") (
    input counts,
    input Velocity velocity
);
  `TERMS(32'd0)
  `PROMISE("world", it_is_not_too_fast, !counts || (-32 * 256 <= $signed(velocity) && $signed(velocity) <= 32 * 256))
endmodule
