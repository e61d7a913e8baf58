// A contract is a module that watches one interface, and lists what each side promises.
//
// A bench sets TRUSTS to the side that it trusts, or to "nobody". That side's promises are assumed, and all
// others are asserted. A test checks that whatever one bench trusts, another asserts, and that no two lean on each other.
`define PROMISE(side, name, claim) \
  always @* \
    if (TRUSTS == side) name``_trusted : assume (claim); \
    else name : assert (claim);

// This promise is trusted only up to the previous clock. So the bench that asserts it may in turn trust this one.
`define LATE_PROMISE(side, name, claim) \
  logic name``_held = 1; \
  always @(posedge clock) name``_held <= claim; \
  always @* \
    if (TRUSTS == side) name``_trusted : assume (name``_held); \
    else name : assert (claim);

// This shows the prover a contract's parameters. A scene's proofs must assert it with the same ones as they trust it with.
`define TERMS(parameters) (* keep *) wire [255:0] contract_terms = {128'(TRUSTS), 128'(parameters)};

// Connect a contract by name if more than its last port has a struct's type. yosys does not keep such ports in order.
