// Names for how the scanner and the examiner stand.

wire [3:0] scan = dut.scanner.scan.state_q, exam = dut.examiner.state_q;
wire clearing = scan == dut.scanner.scan.State_AwaitGrid, loading = scan == dut.scanner.scan.State_LoadSubject;
wire holding = scan == dut.scanner.scan.State_HoldSubject, launching = scan == dut.scanner.scan.State_Launch;
wire searching = scan == dut.scanner.scan.State_Search, found = scan == dut.scanner.scan.State_Found;
wire offering = scan == dut.scanner.scan.State_Offer, advancing = scan == dut.scanner.scan.State_Advance;

SpriteIndex subject, cursor;
assign {subject, cursor} = {dut.scanner.candidates.current_q, dut.scanner.candidates.cursor_q};
Link candidate, reading, comparing, partner;
assign {candidate, reading} = {dut.scanner.candidates.candidate, dut.scanner.sieve.reading_q};
assign {comparing, partner} = {dut.scanner.sieve.comparing_q, dut.scanner.sieve.best_q};

// The examiner asks about now, then the last step, then the time before the move.
wire [1:0] question = {dut.examiner.before_move_q, dut.examiner.previous_step_q};
wire examining = exam != dut.examiner.Examine_Idle;
wire concluding = exam == dut.examiner.Examine_Conclude;
wire releasing = exam == dut.examiner.Examine_Release;
