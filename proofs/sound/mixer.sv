// Theorem: a sample is the sum of its preset and of each voice's waveform times its loudness, clipped to 11 bits.
// That holds whenever the sum fits in 13 bits, as eight voices' does. A voice takes at most 15 clocks.
//
// The bench asks for one thing at a time, and only while the mixer is not busy, as the sound processor does.
//
//! induction 1
//> the voices so far add up to {total}
`include "bundles.svh"
module bench (
    input clock,
    input [1:0] wish,
    input [15:0] voice, phase,
    input enters_eighth
);
  `include "circuit.svh"

  wire busy, top_of_phase;
  wire signed [10:0] sample;
  wire start = !busy && wish == 1, presets = !busy && wish == 2, begins_line = !busy && wish == 3;
  dut dut (.*);

  wire [3:0] loudness = voice[10:7];
  wire [2:0] duty = voice[13:11];
  wire is_triangle = voice[14], is_noise = voice[15];
  wire [4:0] stair = phase[15:11];
  wire [3:0] height = is_triangle ? (stair < 16 ? stair : 31 - stair) : {top_of_phase, phase[14:13]} < duty ? 15 : 0;

  function automatic [12:0] level(input [3:0] of_height, input [3:0] times);
    level = (13'(of_height) * 13'd2 - 13'd15) * 13'(times);
  endfunction

  logic signed [12:0] total = 0, last_total = 0;
  logic [3:0] clocks_left = 0;
  always @(posedge clock) begin
    if (start) total <= total + level(height, loudness);
    if (presets) total <= phase[12:0];
    if (begins_line) {last_total, total} <= {total, 13'd0};
    clocks_left <= start ? loudness : clocks_left - (clocks_left > 0);
  end

  always @* begin
    the_sample_is_the_clipped_sum : assert (sample == (last_total > 1023 ? 1023 : last_total < -1024 ? -1024 : last_total));
    a_voice_takes_a_clock_for_each_step_of_loudness : assert (busy == (clocks_left > 0));
    if (!(is_noise && enters_eighth)) only_noise_changes_its_phase : assert (top_of_phase == phase[15]);

    lemma_sum : assert (dut.additions_left_q == clocks_left && 13'(dut.sum_q + level(dut.height_q, clocks_left)) == $unsigned(total));

    a_sample_is_clipped : cover (last_total > 1023);
    a_triangle_is_mixed : cover (start && is_triangle && total < 0);
  end
endmodule
