// Theorem: the placer keeps to the clocks that the compiler counts for it. It spends at most the allowance and one
// more position on trying positions in a step, and at most PLACE other clocks on each sprite.
//
// The requests, the map and the world may be anything.
//
//! induction 2
//> the placer has spent {spent} clocks on positions, and {fixed} others on this sprite
`include "bundles.svh"
`include "contracts/promise.svh"
`include "contracts/sprite.svh"
module bench (
    input clock,
    input PlaceRequest request,
    input pass, enabled, before_move, wants_refill,
    input Corner edge_change,
    input TileAttributes tile_attrs,
    input Position world_position,
    input Coordinate world_across,
    input MotionState world_motion,
    input Attributes world_attrs,
    input AnimState world_anim,
    input Event world_event
);
  `include "circuit.svh"
  `include "common/boxes.svh"

  PlaceStatus status;
  MapQuery query;
  Slot world_slot;
  Edit world_edit;
  AnimEdit world_anim_edit;
  wire passed, overflow, world_claim;
  wire refill = wants_refill && !status.busy;
  dut dut (.*);
  sprite_contract #(.TRUSTS("world")) sprite (1'b1, world_attrs);

  wire [4:0] state = dut.fsm.state_q;
  wire works = dut.fsm.works;
  logic [19:0] spent = ALLOWANCE;
  logic [4:0] fixed = 0;
  always @(posedge clock) begin
    spent <= refill ? 0 : spent + works;
    fixed <= !status.busy || state == dut.fsm.State_Next ? 0 : fixed + !works;
  end

  always @* begin
    it_keeps_to_its_allowance : assert (spent <= ALLOWANCE + PROBE + PLACE_AGAIN);
    a_sprite_takes_its_time : assert (fixed + status.busy <= PLACE);
    if (dut.fsm.gives_up) it_gives_up_only_when_the_time_is_spent : assert (spent > ALLOWANCE);
    it_only_moves_sprites : assert (!world_edit.write_attrs && !world_anim_edit.write && world_claim == status.busy);
    it_tries_a_second_position : cover (state == dut.fsm.State_Probe && job.circles);
  end

  Job job;
  Subject subject;
  assign {job, subject} = {dut.fsm.job, dut.probe.subject};
  wire [2:0] probe = dut.probe.state_q;
  wire reads_cells = probe == dut.probe.State_ReadCell || probe == dut.probe.State_CheckCell;
  wire reads_slots = probe == dut.probe.State_ReadX || probe == dut.probe.State_ReadY;
  localparam ACROSS = 63 / TILE_SIZE + 2;
  wire [$clog2(WRAP_SIZE / TILE_SIZE)-1:0] columns_left = dut.probe.right_q / TILE_SIZE - query.column,
      rows_left = dut.probe.bottom_q / TILE_SIZE - query.row, row_length = dut.probe.right_q / TILE_SIZE - dut.path.x / TILE_SIZE;
  wire [INDEX_BITS-1:0] slots_left = SPRITES - 1 - dut.probe.cursor_q;
  wire [19:0] work_left = PLACE_AGAIN + (state == dut.fsm.State_Review ? 1
      : reads_cells ? 2 * (rows_left * ACROSS + columns_left + SPRITES) + 3 + (probe == dut.probe.State_ReadCell)
      : reads_slots ? 2 * slots_left + 3 + (probe == dut.probe.State_ReadX) : 2);
  always @* begin
    lemma_states :
    assert (state <= dut.fsm.State_Next && probe <= dut.probe.State_Done && (probe != 0) == (state == dut.fsm.State_Probe));
    lemma_balance : assert (dut.allowance.balance_q == 20'(ALLOWANCE - spent));
    if (state > dut.fsm.State_ReadY)
      lemma_size : assert (subject.width <= 64 && subject.height <= 64
          && (dut.fsm.absent_q ? state <= dut.fsm.State_Prime || state >= dut.fsm.State_RereadX : subject.width != 0 && subject.height != 0));
    if (reads_cells)
      lemma_cells : assert (columns_left < ACROSS && rows_left < ACROSS && row_length < ACROSS && dut.probe.cursor_q == 0
          && query.column < WRAP_SIZE / TILE_SIZE && query.row < WRAP_SIZE / TILE_SIZE);
    if (reads_slots) lemma_slots : assert (dut.probe.cursor_q < SPRITES);
    if (state == dut.fsm.State_Probe || state == dut.fsm.State_Review) lemma_work : assert (21'(spent) + work_left <= ALLOWANCE + PROBE + PLACE_AGAIN);
    if (status.busy && state <= dut.fsm.State_Prime && job.is_retry) lemma_retry : assert (21'(spent) + 8 - state <= ALLOWANCE + PROBE + PLACE_AGAIN);
    lemma_fixed :
    assert (fixed <= (!status.busy ? 0 : state >= dut.fsm.State_RereadX ? state - 3 : state >= dut.fsm.State_Try || job.is_retry ? 7 : state - 1));
  end
endmodule
