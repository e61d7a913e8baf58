// These lemmas say that every position that may later be written to the watched sprite is clear too.

function automatic logic is_clear_at(input vertical, input Pixel along);
  is_clear_at = vertical ? is_clear(its_x, along) : is_clear(along, its_y);
endfunction

Position shown_position;
Pixel across_pixel, its_along, its_across;
assign shown_position = dut.step.world.port_position;
assign across_pixel = dut.step.world.port_across;
assign {its_along, its_across} = request.vertical ? {its_y, its_x} : {its_x, its_y};

wire is_moved = began_clear && moving && round != 0 && mover == watched;
wire is_of_pair = began_clear && (contact.a == watched || contact.b == watched);
`ifdef HAS_PUSHES
wire is_pushed = is_of_pair && in_a_turn && turn[0] == (contact.b == watched);
wire launches = is_moved ? round == dut.motion_fsm.State_Launch : is_pushed && push == dut.position_solver.push_fsm.Push_Launch;
`else
wire is_pushed = 0, launches = is_moved && round == dut.motion_fsm.State_Launch;
`endif
wire stores = is_moved && round == dut.motion_fsm.State_Store;
wire is_walked = (is_moved || is_pushed) && in_a_move;

always @* begin
  if (began_clear) lemma_in_pool : assert (watched < SPRITES);
  if (dut.solver.busy_q) lemma_responses_follow_moves : assert (moving);
  if (launches) lemma_launch : assert (shown_position.pixel == its_along);
  if (launches || is_walked) lemma_across : assert (across_pixel == its_across && dut.motion_ram.returning_y_q == request.vertical);
  if (is_walked || stores) lemma_walked_clear : assert (is_clear_at(request.vertical, here));
`ifdef HAS_PROBES_AHEAD
  // A move that probes one pixel ahead takes that pixel back before its result is stored.
  if (is_moved && (is_walked || stores) && dut.motion.probe_added_q && (!its.absent || its.pickup))
    lemma_probe : assert (!backward && (to_go != 0 || is_clear_at(on_y, here - 1)));
`endif
end

`ifdef HAS_WALL_SIZE
// Cells along the leading edge are counted from the one that holds its first pixel.
Pixel into_edge;
assign into_edge = check.cursor - across_pixel;
CellNumber cursor_number, wall_number;
assign cursor_number = cells_between(cell_of(across_pixel), cell_of(check.cursor));
assign wall_number = cells_between(cell_of(across_pixel), request.vertical ? wall_column : wall_row);
wire wall_is_ahead = (request.vertical ? wall_row : wall_column) == cell_of(next_pixels);
always @*
  if (is_walked && checking_tiles) begin
    if (about_edges) lemma_not_at_an_edge : assert (is_clear_at(request.vertical, backward ? here - 1 : here + 1));
    else if (has_a_size(its) && !passes_walls({its.group, 1'b0})) begin
      lemma_cursor : assert (into_edge < breadth && check.last == PIXEL_BITS'(across_pixel + breadth - 1));
      lemma_wall_is_still_to_come : assert (!wall_is_ahead || wall_number >= cursor_number);
      if (!asking && names_the_wall) lemma_asked : assert (asked);
    end
  end
`endif

`ifdef HAS_PUSHES
always @*
  if (is_of_pair && push != 0) begin
    if (contact.a == watched && turn >= 1) lemma_a_is_pushed_clear : assert (is_clear_at(push_manifold.vertical, dut.position_solver.a_pixel_q));
    if (contact.b == watched && turn >= 2) lemma_b_is_pushed_clear : assert (is_clear_at(push_manifold.vertical, dut.position_solver.b_pixel_q));
  end
`endif

`ifdef HAS_GOES_BACK
Pixel start_x, start_y;
assign {start_x, start_y} = {position_of({watched, 1'b0}, 1), position_of({watched, 1'b1}, 1)};
wire x_is_kept = !(round != 0 && round != dut.motion_fsm.State_Done) || mover > watched || (is_moved && (on_y || round > dut.motion_fsm.State_KeepStart));
wire y_is_kept = x_is_kept && !(is_moved && round != dut.motion_fsm.State_Done && !(on_y && round > dut.motion_fsm.State_KeepStart));
wire is_b = contact.b == watched;
wire goes_back = is_of_pair && rolling_back && (is_b ? plan.b_goes_back : plan.a_goes_back);
wire [3:0] x_goes_back = is_b ? dut.velocity_solver.State_WriteB : dut.velocity_solver.State_WriteA;
ResponseFlags response;
assign response = dut.detector.response;
always @* begin
  if (is_moved && move_starting) lemma_move_starting : assert (probing && here == its_along);
  if (began_clear && moving && in_motion && x_is_kept) lemma_start_is_clear : assert (is_clear(start_x, y_is_kept ? start_y : its_y));
  if (dut.narrow_phase.State_CheckBoxes <= narrow_state && response.rollback) lemma_one_response : assert (!response.reverse && !response.push_out);
  if (goes_back && exchanged > x_goes_back) lemma_x_is_back : assert (its_x == start_x);
  if (goes_back && exchanged > x_goes_back + 5) lemma_y_is_back : assert (its_y == start_y);
  if (began_clear && rolling_back && !goes_back) lemma_others_stay : assert (is_clear(its_x, its_y));
end
`elsif HAS_CROSSINGS
`ifdef HAS_PUSHES
// The solver could send back a pair that has crossed, but here every pair that responds is pushed apart.
ResponseFlags response;
assign response = dut.detector.response;
always @* begin
  if (dut.narrow_phase.State_CheckBoxes <= narrow_state) lemma_only_pushes : assert (response.push_out || !response.responds);
  if (dut.solver.busy_q) lemma_pushing : assert (response.push_out);
end
`endif
`endif
