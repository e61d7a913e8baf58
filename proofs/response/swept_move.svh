// Theorem: a sprite that enters an immovable one makes a swept move. The solver asks for the walls in its way, first
// across the pair's axis and then along it, and each query reads the world for itself.

wire any_pinned = a_along_x.pinned || a_along_y.pinned || b_along_x.pinned || b_along_y.pinned;
wire enters_a_wall = OBSTACLE_QUERIES && responds && (elastic || push_out) && !one_way && entered && attrs_a.immovable != attrs_b.immovable;
// A pinned sprite has made its swept move already, and a corner that it then meets does not count.
wire is_spared = enters_a_wall && x_was_apart && y_was_apart && any_pinned;
wire sweeps = enters_a_wall && !is_spared;

// These are the answers so far. One that has not come is all zeros.
QueryResult wall_across, wall_along;
// These have a bit for each axis on which a push has been tried, and for each on which it found room.
logic [1:0] was_pushed, was_parted;

// The pair is resolved by itself after all if the sprite began inside a wall, or if the sweep goes round one that it crossed.
wire falls_back = wall_across.embedded || (crossed && wall_along.done && wall_across.excess == 0 && wall_along.excess == 0);
wire is_swept = sweeps && !falls_back;
wire along_y = falls_back && !crossed ? y_is_shallower : met_along_y;

`ifdef HAS_OBSTACLE_QUERIES
QueryRequest query, wanted;
QueryResult answer;
PairAddress query_address;
assign {query, answer, query_address} = {dut.obstacle_query.query, dut.obstacle_query.query_result, dut.obstacle_query.address};

always @(posedge clock) begin
  if (answer.done && query.swept && query.first_axis) wall_across <= answer;
  if (answer.done && query.swept && !query.first_axis) wall_along <= answer;
  if (!responding) {wall_across, wall_along} <= 0;
end

always @* begin
  wanted = 0;
  {wanted.start, wanted.swept, wanted.forward, wanted.backward} = {query.start, 3'b111};
  {wanted.at_b, wanted.first_axis, wanted.vertical} = {attrs_a.immovable, !wall_across.done, met_along_y == wall_across.done};
  // The second axis begins where the first ended, which is flush with the wall that it met.
  if (!was_parted[!met_along_y]) wanted.shift = wall_across.ahead ? -wall_across.excess : wall_across.excess;

  if ((query.start || querying) && !pushing) the_move_is_swept_across_and_then_along : assert (responding && is_swept && !wall_along.done && query == wanted);
  if (query.start) one_query_at_a_time : assert (!querying);
  if (done && is_swept) both_axes_are_swept : assert (wall_across.done && wall_along.done);
  the_clocks_of_a_query_are_told : assert (querying == query_address.busy);
  if (querying)
    a_query_reads_the_world :
    assert (slot.sprite == (dut.obstacle_query.at_obstacle ? dut.obstacle_query.obstacle : query_address.at_b ? b : a)
        && {slot.vertical, slot.at_start} == {query_address.vertical, query_address.at_start} && !writes
        && {dut.obstacle_query.position, dut.obstacle_query.motion, dut.obstacle_query.attrs} == {world_position, world_motion, world_attrs}
        && {dut.obstacle_query.immovables, dut.obstacle_query.response} == {immovables, rule});
end
`else
assign {wall_across, wall_along} = 0;
always @* nothing_is_queried : assert (!querying);
`endif

// A sprite is stopped on each axis on which its swept move meets a wall. Any other pair is stopped on its own axis.
QueryResult wall_on_x, wall_on_y;
assign {wall_on_y, wall_on_x} = met_along_y ? {wall_along, wall_across} : {wall_across, wall_along};
wire [1:0] stopped_axes = is_swept ? {wall_on_y.excess != 0, wall_on_x.excess != 0} : responds && !is_spared ? {along_y, !along_y} : 0;
