// Theorem: every step ends within its frame, including a host's turn, so no step is ever skipped. That holds
// whatever the sprites do. Only a reset can make the next frame begin early.
//
// The bench assumes that a program runs within RULE_CLOCKS. The proof `scene.clocks` shows that, from rules/waits.sv. The
// placer's clocks are among those, and placer/in_time.sv proves what is counted for them.
//
//! induction 3
//> the step is in stage {stage}, {elapsed} clocks after it was due; the beam is at ({x}, {y})
`include "bundles.svh"
`include "common/for_all.svh"
`include "contracts/promise.svh"
`include "contracts/sprite.svh"
`include "contracts/search.svh"
`include "contracts/response.svh"
`include "contracts/request.svh"
`include "contracts/distance.svh"

module bench (input clock);
  `include "circuit.svh"
  `include "common/boxes.svh"
  `include "engine/whole.svh"
  `include "pairs/scan_states.svh"
  `include "engine/turn_lemmas.svh"
  `include "engine/forms.svh"
  `include "engine/speeds.svh"
  `include "engine/beam_lemmas.svh"
  `include "pairs/order_lemmas.svh"
`ifdef HAS_GRID_SIDE
  `include "pairs/grid_timing.svh"
`else
  `include "pairs/all_pairs_timing.svh"
`endif
  `include "engine/candidates.svh"
  `include "engine/sweep.svh"

  localparam FRAME = H_TOTAL * V_TOTAL;
`ifdef HAS_HOST
  wire working = busy || dut.sprites.sync.running_q || dut.sprites.sync.finished_q;
`else
  wire working = busy;
`endif
`ifdef HAS_FLASH
  wire awaits_flash = dut.loader.wanted;
`else
  wire awaits_flash = 0;
`endif

  // With a pass of the placer, the game's stage goes on for a clock after the rule unit's last.
  wire game_running = PLACES_ALL ? in_the_game && !dut.game.done : rules_running;
  logic [19:0] elapsed, rule_clocks = 0;
  logic undisturbed = 1, was_due = 0;
  always @(posedge clock) begin
    elapsed <= working ? elapsed + 1 : 1;
    rule_clocks <= working ? rule_clocks + game_running : 0;
    undisturbed <= !reset && (undisturbed || !working);
    was_due <= is_due && undisturbed && !awaits_flash;
  end

  wire [SCREEN_BITS-1:0] lines = y >= HEIGHT ? y - HEIGHT : y + V_TOTAL - HEIGHT;
  always @* begin
`ifdef HAS_GAME
    outside_rules_keep_their_time : assume (rule_clocks <= (moving ? RULE_CLOCKS : STILL_RULE_CLOCKS));
`else
    lemma_no_rules : assert (rule_clocks == 0);
`endif
    if (working) a_step_ends_within_its_frame : assert (elapsed < FRAME - 1);
    if (is_due && undisturbed) the_last_step_is_over_when_one_is_due : assert (!working);
    if (was_due) no_step_is_skipped : assert (working && elapsed == 1);

    if (working && undisturbed) lemma_beam_keeps_time : assert (20'(elapsed + 1) == 20'(lines * H_TOTAL + x));
    a_step_follows_a_step : cover (was_due);
    a_late_step_is_possible : cover (working && elapsed > 2 * SPRITES);
  end

  `include "engine/sweep_timing.svh"
  `include "engine/response_timing.svh"
  `include "engine/pair_timing.svh"
  `include "engine/step_timing.svh"
endmodule
