// What the blocks' own benches take on trust, asserted at those blocks' ports.

beam_contract #(.TRUSTS("nobody"), .H_TOTAL(H_TOTAL), .V_TOTAL(V_TOTAL), .HEIGHT(HEIGHT)) beam (
    .line_end(dut.renderer.line_end), .*);
records_contract #(.TRUSTS("nobody"), .SPRITES(SPRITES), .V_TOTAL(V_TOTAL), .HEIGHT(HEIGHT)) records (.*);

wire scanning, has_scanned, responding;

scan_contract #(.TRUSTS("nobody"), .SPRITES(SPRITES)) scans (
    .record(dut.detector.record), .start(dut.detector.start),
    .done(dut.detector.done), .claim(dut.detector.world_claim), .*);
response_contract #(.TRUSTS("nobody")) response (
    .looking(dut.detector.looking), .answered(dut.detector.answered), .*);

always @* lemma_watchers : assert (scanning == in_a_scan && responding == awaiting && (has_scanned || !resuming));

function automatic [COORDINATE_BITS+14:0] box_of(input Trip trip, input Traits traits);
  box_of = {trip.vertical, trip.across, traits.width, traits.height};
endfunction

steady_contract #(.TRUSTS("nobody"), .WIDTH(COORDINATE_BITS + 15)) box_in_motion (
    clock, travel != 0, box_of(dut.motion.terrain.trip, dut.motion.terrain.traits));
`ifdef HAS_PUSHES
steady_contract #(.TRUSTS("nobody"), .WIDTH(COORDINATE_BITS + 15)) box_being_pushed (clock, shove != 0,
    box_of(dut.pusher.terrain.trip, dut.pusher.terrain.traits));
`endif

`ifdef HAS_RESPONDS
Contact heard;
Reaction reaction;
assign {heard, reaction} = {dut.responder.contact, dut.responder.reaction};
steady_contract #(.TRUSTS("nobody"), .WIDTH(2 * INDEX_BITS + 2 + $bits(reaction))) pair_in_hand (
    clock, responding, {heard.a, heard.b, heard.fresh, heard.apart_before, reaction});
always @* the_responder_hears_the_detector : assert (heard == contact);
`endif

`ifdef HAS_LOOKS_OUT
Roll immovables;
assign immovables = dut.responder.immovables;
roll_contract #(.TRUSTS("nobody"), .SPRITES(SPRITES)) roll (immovables);

wire [INDEX_BITS:0] on_the_roll = since_go < 2 ? 0 : since_go / 2 - 1;
always @* begin
  if (busy && held_traits.immovable && watched < on_the_roll)
    no_immovable_sprite_is_off_the_roll :
    assert (immovables.any && immovables.first <= watched && watched <= immovables.last);
  if (publishing && immovables.any) lemma_roll : assert (immovables.last < on_the_roll);
end
`endif

`ifdef HAS_HOST
world_contract #(.TRUSTS("nobody"), .SPRITES(SPRITES)) world (slot);
assets_contract #(.TRUSTS("nobody")) assets (dut.renderer.assets_ready, dut.renderer.assets_access);
`endif

`ifdef HAS_FLASH
Staging staging;
assign staging = dut.loader.staging;
steady_contract #(.TRUSTS("nobody"), .WIDTH(5)) level_to_load (
    clock, dut.loader.reader.busy || dut.loader.judging_q, staging.level);
`endif

view_contract #(.TRUSTS("nobody")) view (.publish(go), .camera(dut.system.camera), .*);
`ifdef HAS_PROGRAM
news_contract #(.TRUSTS("nobody")) rules_news (.running(ruling), .publish(go), .news(dut.step.events));
`endif
