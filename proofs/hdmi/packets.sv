// Theorem: a receiver gets every bit of any packet from its place, and the header and each subpacket, with its
// parity byte, is a multiple of HDMI's generator polynomial x^8 + x^7 + x^6 + 1.
//
// The bench sends any packets, with gaps of any length from one clock. There are no assumptions.
//
//! induction 1
//> clock {position} of a packet whose header is 0x{#header}
`include "bundles.svh"
module bench (
    input clock,
    input wish,
    input [23:0] any_header,
    input [4*56-1:0] any_body
);
  `include "circuit.svh"

  logic is_sending = 0, has_ended = 0;
  logic [4:0] position = 0;
  logic [23:0] header;
  logic [4*56-1:0] body;
  always @(posedge clock) begin
    is_sending <= is_sending ? position != 31 : wish;
    has_ended <= is_sending && position == 31;
    position <= position + is_sending;
    if (!is_sending) {header, body} <= {any_header, any_body};
  end

  wire [55:0] subpackets_0, subpackets_1, subpackets_2, subpackets_3;
  assign {subpackets_3, subpackets_2, subpackets_1, subpackets_0} = body;
  PacketBits bits;
  dut dut (.*);

  // This is one step of long division. The first bit that arrives is the highest coefficient.
  function automatic [7:0] divided(input [7:0] remainder, input next_bit);
    logic [8:0] extended;
    extended = {remainder, next_bit};
    divided = extended[8] ? extended ^ 9'b1_1100_0001 : extended;
  endfunction

  // The circuit keeps the remainder of the bits so far with eight zeros after them, lowest power first.
  function automatic [7:0] as_kept(input [7:0] remainder);
    logic [7:0] shifted;
    shifted = remainder;
    for (int i = 0; i < 8; i++) shifted = divided(shifted, 0);
    for (int i = 0; i < 8; i++) as_kept[i] = shifted[7-i];
  endfunction

  (* anyconst *) logic [1:0] followed;
  wire [55:0] subpacket = body[56*followed+:56];
  wire [1:0] pair = {bits.odd[followed], bits.even[followed]};

  logic [7:0] header_remainder = 0, subpacket_remainder = 0;
  always @(posedge clock) begin
    header_remainder <= is_sending ? divided(header_remainder, bits.header) : 0;
    subpacket_remainder <= is_sending ? divided(divided(subpacket_remainder, pair[0]), pair[1]) : 0;
  end

  wire [7:0] header_parity = dut.header_encoder.parity_q;
  wire [7:0] subpacket_parity =
      followed == 0 ? dut.subpacket_encoders_0.parity_q :
      followed == 1 ? dut.subpacket_encoders_1.parity_q :
      followed == 2 ? dut.subpacket_encoders_2.parity_q : dut.subpacket_encoders_3.parity_q;

  always @* begin
    if (is_sending && position < 24) each_header_bit_is_in_its_place : assert (bits.header == header[position]);
    if (is_sending && position < 28) each_body_bit_is_in_its_place : assert (pair == subpacket[2*position+:2]);
    if (has_ended) begin
      the_headers_parity_is_right : assert (header_remainder == 0);
      each_subpackets_parity_is_right : assert (subpacket_remainder == 0);
    end

    lemma_rest : assert (is_sending ? !has_ended : position == 0 && header_remainder == 0 && subpacket_remainder == 0);
    lemma_parities : assert (header_parity == as_kept(header_remainder) && subpacket_parity == as_kept(subpacket_remainder));
    if (position > 24) lemma_header_parity_runs_out : assert (header_parity >> (32 - position) == 0);
    if (position > 28) lemma_subpacket_parity_runs_out : assert (subpacket_parity >> 2 * (32 - position) == 0);

    a_parity_bit_is_set : cover (position == 31 && bits.header && pair == 3);
  end
endmodule
