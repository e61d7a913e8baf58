// What the blocks' own benches take on trust, asserted at those blocks' ports.

beam_contract #(.TRUSTS("nobody"), .H_TOTAL(H_TOTAL), .V_TOTAL(V_TOTAL), .HEIGHT(HEIGHT)) beam (
    .line_end(dut.system.renderer.line_end), .*);
records_contract #(.TRUSTS("nobody"), .SPRITES(SPRITES), .V_TOTAL(V_TOTAL), .HEIGHT(HEIGHT)) records (.*);

Pass pass;
Contact contact;
assign {pass, contact} = {dut.system.step.detector.pass, dut.system.step.detector.contact};
wire scanning, has_scanned, responding;
logic was_scanning = 0;
always @(posedge clock) was_scanning <= scanning;

scan_contract #(.TRUSTS("nobody"), .SPRITES(SPRITES)) scans (
    .record(dut.system.step.detector.record), .start(dut.system.step.detector.start), .resumes(pass.resumes),
    .done(dut.system.step.detector.done), .claim(dut.system.step.detector.world_claim), .*);
steady_contract #(.TRUSTS("nobody"), .WIDTH(2)) purpose (clock, scanning && was_scanning, {pass.walls, pass.others});
response_contract #(.TRUSTS("nobody")) response (
    .looking(dut.system.step.detector.looking), .answered(dut.system.step.detector.answered), .*);

always @* lemma_watchers : assert (scanning == in_a_scan && responding == awaiting && (has_scanned || !resuming));

function automatic [COORDINATE_BITS+14:0] box_of(input Trip trip, input Traits traits);
  box_of = {trip.vertical, trip.across, traits.width, traits.height};
endfunction

steady_contract #(.TRUSTS("nobody"), .WIDTH(COORDINATE_BITS + 15)) box_in_motion (
    clock, travel != 0, box_of(dut.system.step.motion.terrain.trip, dut.system.step.motion.terrain.traits));
`ifdef HAS_PUSHES
steady_contract #(.TRUSTS("nobody"), .WIDTH(COORDINATE_BITS + 15)) box_being_pushed (clock, shove != 0,
    box_of(dut.system.step.responder.answer.pusher.terrain.trip, dut.system.step.responder.answer.pusher.terrain.traits));
`endif

`ifdef HAS_RESPONDS
Contact heard;
Reaction reaction;
assign {heard, reaction} = {dut.system.step.responder.contact, dut.system.step.responder.reaction};
steady_contract #(.TRUSTS("nobody"), .WIDTH(2 * INDEX_BITS + 2 + $bits(reaction))) pair_in_hand (
    clock, responding, {heard.a, heard.b, heard.fresh, heard.apart_before, reaction});
always @* the_responder_hears_the_detector : assert (heard == contact);
`endif

`ifdef HAS_LOOKS_OUT
Roll immovables;
assign immovables = dut.system.step.responder.immovables;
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
assets_contract #(.TRUSTS("nobody")) assets (dut.system.renderer.assets_ready, dut.system.renderer.assets_access);
`endif

`ifdef HAS_FLASH
Staging staging;
assign staging = dut.system.loader.staging;
steady_contract #(.TRUSTS("nobody"), .WIDTH(5)) level_to_load (
    clock, dut.system.loader.reader.busy || dut.system.loader.judging_q, staging.level);
`endif
