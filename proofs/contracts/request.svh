// This contract covers the box that a tile sweep is asked to move.
module request_contract #(parameter TRUSTS = "nobody", WRAP_SIZE = 1024) (
    input in_progress, has_a_way_to_go,
    input [6:0] length, breadth,
    input [15:0] across
);
  `TERMS(32'(WRAP_SIZE))
  `PROMISE("sender", it_is_in_bounds, !in_progress || across < WRAP_SIZE)
  `PROMISE("sender", it_is_not_too_large, !in_progress || (length <= 64 && breadth <= 64))
  `PROMISE("sender", only_a_box_with_a_size_moves, !(in_progress && has_a_way_to_go) || (length != 0 && breadth != 0))
endmodule
