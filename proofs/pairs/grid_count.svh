// Theorem: a search has no more candidates than there are sprites below its subject.
//
// The bench follows a bin that the solver picks, and the eight bins round it. It counts how many sprites
// follow each sprite in its bin's list, and keeps running totals of the sprites in the nine bins.

(* anyconst *) Bin centre;
// Numbers the nine bins from 0 to 8, and returns 9 for any other bin.
function automatic [3:0] number_of(input Bin some_bin);
  logic [SIDE_BITS-1:0] column, row;
  column = some_bin[0+:SIDE_BITS] - centre[0+:SIDE_BITS] + 1;
  row = some_bin[SIDE_BITS+:SIDE_BITS] - centre[SIDE_BITS+:SIDE_BITS] + 1;
  number_of = column < 3 && row < 3 ? 3 * row[1:0] + column[1:0] : 9;
endfunction

typedef logic [$clog2(SPRITES):0] Count;
localparam COUNT_BITS = $clog2(SPRITES) + 1;
(* nomem2reg *) logic [COUNT_BITS-1:0] followers[0:BANK_SIZE-1];
function automatic [COUNT_BITS:0] length_from(input Link link);
  length_from = link.valid ? followers[link.sprite%BANK_SIZE] + 1 : 0;
endfunction
logic [9*COUNT_BITS-1:0] running_totals;
function automatic Count held_by_first(input [3:0] so_many);
  held_by_first = 0;
  for (int number = 0; number < 9; number++) if (so_many == number + 1) held_by_first = running_totals[COUNT_BITS*number+:COUNT_BITS];
endfunction

Count offered;
wire inserts = advancing && !skipped;
wire [3:0] home_number = number_of(home);
always @(posedge clock) begin
  offered <= launching ? 0 : offered + candidate.valid;
  if (inserts) followers[subject%BANK_SIZE] <= length_from(dut.broad_phase.candidates.grid.heads.read_data);
  for (int number = 0; number < 9; number++)
    running_totals[COUNT_BITS*number+:COUNT_BITS] <=
        !in_use ? 0 : running_totals[COUNT_BITS*number+:COUNT_BITS] + (inserts && home_number <= number);
end

search_contract #(.TRUSTS("nobody")) search (
    .subject, .offers(candidate.valid), .candidate(candidate.sprite), .count(14'(offered) + candidate.valid),
    .is_counted(searching && home == centre));

function automatic logic head_is_counted(input Bin some_bin);
  head_is_counted = !in_use || number_of(some_bin) == 9 || (wiping && some_bin >= home)
      || held_by_first(number_of(some_bin) + 1)
         == 15'(held_by_first(number_of(some_bin))) + length_from(dut.broad_phase.candidates.grid.heads.word_at(some_bin));
endfunction
function automatic logic tail_is_counted(input SpriteIndex sprite);
  tail_is_counted = !in_use || sprite >= subject || is_absent(sprite) || number_of(bin_of(sprite)) == 9
      || followers[sprite%BANK_SIZE] == length_from(dut.broad_phase.candidates.grid.tails.word_at(sprite));
endfunction
held_a_clock_ago count_of_current_bin (clock, head_is_counted(bin_ahead));
held_a_clock_ago count_of_current_link (clock, tail_is_counted(candidate.sprite));

logic totals_fit;
always @* begin
  totals_fit = 1;
  for (int number = 0; number < 9; number++) totals_fit = totals_fit && running_totals[COUNT_BITS*number+:COUNT_BITS] <= subject;
  if (in_use) lemma_totals : assert (totals_fit);
  lemma_counted_heads : assert (head_is_counted(any_bin));
  lemma_counted_tails : assert (tail_is_counted(any_sprite));
  if (searching && home == centre)
    lemma_offered :
    assert (grid_idle ? offered <= subject : reading_bin ? offered == held_by_first(neighbour)
            : 15'(offered) + length_from(candidate) == held_by_first(neighbour + 1));
end
