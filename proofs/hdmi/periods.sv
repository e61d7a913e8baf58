// Theorem: a television that sees only the symbols finds a legal sequence of HDMI's periods. It recovers every pixel,
// every bit of every packet, and the syncs of CEA-861's format 1, whose vsync changes as hsync begins.
//
// The bench plays the VGA generator, as `vga.640x480` proves it, with any colours. Reset lasts any time from
// power-on, and the beam may start any time after it. There are no assumptions.
//
//! induction 38
//> the symbols are for position ({shown_column}, {shown_line}): 0x{#blue}, 0x{#green}, 0x{#red}
//> they are of period {period}, after {length} clocks of period {last_period}
`include "bundles.svh"
module bench (
    input clock,
    input ends_reset, starts_beam,
    input [11:0] color,
    input [8:0] any_bits
);
  `include "circuit.svh"

  logic reset = 1, is_held = 1;
  logic [9:0] column = 0, line = 480;
  always @(posedge clock) begin
    if (ends_reset) reset <= 0;
    if (!reset && starts_beam) is_held <= 0;
    if (!is_held) column <= column == 799 ? 0 : column + 1;
    if (column == 799) line <= line == 524 ? 0 : line + 1;
  end

  Video video;
  PacketBits bits;
  PacketSlot slot;
  Symbols symbols;
  assign bits = any_bits;
  assign {video.red, video.green, video.blue} = color;
  assign video.visible = column < 640 && line < 480;
  assign video.hsync = !(656 <= column && column < 752);
  assign video.vsync = !(490 <= line && line < 492);
  dut dut (.*);

  // These are the inputs that the symbols stand for: the video of four clocks ago, and the packet of three.
  logic [4*32-1:0] videos = {4{10'd0, 10'd480, 12'd0}};
  logic [3*15-1:0] packets = 0;
  logic [4:0] filled = 0;
  always @(posedge clock) begin
    videos <= {videos, column, line, color};
    packets <= {packets, slot.is_sending, slot.position, bits.header, bits.even, bits.odd};
    filled <= {filled, 1'b1};
  end
  wire [9:0] shown_column, shown_line;
  wire [3:0] shown_red, shown_green, shown_blue, sent_even, sent_odd;
  wire [4:0] sent_position;
  wire was_sending, sent_header;
  assign {shown_column, shown_line, shown_red, shown_green, shown_blue} = videos[3*32+:32];
  assign {was_sending, sent_position, sent_header, sent_even, sent_odd} = packets[2*15+:15];

  `include "hdmi/receiver.svh"

  wire in_hsync = 656 <= shown_column && shown_column < 752;
  wire in_vsync = shown_line == 489 ? shown_column >= 656 : shown_line == 491 ? shown_column < 656 : shown_line == 490;

  always @*
    if (filled[4]) begin
      the_picture_is_where_it_belongs : assert ((period == PIXELS) == (shown_column < 640 && shown_line < 480));
      if (period == PIXELS)
        each_pixel_is_recovered :
        assert ({pixel(red), pixel(green), pixel(blue)} == {{2{shown_red}}, {2{shown_green}}, {2{shown_blue}}});
      if (period != PIXELS && period != VIDEO_GUARD) the_syncs_are_recovered : assert (syncs == {!in_vsync, !in_hsync});

      if (period != last_period) each_period_ends_as_it_must : assert (may_end);
      each_period_ends_in_time : assert (period != last_period || length < longest);

      a_packet_is_sent_when_it_is_asked_for : assert ((period == PACKET) == was_sending);
      if (period == PACKET) begin
        a_packets_clocks_are_counted : assert (sent_position == (last_period == PACKET ? length : 0));
        each_packet_bit_is_recovered : assert ({blue_terc4[2], green_terc4[3:0], red_terc4[3:0]} == {sent_header, sent_even, sent_odd});
        only_an_islands_first_clock_is_marked : assert (blue_terc4[3] == (last_period == PACKET));
      end
    end

  wire [9:0] last_column = videos[22+:10], last_line = videos[12+:10];
  wire [9:0] coming_line = last_column < 656 ? last_line : last_line == 524 ? 0 : last_line + 1;
  logic has_synced = 0;
  always @(posedge clock) if (column == 656) has_synced <= 1;

  always @* begin
    if (filled[0]) a_line_begins_with_each_hsync : assert (slot.line_begins == (last_column == 656));

    lemma_beam : assert (column < 800 && line < 525 && (!reset || is_held) && (!is_held || (column == 0 && !has_synced)));
    if (!has_synced) lemma_first_line : assert (line == 480 && column <= 656);
    if (filled[0])
      lemma_clocks :
      assert (dut.timer.clocks_q == (!has_synced ? 255 : last_column >= 656 ? last_column - 656 : last_column < 111 ? last_column + 144 : 255));
    if (filled[0])
      lemma_lines :
      assert (dut.lines.count_q == coming_line && dut.lines.blanking_q == (coming_line >= 480)
          && dut.lines.syncing_q == (coming_line == 490 || coming_line == 491) && dut.lines.ending_q == (coming_line == 524));

    a_packet_is_sent_in_vsync : cover (period == PACKET && syncs == 0);
    a_picture_line_begins : cover (period == PIXELS && last_period == VIDEO_GUARD);
  end
endmodule
