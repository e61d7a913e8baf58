// If sprites change their depths, no table can say how many lie below a rank. These lemmas count the listed sprites instead,
// each of which is listed once.

wire lists = pending && !full && fits;
logic [SPRITES-1:0] is_listed = 0;
always @(posedge clock) is_listed <= line_end ? 0 : is_listed | SPRITES'(lists) << offered.sprite;

localparam COUNT_BITS = $clog2(SPRITES + 1);
wire [COUNT_BITS-1:0] unlisted;
stock #(SPRITES, COUNT_BITS) sprites (clock, line_end, lists, offered.sprite, {SPRITES{COUNT_BITS'(1)}}, is_listed, , unlisted);
assign sprites_passed = SPRITES - unlisted;

`ifndef HAS_CROWDS
wire [10*SPRITES-1:0] most_clocks;
for (genvar sprite = 0; sprite < SPRITES; sprite++) begin : each_sprite
  // The number goes through a wire, because yosys cannot evaluate the function on a constant.
  wire [INDEX_BITS-1:0] number = sprite;
  assign most_clocks[10*sprite+:10] = most_clocks_of(number);
end
wire [9:0] all_clocks, unlisted_clocks;
stock #(SPRITES, 10) clocks (clock, line_end, lists, offered.sprite, most_clocks, is_listed, all_clocks, unlisted_clocks);
assign clocks_passed = all_clocks - unlisted_clocks;
always @* lemma_clocks_left : assert (unlisted_clocks <= all_clocks);
`endif

function automatic logic was_passed(input SpriteIndex sprite);
  was_passed = full || sprite >= SPRITES || !is_listed[sprite] || rank_of(sprite) < frontier;
endfunction
function automatic logic were_passed(input SpriteIndex index);
  were_passed = 1;
  for (int number = 0; number < TESTERS; number++) were_passed = were_passed && was_passed(sprite_at(index, number));
endfunction
held_a_clock_ago next_to_be_offered (clock, were_passed(fetched_entry) && were_passed(tested_entry));
held_a_clock_ago top_sprite (clock, !has_top || is_legal(top));

always @* begin
  lemma_sprites_left : assert (unlisted <= SPRITES);
  lemma_passed : assert (was_passed(watched));
  if (pending && !full) lemma_not_yet_listed : assert (!is_listed[offered.sprite]);
  if (!dut.sprite_renderer.evaluator.choosing_q) lemma_none_listed : assert (is_listed == 0);
end
