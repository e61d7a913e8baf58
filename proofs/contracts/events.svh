// This contract covers the commit strobe and the events that a step sends to the rule unit.
module events_contract #(parameter TRUSTS = "nobody") (
    input running, commit,
    input Event events
);
  `TERMS(32'd0)
  `PROMISE("step", the_rules_run_undisturbed, !running || !(commit || events.valid))
endmodule
