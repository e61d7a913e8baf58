// This contract covers the length of the move that the motion stage asks of its collider, whose counter is no wider
// than the scene's speeds need.
module distance_contract #(parameter TRUSTS = "nobody", LONGEST = 127) (
    input MoveRequest request
);
  `TERMS(32'(LONGEST))
  `PROMISE("sender", it_is_not_too_far, !request.start || (-LONGEST <= $signed(request.distance) && $signed(request.distance) <= LONGEST))
endmodule
