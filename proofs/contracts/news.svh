// What the rule unit hears of a step.
module news_contract #(parameter TRUSTS = "nobody") (
    input running, publish,
    input Event news
);
  `PROMISE("step", the_rules_run_undisturbed, !running || !(publish || news.valid))
endmodule
