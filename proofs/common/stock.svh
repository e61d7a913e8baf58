// A stock is a set of items that each have a weight. Each item can be taken once, until the stock is refilled.
//
// `left` is the weight of the items that remain. z3 cannot regroup a long sum, so the partial sums are registers in a binary tree,
// and a lemma ties each to its two children. Those of node n are 2n and 2n + 1.
module stock #(parameter ITEMS = 2, BITS = 1) (
    input clock, refill, take,
    input [INDEX_BITS-1:0] item,
    input [ITEMS*BITS-1:0] weights,
    input [ITEMS-1:0] is_taken,
    output [BITS-1:0] whole, left
);
  localparam LEVELS = $clog2(ITEMS), LEAVES = 1 << LEVELS;
  logic is_full = 1;
  always @(posedge clock) is_full <= refill;

  wire [BITS-1:0] full_sum[1:2*LEAVES-1], sum[1:2*LEAVES-1];
  wire [LEAVES-1:0] adds_up;
  wire [BITS-1:0] taken_weight = take ? weights[BITS*item+:BITS] : 0;
  for (genvar leaf = 0; leaf < LEAVES; leaf++) begin : each_leaf
    assign full_sum[LEAVES+leaf] = leaf < ITEMS ? weights >> BITS * leaf : 0;
    assign sum[LEAVES+leaf] = is_taken[leaf%ITEMS] ? 0 : full_sum[LEAVES+leaf];
  end
  for (genvar node = 1; node < LEAVES; node++) begin : each_node
    logic [BITS-1:0] kept;
    always @(posedge clock) kept <= (LEAVES + item) >> LEVELS + 1 - $clog2(node + 1) == node ? sum[node] - taken_weight : sum[node];
    assign full_sum[node] = full_sum[2*node] + full_sum[2*node+1];
    assign sum[node] = is_full ? full_sum[node] : kept;
    assign adds_up[node] = sum[node] == (BITS + 1)'(sum[2*node]) + sum[2*node+1];
  end
  assign {whole, left, adds_up[0]} = {full_sum[1], sum[1], !is_full || is_taken == 0};
  always @* lemma_stock : assert (&adds_up);
endmodule
