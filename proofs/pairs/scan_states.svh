// These wires give short names to the states of the broad phase and the narrow phase.

wire [3:0] scan = dut.broad_phase.pair_fsm.state_q, narrow_state = dut.narrow_phase.state_q;
wire clearing = scan == dut.broad_phase.pair_fsm.State_AwaitGrid, loading = scan == dut.broad_phase.pair_fsm.State_LoadSubject;
wire holding = scan == dut.broad_phase.pair_fsm.State_HoldSubject, launching = scan == dut.broad_phase.pair_fsm.State_Launch;
wire searching = scan == dut.broad_phase.pair_fsm.State_Search, found = scan == dut.broad_phase.pair_fsm.State_Found;
wire offering = scan == dut.broad_phase.pair_fsm.State_Offer, advancing = scan == dut.broad_phase.pair_fsm.State_Advance;

SpriteIndex subject, cursor;
assign {subject, cursor} = {dut.broad_phase.candidates.current_q, dut.broad_phase.candidates.cursor_q};
Link candidate, reading, comparing, partner;
assign {candidate, reading} = {dut.broad_phase.candidates.candidate, dut.broad_phase.lowest_hit.reading_q};
assign {comparing, partner} = {dut.broad_phase.lowest_hit.comparing_q, dut.broad_phase.lowest_hit.best_q};

// The narrow phase tests a pair at up to three times: now (0), in the last step (1), and before the move (2).
wire [1:0] question = {dut.narrow_phase.before_move_q, dut.narrow_phase.previous_step_q};
wire examining = narrow_state != dut.narrow_phase.State_Idle;
wire checking_boxes = narrow_state == dut.narrow_phase.State_CheckBoxes, comparing_pixels = narrow_state == dut.narrow_phase.State_ComparePixels;
wire concluding = narrow_state == dut.narrow_phase.State_Conclude;
wire releasing = narrow_state == dut.narrow_phase.State_Release;
