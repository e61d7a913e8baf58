// The blocks' own benches take these promises on trust. Here they are asserted, at those blocks' ports in a
// whole engine.

beam_contract #(.TRUSTS("nobody"), .H_TOTAL(H_TOTAL), .V_TOTAL(V_TOTAL), .HEIGHT(HEIGHT)) beam (
    .line_end(dut.renderer.line_end.is_kept ? dut.renderer.line_end : x == H_TOTAL - 1), .*);
records_contract #(.TRUSTS("nobody"), .SPRITES(SPRITES), .V_TOTAL(V_TOTAL), .HEIGHT(HEIGHT)) records (.*);

wire scanning, has_scanned, responding;

scan_contract #(.TRUSTS("nobody"), .SPRITES(SPRITES)) scans (
    .record(copy), .start(dut.detector.start),
    .done(dut.detector.done), .claim(dut.detector.world_claim), .*);
response_contract #(.TRUSTS("nobody")) handshake (
    .querying(dut.detector.querying), .resolved(dut.detector.resolved), .*);

always @* lemma_watchers : assert (scanning == in_a_scan && responding == awaiting && (has_scanned || !resuming));

function automatic [COORDINATE_BITS+14:0] box_of(input MoveRequest request, input Attributes attrs);
  box_of = {request.vertical, request.across, attrs.width, attrs.height};
endfunction

steady_contract #(.TRUSTS("nobody"), .WIDTH(COORDINATE_BITS + 15)) box_in_motion (
    clock, travel != 0, box_of(dut.motion.collider.request, dut.motion.collider.attrs));
steady_contract #(.TRUSTS("nobody"), .WIDTH(2 * COORDINATE_BITS)) edges_of_a_move (
    clock, round != dut.motion_fsm.State_Idle, `OR_ZERO(dut.motion.map_edge_change));
`ifdef HAS_PUSHES
steady_contract #(.TRUSTS("nobody"), .WIDTH(COORDINATE_BITS + 15)) box_being_pushed (clock, push_sweep_state != 0,
    box_of(dut.position_solver.collider.request, dut.position_solver.collider.attrs));
`endif

`ifdef HAS_TURNED_CONTACTS
steady_contract #(.TRUSTS("nobody"), .WIDTH(20 + $bits(dut.detector.pose))) shape_of_a_record (
    clock, copy.valid, {copied_attrs.width, copied_attrs.height, copied_attrs.group, dut.detector.pose});
`endif

`ifdef HAS_RESPONDS
Contact heard;
ResponseFlags response;
assign {heard, response} = {dut.solver.contact, dut.solver.response};
steady_contract #(.TRUSTS("nobody"), .WIDTH(2 * INDEX_BITS + 3 + $bits(response))) current_pair (
    clock, responding, {heard.a, heard.b, heard.fresh, heard.apart_before, heard.crossed, response});
always @* the_solver_hears_the_detector : assert (heard == contact);
`endif

`ifdef HAS_OBSTACLE_QUERIES
IndexRange immovables;
assign immovables = dut.solver.immovables;
range_contract #(.TRUSTS("nobody"), .SPRITES(SPRITES)) range (immovables);

wire [INDEX_BITS:0] in_range = since_go < 2 ? 0 : since_go / 2 - 1;
always @* begin
  if (busy && held_attrs.immovable && watched < in_range)
    no_immovable_sprite_is_outside_the_range :
    assert (immovables.any && immovables.first <= watched && watched <= immovables.last);
  if (committing && immovables.any) lemma_range : assert (immovables.last < in_range);
end
`endif

world_contract #(.TRUSTS("nobody"), .SLOTS(WORLD_SLOTS)) world (edit.write_position || edit.write_motion || edit.write_attrs || anim_edit.write, slot);
`ifdef HAS_HOST
always @* a_host_names_only_sprites : assert (slot.sprite < SPRITES);
assets_contract #(.TRUSTS("nobody")) assets (dut.renderer.assets_ready, dut.renderer.assets_access);
`endif

`ifdef HAS_FLASH
LayerControl layer_control;
assign layer_control = dut.loader.layer_control;
steady_contract #(.TRUSTS("nobody"), .WIDTH(5)) level_to_load (
    clock, dut.loader.reader.busy || dut.loader.checking_q, layer_control.level);
`endif

repaint_contract #(.TRUSTS("nobody")) repaints (`OR_ZERO(dut.renderer.repaint));
view_contract #(.TRUSTS("nobody")) view (.commit(go), .camera(dut.system.camera), .*);
`ifdef HAS_PROGRAM
events_contract #(.TRUSTS("nobody")) rules_events (.running(rules_running), .commit(go), .events(dut.step.events));
`endif
