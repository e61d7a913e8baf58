// Behavioural models of Lattice's primitives that yosys has none for.

module SB_PLL40_PAD #(
  parameter FEEDBACK_PATH = "", PLLOUT_SELECT = "", SHIFTREG_DIV_MODE = 0,
  parameter DELAY_ADJUSTMENT_MODE_FEEDBACK = "", DELAY_ADJUSTMENT_MODE_RELATIVE = "",
  parameter FDA_FEEDBACK = 0, FDA_RELATIVE = 0, ENABLE_ICEGATE = 0, TEST_MODE = 0,
  parameter DIVR = 0, DIVF = 0, DIVQ = 0, FILTER_RANGE = 0
) (
  input PACKAGEPIN, RESETB, BYPASS, EXTFEEDBACK, LATCHINPUTVALUE, SDI, SCLK,
  input [7:0] DYNAMICDELAY,
  output PLLOUTCORE, PLLOUTGLOBAL, LOCK, SDO
);
  initial if (FEEDBACK_PATH != "SIMPLE" || PLLOUT_SELECT != "GENCLK") $fatal(1, "not modelled");
  pll_lock #(DIVR + 1, DIVF + 1, 1 << DIVQ) lock (PACKAGEPIN, RESETB && !BYPASS, LOCK);
  assign PLLOUTCORE = PACKAGEPIN;
  assign PLLOUTGLOBAL = PACKAGEPIN;
endmodule

module EHXPLLL #(
  parameter FEEDBK_PATH = "", CLKI_DIV = 1, CLKFB_DIV = 1,
  parameter CLKOP_ENABLE = "", CLKOP_DIV = 1, CLKOP_CPHASE = 0, CLKOP_FPHASE = 0,
  parameter CLKOS_ENABLE = "", CLKOS_DIV = 1, CLKOS_CPHASE = 0, CLKOS_FPHASE = 0,
  parameter CLKOS2_ENABLE = "", CLKOS2_DIV = 1, CLKOS2_CPHASE = 0, CLKOS2_FPHASE = 0,
  parameter OUTDIVIDER_MUXA = "", OUTDIVIDER_MUXB = "", OUTDIVIDER_MUXC = "", OUTDIVIDER_MUXD = "",
  parameter PLLRST_ENA = "", INTFB_WAKE = "", STDBY_ENABLE = "", DPHASE_SOURCE = ""
) (
  input CLKI, CLKFB, RST, STDBY, PLLWAKESYNC, ENCLKOP,
  input PHASESEL0, PHASESEL1, PHASEDIR, PHASESTEP, PHASELOADREG,
  output CLKOP, CLKOS2, LOCK,
  output reg CLKOS = 0
);
  // If the third output is in use, the primary one is only fed back.
  localparam HAS_THIRD = CLKOS2_ENABLE == "ENABLED";
  localparam FASTEST = HAS_THIRD ? CLKOS2_DIV : CLKOP_DIV, RATIO = CLKOS_DIV / FASTEST;
  initial if (FEEDBK_PATH != "CLKOP" || CLKOS_DIV % FASTEST != 0) $fatal(1, "not modelled");
  pll_lock #(CLKI_DIV, CLKFB_DIV * CLKOP_DIV, FASTEST) lock (CLKI, !RST && !STDBY, LOCK);
  assign CLKOP = CLKI && CLKOP_ENABLE == "ENABLED" && !HAS_THIRD;
  assign CLKOS2 = CLKI && HAS_THIRD;

  integer phase = 0;
  always @(posedge CLKI) begin
    phase <= (phase + 1) % RATIO;
    CLKOS <= phase < RATIO / 2 && CLKOS_ENABLE == "ENABLED";
  end
endmodule

module ODDRX1F (input SCLK, RST, D0, D1, output Q);
  reg [1:0] pair = 0;
  always @(posedge SCLK) pair <= RST ? 0 : {D1, D0};
  assign Q = SCLK ? pair[0] : pair[1];
endmodule

// The flash's clock leaves an ECP5 through this cell, and not through a port.
module USRMCLK (input USRMCLKI, USRMCLKTS);
  assign board.configuration_clock = USRMCLKI && !USRMCLKTS;
endmodule

// The ECP5's block RAM, as far as one writing port and one reading port on one clock need it.
module DP16KD #(
  parameter DATA_WIDTH_A = 18, DATA_WIDTH_B = 18, GSR = "", RESETMODE = "", ASYNC_RESET_RELEASE = "",
  parameter REGMODE_A = "NOREG", WRITEMODE_A = "", CSDECODE_A = "", CLKAMUX = "CLKA",
  parameter REGMODE_B = "NOREG", WRITEMODE_B = "", CSDECODE_B = "", CLKBMUX = "CLKB",
  parameter [319:0]
    INITVAL_00 = 0, INITVAL_01 = 0, INITVAL_02 = 0, INITVAL_03 = 0, INITVAL_04 = 0,
    INITVAL_05 = 0, INITVAL_06 = 0, INITVAL_07 = 0, INITVAL_08 = 0, INITVAL_09 = 0,
    INITVAL_0A = 0, INITVAL_0B = 0, INITVAL_0C = 0, INITVAL_0D = 0, INITVAL_0E = 0,
    INITVAL_0F = 0, INITVAL_10 = 0, INITVAL_11 = 0, INITVAL_12 = 0, INITVAL_13 = 0,
    INITVAL_14 = 0, INITVAL_15 = 0, INITVAL_16 = 0, INITVAL_17 = 0, INITVAL_18 = 0,
    INITVAL_19 = 0, INITVAL_1A = 0, INITVAL_1B = 0, INITVAL_1C = 0, INITVAL_1D = 0,
    INITVAL_1E = 0, INITVAL_1F = 0, INITVAL_20 = 0, INITVAL_21 = 0, INITVAL_22 = 0,
    INITVAL_23 = 0, INITVAL_24 = 0, INITVAL_25 = 0, INITVAL_26 = 0, INITVAL_27 = 0,
    INITVAL_28 = 0, INITVAL_29 = 0, INITVAL_2A = 0, INITVAL_2B = 0, INITVAL_2C = 0,
    INITVAL_2D = 0, INITVAL_2E = 0, INITVAL_2F = 0, INITVAL_30 = 0, INITVAL_31 = 0,
    INITVAL_32 = 0, INITVAL_33 = 0, INITVAL_34 = 0, INITVAL_35 = 0, INITVAL_36 = 0,
    INITVAL_37 = 0, INITVAL_38 = 0, INITVAL_39 = 0, INITVAL_3A = 0, INITVAL_3B = 0,
    INITVAL_3C = 0, INITVAL_3D = 0, INITVAL_3E = 0, INITVAL_3F = 0
) (
  input CLKA, CEA, OCEA, WEA, RSTA, CSA2, CSA1, CSA0,
  input ADA13, ADA12, ADA11, ADA10, ADA9, ADA8, ADA7, ADA6, ADA5,
    ADA4, ADA3, ADA2, ADA1, ADA0,
  input DIA17, DIA16, DIA15, DIA14, DIA13, DIA12, DIA11, DIA10, DIA9,
    DIA8, DIA7, DIA6, DIA5, DIA4, DIA3, DIA2, DIA1, DIA0,
  output DOA17, DOA16, DOA15, DOA14, DOA13, DOA12, DOA11, DOA10, DOA9,
    DOA8, DOA7, DOA6, DOA5, DOA4, DOA3, DOA2, DOA1, DOA0,
  input CLKB, CEB, OCEB, WEB, RSTB, CSB2, CSB1, CSB0,
  input ADB13, ADB12, ADB11, ADB10, ADB9, ADB8, ADB7, ADB6, ADB5,
    ADB4, ADB3, ADB2, ADB1, ADB0,
  input DIB17, DIB16, DIB15, DIB14, DIB13, DIB12, DIB11, DIB10, DIB9,
    DIB8, DIB7, DIB6, DIB5, DIB4, DIB3, DIB2, DIB1, DIB0,
  output DOB17, DOB16, DOB15, DOB14, DOB13, DOB12, DOB11, DOB10, DOB9,
    DOB8, DOB7, DOB6, DOB5, DOB4, DOB3, DOB2, DOB1, DOB0
);
  localparam [20479:0] CONTENTS = {
    INITVAL_3F, INITVAL_3E, INITVAL_3D, INITVAL_3C, INITVAL_3B, INITVAL_3A, INITVAL_39,
    INITVAL_38, INITVAL_37, INITVAL_36, INITVAL_35, INITVAL_34, INITVAL_33, INITVAL_32,
    INITVAL_31, INITVAL_30, INITVAL_2F, INITVAL_2E, INITVAL_2D, INITVAL_2C, INITVAL_2B,
    INITVAL_2A, INITVAL_29, INITVAL_28, INITVAL_27, INITVAL_26, INITVAL_25, INITVAL_24,
    INITVAL_23, INITVAL_22, INITVAL_21, INITVAL_20, INITVAL_1F, INITVAL_1E, INITVAL_1D,
    INITVAL_1C, INITVAL_1B, INITVAL_1A, INITVAL_19, INITVAL_18, INITVAL_17, INITVAL_16,
    INITVAL_15, INITVAL_14, INITVAL_13, INITVAL_12, INITVAL_11, INITVAL_10, INITVAL_0F,
    INITVAL_0E, INITVAL_0D, INITVAL_0C, INITVAL_0B, INITVAL_0A, INITVAL_09, INITVAL_08,
    INITVAL_07, INITVAL_06, INITVAL_05, INITVAL_04, INITVAL_03, INITVAL_02, INITVAL_01,
    INITVAL_00
  };
  wire [13:0] address_a = {ADA13, ADA12, ADA11, ADA10, ADA9, ADA8, ADA7, ADA6, ADA5,
    ADA4, ADA3, ADA2, ADA1, ADA0};
  wire [13:0] address_b = {ADB13, ADB12, ADB11, ADB10, ADB9, ADB8, ADB7, ADB6, ADB5,
    ADB4, ADB3, ADB2, ADB1, ADB0};
  wire [17:0] in_a = {DIA17, DIA16, DIA15, DIA14, DIA13, DIA12, DIA11, DIA10, DIA9,
    DIA8, DIA7, DIA6, DIA5, DIA4, DIA3, DIA2, DIA1, DIA0};
  wire [17:0] in_b = {DIB17, DIB16, DIB15, DIB14, DIB13, DIB12, DIB11, DIB10, DIB9,
    DIB8, DIB7, DIB6, DIB5, DIB4, DIB3, DIB2, DIB1, DIB0};
  reg [17:0] out_a = 0, out_b = 0;
  assign {DOA17, DOA16, DOA15, DOA14, DOA13, DOA12, DOA11, DOA10, DOA9,
    DOA8, DOA7, DOA6, DOA5, DOA4, DOA3, DOA2, DOA1, DOA0} = out_a;
  assign {DOB17, DOB16, DOB15, DOB14, DOB13, DOB12, DOB11, DOB10, DOB9,
    DOB8, DOB7, DOB6, DOB5, DOB4, DOB3, DOB2, DOB1, DOB0} = out_b;

  // Rows of four nine-bit bytes. An address counts bits, but not the ninth of each byte.
  reg [35:0] rows [0:511];
  reg [20479:0] contents = CONTENTS;
  initial begin
    if (REGMODE_A != "NOREG" || REGMODE_B != "NOREG") $fatal(1, "not modelled");
    for (integer row = 0; row < 512; row++)
      rows[row] = {contents[row * 40 + 20 +: 18], contents[row * 40 +: 18]};
  end

  function automatic integer lowest_bit(input integer width, input [13:0] address);
    integer first = address[4:0] & ~((width < 9 ? width : width / 9 * 8) - 1);
    return first + first / 8;
  endfunction

  function automatic [35:0] read(input integer width, input [13:0] address);
    return rows[address[13:5]] >> lowest_bit(width, address) & (37'd1 << width) - 1;
  endfunction

  // The row after a write. In words of several bytes, the low address bits enable the bytes.
  function automatic [35:0] written(input integer width, input [13:0] address, input [35:0] data);
    reg [35:0] mask = (37'd1 << width) - 1;
    if (width > 9) mask &= {{9{address[3]}}, {9{address[2]}}, {9{address[1]}}, {9{address[0]}}};
    mask <<= lowest_bit(width, address);
    return rows[address[13:5]] & ~mask | data << lowest_bit(width, address) & mask;
  endfunction

  // At 36 bits, A writes and B reads, each through the data pins of both. A port with nothing to
  // do may have no clock.
  wire clock = CLKA || CLKB;
  always @(posedge clock) begin
    if (CEA && WEA) rows[address_a[13:5]] <= written(DATA_WIDTH_A, address_a, {in_b, in_a});
    if (CEB && WEB) rows[address_b[13:5]] <= written(DATA_WIDTH_B, address_b, in_b);
    if (CEA && !WEA && DATA_WIDTH_B < 36) out_a <= RSTA ? 0 : read(DATA_WIDTH_A, address_a);
    if (CEB && !WEB && DATA_WIDTH_B < 36) out_b <= RSTB ? 0 : read(DATA_WIDTH_B, address_b);
    if (CEB && DATA_WIDTH_B == 36) {out_b, out_a} <= RSTB ? 0 : read(36, address_b);
  end
endmodule
