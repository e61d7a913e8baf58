// These lemmas describe the grid. Each bin is a linked list of the sprites in it, highest index first.

function automatic Bin bin_of(input SpriteIndex sprite);
  Snapshot at;
  at = snapshot_in(this_bank, sprite);
  bin_of = {SIDE_BITS'(at.y / CELL_SIZE), SIDE_BITS'(at.x / CELL_SIZE)};
endfunction

// A hosted engine leaves absent sprites out of the grid.
function automatic logic is_absent(input SpriteIndex sprite);
  Snapshot at;
  at = snapshot_in(this_bank, sprite);
  is_absent = at.absent;
endfunction
wire a_is_absent = is_absent(a), skipped = dut.broad_phase.candidates.skipped_q;

Bin bin, bin_ahead, bin_of_a;
assign bin = {SIDE_BITS'(home_row + down - 1), SIDE_BITS'(home_column + across - 1)};
assign bin_ahead = dut.broad_phase.candidates.grid.around.bin;
assign bin_of_a = bin_of(a);
wire in_use = scanning && !done;

// Tells whether `link` continues the list of `bin` with an index below `limit`, without skipping A.
function automatic logic leads_on(input Link link, input Bin bin, input SpriteIndex limit);
  leads_on = (!link.valid || (link.sprite < limit && !is_absent(link.sprite) && bin_of(link.sprite) == bin))
      && (!(bin == bin_of_a && a < limit && !a_is_absent) || (link.valid && link.sprite >= a));
endfunction

function automatic logic head_is_sound(input Bin bin);
  head_is_sound = !in_use || (wiping && bin >= home)
      || leads_on(dut.broad_phase.candidates.grid.heads.word_at(bin), bin, subject);
endfunction

function automatic logic tail_is_sound(input SpriteIndex sprite);
  tail_is_sound = !in_use || sprite >= subject || is_absent(sprite)
      || leads_on(dut.broad_phase.candidates.grid.tails.word_at(sprite), bin_of(sprite), sprite);
endfunction

(* anyconst *) Bin any_bin;
(* anyconst *) SpriteIndex any_sprite;
held_a_clock_ago current_bin (clock, head_is_sound(bin_ahead));
held_a_clock_ago current_link (clock, tail_is_sound(candidate.sprite));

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

// This counts the partners that a search has found and not yet offered: 0, 1, or 2 for more than one.
logic [1:0] partners = 0;
always @(posedge clock)
  if (loading) partners <= 0;
  else if (checking && dut.broad_phase.hits && comparing.sprite >= cursor && partners < 2) partners <= partners + 1;

always @* begin
  if (holding || launching || searching || found || offering)
    only_a_second_partner_repeats_a_search :
    assert (partners <= 2 && partner.valid == (partners > 0) && dut.broad_phase.lowest_hit.has_second_q == (partners > 1));
  if (a_is_candidate) no_sprite_is_a_candidate_twice : assert (!a_was_candidate);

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
          && (partner.sprite == a || (partner.sprite < a && dut.broad_phase.lowest_hit.has_second_q)));
  end
  if (on_b && offering && a_is_due) lemma_more_partners : assert (dut.broad_phase.lowest_hit.has_second_q);
end
