// A line's sprites are listed two lines ahead, in order of rank. These lemmas follow the sprite evaluator.

localparam TURNS_OF_A_SEARCH = DEPTHS * ENTRIES;
localparam LIST_SIZE = SPRITES > 256 ? 256 : 1 << $clog2(SPRITES);

wire [SCREEN_BITS-1:0] y_after_next = next_y == V_TOTAL - 1 ? 0 : next_y + 1;
wire choosing_ours = y_after_next == pixel_y, painting_ours = next_y == pixel_y;

wire scanning = dut.sprite_renderer.evaluator.search.scanning_q, fetched = dut.sprite_renderer.evaluator.search.fetched_q;
wire pending = dut.sprite_renderer.evaluator.search.pending, full = dut.sprite_renderer.evaluator.full_q;
wire [INDEX_BITS-1:0] entry = dut.sprite_renderer.evaluator.search.entry_q, fetched_entry = dut.sprite_renderer.evaluator.search.fetched_entry_q;
wire [INDEX_BITS-1:0] tested_entry = dut.sprite_renderer.evaluator.search.tested_entry_q;
// The search makes a pass for each depth. A turn is an entry's place among those of all the passes.
wire [3:0] depth = dut.sprite_renderer.evaluator.search.depth_q, fetched_depth = dut.sprite_renderer.evaluator.search.fetched_depth_q;
logic [3:0] last_fetched_depth;
always @(posedge clock) if (dut.sprite_renderer.evaluator.search.advance) last_fetched_depth <= fetched_depth;
wire [3:0] tested_depth = DEPTHS == 1 ? 0 : last_fetched_depth;
Rank turn, fetched_turn, tested_turn;
assign {turn, fetched_turn, tested_turn} =
    {Rank'(depth * ENTRIES + entry), Rank'(fetched_depth * ENTRIES + fetched_entry), Rank'(tested_depth * ENTRIES + tested_entry)};
wire [8:0] listed = dut.sprite_renderer.evaluator.count;
// The lists of a lone box hold no bits, so the circuit need not know which is which.
logic odd_line = 0;
always @(posedge clock) odd_line <= odd_line ^ line_end;
wire choosing_list = dut.sprite_renderer.odd_line_q.is_kept ? dut.sprite_renderer.odd_line_q : odd_line, painting_list = !choosing_list;
Job offered;
assign offered = dut.sprite_renderer.evaluator.job;

// Returns the clocks that it takes to paint one row of a sprite.
function automatic [9:0] cost(input Attributes look, input [8:0] span);
  cost = TURNS && span != 0 ? TURNED_ROW + span : (look.width + 3) / 4 + (!PIPELINED || look.width <= 8);
endfunction

function automatic [9:0] cost_of(input SpriteIndex sprite);
  SpriteTop at;
  at = top_of(sprite);
  cost_of = cost(shape_of(sprite), at.span_x);
endfunction

// Only an evaluator that can run out of time works out the costs.
`ifdef HAS_CROWDS
wire [9:0] offered_cost = dut.sprite_renderer.evaluator.search.cost;
`else
wire [9:0] offered_cost = cost_of(offered.sprite);
`endif

// `spent_through` holds, for each entry of each list, the painting clocks up to and including that entry.
// `listed_above` and `painted_above` count the entries that come before the top sprite's.
(* nomem2reg *) logic [9:0] spent_through[0:2*LIST_SIZE-1];
logic [9:0] spent = 0;
logic [8:0] listed_above = 0, painted_above;
wire fits = spent + offered_cost <= PAINT_CLOCKS && listed < 256;
always @(posedge clock) begin
  if (pending && !full && fits) begin
    spent_through[choosing_list*LIST_SIZE|listed%LIST_SIZE] <= spent + offered_cost;
    spent <= spent + offered_cost;
    listed_above <= listed_above + (rank_of(offered.sprite) < top_rank);
  end
  if (line_end) {spent, listed_above, painted_above} <= {19'b0, listed_above};
end

function automatic [9:0] work_of_first(input list, input [8:0] indices);
  work_of_first = indices == 0 ? 0 : spent_through[list*LIST_SIZE|(indices-1)%LIST_SIZE];
endfunction

// Tells whether `job` names a real sprite that costs `clocks`. If the line is the chosen pixel's (`ours`),
// the sprite must also cross it.
function automatic logic is_right(input Job job, input ours, input [9:0] clocks);
  Attributes shape;
  SpriteTop at;
  {shape, at} = {shape_of(job.sprite), top_of(job.sprite)};
  is_right = job.sprite < SPRITES && shape.height != 0 && shape.width <= (HOST ? 64 : widest_of(job.sprite)) && clocks == cost(shape, at.span_x)
      && (!ours || ((crossing(at, shape) ^ {1'b1, job.row}) & {1'b1, {9{NEEDS_ROWS != 0}}}) == 0);
endfunction

function automatic logic belongs_at(input Job job, input list, input [8:0] index, input ours,
                                    input [8:0] above);
  belongs_at = is_right(job, ours, work_of_first(list, index + 1) - work_of_first(list, index))
      && work_of_first(list, index) < work_of_first(list, index + 1)
      && (!ours || index > above || (index == above ? job.sprite == top : rank_of(job.sprite) < top_rank));
endfunction

function automatic Job job_at(input list, input [8:0] index);
  job_at = dut.sprite_renderer.lists.word_at(list * LIST_SIZE | index % LIST_SIZE);
endfunction

// `frontier` is the lowest rank that the evaluator has yet to consider.
Rank next_turn, frontier;
assign next_turn = fetched ? fetched_turn : scanning ? turn : TURNS_OF_A_SEARCH;
assign frontier = pending ? rank_of(offered.sprite) : next_turn * TESTERS;

// This is not a sum, so that yosys can see which tester's tables hold the sprite.
function automatic SpriteIndex sprite_at(input SpriteIndex index, input [6:0] number);
  sprite_at = index << TESTER_BITS | number;
endfunction

// The list can hold no more sprites than these, and they take no more clocks than these.
wire [INDEX_BITS+4:0] sprites_passed;
wire [19:0] clocks_passed;
`ifdef HAS_CHANGING_DEPTHS
`include "render/listed_once.svh"
`else
assign sprites_passed = DEPTHS == 1 ? frontier : sprites_below(frontier);
assign clocks_passed = clocks_below(frontier);
`endif

function automatic logic tester_is_right(input [6:0] number, input Tester tester);
  SpriteIndex tested, next;
  tested = sprite_at(tested_entry, number);
  next = sprite_at(fetched_entry, number);
  tester_is_right = (!fetched || (tester.top == top_of(next) && (!dut.testers_n.shapes.attrs.is_kept || tester.shape == shape_of(next))))
      && (tester.found ? is_right({tester.row, tested}, choosing_ours, CROWDS ? tester.clocks : cost_of(tested)) && depth_of(tested) == tested_depth
          : !(choosing_ours && pending && has_top && tested == top && depth_of(top) == tested_depth && top >= offered.sprite));
endfunction

(* anyconst *) logic [7:0] any_index;

function automatic logic are_legal(input SpriteIndex index);
  are_legal = 1;
  for (int number = 0; number < TESTERS; number++) are_legal = are_legal && is_legal(sprite_at(index, number));
endfunction
held_a_clock_ago current_entry (clock, entry >= ENTRIES || are_legal(entry));

wire [TESTERS-1:0] right_testers;
for (genvar i = 0; i < TESTERS; i++) begin : each_tester
  // The number goes through a wire, because yosys cannot evaluate `tester_at` on a constant.
  wire [6:0] number = i;
  assign right_testers[i] = tester_is_right(i, tester_at(number));
end

always @* begin
  if (fetched) lemma_legal_entry : assert (are_legal(fetched_entry));

  lemma_line :
  assert (dut.sprite_renderer.evaluator.choosing_q == (y_after_next < HEIGHT)
      && (!dut.sprite_renderer.evaluator.choosing_q || ~dut.sprite_renderer.evaluator.countdown_q == y_after_next));
  if (!dut.sprite_renderer.evaluator.choosing_q)
    lemma_nothing_to_choose : assert (!scanning && !fetched && !pending && listed == 0);
  lemma_entries :
  assert (entry < ENTRIES && (!fetched || fetched_entry < ENTRIES) && (!pending || tested_entry < ENTRIES)
      && depth < DEPTHS && fetched_depth < DEPTHS && (!pending || tested_depth < DEPTHS)
      && (full || !fetched || fetched_turn + 1 == (scanning ? turn : TURNS_OF_A_SEARCH))
      && (full || !pending || tested_turn + 1 == next_turn)
      && (fetched || !scanning || turn == 0));
  lemma_testers : assert (&right_testers);
  lemma_listed :
  assert (listed <= LIST_SIZE && (full ? listed < SPRITES : listed <= sprites_passed) && listed_above <= listed
      && spent <= PAINT_CLOCKS && spent == work_of_first(choosing_list, listed));
`ifdef HAS_CROWDS
  if (!full && dut.sprite_renderer.evaluator.choosing_q) lemma_room : assert (dut.sprite_renderer.evaluator.room_q == PAINT_CLOCKS - spent);
`else
  // A line has time for every sprite at once, so the evaluator keeps no account.
  lemma_spent : assert (spent <= clocks_passed);
`endif
  if (choosing_ours && !full)
    lemma_top_listed : assert ((has_top && top_rank < frontier) == (listed_above < listed));
  if (any_index < listed)
    lemma_list :
    assert (belongs_at(job_at(choosing_list, any_index), choosing_list, any_index,
                       choosing_ours && !full, listed_above));
end
