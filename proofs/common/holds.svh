// Theorem: in a RAM whose writes take priority over its reads, the output holds its value through a clock
// that writes the RAM.
`define HOLDS_WHILE_WRITTEN(name, write, data) \
  logic name``_written = 0; \
  logic [127:0] name``_shown; \
  always @(posedge clock) {name``_written, name``_shown} <= {write, 128'(data)}; \
  always @* if (name``_written) name``_holds_while_written : assert (data == name``_shown);
