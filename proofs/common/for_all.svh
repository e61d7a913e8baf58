// Puts a lemma about every index to use at one index.
//
// Asserting `lemma(i)` for an `i` that the solver picks freely proves it for all of them. The
// induction hypothesis, though, speaks only of that same `i`. This adds another instance, for the
// clock before. That is sound: up to the first clock in which anything fails, all instances hold.
module held_a_clock_ago (
    input clock,
    input lemma
);
  logic held = 1;
  always @(posedge clock) held <= lemma;
  always @* lemma_held : assume (held);
endmodule
