// The beam, and the flags that the video timing keeps of it.

wire [SCREEN_BITS-1:0] x = dut.renderer.x, y = dut.renderer.y;

always @*
  lemma_beam :
  assert (dut.vga.x < H_TOTAL && dut.vga.y < V_TOTAL
      && dut.vga.across.ending_q == (x == H_TOTAL - 1) && dut.vga.down.ending_q == (y == V_TOTAL - 1)
      && dut.vga.across.blanking_q == (x >= WIDTH) && dut.vga.down.blanking_q == (y >= HEIGHT));
