// Theorem, for a RAM in which a write wins: its output holds through a clock that writes it.
`define HOLDS_WHILE_WRITTEN(name, write, data) \
  logic name``_written = 0; \
  logic [63:0] name``_shown; \
  always @(posedge clock) {name``_written, name``_shown} <= {write, 64'(data)}; \
  always @* if (name``_written) name``_holds_while_written : assert (data == name``_shown);
