// A contract is a module that watches one interface, and lists what each side promises.
//
// A bench sets TRUSTS to the side that it trusts, or to "nobody". That side's promises are assumed, and all
// others are asserted. A test checks that whatever one bench trusts, another asserts.
`define PROMISE(side, name, claim) \
  always @* \
    if (TRUSTS == side) name``_trusted : assume (claim); \
    else name : assert (claim);

// Connect a contract by name if more than its last port has a struct's type. yosys does not keep such ports in order.
