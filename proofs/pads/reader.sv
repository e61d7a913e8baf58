// Theorem: after each poll, `keys` has the buttons that were down on each pad while the latch was high. That holds for an
// NES pad, a SNES pad and an empty socket. The pulses last as long as the pads expect, and a poll ends within a frame.
//
// A pad is a shift register. It loads its buttons while the latch is high, and shifts when the clock rises. Low means pressed.
//
//! induction 4
//> the keys are {#keys}, and should be {#due_keys}; {sent} bits have been sent
`include "bundles.svh"
module bench (input clock, frame_start, input [2*12-1:0] any_buttons);
  `include "circuit.svh"

  wire latch, pad_clock;
  wire [1:0] data;
  wire [15:0] keys, latched_keys;
  dut dut (.*);

  // The reader's tick count is negative while it waits for the latch.
  wire is_polling = dut.armed_q;
  wire signed [12:0] tick = dut.ticks_q > 35 ? dut.ticks_q - 4096 : dut.ticks_q;
  wire [7:0] clocks = dut.clocks_q;
  wire is_reading = is_polling && tick >= 3;
  wire [4:0] taken = (tick - 2) / 2;

  logic was_latching = 0, clock_was_high = 1;
  logic [4:0] sent = 16;
  always @(posedge clock) begin
    {was_latching, clock_was_high} <= {latch, pad_clock};
    sent <= latch ? 0 : sent + (pad_clock && !clock_was_high);
  end

  localparam PULLED_UP = 0, PULLED_DOWN = 1, NES = 2, SNES = 3;
  wire [1:0] points_both_ways, has_received;
  for (genvar pad = 0; pad < 2; pad++) begin : each_pad
    (* anyconst *) logic [1:0] kind;
    logic a, b, x, y, select, start, up, down, left, right, left_shoulder, right_shoulder;
    always @(posedge clock) if (latch) {a, b, x, y, select, start, up, down, left, right, left_shoulder, right_shoulder} <= any_buttons[12*pad+:12];
    wire [15:0] pressed = kind == NES ? {8'hff, right, left, down, up, start, select, b, a}
        : kind == SNES ? {4'h0, right_shoulder, left_shoulder, x, a, right, left, down, up, start, select, y, b} : {16{kind == PULLED_DOWN}};
    assign data[pad] = !(sent < 16 ? pressed[sent[3:0]] : kind != PULLED_UP);

    // On a SNES pad, Y also counts as A, and X as B.
    assign latched_keys[8*pad+:8] = kind < NES ? 0 : {select, start, b || (kind == SNES && x), a || (kind == SNES && y), right, left, down, up};
    wire [15:0] received = pad ? dut.second.received_q : dut.first.received_q;
    assign points_both_ways[pad] = up && down;
    assign has_received[pad] = received >> 16 - taken == (pressed & ~(16'hffff << taken));
  end

  // A poll is over when the last bit's clock has been high for a tick.
  logic [15:0] due_keys = 0;
  logic [8:0] steady_for = 0;
  logic [18:0] elapsed;
  wire changes = {latch, pad_clock} != {was_latching, clock_was_high};
  always @(posedge clock) begin
    steady_for <= changes ? 1 : steady_for + !(&steady_for);
    elapsed <= is_polling ? elapsed + 1 : 0;
    if (sent == 16 && is_polling && tick > 0 && !changes && steady_for == TICK - 1) due_keys <= latched_keys;
  end

  // At the pixel clock, 151 clocks are 6 microseconds.
  localparam TICK = 151, WAITING = 2400, FRAME = 800 * 525;
  always @* begin
    outside_a_pad_cannot_point_both_ways : assume (points_both_ways == 0);

    the_keys_are_those_of_the_last_poll : assert (keys == due_keys);
    if (was_latching && !latch) the_latch_lasts_12_microseconds : assert (steady_for == 2 * TICK);
    if (changes && !latch && !was_latching) each_half_of_the_clock_lasts_6 : assert (steady_for == TICK);
    if (latch) the_clock_is_high_while_it_latches : assert (pad_clock);
    if (is_polling) a_poll_ends_within_a_frame : assert (elapsed < FRAME - 1);

    lemma_pins : assert (latch == (is_polling && (tick == 1 || tick == 2)) && pad_clock == !(is_reading && !tick[0]));
    if (is_polling) lemma_counts : assert (clocks < TICK && tick >= -WAITING && elapsed == 19'(12'(tick + WAITING) * TICK + clocks));
    if (is_reading) lemma_received : assert (&has_received);
    if (is_reading) lemma_sent : assert (sent == (tick - 3) / 2 - (tick[0] && tick > 3 && clocks == 0));
    if (is_polling && tick > 0 && !changes) lemma_steady : assert (steady_for == clocks + (tick == 2 ? TICK : 0));

    a_button_is_read : cover (keys != 0 && !is_polling);
  end
endmodule
