// A contact, from the detector's announcement to the responder's answer.
module response_contract #(parameter TRUSTS = "nobody") (
    input clock,
    input Contact contact,
    input looking, answered,
    output logic responding
);
  initial responding = 0;
  always @(posedge clock) responding <= responding ? !answered : contact.valid;

  `PROMISE("detector", one_contact_at_a_time, !(contact.valid && responding))
  `PROMISE("responder", only_a_contact_is_answered, !answered || responding)
  `PROMISE("responder", looks_are_part_of_a_response, !looking || (responding && !answered))
endmodule

// The same two on what a contact is, and on the clocks that the budget charges for it, looks apart.
module pair_contract #(parameter TRUSTS = "nobody", SPRITES = 1, CLOCKS = 1) (
    input clock,
    input Contact contact,
    input responding, looking, answered,
    output logic [9:0] clocks,
    output logic [16:0] looked
);
  always @(posedge clock) begin
    clocks <= responding ? clocks + !looking : 1;
    looked <= responding ? looked + looking : 0;
  end

  `PROMISE("detector", a_contact_names_two_sprites,
           !contact.valid || (contact.a != contact.b && contact.a < SPRITES && contact.b < SPRITES))
  `PROMISE("responder", a_response_ends_in_time, !responding || clocks != CLOCKS || looking || answered)
  // Each takes four clocks a sprite, and eight more.
  `PROMISE("responder", six_looks_are_the_most, !looking || looked < 6 * 4 * (SPRITES + 2))
endmodule
