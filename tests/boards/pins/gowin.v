// Behavioural models of Gowin's primitives that yosys has none for.

module rPLL #(
  parameter FCLKIN = "", IDIV_SEL = 0, FBDIV_SEL = 0, ODIV_SEL = 8, CLKFB_SEL = ""
) (
  input CLKIN, CLKFB, RESET, RESET_P,
  input [5:0] FBDSEL, IDSEL, ODSEL,
  input [3:0] PSDA, DUTYDA, FDLY,
  output CLKOUT, LOCK
);
  initial if (CLKFB_SEL != "internal") $fatal(1, "not modelled");
  pll_lock #(IDIV_SEL + 1, (FBDIV_SEL + 1) * ODIV_SEL, ODIV_SEL) lock (CLKIN, !RESET && !RESET_P, LOCK);
  assign CLKOUT = CLKIN;
endmodule

module CLKDIV #(parameter DIV_MODE = "") (input HCLKIN, RESETN, CALIB, output reg CLKOUT = 0);
  initial if (DIV_MODE != "5") $fatal(1, "not modelled");
  integer phase = 0;
  always @(posedge HCLKIN) begin
    phase <= RESETN ? (phase + 1) % 5 : 0;
    CLKOUT <= RESETN && phase < 2;
  end
endmodule

module OSER10 (input D0, D1, D2, D3, D4, D5, D6, D7, D8, D9, PCLK, FCLK, RESET, output Q);
  reg [9:0] held = 0, shifter = 0;
  integer phase = 0;
  always @(posedge PCLK) held <= {D9, D8, D7, D6, D5, D4, D3, D2, D1, D0};
  always @(posedge FCLK) begin
    phase <= RESET ? 0 : (phase + 1) % 5;
    shifter <= RESET ? 0 : phase == 0 ? held : shifter >> 2;
  end
  assign Q = FCLK ? shifter[0] : shifter[1];
endmodule

// This is a block RAM with two ports on one clock, and no output register. Its bytes have `BYTE` bits, 8 or 9. An
// address counts bits, but not the ninth of each byte. In words of several bytes, its low bits enable the bytes.
module block_ram #(
  parameter BYTE = 8, WIDTH_A = 8, WIDTH_B = 8, MODE_A = 0, MODE_B = 0,
  parameter [2048*BYTE-1:0] CONTENTS = 0
) (
  input clock, enable_a, enable_b, write_a, write_b,
  input [13:0] address_a, address_b,
  input [35:0] in_a, in_b,
  output reg [35:0] out_a = 0, out_b = 0
);
  localparam ROW = 4 * BYTE, WRITE_THROUGH = 1, READ_FIRST = 2;
  reg [ROW-1:0] rows[0:511];
  reg [2048*BYTE-1:0] contents = CONTENTS;
  initial for (integer row = 0; row < 512; row++) rows[row] = contents[row*ROW+:ROW];

  function automatic integer lowest_bit(input integer width, input [13:0] address);
    return (address[4:0] & ~(width * 8 / BYTE - 1)) * BYTE / 8;
  endfunction

  function automatic [35:0] word(input integer width, input [13:0] address, input [35:0] row);
    return row >> lowest_bit(width, address) & (37'd1 << width) - 1;
  endfunction

  function automatic [35:0] written(input integer width, input [13:0] address, input [35:0] data);
    reg [35:0] mask = (37'd1 << width) - 1;
    if (width > BYTE) mask &= {{BYTE{address[3]}}, {BYTE{address[2]}}, {BYTE{address[1]}}, {BYTE{address[0]}}};
    mask <<= lowest_bit(width, address);
    return rows[address[13:5]] & ~mask | data << lowest_bit(width, address) & mask;
  endfunction

  `define PORT(WIDTH, MODE, enable, write, address, in, out) \
    if (enable && write) rows[address[13:5]] <= written(WIDTH, address, in); \
    if (enable && (!write || MODE == READ_FIRST)) out <= word(WIDTH, address, rows[address[13:5]]); \
    else if (enable && MODE == WRITE_THROUGH) out <= word(WIDTH, address, written(WIDTH, address, in));
  always @(posedge clock) begin
    `PORT(WIDTH_A, MODE_A, enable_a, write_a, address_a, in_a, out_a)
    `PORT(WIDTH_B, MODE_B, enable_b, write_b, address_b, in_b, out_b)
  end
endmodule

`define SETTINGS(BYTE) parameter RESET_MODE = "", parameter [32*BYTE-1:0] \
    INIT_RAM_00 = 0, INIT_RAM_01 = 0, INIT_RAM_02 = 0, INIT_RAM_03 = 0, INIT_RAM_04 = 0, INIT_RAM_05 = 0, \
    INIT_RAM_06 = 0, INIT_RAM_07 = 0, INIT_RAM_08 = 0, INIT_RAM_09 = 0, INIT_RAM_0A = 0, INIT_RAM_0B = 0, \
    INIT_RAM_0C = 0, INIT_RAM_0D = 0, INIT_RAM_0E = 0, INIT_RAM_0F = 0, INIT_RAM_10 = 0, INIT_RAM_11 = 0, \
    INIT_RAM_12 = 0, INIT_RAM_13 = 0, INIT_RAM_14 = 0, INIT_RAM_15 = 0, INIT_RAM_16 = 0, INIT_RAM_17 = 0, \
    INIT_RAM_18 = 0, INIT_RAM_19 = 0, INIT_RAM_1A = 0, INIT_RAM_1B = 0, INIT_RAM_1C = 0, INIT_RAM_1D = 0, \
    INIT_RAM_1E = 0, INIT_RAM_1F = 0, INIT_RAM_20 = 0, INIT_RAM_21 = 0, INIT_RAM_22 = 0, INIT_RAM_23 = 0, \
    INIT_RAM_24 = 0, INIT_RAM_25 = 0, INIT_RAM_26 = 0, INIT_RAM_27 = 0, INIT_RAM_28 = 0, INIT_RAM_29 = 0, \
    INIT_RAM_2A = 0, INIT_RAM_2B = 0, INIT_RAM_2C = 0, INIT_RAM_2D = 0, INIT_RAM_2E = 0, INIT_RAM_2F = 0, \
    INIT_RAM_30 = 0, INIT_RAM_31 = 0, INIT_RAM_32 = 0, INIT_RAM_33 = 0, INIT_RAM_34 = 0, INIT_RAM_35 = 0, \
    INIT_RAM_36 = 0, INIT_RAM_37 = 0, INIT_RAM_38 = 0, INIT_RAM_39 = 0, INIT_RAM_3A = 0, INIT_RAM_3B = 0, \
    INIT_RAM_3C = 0, INIT_RAM_3D = 0, INIT_RAM_3E = 0, INIT_RAM_3F = 0
`define CONTENTS { \
    INIT_RAM_3F, INIT_RAM_3E, INIT_RAM_3D, INIT_RAM_3C, INIT_RAM_3B, INIT_RAM_3A, INIT_RAM_39, INIT_RAM_38, \
    INIT_RAM_37, INIT_RAM_36, INIT_RAM_35, INIT_RAM_34, INIT_RAM_33, INIT_RAM_32, INIT_RAM_31, INIT_RAM_30, \
    INIT_RAM_2F, INIT_RAM_2E, INIT_RAM_2D, INIT_RAM_2C, INIT_RAM_2B, INIT_RAM_2A, INIT_RAM_29, INIT_RAM_28, \
    INIT_RAM_27, INIT_RAM_26, INIT_RAM_25, INIT_RAM_24, INIT_RAM_23, INIT_RAM_22, INIT_RAM_21, INIT_RAM_20, \
    INIT_RAM_1F, INIT_RAM_1E, INIT_RAM_1D, INIT_RAM_1C, INIT_RAM_1B, INIT_RAM_1A, INIT_RAM_19, INIT_RAM_18, \
    INIT_RAM_17, INIT_RAM_16, INIT_RAM_15, INIT_RAM_14, INIT_RAM_13, INIT_RAM_12, INIT_RAM_11, INIT_RAM_10, \
    INIT_RAM_0F, INIT_RAM_0E, INIT_RAM_0D, INIT_RAM_0C, INIT_RAM_0B, INIT_RAM_0A, INIT_RAM_09, INIT_RAM_08, \
    INIT_RAM_07, INIT_RAM_06, INIT_RAM_05, INIT_RAM_04, INIT_RAM_03, INIT_RAM_02, INIT_RAM_01, INIT_RAM_00}

// Each kind of block RAM has a second form, whose bytes have nine bits.
`define SINGLE_PORT(NAME, BYTE) \
  module NAME #(parameter READ_MODE = 0, WRITE_MODE = 0, BIT_WIDTH = 0, BLK_SEL = 0, `SETTINGS(BYTE)) ( \
    input CLK, CE, OCE, WRE, RESET, input [2:0] BLKSEL, input [13:0] AD, \
    input [4*BYTE-1:0] DI, output [4*BYTE-1:0] DO); \
    always @(posedge CLK) if (READ_MODE || RESET || BLKSEL != BLK_SEL) $fatal(1, "not modelled"); \
    block_ram #(BYTE, BIT_WIDTH, BIT_WIDTH, WRITE_MODE, 0, `CONTENTS) ram (CLK, CE, 0, WRE, 0, AD, 0, DI, 0, DO, ); \
  endmodule
`SINGLE_PORT(SP, 8)
`SINGLE_PORT(SPX9, 9)

`define SEMI_DUAL_PORT(NAME, BYTE) \
  module NAME #(parameter READ_MODE = 0, BIT_WIDTH_0 = 0, BIT_WIDTH_1 = 0, BLK_SEL_0 = 0, BLK_SEL_1 = 0, `SETTINGS(BYTE)) ( \
    input CLKA, CLKB, CEA, CEB, OCE, RESETA, RESETB, input [2:0] BLKSELA, BLKSELB, input [13:0] ADA, ADB, \
    input [4*BYTE-1:0] DI, output [4*BYTE-1:0] DO); \
    always @(posedge CLKB) if (READ_MODE || RESETA || RESETB) $fatal(1, "not modelled"); \
    block_ram #(BYTE, BIT_WIDTH_0, BIT_WIDTH_1, 0, 0, `CONTENTS) ram (CLKB, CEA, CEB, 1, 0, ADA, ADB, DI, 0, , DO); \
  endmodule
`SEMI_DUAL_PORT(SDPB, 8)
`SEMI_DUAL_PORT(SDPX9B, 9)

`define DUAL_PORT(NAME, BYTE) \
  module NAME #(parameter READ_MODE0 = 0, READ_MODE1 = 0, WRITE_MODE0 = 0, WRITE_MODE1 = 0, \
    parameter BIT_WIDTH_0 = 0, BIT_WIDTH_1 = 0, BLK_SEL_0 = 0, BLK_SEL_1 = 0, `SETTINGS(BYTE)) ( \
    input CLKA, CLKB, CEA, CEB, OCEA, OCEB, WREA, WREB, RESETA, RESETB, input [2:0] BLKSELA, BLKSELB, \
    input [13:0] ADA, ADB, input [2*BYTE-1:0] DIA, DIB, output [2*BYTE-1:0] DOA, DOB); \
    always @(posedge CLKA) if (READ_MODE0 || READ_MODE1 || RESETA || RESETB) $fatal(1, "not modelled"); \
    block_ram #(BYTE, BIT_WIDTH_0, BIT_WIDTH_1, WRITE_MODE0, WRITE_MODE1, `CONTENTS) \
        ram (CLKA || CLKB, CEA, CEB, WREA, WREB, ADA, ADB, DIA, DIB, DOA, DOB); \
  endmodule
`DUAL_PORT(DPB, 8)
`DUAL_PORT(DPX9B, 9)
