// These lemmas bound a step's clocks by keeping an account of them. Each sprite's move, each search and each
// pair is a *job*, which is counted at its worst-case cost when it ends. Every other clock is counted at
// once, except for the rules' clocks, which have their own count.

wire in_a_search = loading || holding || launching || searching || found || (advancing && !partner.valid);
wire in_a_pair = offering || (advancing && partner.valid);
wire is_a_tick = checking || querying || compares_a_pixel || is_sweeping;
wire in_a_job = on_a_round || ((in_a_search || in_a_pair) && !is_a_tick);
`ifdef HAS_BUDGET
wire signed [21:0] balance = $signed(dut.broad_phase.budget.balance_q);
wire gives_up = loading && balance < 0;
`else
wire gives_up = 0;
`endif
wire job_ends = on_a_round ? round == dut.motion_fsm.State_Store && on_y
    : found || advancing || (releasing && dut.lowest_hit.may_have_more);
wire [11:0] cost = on_a_round ? per_sprite : in_a_pair ? PER_PAIR : PER_SEARCH;

logic [19:0] own_clocks, counted_clocks;
Clocks job_clocks;
always @(posedge clock)
  if (!working) {own_clocks, counted_clocks, job_clocks} <= {20'd1, 20'd1, 12'd0};
  else if (!game_running) begin
    own_clocks <= own_clocks + 1;
    if (!in_a_job || gives_up) counted_clocks <= counted_clocks + 1;
    else if (job_ends) {counted_clocks, job_clocks} <= {20'(counted_clocks + cost), 12'd0};
    else job_clocks <= job_clocks + 1;
  end

// These are the most clocks that can have been counted when each stage begins.
localparam COMMITTING = 1 + HOST * (16 * SPRITES + 1), MOVING = COMMITTING + 2 * SPRITES + 2;
localparam BINS = GRID_SIDE * GRID_SIDE, ROUND_A_SCAN = BINS + 4;
wire [19:0] copying_begins = MOVING + SPRITES * per_sprite + 1, scans_begin = copying_begins + 2 * SPRITES + 1;
// This is the greatest cost of one round, which is a search and the pair that it finds.
localparam PER_ROUND = PER_SEARCH + SPRITES - 1 + PER_PAIR + QUESTIONS * PIXELS + MOST_QUERIES * QUERY;
`ifdef HAS_BUDGET
localparam FOR_ROUNDS = ALLOWANCE + PER_ROUND;
`else
localparam FOR_ROUNDS = ALL_SUBJECTS;
`endif
wire [19:0] scans_end = scans_begin + (1 + WALLS_FIRST) * ROUND_A_SCAN + FOR_ROUNDS;

// Part-way through the scans, `apart_from_rounds` bounds the clocks counted so far for everything but rounds.
wire scan_is_over = scan == dut.broad_phase.pair_fsm.State_Done;
wire [19:0] apart_from_rounds = scans_begin + (resuming ? ROUND_A_SCAN - 1
    : (pass.walls ? 0 : ROUND_A_SCAN) + (clearing ? BINS - bins_to_clear : BINS + 1 + scan_is_over));
wire [INDEX_BITS:0] tested = GRID_SIDE != 0 ? candidates - reading.valid - comparing.valid : most_candidates;

always @* begin
  if (on_a_round) lemma_move_timing : assert (13'(job_clocks) + move_left <= per_sprite);
  else if (in_a_pair) lemma_pair_timing : assert (13'(job_clocks) + pair_left <= PER_PAIR);
  else if (in_a_search)
    lemma_search_timing : assert (job_clocks <= (loading ? 0 : holding ? 1 : launching ? 2 : searching ? most_search_clocks : PER_SEARCH - 1));
  else if (working) lemma_no_job : assert (job_clocks == 0);
`ifdef HAS_GRID_SIDE
  if (searching) lemma_candidates : assert (candidates >= 2'(reading.valid) + comparing.valid && candidates <= subject);
`endif

  if (working) lemma_all_clocks : assert (elapsed == 20'(own_clocks + rule_clocks));
  if (working) lemma_counted : assert (own_clocks <= 21'(counted_clocks) + job_clocks);
`ifdef HAS_HOST
  if (working && !busy) lemma_counted_for_a_host : assert (counted_clocks <= (dut.sprites.sync.running_q ? 1 + reconciled : COMMITTING - 1));
`endif
  if (committing) lemma_counted_committing : assert (counted_clocks <= COMMITTING + copied);
  if (in_the_game) lemma_counted_in_the_game : assert (counted_clocks <= (dut.sequencer.preparing_q ? MOVING - 1 : scans_end));
  if (round != 0) lemma_counted_moving : assert (counted_clocks <= (on_a_round ? 20'(MOVING + mover * per_sprite) : copying_begins - 1));
  if (stage == dut.sequencer.Stage_Copy) lemma_counted_copying : assert (counted_clocks <= copying_begins + copied);
  if (in_first_scan || resuming) lemma_two_scans : assert (dut.sequencer.two_scans);
end

`ifdef HAS_BUDGET
// The cycle budget is charged before the clocks are counted, and is exceeded by one round at most.
wire [11:0] prepaid = in_a_pair ? PER_PAIR : in_a_search && !(loading || holding || launching) ? PER_SEARCH : 0;
wire [19:0] to_charge = holding || launching ? PER_ROUND : in_a_pair ? ticks_left
    : searching || found ? PER_ROUND - PER_SEARCH - (found ? SPRITES - 1 : tested) : 0;
always @*
  if (in_a_scan || resuming) begin
    lemma_overdraft : assert (balance + 22'(PER_ROUND) >= $signed(22'(to_charge)));
    lemma_budgeted : assert ($signed(22'(counted_clocks)) + balance + $signed(22'(prepaid)) <= $signed(22'(ALLOWANCE + apart_from_rounds)));
  end
`else
// Without a cycle budget, each subject is allowed the cost of every partner that it could have.
wire [1:0] purpose = resuming ? 2 : {pass.others, pass.walls};
wire [7:0] cost_class = cost_class_of(subject);
function automatic [19:0] cost_below(input SpriteIndex index);
  cost_below = cost_of_lower_partners({cost_class, purpose, index});
endfunction
wire [INDEX_BITS-1:0] passed = GRID_SIDE != 0 ? (advancing ? subject : cursor)
    : has_partner ? partner.sprite + 1 : searching ? most_candidates : advancing ? subject : cursor;
// Without a grid, each candidate is checked once. With a grid, each search may check all of them again.
wire [INDEX_BITS:0] for_candidates = GRID_SIDE == 0 ? passed : searching ? tested : found || advancing ? subject : 0;
wire [19:0] owed = in_a_pair ? PER_PAIR + ticks_left
    : has_partner && GRID_SIDE == 0 ? PER_SEARCH + PER_PAIR + QUESTIONS * PIXELS + all_queries : 0;
wire [19:0] earlier_subjects = cost_of_earlier_subjects({purpose, subject});
wire [19:0] for_this_scan = pass.others && !resuming ? ALL_SUBJECTS : cost_of_earlier_subjects(2 << INDEX_BITS);
held_a_clock_ago current_lower (clock, may_be(comparing.sprite, attrs_of(comparing.sprite)));
held_a_clock_ago current_higher (clock, may_be(subject, higher));
always @* begin
  if (has_partner) lemma_pair_forms : assert (may_be(partner.sprite, lower) && may_be(subject, higher));
  if (has_partner)
    lemma_cost :
    assert (21'(cost_below(partner.sprite)) + PER_SEARCH + PER_PAIR + QUESTIONS * PIXELS + all_queries + (GRID_SIDE != 0 ? subject : 0)
            <= cost_below(partner.sprite + 1));
  if (GRID_SIDE != 0 && has_partner && !in_a_pair) lemma_partner_is_new : assert (partner.sprite >= cursor);
  if (clearing) lemma_counted_clearing : assert (cursor == 0 && counted_clocks <= apart_from_rounds + earlier_subjects);
  if (in_a_search || in_a_pair)
    lemma_counted_scanning : assert (21'(counted_clocks) + owed <= 21'(apart_from_rounds) + earlier_subjects + cost_below(passed) + for_candidates);
  if (scan_is_over || resuming) lemma_counted_scanned : assert (counted_clocks <= apart_from_rounds + for_this_scan);
end
`endif

always @* if (working) lemma_counted_in_all : assert (21'(counted_clocks) + job_clocks <= scans_end + 1);
