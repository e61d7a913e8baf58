// This contract covers the rule unit's wait while the large map is shown or restored.
module map_contract #(parameter TRUSTS = "nobody", SHOW_CLOCKS = 0, RESTORE_CLOCKS = 0) (
    input clock, show, restore, busy,
    output logic [22:0] clocks_left
);
  `TERMS({32'(SHOW_CLOCKS), 32'(RESTORE_CLOCKS)})
  initial clocks_left = 0;
  always @(posedge clock) clocks_left <= show ? SHOW_CLOCKS : restore ? RESTORE_CLOCKS : busy ? clocks_left - 1 : 0;

  `LATE_PROMISE("rules", one_copy_at_a_time, 2'(show) + restore + busy <= 1)
  `PROMISE("map", a_copy_takes_a_clock_a_cell, !busy || clocks_left != 0)
endmodule
