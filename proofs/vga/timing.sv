// Theorem: the beam visits every position of the video mode in turn. The pins show each position's syncs,
// blanking, frame start and colour together, LATENCY + 1 clocks later. The colour is 0 in blanking. There are
// no assumptions: `reset` may come at any time, and blanks the pixel of that clock.
//
//! induction DEPTH
//> the beam should be at ({column}, {line}), and is at ({x}, {y})
//> the pins should show position ({shown_column}, {shown_line})
//> hsync = {hsync}, vsync = {vsync}, visible = {visible}, frame_start = {frame_start}
`include "bundles.svh"
module bench (
    input clock,
    input reset,
    input [11:0] color
);
  `include "circuit.svh"

  localparam H_TOTAL = H_ACTIVE + H_FRONT + H_SYNC + H_BACK;
  localparam V_TOTAL = V_ACTIVE + V_FRONT + V_SYNC + V_BACK;

  wire [11:0] x, y;
  wire [3:0] red, green, blue;
  wire line_end, hsync, vsync, visible, frame_start;
  dut dut (.*);

  logic [11:0] column = 0, line = 0;
  always @(posedge clock)
    if (reset) begin
      column <= 0;
      line   <= V_ACTIVE;
    end else if (column < H_TOTAL - 1) column <= column + 1;
    else begin
      column <= 0;
      line   <= line < V_TOTAL - 1 ? line + 1 : 0;
    end

  // These shift registers hold the last few positions, with the newest lowest. `filled` marks the entries
  // that are valid.
  logic [12*LATENCY+11:0] columns, lines;
  logic [LATENCY:0] filled = 0, resets;
  logic [11:0] color_taken;
  always @(posedge clock) begin
    columns <= {columns, column};
    lines <= {lines, line};
    filled <= {filled, 1'b1};
    resets <= {resets, reset};
    color_taken <= color;
  end
  wire [11:0] shown_column = columns[12*LATENCY+:12], shown_line = lines[12*LATENCY+:12];

  function automatic logic in_pulse(input int position, input int first, input int length);
    in_pulse = first <= position && position < first + length;
  endfunction

  always @* begin
    counters_stay_in_range : assert (x < H_TOTAL && y < V_TOTAL);
    the_beam_visits_each_position : assert (x == column && y == line);
    line_end_marks_the_last_column : assert (line_end == (column == H_TOTAL - 1));
    if (!visible) blanking_is_black : assert ({red, green, blue} == 0);
    if (visible) colour_leaves_with_its_syncs : assert ({red, green, blue} == color_taken);
    if (filled[LATENCY]) begin
      hsync_is_on_time :
      assert ((hsync == H_LEVEL) == in_pulse(shown_column, H_ACTIVE + H_FRONT, H_SYNC));
      vsync_is_on_time :
      assert ((vsync == V_LEVEL) == in_pulse(shown_line, V_ACTIVE + V_FRONT, V_SYNC));
      blanking_is_on_time :
      assert (visible == (!resets[LATENCY] && shown_column < H_ACTIVE && shown_line < V_ACTIVE));
      frame_start_is_on_time :
      assert (frame_start == (!resets[LATENCY] && shown_column == 0 && shown_line == 0));
    end

    lemma_flags_across :
    assert (dut.across.blank == (column >= H_ACTIVE)
        && dut.across.sync == in_pulse(column, H_ACTIVE + H_FRONT, H_SYNC));
    lemma_flags_down :
    assert (dut.down.blank == (line >= V_ACTIVE) && dut.down.at_end == (line == V_TOTAL - 1)
        && dut.down.sync == in_pulse(line, V_ACTIVE + V_FRONT, V_SYNC));
    lemma_started : assert (dut.started_q == (column != 0 || line != 0));

    a_colour_is_shown : cover (red != 0);
    both_syncs_pulse : cover (filled[LATENCY] && hsync == H_LEVEL && vsync == V_LEVEL);
  end
endmodule
