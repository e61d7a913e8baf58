// This contract covers the handshake for one contact: the detector announces it, and the contact solver
// resolves it.
module response_contract #(parameter TRUSTS = "nobody") (
    input clock,
    input Contact contact,
    input querying, resolved,
    output logic responding
);
  `TERMS(32'd0)
  initial responding = 0;
  always @(posedge clock) responding <= responding ? !resolved : contact.valid;

  `PROMISE("detector", one_contact_at_a_time, !(contact.valid && responding))
  `PROMISE("solver", only_a_contact_is_resolved, !resolved || responding)
  `PROMISE("solver", queries_are_part_of_a_response, !querying || (responding && !resolved))
endmodule

module contact_contract #(parameter TRUSTS = "nobody", SPRITES = 1) (
    input Contact contact
);
  `TERMS(32'(SPRITES))
  `PROMISE("detector", a_contact_names_two_sprites,
           !contact.valid || (contact.a != contact.b && contact.a < SPRITES && contact.b < SPRITES))
endmodule

// This contract says that a response takes no more clocks than the budget charges for it. The clocks of obstacle
// queries are counted separately.
module pair_contract #(parameter TRUSTS = "nobody", SPRITES = 1, CLOCKS = 1) (
    input clock,
    input responding, querying, resolved,
    output logic [11:0] clocks,
    output logic [17:0] queried
);
  `TERMS({32'(SPRITES), 32'(CLOCKS)})
  always @(posedge clock) begin
    clocks <= responding ? clocks + !querying : 1;
    queried <= responding ? queried + querying : 0;
  end

  `LATE_PROMISE("solver", a_response_ends_in_time, !responding || clocks != CLOCKS || querying || resolved)
  // An obstacle query takes four clocks per sprite, and eight more.
  `LATE_PROMISE("solver", six_queries_are_the_most, !querying || queried < 6 * 4 * (SPRITES + 2))
endmodule
