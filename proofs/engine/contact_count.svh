// Theorem: `collisions` is the number of new contacts that the detector has found, in all the steps up to the one on show.
// `audio` says whether that step had one, and the LED whether any of the last eight steps had. While that is lit, `tone` is a
// square wave of 32 scanlines, which waits while a level is loaded.

Event found_event;
assign found_event = dut.detector.events;
wire is_new_contact = found_event.valid && found_event.fresh;
logic [15:0] new_contacts = 0, shown_contacts = 0;
logic has_new_contact = 0;
logic [7:0] steps_with_one = 0;
logic [4:0] scanlines = 0;
DmaWrite load;
`ifdef HAS_FLASH
assign load = dut.loader.dma;
`else
assign load = 0;
`endif
always @(posedge clock) begin
  scanlines <= scanlines + (x == H_TOTAL - 1 && !load.pending);
  {new_contacts, has_new_contact} <= {16'(new_contacts + is_new_contact), !go && (has_new_contact || is_new_contact)};
  if (go) {shown_contacts, steps_with_one} <= {new_contacts, 8'({steps_with_one, has_new_contact})};
end

logic [3:0] frames_lit;
always @* begin
  frames_lit = 0;
  for (int age = 7; age >= 0; age--) if (steps_with_one[age]) frames_lit = 8 - age;

  new_contacts_are_counted : assert (`IS(dut.system.collisions, shown_contacts));
  a_new_contact_is_heard_and_seen : assert (`IS(dut.indicator.audio, steps_with_one[0]) && `IS(dut.indicator.led, steps_with_one != 0));
  the_tone_has_its_pitch : assert (`IS(dut.indicator.tone, (steps_with_one != 0 && scanlines >= 16)));
  lemma_scanlines : assert (`IS(dut.indicator.lines_q, scanlines));
  lemma_indicator :
  assert (`IS(dut.indicator.count_q, new_contacts) && `IS(dut.indicator.touched_q, has_new_contact) && `IS(dut.indicator.frames_left_q, frames_lit));
end
