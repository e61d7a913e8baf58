// An SPI flash that holds flash.bin. It starts asleep, as an iCE40 leaves it, and obeys nothing but
// 0xAB until 100 us after that. It then knows 0x03.
module flash #(parameter WAKING_CLOCKS = 0) (
    input clock,
    input cs_n, sck, mosi, wp_n, hold_n,
    output reg miso = 1
);
  reg [7:0] bytes[0:(1 << 22) - 1];
  integer file, length;
  initial begin
    file   = $fopen("flash.bin", "rb");
    length = $fread(bytes, file);
  end

  integer edges = 0, awake_for = 0;
  reg [31:0] heard = 0;
  reg woken = 0;
  always @(posedge sck or posedge cs_n)
    if (cs_n) begin
      if (edges == 8 && heard[7:0] == 8'hab) woken <= 1;
      edges <= 0;
    end else if (wp_n && hold_n) begin
      if (edges < 32) heard <= {heard[30:0], mosi};
      edges <= edges + 1;
    end
  always @(posedge clock) if (woken && cs_n) awake_for <= awake_for + 1;

  wire reading = !cs_n && awake_for > WAKING_CLOCKS && edges >= 32 && heard[31:24] == 8'h03;
  wire [23:0] address = heard[23:0] + (edges - 32) / 8;
  always @(negedge sck) miso <= !reading || address >= length || bytes[address][7-edges%8];
endmodule
