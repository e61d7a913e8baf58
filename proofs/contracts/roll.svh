// The stretch of sprites in which the lookout is to seek immovable ones.
module roll_contract #(parameter TRUSTS = "nobody", SPRITES = 1) (
    input Roll roll
);
  `PROMISE("roster", it_is_a_stretch_of_the_cast, roll.first <= roll.last && roll.last < SPRITES)
endmodule
