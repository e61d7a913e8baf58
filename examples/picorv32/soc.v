// A PicoRV32, 4 KiB of RAM at 0 and a Spritegate engine at 0x4000_0000, on one Wishbone bus.
module soc (
  input wire clock,
  input wire reset,
  input wire [15:0] pads,
  output wire [10:0] sample,
  output wire speaker,
  output wire [3:0] red,
  output wire [3:0] green,
  output wire [3:0] blue,
  output wire hsync,
  output wire vsync,
  output wire visible,
  output wire frame_start
);
  wire cyc, stb, we;
  wire [3:0] sel;
  wire [31:0] address, write_data, engine_data;
  wire engine_ack, engine_err, irq;
  wire is_engine = address[30];

  reg [31:0] ram [0:1023];
  reg [31:0] ram_data;
  reg ram_ack = 0;
  initial $readmemh("firmware.hex", ram);

  wire ram_access = cyc && stb && !is_engine && !ram_ack;
  integer lane;
  always @(posedge clock) begin
    ram_ack <= ram_access;
    ram_data <= ram[address[11:2]];
    for (lane = 0; lane < 4; lane = lane + 1)
      if (ram_access && we && sel[lane]) ram[address[11:2]][8*lane+:8] <= write_data[8*lane+:8];
  end

  // The engine's interrupt is a level, so the CPU must not latch it.
  picorv32_wb #(.ENABLE_IRQ(1), .LATCHED_IRQ(32'h0000_0007)) cpu (
    .wb_clk_i(clock), .wb_rst_i(reset),
    .wbm_cyc_o(cyc), .wbm_stb_o(stb), .wbm_we_o(we), .wbm_sel_o(sel),
    .wbm_adr_o(address), .wbm_dat_o(write_data),
    .wbm_dat_i(is_engine ? engine_data : ram_data),
    // PicoRV32 has no error input. STATUS.REFUSED tells the program instead.
    .wbm_ack_i(ram_ack || engine_ack || engine_err),
    .irq({28'd0, irq, 3'd0}),
    .pcpi_wr(1'b0), .pcpi_rd(32'd0), .pcpi_wait(1'b0), .pcpi_ready(1'b0),
    .pcpi_valid(), .pcpi_insn(), .pcpi_rs1(), .pcpi_rs2(),
    .trap(), .eoi(), .trace_valid(), .trace_data(), .mem_instr()
  );

  spritegate_engine engine (
    .clock(clock), .reset(reset),
    .wb_cyc_i(cyc), .wb_stb_i(stb && is_engine), .wb_we_i(we), .wb_sel_i(sel),
    .wb_adr_i(address[19:2]), .wb_dat_i(write_data), .wb_dat_o(engine_data),
    .wb_ack_o(engine_ack), .wb_err_o(engine_err), .irq(irq),
    .red(red), .green(green), .blue(blue), .hsync(hsync), .vsync(vsync),
    .visible(visible), .frame_start(frame_start), .led(), .audio(), .tone(),
    .pads(pads), .sample(sample), .speaker(speaker)
  );
endmodule
