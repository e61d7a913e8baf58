// A sprite of some groups collides as it is turned. It is then tested by its span, which has the same centre as its image.

(* anyconst *) Pose any_pose_a, any_pose_b;
assign {pose_a, pose_b} = {any_pose_a, any_pose_b};

wire signed [15:0] slack_x = recorded_attrs.width - recorded_pose.span_x, slack_y = recorded_attrs.height - recorded_pose.span_y;
always @* begin
  recorded_pose = is_turned_group(recorded_attrs.group) ? any_pose : 0;
  recorded_pose.transparency = 0;
end

// The other theorems are about the corner that is stored, and this one says which that is.
Record stored_record;
assign stored_record = dut.snapshots.record;
assign {recorded_x, recorded_y} = {Pixel'(stored_record.x), Pixel'(stored_record.y)};
always @*
  if (record.valid)
    a_span_is_centred :
    assert (recorded_x == Pixel'(record.x + (recorded_pose.span_x != 0 ? slack_x[15:1] : 0)) && recorded_y == Pixel'(record.y + (recorded_pose.span_x != 0 ? slack_y[15:1] : 0)));

// The detector works out that corner a clock before the record.
steady_contract #(.TRUSTS("sender"), .WIDTH(20 + $bits(any_pose))) shape_of_a_record (
    clock, record.valid, {recorded_attrs.width, recorded_attrs.height, recorded_attrs.group, any_pose});

function automatic logic is_a_span(input Pose pose, input Attributes attrs);
  is_a_span = pose.span_x <= LARGEST_SPAN && pose.span_y <= LARGEST_SPAN && (pose.span_x == 0 || (pose.span_y != 0 && attrs.width != 0));
endfunction
always @* begin
  if (record.valid) outside_largest_span : assume (is_a_span(recorded_pose, recorded_attrs));
  chosen_poses : assume (is_a_span(pose_a, of_a) && is_a_span(pose_b, of_b));
end
