// These lemmas say that the beam stays in range, and that the video timing's flags agree with its position.

// A renderer that has nothing to draw does not hear where the beam is.
wire [SCREEN_BITS-1:0] x = dut.renderer.x.is_kept ? dut.renderer.x : dut.vga.x, y = dut.renderer.y.is_kept ? dut.renderer.y : dut.vga.y;
// A step is due one clock into vblank.
wire is_due = x == 1 && y == HEIGHT;

always @* lemma_due : assert (dut.video.at_blanking_q == is_due);

always @*
  lemma_beam :
  assert (dut.vga.x < H_TOTAL && dut.vga.y < V_TOTAL
      && dut.vga.across.ending_q == (x == H_TOTAL - 1) && dut.vga.down.ending_q == (y == V_TOTAL - 1)
      && dut.vga.across.blanking_q == (x >= WIDTH) && dut.vga.down.blanking_q == (y >= HEIGHT));
