// Theorem: the obstacle query misses no immovable sprite, either on the second axis of a swept move or in a
// push out of an immovable sprite. If the moving box was wholly before an obstacle's face, and is now past
// that face and in line with it, the query reports at least that depth. If the box overlapped an obstacle
// then and still does, the query reports that too. Every query, of whatever kind, takes four clocks per
// sprite and eight more.
//
// It also reports only what is there. A depth comes from an obstacle that is in line, on a side that was asked about, and
// that deep. An embedding comes from one that the box overlaps. `closing` says whether the box moves towards that side.
//
// The bench models the world. It follows one obstacle, and returns arbitrary values for the others.
//
//! induction 7
//> the box went from {own_then} to {own_now}, and is {length} long
//> obstacle {chosen} went from {its_then} to {its_now}; the box is {depth} past its face, and {excess} is sighted
`include "bundles.svh"
`include "contracts/promise.svh"
`include "contracts/range.svh"
`include "contracts/sprite.svh"
module bench (
    input clock,
    input start,
    input Position any_position,
    input Attributes any_attrs,
    input MotionState any_motion
);
  `include "circuit.svh"
  `include "common/boxes.svh"

  (* anyconst *) IndexRange immovables;
  (* anyconst *) QueryRequest asked;
  (* anyconst *) ResponseFlags response;
  (* anyconst *) SpriteIndex chosen;
  (* anyconst *) Attributes own, its;
  (* anyconst *) MotionState own_motion;
  (* anyconst *) Pixel own_then, own_now, own_across_then, own_across;
  (* anyconst *) Pixel its_then, its_now, its_across_then, its_across;

  QueryRequest query;
  logic busy = 0;
  always @* begin
    query = asked;
    query.start = start && !busy;
  end
  QueryResult query_result;
  PairAddress address;
  wire at_obstacle;
  SpriteIndex obstacle;
  Position position;
  Attributes attrs;
  MotionState motion;
  dut dut (.filter('0), .*);

  logic [INDEX_BITS+2:0] clocks;
  wire along = address.vertical == query.vertical;
  always @(posedge clock) begin
    busy <= busy ? !query_result.done : start;
    clocks <= busy ? clocks + 1 : 0;
    {position, attrs, motion} <= {any_position, any_attrs, any_motion};
    if (!at_obstacle) begin
      if (along) motion <= own_motion;
      attrs <= own;
      position.pixel <= along ? (address.at_start ? own_then : own_now) : address.at_start ? own_across_then : own_across;
    end else if (obstacle == chosen) begin
      attrs <= its;
      position.pixel <= along ? (address.at_start ? its_then : its_now) : address.at_start ? its_across_then : its_across;
    end
  end

  wire [6:0] length = query.vertical ? own.height : own.width, breadth = query.vertical ? own.width : own.height;
  wire [6:0] its_length = query.vertical ? its.height : its.width, its_breadth = query.vertical ? its.width : its.height;
  wire [PIXEL_BITS-1:0] shift = $signed(query.shift);
  wire [PIXEL_BITS-1:0] target = own_now + (query.swept ? 0 : shift), across = own_across + (query.swept ? shift : 0);
  wire [INDEX_BITS:0] span = immovables.any ? immovables.last - immovables.first + 1 : 0;
  ResponseFlags theirs;
  assign theirs = dut.responses.words.word_at(GROUPS * own.group + its.group);

  wire is_wall = immovables.any && immovables.first <= chosen && chosen <= immovables.last
      && its.immovable && !its.absent && theirs.responds && (!query.swept || theirs == response)
      && (!theirs.one_way || (query.vertical && !query.backward));
  wire was_ahead = query.forward && PIXEL_BITS'(its_then - (own_then + length)) < 128;
  wire was_behind = query.backward && PIXEL_BITS'(own_then - (its_then + its_length)) < 128;
  wire [PIXEL_BITS-1:0] depth = was_ahead ? target + length - its_now : its_now + its_length - target;
  wire stops = !query.from_here && !query.first_axis && is_wall && (was_ahead || was_behind)
      && overlap(across, breadth, its_across, its_breadth) && depth < (query.swept ? DEEPEST_SWEEP + 1 : 192);
  wire is_embedded = !query.from_here && is_wall
      && overlap(own_across_then, breadth, its_across_then, its_breadth) && overlap(own_then, length, its_then, its_length)
      && overlap(across, breadth, its_across, its_breadth) && overlap(target, length, its_now, its_length);
  wire [7:0] excess = query_result.excess;

  // A query runs in rounds of four clocks: one for the moving box's own words, one for each sprite in the
  // range of immovables, and one to drain the pipeline.
  wire [INDEX_BITS:0] round = clocks / 4;
  wire [INDEX_BITS+2:0] tested_by = 4 * (chosen - immovables.first + 2) + 3;

  // A query `from_here` judges by where the two are now. An obstacle is then ahead until the box has wholly passed its face.
  wire [PIXEL_BITS-1:0] own_from = query.from_here ? own_now : own_then, its_from = query.from_here ? its_now : its_then;
  wire signed [PIXEL_BITS-1:0] past_its_start = own_from + length - its_from, past_its_end = its_from + its_length - own_from;
  wire signed [PIXEL_BITS-1:0] tolerance = query.from_here ? length : 1;
  wire was_in_line = query.from_here ? overlap(own_across, breadth, its_across, its_breadth) : overlap(own_across_then, breadth, its_across_then, its_breadth);
  wire is_in_line = overlap(across, breadth, its_across, its_breadth);
  wire has_been_passed = query_result.ahead ? query.forward && past_its_start < tolerance && excess == PIXEL_BITS'(target + length - its_now)
      : query.backward && past_its_end < tolerance && excess == PIXEL_BITS'(its_now + its_length - target);
  wire holds_the_box = was_in_line && is_in_line && overlap(own_from, length, its_from, its_length) && overlap(target, length, its_now, its_length);
  wire signed [PIXEL_BITS-1:0] past_its_face = query.forward ? past_its_start : past_its_end;
  wire [PIXEL_BITS-1:0] push_depth = query.forward ? target + length - its_now : its_now + its_length - target;
  wire stops_a_push = query.from_here && is_wall && query.forward != query.backward && (query.first_axis ? was_in_line : is_in_line)
      && past_its_face > -128 && past_its_face < tolerance && push_depth < (query.swept ? DEEPEST_SWEEP + 1 : 192);
  QueryResult earlier;
  always @(posedge clock) earlier <= query_result;
  wire has_new_depth = excess != earlier.excess || (excess != 0 && query_result.ahead != earlier.ahead);
  wire has_new_embedding = query_result.embedded != earlier.embedded;
  wire signed [VELOCITY_BITS-1:0] velocity = own_motion.velocity;

  range_contract #(.TRUSTS("immovable_range"), .SPRITES(SPRITES)) range (immovables);
  for (genvar i = 0; i < 2; i++) begin : each
    sprite_contract #(.TRUSTS("world"), .LARGEST(LARGEST)) sprite (1'b1, i ? its : own);
  end

  always @* begin
    chosen_attrs : assume (!own.absent && own.group < GROUPS && its.group < GROUPS);

    it_claims_the_port_while_it_queries : assert (address.busy == busy);
    a_query_takes_its_time : assert (query_result.done == (busy && clocks + 1 == 4 * (span + 2)));
    if (busy && stops && clocks >= tested_by) no_obstacle_is_missed : assert (excess >= depth);
    if (busy && stops_a_push && clocks >= tested_by) no_push_goes_through_an_obstacle : assert (excess >= push_depth);
    if (busy && is_embedded && clocks >= tested_by) no_embedding_is_missed : assert (query_result.embedded);
    if (busy && span == 0 && !own.immovable) with_no_obstacle_nothing_is_found : assert (excess == 0 && !query_result.embedded);
    if (busy && clocks == 0) a_query_starts_with_nothing : assert (excess == 0 && !query_result.embedded);
    if (busy && clocks != 0 && (has_new_depth || has_new_embedding) && !own.immovable)
      only_an_obstacle_in_the_range_counts : assert (clocks % 4 == 3 && clocks >= 11);
    if (busy && clocks == tested_by && chosen >= immovables.first && its_length != 0 && its_breadth != 0 && !own.immovable) begin
      if (has_new_depth) a_depth_is_real : assert (is_wall && (query.first_axis ? was_in_line : is_in_line) && has_been_passed && excess > earlier.excess);
      if (has_new_embedding) an_embedding_is_real : assert (is_wall && holds_the_box && query_result.embedded);
    end
    if (query_result.done && excess != 0)
      closing_is_moving_towards_the_face : assert (query_result.closing == (!own_motion.pinned && (query_result.ahead ? velocity > 0 : velocity < 0)));
    if (busy && (span == 0 || clocks < 8) && !own.immovable) lemma_nothing_yet : assert (!counted.counts);

    lemma_phase : assert (dut.obstacle_agu.phase_q == (busy ? clocks % 4 : 0));
    lemma_loading : assert (dut.obstacle_agu.returning_own_q == (busy && 1 <= clocks && clocks <= 4));
    if (busy)
      lemma_rounds :
      assert (round <= span + 1 && dut.obstacle_agu.at_own_q == (round == 0) && dut.obstacle_agu.draining_q == (round == span + 1)
          && at_obstacle == (1 <= round && round <= span) && (!at_obstacle || obstacle == immovables.first + round - 1));
    if (busy && clocks > 4) begin
      lemma_own : assert (held.length == length && held.breadth == breadth && held.group == own.group
          && held.moving == (velocity != 0 && !own_motion.pinned) && held.moving_back == (velocity < 0));
      if (clocks % 4 == 1)
        lemma_ring :
        assert (dut.distance.ring_3_q == (query.from_here ? own_across : own_across_then) && dut.distance.ring_2_q == across
            && dut.distance.ring_1_q == own_from && dut.distance.ring_0_q == target);
    end

    a_wall_is_found : cover (query_result.done && stops && depth == 3 && excess == 3);
  end

  Own held;
  Obstacle counted;
  assign counted = dut.deepest.obstacle_q;
  assign held = dut.own_q;
endmodule
