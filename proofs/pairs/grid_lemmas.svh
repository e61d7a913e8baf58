// With a grid, each bin is a list of the sprites in it, highest index first.

localparam SIDE_BITS = $clog2(GRID_SIDE);
typedef logic [2*SIDE_BITS-1:0] Bin;

function automatic Bin bin_of(input SpriteIndex sprite);
  Placement at;
  at = placement_in(this_bank, sprite);
  bin_of = {SIDE_BITS'(at.y / LARGEST), SIDE_BITS'(at.x / LARGEST)};
endfunction

// A hosted engine leaves absent sprites out of the grid.
function automatic logic is_absent(input SpriteIndex sprite);
  Placement at;
  at = placement_in(this_bank, sprite);
  is_absent = at.absent;
endfunction
wire a_is_absent = is_absent(a), skipped = dut.scanner.candidates.skipped_q;

wire [11:0] home_row = dut.scanner.candidates.grid.around.home_row_q, home_column = dut.scanner.candidates.grid.around.home_column_q;
Bin bin, bin_of_a, home;
assign bin = dut.scanner.candidates.grid.around.bin;
assign bin_of_a = bin_of(a);
assign home = {home_row[SIDE_BITS-1:0], home_column[SIDE_BITS-1:0]};

wire [2:0] walk = dut.scanner.candidates.grid.state_q;
wire grid_idle = walk == dut.scanner.candidates.grid.Walk_Idle, wiping = walk == dut.scanner.candidates.grid.Walk_Clear;
wire reading_bin = walk == dut.scanner.candidates.grid.Walk_ReadBin;
wire walking = walk == dut.scanner.candidates.grid.Walk_First || walk == dut.scanner.candidates.grid.Walk_Follow;
wire in_use = scanning && !done;

// `link` carries on the list of `bin` below `limit`, and does not jump over A.
function automatic logic leads_on(input Link link, input Bin bin, input SpriteIndex limit);
  leads_on = (!link.valid || (link.sprite < limit && !is_absent(link.sprite) && bin_of(link.sprite) == bin))
      && (!(bin == bin_of_a && a < limit && !a_is_absent) || (link.valid && link.sprite >= a));
endfunction

function automatic logic head_is_sound(input Bin bin);
  head_is_sound = !in_use || (wiping && bin >= home)
      || leads_on(dut.scanner.candidates.grid.heads.word_at(bin), bin, subject);
endfunction

function automatic logic tail_is_sound(input SpriteIndex sprite);
  tail_is_sound = !in_use || sprite >= subject || is_absent(sprite)
      || leads_on(dut.scanner.candidates.grid.tails.word_at(sprite), bin_of(sprite), sprite);
endfunction

(* anyconst *) Bin any_bin;
(* anyconst *) SpriteIndex any_sprite;
held_a_clock_ago bin_in_hand (clock, head_is_sound(bin));
held_a_clock_ago link_in_hand (clock, tail_is_sound(candidate.sprite));

// The nine neighbours are numbered 0 to 8 in the order of the walk.
wire [1:0] across = dut.scanner.candidates.grid.around.across_q + 1, down = dut.scanner.candidates.grid.around.down_q + 1;
wire [3:0] neighbour = 3 * down + across;
wire [SIDE_BITS-1:0] a_across = bin_of_a[0+:SIDE_BITS] - home_column + 1;
wire [SIDE_BITS-1:0] a_down = bin_of_a[SIDE_BITS+:SIDE_BITS] - home_row + 1;
wire a_is_near = a_across < 3 && a_down < 3 && a < subject && !a_is_absent && !skipped;
wire walk_is_past_a = a_is_near && (grid_idle || {a_down, a_across[1:0]} < {down, across}
    || (bin == bin_of_a && walking && (!candidate.valid || candidate.sprite < a)));
wire a_is_candidate = candidate.valid && candidate.sprite == a;
wire a_in_flight = (reading.valid && reading.sprite == a) || (comparing.valid && comparing.sprite == a);
wire a_is_due = collide && a >= cursor;

logic a_was_candidate;
always @(posedge clock) a_was_candidate <= searching && (a_was_candidate || a_is_candidate);

localparam INDICES = 1 << INDEX_BITS;
// For the budget: every candidate is charged, and each bin takes two clocks besides.
wire judging = comparing.valid;
wire [1:0] in_flight = reading.valid + comparing.valid;
wire [15:0] most_candidates = 2 - in_flight
    + (grid_idle ? 9 * INDICES : candidate.valid ? {neighbour, ~candidate.sprite} : INDICES * (neighbour + walking));
wire [5:0] most_search_clocks = grid_idle ? 22 : 3 + 2 * neighbour + walking + in_flight;
wire [12:0] bins_to_clear = wiping ? GRID_SIDE * GRID_SIDE - home : 0;

always @* begin
  // So a search has fewer candidates than there are sprites.
  if (a_is_candidate) no_sprite_is_a_candidate_twice : assert (!a_was_candidate);

  lemma_grid_states :
  assert (home_row < GRID_SIDE && home_column < GRID_SIDE
      && (grid_idle || wiping ? across == 1 && down == 1 && (grid_idle || clearing)
          : (reading_bin || walking) && searching && across < 3 && down < 3));
  if (searching || found || offering || advancing)
    lemma_home :
    assert (skipped == is_absent(subject)
        && (skipped ? grid_idle && in_flight == 0 && !partner.valid : home == bin_of(subject)));
  lemma_heads : assert (head_is_sound(any_bin));
  lemma_tails : assert (tail_is_sound(any_sprite));
  if (candidate.valid)
    lemma_link :
    assert (candidate.sprite < subject && !is_absent(candidate.sprite) && bin_of(candidate.sprite) == bin);
  if (searching) lemma_walk : assert (a_was_candidate == walk_is_past_a);

  if (on_b && (searching || found)) begin
    lemma_search :
    assert (announced == (collide && a < cursor) && (!partner.valid || partner.sprite >= cursor));
    if (a_is_due && (found || (a_was_candidate && !a_in_flight)))
      lemma_lowest_partner :
      assert (partner.valid
          && (partner.sprite == a || (partner.sprite < a && dut.scanner.sieve.has_rival_q)));
  end
  if (on_b && offering && a_is_due) lemma_more_partners : assert (dut.scanner.sieve.has_rival_q);
end
