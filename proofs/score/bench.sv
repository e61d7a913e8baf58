// Theorem: the score shows how often the rules have stored `deaths` and `pickups`, in decimal and up to 999, and whether they
// have stored `won`. It changes only at a commit.
//
//! induction 1
//> there have been {deaths} deaths and {pickups} pick-ups
`include "bundles.svh"
module bench (
    input clock,
    input commit,
    input Notice notice
);
  `include "circuit.svh"

  Score score;
  dut dut (.*);

  logic [9:0] deaths = 0, pickups = 0, shown_deaths = 0, shown_pickups = 0;
  logic won = 0, shown_won = 0;
  always @(posedge clock) begin
    if (notice.stores && notice.variable == DEATHS && deaths < 999) deaths <= deaths + 1;
    if (notice.stores && notice.variable == PICKUPS && pickups < 999) pickups <= pickups + 1;
    if (notice.stores && notice.variable == WON) won <= 1;
    if (commit) {shown_deaths, shown_pickups, shown_won} <= {deaths, pickups, won};
  end

  function automatic logic spells(input Digits digits, input [9:0] number);
    spells = digits.ones < 10 && digits.tens < 10 && digits.hundreds < 10 && 100 * digits.hundreds + 10 * digits.tens + digits.ones == number;
  endfunction

  always @* begin
    the_counts_are_shown : assert (spells(score.deaths, shown_deaths) && spells(score.pickups, shown_pickups));
    a_win_is_shown : assert (score.won == shown_won);
    no_register_needs_a_spare_bit : assert (!a_spare_bit_is_set);
    lemma_counts : assert (spells(dut.counts_0_q, deaths) && spells(dut.counts_1_q, pickups) && dut.won_q == won);
    a_count_reaches_its_limit : cover (shown_deaths == 999);
  end
endmodule
