// Theorem: the placer first tries the straight line towards its aim, a pixel at a time. If it has no aim, it tries the
// positions round the sprite in order of their distance, straight up first, and comes to every one.

typedef logic signed [PIXEL_BITS+2:0] Offset;
function automatic Offset size_of(input Offset offset);
  size_of = offset < 0 ? -offset : offset;
endfunction

// `astray` is how far the position is from the line, times the line's length: steps along X times the rise, less steps
// along Y times the run.
Pixel run, rise, steps;
logic leftward, upward, has_stepped_back;
Offset astray;
Pixel last_x, last_y, wanted_x, wanted_y;
logic has_stepped = 0, has_wanted_x = 0, has_wanted_y = 0;
wire signed [PIXEL_BITS-1:0] aim_x = dut.path.run_q, aim_y = dut.path.rise_q;
wire along_x = PIXEL_BITS'(dut.path.at_x_q) != last_x;
Offset now_astray;
assign now_astray = !has_stepped ? astray : along_x ? astray + rise : astray - run;
always @(posedge clock) begin
  {has_stepped, astray} <= {control.step, now_astray};
  if (control.step) {last_x, last_y, steps} <= {x, y, PIXEL_BITS'(steps + 1)};
  if (control.step_back) has_stepped_back <= 1;
  if (control.prepare) begin
    {run, rise, leftward, upward} <= {PIXEL_BITS'(size_of(aim_x)), PIXEL_BITS'(size_of(aim_y)), aim_x < 0, aim_y < 0};
    {astray, steps, has_stepped_back} <= 0;
    {has_wanted_x, has_wanted_y} <= 0;
  end
  if (request.aim || request.slide) {has_wanted_x, wanted_x} <= {1'b1, PIXEL_BITS'(request.slide && request.option ? 0 : request.offset)};
  if (request.place || request.slide) {has_wanted_y, wanted_y} <= {1'b1, PIXEL_BITS'(request.slide && !request.option ? 0 : request.offset)};
end
PathState path;
Heading heading;
assign {path, heading} = {dut.path.state, dut.path.heading};
wire has_arrived = steps == PIXEL_BITS'(run + rise), is_primed = state >= dut.fsm.State_Try;
wire is_as_asked = state == 0 || !(job.is_new || job.is_pass || job.is_retry);
wire is_unmoved = x == origin_x && y == origin_y && heading == 0 && steps == 0 && !dut.path.circling_q && !has_stepped;
wire [PIXEL_BITS-1:0] next_x = last_x + (leftward ? -1 : 1), next_y = last_y + (upward ? -1 : 1);
Offset error, length;
assign error = $signed(dut.path.error_q[PIXEL_BITS+1:0]);
assign length = Offset'(run) + Offset'(rise);

always @* begin
  if (is_as_asked && state <= dut.fsm.State_Prepare)
    the_aim_is_the_one_asked_for : assert ((!has_wanted_x || aim_x == $signed(wanted_x)) && (!has_wanted_y || aim_y == $signed(wanted_y)));
  if (has_stepped) a_step_is_a_pixel_towards_the_aim : assert ({x, y} == (along_x ? {next_x, last_y} : {last_x, next_y}));
  if (has_stepped) the_last_step_gives_the_side : assert (heading == {!along_x && !upward, !along_x && upward, along_x && !leftward, along_x && leftward});
  if (is_primed) it_keeps_to_the_line : assert (-length <= 2 * now_astray && 2 * now_astray <= length);
  if (is_primed) it_arrives_after_the_whole_way : assert (path.has_arrived == has_arrived && path.has_aim == (length != 0));
  if (is_stored && has_stepped_back) a_blocked_slide_takes_its_last_step_back : assert ({x, y} == {last_x, last_y});

  if (state >= dut.fsm.State_Prime)
    lemma_aim :
    assert ({dut.path.run_q, dut.path.rise_q} == {COORDINATE_BITS'(run), COORDINATE_BITS'(rise)} && {dut.path.leftward_q, dut.path.upward_q} == {leftward, upward}
        && run <= WRAP_SIZE / 2 && rise <= WRAP_SIZE / 2 && !has_wanted_x && !has_wanted_y);
  if (is_primed) lemma_line : assert (error == Offset'(2 * now_astray + rise - run) && dut.path.steps_left_q == PIXEL_BITS'(run + rise - steps));
  if (has_stepped) lemma_stepped : assert (state == dut.fsm.State_Try && !job.at_origin && !job.circles && length != 0);
  if (is_trying) lemma_forwards : assert (!has_stepped_back && (job.circles ? !job.slides && length == 0 : !dut.path.circling_q));
  if (is_trying && !job.at_origin && !job.circles)
    lemma_last_step : assert (length != 0 && x == PIXEL_BITS'(last_x + heading.right - heading.left) && y == PIXEL_BITS'(last_y + heading.down - heading.up)
        && 3'(heading.left) + heading.right + heading.up + heading.down == 1);
  if (is_trying && length == 0 && !job.circles) lemma_no_way : assert (is_unmoved && dut.path.radius_q == 0 && !dut.path.on_ring_q && dut.path.side_q == 0 && dut.path.along_q == 0);
  if (state != 0 && state < dut.fsm.State_Try) lemma_not_yet_circling : assert (!job.circles);
end

// The solver picks one position near the sprite. Positions at one distance are counted clockwise from the top.
(* anyconst *) logic signed [7:0] chosen_dx, chosen_dy;
wire signed [7:0] dx = x - origin_x, dy = y - origin_y;
function automatic [7:0] distance_of(input signed [7:0] dx, input signed [7:0] dy);
  distance_of = (dx < 0 ? -dx : dx) + (dy < 0 ? -dy : dy);
endfunction
function automatic [9:0] bearing_of(input signed [7:0] dx, input signed [7:0] dy);
  bearing_of = dx >= 0 && dy < 0 ? {2'd0, dx} : dx > 0 ? {2'd1, dy} : dy > 0 ? {2'd2, 8'(-dx)} : {2'd3, 8'(-dy)};
endfunction
wire [7:0] distance = distance_of(dx, dy), chosen_distance = distance_of(chosen_dx, chosen_dy);
wire is_chosen_near = -64 <= chosen_dx && chosen_dx <= 64 && -64 <= chosen_dy && chosen_dy <= 64 && chosen_distance != 0;
wire circles = is_trying && job.circles;
logic has_come_to_it;
always @(posedge clock) has_come_to_it <= circles && (has_come_to_it || (dx == chosen_dx && dy == chosen_dy));
wire is_before = {chosen_distance, bearing_of(chosen_dx, chosen_dy)} < {distance, path.is_between_rings ? 10'h3ff : bearing_of(dx, dy)};

always @*
  if (circles) begin
    if (is_chosen_near && is_before) no_nearer_position_is_left_out : assert (has_come_to_it);
    it_looks_as_far_as_a_way_out_may_be : assert (distance <= 64 && path.is_farthest == (distance == 64));
    it_knows_the_axes : assert (path.is_on_axis == (dx == 0 || dy == 0));
    the_way_out_gives_the_side : assert (heading == {dy > 0, dy < 0, dx > 0, dx < 0});

    lemma_between_rings : assert (!path.is_between_rings || state == dut.fsm.State_Try);
    lemma_ring :
    assert (dut.path.circling_q && distance == dut.path.radius_q && distance != 0 && dut.path.along_q < distance && dx != -128 && dy != -128
        && bearing_of(dx, dy) == {dut.path.side_q, 8'(dut.path.along_q)} && (!path.is_between_rings || bearing_of(dx, dy) == 0)
        && x == PIXEL_BITS'(origin_x + PIXEL_BITS'(dx)) && y == PIXEL_BITS'(origin_y + PIXEL_BITS'(dy)));
  end
