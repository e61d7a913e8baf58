// This module lets a bench use a lemma that holds for every index at one particular index.
//
// Asserting `lemma(i)` for an `i` that the solver picks freely proves it for every `i`. The induction
// hypothesis, though, covers only that same `i`. This module adds the lemma at another index, for the
// previous clock. That is sound, because the lemma holds at every index up to the first clock in which
// anything fails.
module held_a_clock_ago (
    input clock,
    input lemma
);
  logic lemma_was_true = 1;
  always @(posedge clock) lemma_was_true <= lemma;
  always @* lemma_held : assume (lemma_was_true);
endmodule
