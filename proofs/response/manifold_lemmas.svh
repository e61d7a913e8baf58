// These lemmas follow the manifold builder through its four rounds: X and Y before the move, and then X and Y now.

wire [2:0] measure = dut.manifold_builder.state_q;
wire [1:0] round = dut.manifold_builder.round_q;
wire measuring = measure != dut.manifold_builder.Measure_Idle, choosing = measure == dut.manifold_builder.Measure_Done;
wire has_a = measure > dut.manifold_builder.Measure_ReadB && !choosing, keeping = measure == dut.manifold_builder.Measure_Keep;
wire has_measured = responding && !done && !measuring;
// This many rounds are over.
wire [2:0] rounds = choosing || has_measured ? 4 : round;

Position of_a, of_b;
assign of_a = round[1] ? positions[{1'b0, round[0]}] : starts[{1'b0, round[0]}];
assign of_b = round[1] ? positions[{1'b1, round[0]}] : starts[{1'b1, round[0]}];
wire [VELOCITY_BITS-1:0] speeds[4];
assign {speeds[0], speeds[1], speeds[2], speeds[3]} = {avx, avy, bvx, bvy} & {{VELOCITY_BITS{!a_fixed_x}}, {VELOCITY_BITS{!a_fixed_y}}, {VELOCITY_BITS{!b_fixed_x}}, {VELOCITY_BITS{!b_fixed_y}}};

function automatic logic orders(input AxisOrder order, input apart, input logic signed [15:0] centres);
  orders = order.apart == apart && (!meets || (order.a_first == (centres >= 0) && order.concentric == (centres == 0)));
endfunction

function automatic logic describes(input Manifold manifold, input vertical);
  logic a_first;
  logic signed [VELOCITY_BITS-1:0] a_speed, b_speed;
  {a_first, a_speed, b_speed} = {vertical ? a_above : a_left, speeds[{1'b0, vertical}], speeds[{1'b1, vertical}]};
  describes = manifold.vertical == vertical && manifold.a_first == a_first
      && manifold.closing == ((vertical ? closing_y : closing_x) > 0) && manifold.same_speed == ((vertical ? closing_y : closing_x) == 0)
      && manifold.a_separating == (a_first ? a_speed < 0 : a_speed > 0) && manifold.b_separating == (a_first ? b_speed > 0 : b_speed < 0)
      && {manifold.a_pinned, manifold.b_pinned} == (vertical ? {a_along_y.pinned, b_along_y.pinned} : {a_along_x.pinned, b_along_x.pinned})
      && (!(vertical ? y_has_depth : x_has_depth) || (manifold.depth == (vertical ? depth_y : depth_x)
          && manifold.grazing == (vertical ? grazes(a_above, a_y, ah, b_y, bh) : grazes(a_left, a_x, aw, b_x, bw))));
endfunction

// The flags gather what the words that have been read say.
wire [3:0] read = {rounds >= 2, rounds >= 1, rounds + has_a >= 2, rounds + has_a >= 1};
wire [3:0] read_free = read & {b_along_y.reversals != 3, b_along_x.reversals != 3, a_along_y.reversals != 3, a_along_x.reversals != 3};
wire [3:0] read_pinned = read & {b_along_y.was_pinned, b_along_x.was_pinned, a_along_y.was_pinned, a_along_x.was_pinned};
PairFlags flags;
assign {flags.a_immovable, flags.b_immovable} = {read[0] && attrs_a.immovable, read[2] && attrs_b.immovable};
assign {flags.a_not_trapped, flags.b_not_trapped, flags.a_was_pinned, flags.b_was_pinned} = {|read_free[1:0], |read_free[3:2], |read_pinned[1:0], |read_pinned[3:2]};
assign flags.in_cooldown = |(read & {|b_along_y.cooldown, |b_along_x.cooldown, |a_along_y.cooldown, |a_along_x.cooldown});
assign flags.steered = (read[0] && attrs_a.steered) || (read[2] && attrs_b.steered);

AxisOrder order;
Manifold latest, along, other;
assign {order, latest, along, other} = {dut.penetration.order, dut.penetration.manifold, dut.manifold_builder.along, dut.manifold_builder.other};
MotionState round_motion;
assign round_motion = motions[{1'b0, round[0]}];

always @* begin
  lemma_rounds : assert (measure <= dut.manifold_builder.Measure_Done && ((measuring && !choosing) || round == 0));
  if (has_a || measure == dut.manifold_builder.Measure_ReadB)
    lemma_shown : assert (world_position == (has_a ? of_b : of_a) && world_motion == motions[{has_a, round[0]}] && world_attrs == (has_a ? attrs_b : attrs_a));
  if (has_a)
    lemma_first_sprite :
    assert (dut.penetration.a_pixel_q == (~10'(of_a.pixel) & dut.penetration.gap_mask) && dut.penetration.a_fraction_q == of_a.fraction
        && dut.penetration.length_a == (round[0] ? ah : aw)
        && dut.penetration.a_speed_q == speeds[{1'b0, round[0]}] && dut.penetration.a_pinned_q == round_motion.pinned);
  if (has_a && measure != dut.manifold_builder.Measure_Subtract)
    lemma_gaps :
    assert (dut.penetration.gap_q == (10'(round == 0 ? bx_then - ax_then : round == 1 ? by_then - ay_then : round == 2 ? bx - ax : by - ay) & dut.penetration.gap_mask)
        && dut.penetration.fraction_gap_q == 18'(18'(of_b.fraction) - 18'(of_a.fraction)));

  if (keeping && round == 0) lemma_x_then : assert (orders(order, x_was_apart, centres_x_then));
  if (keeping && round == 1) lemma_y_then : assert (orders(order, y_was_apart, centres_y_then));
  if (keeping && round == 2) lemma_x_order : assert (orders(order, x_is_apart, centres_x));
  if (keeping && round == 3) lemma_y_order : assert (orders(order, y_is_apart, centres_y));
  if (keeping && round < 2 && meets && !order.apart) lemma_depth_then : assert (latest.depth == (round ? depth_y_then : depth_x_then));
  if (keeping && round == 2 && meets) lemma_x : assert (describes(latest, 0));
  if (keeping && round == 3 && meets) lemma_y : assert (describes(latest, 1));

  if (measuring || has_measured) lemma_flags : assert (dut.manifold_builder.flags == flags);
  if (rounds == 1)
    lemma_first_order : assert (orders(dut.normal.y_order_q, x_was_apart, centres_x_then) && (x_was_apart || !meets || dut.normal.depth_gap_q == depth_x_then));
  if (rounds >= 2) begin
    lemma_orders :
    assert (orders(dut.normal.x_order_q, x_was_apart, centres_x_then) && orders(dut.normal.y_order_q, y_was_apart, centres_y_then)
        && (entered || !meets || dut.normal.depth_gap_q == 8'(depth_x_then) - 8'(depth_y_then)));
    lemma_parted : assert (`IS(dut.normal.parted_q, (rounds >= 3 && x_is_parted) || (rounds == 4 && y_is_parted)));
  end
  if (rounds == 3 && meets) lemma_first_manifold : assert (describes(other, 0) && dut.normal.crossed_y_q == (crossed && x_was_apart && x_is_apart));
  if (choosing && !is_parted)
    lemma_both_manifolds : assert (describes(along, 0) && describes(other, 1) && {dut.normal.crossed_y_q, dut.normal.crossed_x_q} == {y_has_passed, x_has_passed});
  if (has_measured) lemma_along : assert (responds && describes(along, along_y) && describes(other, !along_y));
end
