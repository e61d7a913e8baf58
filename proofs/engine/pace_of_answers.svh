// The most clocks that are left of a response, this one included, and apart from those its looks.

Reaction reaction;
assign reaction = dut.detector.reaction;
wire first_leg = dut.replay.first_leg_q, second_leg = dut.replay.second_leg_q, shallow = dut.replay.shallow_q;
wire on_a_leg = first_leg || second_leg, leg_begins = dut.replay.launching_q;
wire preparing = dut.answer.preparing_q;
wire looking = dut.responder.looking, answered = dut.responder.done;
wire [1:0] gauge_round = dut.gauge.round_q;
wire gauging = measure != dut.gauge.Measure_Idle && measure != dut.gauge.Measure_Done;

function automatic Clocks push_of(input [8:0] depth);
  push_of = 23 + walk_of(depth / 2 + 1) + walk_of(depth + 1) + walk_of(1);
endfunction
wire [11:0] plain_answer = 11 + (PUSHES ? 1 + push_of(2 * LARGEST) : 0), leg_answer = 11 + (PUSHES ? 1 + push_of(31) : 0);
wire [11:0] after_first_look = 22 + plain_answer > 2 * leg_answer + 2 ? 22 + plain_answer : 2 * leg_answer + 2;
wire [11:0] after_answer = first_leg ? leg_answer + 2 : 1;

`ifdef HAS_LOOKS_OUT
localparam LOOK = 4 * (FIXED_SPAN + 2);
Facts facts;
Roll roll;
Sighting sighting, stop;
assign {facts, roll, sighting, stop} = {dut.gauge.facts, dut.roster.roll_q, dut.lookout.sighting, dut.leg.stop_q};
wire [INDEX_BITS-1:0] obstacle = dut.patrol.cursor_q;
wire [INDEX_BITS:0] patrols_left = dut.patrol.at_own_q ? FIXED_SPAN + 2 : dut.patrol.touring_q ? 13'(roll.last - obstacle) + 2 : 1;
wire [16:0] look_left = looking ? 4 * patrols_left - dut.patrol.phase_q : 0;
always @* begin
  if (roll.any)
    lemma_roll :
    assert (FIRST_FIXED <= roll.first && roll.first <= roll.last && roll.last < FIRST_FIXED + FIXED_SPAN
            && (!publishing || 2 * roll.last + 3 <= copied));
  if (dut.patrol.touring_q) lemma_obstacle : assert (roll.any && roll.first <= obstacle && obstacle <= roll.last);
  if (!looking) lemma_phase : assert (dut.patrol.phase_q == 0);
  if (on_a_leg) lemma_one_is_fixed : assert (facts.a_immovable != facts.b_immovable);
  if (on_a_leg && !leg_begins) lemma_leg_depth : assert ((replay_looks ? sighting.excess : stop.excess) <= 31);
end
`else
localparam LOOK = 0;
wire look_left = 0;
`endif

`ifdef HAS_PUSHES
// The deepest that the push can be, and the walks that it can then take in `b`'s turn and the last.
wire [7:0] deepest = on_a_leg ? 31 : 2 * LARGEST;
wire [11:0] first_walk = on_a_leg ? walk_of(16) : walk_of(LARGEST + 1);
wire [11:0] later_walks = (on_a_leg ? walk_of(32) : walk_of(2 * LARGEST + 1)) + walk_of(1);
wire [7:0] rest = dut.shares.rest_q, share = dut.shares.share_q;
wire [7:0] allotted = reviewing || push == dut.pusher.steps.Push_Allot ? rest : share;
// Whatever `b` does not walk, `a` may have to.
wire [8:0] left_to_a = to_go + 8'(meeting.depth - share);
wire [11:0] walks_left = shove == 0
    ? (turn == 0 ? first_walk + later_walks : turn == 1 ? later_walks : walk_of(allotted))
    : turn == 0 ? walk_left(to_go) + later_walks : turn == 2 ? walk_left(to_go)
    : arrival.done ? 1 + walk_of(left_to_a) : walk_left(left_to_a + 1) + walk_of(1);
wire [2:0] turn_left = reviewing ? 7 : push < dut.pusher.steps.Push_Look ? 7 - push : push_looks ? 4 : 8 - push;
wire [11:0] push_left = preparing ? 24 + first_walk + later_walks
    : in_a_turn || (reviewing && turn != 3) ? turn_left + 6 * 2'(2 - turn) + 5 + walks_left : 4'(14 - push);

Lie lie;
Reading latest, kept, passed_over;
assign {lie, latest} = {dut.ruler.lie, dut.ruler.reading};
assign {kept, passed_over} = {dut.sides.kept_q, dut.sides.passed_over_q};
wire parted = dut.sides.parted_q;
always @* begin
  if (gauging && measure != dut.gauge.Measure_ReadA)
    lemma_gauged_shown : assert (shows(measure == dut.gauge.Measure_ReadB ? contact.a : contact.b));
  if (gauging && measure > dut.gauge.Measure_ReadB) lemma_first_length : assert (dut.ruler.length_a <= LARGEST);
  if (measure == dut.gauge.Measure_Keep && !lie.apart) lemma_depth : assert (latest.depth <= 2 * LARGEST);
  if (gauge_round == 3 && !parted) lemma_depth_along_x : assert (passed_over.depth <= 2 * LARGEST);
  if (dut.responder.busy_q && !gauging && !(parted && measure != 0))
    lemma_depths : assert (kept.depth <= 2 * LARGEST && passed_over.depth <= 2 * LARGEST);
  if (preparing || push != 0) lemma_pushes : assert (reaction.push_out && meeting.depth <= deepest);
  if (in_a_turn || reviewing) lemma_shares : assert (turn == 3 || allotted <= (turn == 0 ? meeting.depth / 2 : meeting.depth));
  if (shove != 0) lemma_share_walked : assert (to_go <= share && (to_go == 0 || backward == dut.shares.backward));
end
`else
wire push_left = 0;
`endif

`ifdef HAS_PUSHES
`ifdef HAS_LOOKS_OUT
`define PUSHES_LOOK
`endif
`endif
`ifdef PUSHES_LOOK
// A sprite that is immovable has no share, and does not look.
wire [1:0] next_look = preparing ? 0 : reviewing || push <= dut.pusher.steps.Push_Aim ? turn : turn + 1;
wire [1:0] push_looks_left = !(preparing || in_a_turn || reviewing) ? 0
    : 2'(next_look == 0 && !facts.a_immovable) + (next_look <= 1 && !facts.b_immovable) + (next_look <= 2 && !facts.a_immovable);
always @*
  if (push == dut.pusher.steps.Push_Aim && (turn[0] ? facts.b_immovable : facts.a_immovable)) lemma_no_share : assert (share == 0);
`else
wire push_looks_left = 0;
`endif

localparam LEG_LOOKS = 1 + 2 * PUSHES, MOST_LOOKS = 2 * LEG_LOOKS;
wire [2:0] looks_to_begin = measure != 0 ? (shallow ? 3 * PUSHES : MOST_LOOKS)
    : (first_leg ? LEG_LOOKS : 0) + (leg_begins ? LEG_LOOKS : replay_looks ? LEG_LOOKS - 1 : push_looks_left);
wire [16:0] looks_left = look_left + looks_to_begin * LOOK;

wire [11:0] response_left = answered ? 1
    : measure != 0 ? (gauging ? 5'(22 - 5 * gauge_round - measure) : 1) + (shallow || !LOOKS_OUT ? plain_answer : after_first_look) + 1
    : leg_begins || replay_looks ? leg_begins + (first_leg ? after_first_look : leg_answer + 1)
    : after_answer + (exchange != 0 ? 4'(11 - exchanged) : dut.answer.deciding_q ? 11 : 11 + push_left);

wire responding;
wire [9:0] response_clocks;
wire [16:0] looked;
response_contract #(.TRUSTS("nobody")) response (.*);
pair_contract #(.TRUSTS("nobody"), .SPRITES(SPRITES), .CLOCKS(PER_RESPONSE)) pair (.clocks(response_clocks), .*);

always @* begin
  lemma_responding : assert (responding == awaiting);
  lemma_legs :
  assert (!(first_leg && second_leg) && (on_a_leg || !(leg_begins || replay_looks))
          && (!on_a_leg || (dut.responder.busy_q && measure == 0)) && (!shallow || measure != 0)
          && (gauging || gauge_round == 0));
  if (responding) lemma_response_pace : assert (response_clocks != 0 && 13'(response_clocks) + response_left <= PER_RESPONSE + 1);
  if (responding) lemma_look_pace : assert (18'(looked) + looks_left <= MOST_LOOKS * LOOK);
end
