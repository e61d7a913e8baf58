// This contract covers the range of indices in which the obstacle query searches for immovable sprites.
module range_contract #(parameter TRUSTS = "nobody", SPRITES = 1) (
    input IndexRange range
);
  `TERMS(32'(SPRITES))
  `PROMISE("immovable_range", it_lies_in_the_pool, range.first <= range.last && range.last < SPRITES)
endmodule
