// Theorem: a scan takes no longer than the budget charges for it. After the grid is cleared, that is
// PER_SEARCH clocks per search, PER_PAIR per overlapping pair, and one for each candidate and for each clock
// of an obstacle query.
//
// Under a work limit, a scan overflows only when the allowance is spent, and starts no search after that. So
// it ends within one more search and one more pair, which is the reserve that the budget keeps.

// A round is a search and the pair that it finds. Each clock of a round goes to one of the first three
// counters.
logic [5:0] search_clocks;
logic [11:0] pair_clocks;
logic [INDEX_BITS+3:0] candidates;
logic [14:0] setup_clocks;
logic [20:0] charged;
`ifdef HAS_GRID_SIDE
wire round_ends = advancing || (releasing && dut.broad_phase.lowest_hit.has_second_q);
`else
wire round_ends = advancing || releasing;
`endif

always @(posedge clock) begin
  setup_clocks <= scanning ? setup_clocks + clearing : 0;
  if (!scanning || clearing || round_ends) {search_clocks, pair_clocks, candidates} <= 0;
  else if (offering) pair_clocks <= pair_clocks + !querying;
  else if (checking) candidates <= candidates + 1;
  else search_clocks <= search_clocks + 1;
  if (!scanning && start && !pass.resumes) charged <= 0;
  else charged <= charged + (launching ? PER_SEARCH : found ? PER_PAIR : checking || querying);
end

always @* begin

  if (scanning) begin
    lemma_queried : assert (queried <= 6 * 4 * (SPRITES + 2));
    clearing_ends_in_time : assert (setup_clocks <= GRID_SIDE * GRID_SIDE + 1);
    a_search_ends_in_time : assert (search_clocks < PER_SEARCH);
    a_pair_ends_in_time : assert (pair_clocks < PER_PAIR + !offering);
    if (GRID_SIDE == 0) candidates_are_fewer_than_sprites : assert (candidates < SPRITES);
  end
`ifdef HAS_ALLOWANCE
  if (launching) no_search_starts_overdrawn : assert (charged <= ALLOWANCE);
  if (done && overflow) overflow_means_overdrawn : assert (charged > ALLOWANCE);
  if (offering) lemma_offer_charged : assert (charged <= ALLOWANCE + PER_SEARCH + candidates + PER_PAIR + queried);
  if (scanning || has_scanned)
    lemma_budget : assert (dut.broad_phase.budget.balance_q == 20'(ALLOWANCE - charged) && charged <= ALLOWANCE + (1 << 19));
  if (searching || found) lemma_round : assert (charged <= ALLOWANCE + PER_SEARCH + candidates);
`else
  if (scanning) without_a_limit_nothing_overflows : assert (!overflow);
`endif

  if (clearing)
    lemma_clearing : assert (16'(setup_clocks) + bins_to_clear <= GRID_SIDE * GRID_SIDE);
  if (clearing || loading) lemma_new_round : assert ({search_clocks, pair_clocks, candidates} == 0);
  if (searching)
    lemma_searching :
    assert (search_clocks <= most_search_clocks && candidates <= most_candidates && pair_clocks == 0);
  if (offering) lemma_search_over : assert (search_clocks < PER_SEARCH - (GRID_SIDE != 0));
  if (narrow_state == dut.narrow_phase.State_LookUpB) lemma_question_begins : assert (pair_clocks == 1 + 5 * question);
  if (concluding) lemma_question_ends : assert (pair_clocks == 5 + 5 * question);
  if (responding)
    lemma_response :
    assert (response_clocks <= RESPONSE_CLOCKS && pair_clocks == 6 + 5 * question + response_clocks);
end
