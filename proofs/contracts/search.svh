// This contract covers the candidates that the grid offers the broad phase in one search.
module search_contract #(parameter TRUSTS = "nobody") (
    input SpriteIndex subject,
    input offers,
    input SpriteIndex candidate,
    // This counts the candidates so far, including the current one. It need be right only while `is_counted`
    // is high.
    input [INDEX_BITS:0] count,
    input is_counted
);
  `TERMS(32'd0)
  `PROMISE("grid", a_candidate_lies_below_its_subject, !offers || candidate < subject)
  `PROMISE("grid", there_are_no_more_than_lie_below, !is_counted || count <= subject)
endmodule
