// Theorem: under `push-out`, the pair is pushed apart once on each axis on which it is stopped, in its order and by its depth.
// The push has the world, the map and the obstacle query to itself, and it keeps each sprite's fraction of a pixel.

`ifdef HAS_PUSHES
Manifold push;
PairFlags push_flags;
PairAddress push_address;
assign {push, push_flags, push_address} = {dut.position_solver.manifold, dut.position_solver.flags, dut.position_solver.address};
wire pushing = push_address.busy, push_starts = dut.position_solver.start;
wire [1:0] push_axis = {push.vertical, !push.vertical};

always @(posedge clock) begin
  if (dut.position_solver.done) was_pushed <= was_pushed | push_axis;
  if (dut.position_solver.done && dut.position_solver.parted) was_parted <= was_parted | push_axis;
  if (!responding) {was_pushed, was_parted} <= 0;
end

QueryResult wall;
Position pushed_to;
assign {wall, pushed_to} = {push.vertical ? wall_on_y : wall_on_x, edit.position};
wire a_is_first = is_swept ? wall.ahead == attrs_b.immovable : along_y ? a_above : a_left;
wire [6:0] push_depth = is_swept ? wall.excess : along_y ? depth_y : depth_x;
wire [1:0] pinned_pair = is_swept ? 0 : along_y ? {a_along_y.pinned, b_along_y.pinned} : {a_along_x.pinned, b_along_x.pinned};

always @* begin
  if (push_starts || pushing)
    a_push_parts_the_pair_where_it_is_stopped :
    assert (responding && push_out && stopped_axes[push.vertical] && !was_pushed[push.vertical] && !(push_starts && pushing)
        && {push.a_first, push.depth, push.a_pinned, push.b_pinned} == {a_is_first, push_depth, pinned_pair}
        && {push_flags.a_immovable, push_flags.b_immovable} == {attrs_a.immovable, attrs_b.immovable});
  if (done) each_stop_is_pushed : assert (was_pushed == (push_out ? stopped_axes : 0));
  if (pushing && !querying)
    a_push_reads_the_world :
    assert (slot.sprite == (push_address.at_b ? b : a) && {slot.vertical, slot.at_start} == {push_address.vertical, push_address.at_start});
  a_push_hears_the_world_and_the_map :
  assert ({dut.position_solver.position, dut.position_solver.across, dut.position_solver.attrs} == {world_position, world_across, world_attrs}
      && `IS(dut.position_solver.map_tile_attrs, map_tile_attrs) && `IS(dut.position_solver.map_query, map_query));
  if (push_out && responding) only_a_push_moves_the_pair : assert (edit.write_position == dut.position_solver.write);
  if (dut.position_solver.write)
    a_push_moves_by_whole_pixels : assert (pushed_to.pixel == dut.position_solver.new_pixel && pushed_to.fraction == world_position.fraction);
`ifdef HAS_OBSTACLE_QUERIES
  if (pushing) a_push_makes_its_own_queries : assert (query == dut.position_solver.query && `IS(dut.position_solver.query_result, answer));
`endif
end
`else
wire pushing = 0;
assign {was_pushed, was_parted} = 0;
`endif
