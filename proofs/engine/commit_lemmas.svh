// These lemmas give the commit's fixed schedule. It takes two clocks per sprite from `go`, and the camera
// transform adds one clock of latency.

localparam LAG = VIEW_WIDTH != 0, OVER = 2 * SPRITES + 3;
logic [INDEX_BITS+1:0] since_go = OVER;
always @(posedge clock) since_go <= go ? 1 : since_go + (since_go < OVER);

// These measure how far the beam is into vblank. A reset can only set it back, to the start of vblank.
wire [5:0] blank_lines = y - HEIGHT;
wire [15:0] into_blanking = blank_lines * 16'(H_TOTAL) + x;
`ifdef HAS_HOST
localparam HOST_CLOCKS = 16 * SPRITES + 1;
`else
localparam HOST_CLOCKS = 0;
`endif
wire [INDEX_BITS+1:0] through = since_go - LAG;

always @* begin
  lemma_schedule :
  assert (1 <= since_go && since_go <= OVER && committing == (since_go <= 2 * SPRITES + 1)
      && (!committing || sprite_dma_reads == (since_go <= 2 * SPRITES))
      && (!committing || !sprite_dma_reads || {copying.sprite, copying.vertical} == 14'(since_go - 1)));
  if (is_heard) lemma_delivered : assert (delivered == (through < 2 ? 0 : through >= 2 * SPRITES + 2 ? SPRITES : 14'(through / 2 - 1)));
  if (since_go < OVER)
    lemma_in_blanking : assert (y >= HEIGHT && into_blanking <= 16'(since_go + HOST_CLOCKS + 1));
  if (committing)
    lemma_untouched :
    assert ({world_x.pixel, world_y.pixel} == {COORDINATE_BITS'(held_x), COORDINATE_BITS'(held_y)}
        && {world_attrs, world_anim.image, world_anim.pose} == {held_attrs, held_image, held_pose});
`ifdef HAS_HOST
  if (dut.sprites.sync.running_q)
    lemma_host_in_blanking : assert (y >= HEIGHT && into_blanking <= 16'(dut.sprites.sync.count_q + 2));
`endif
`ifdef HAS_VIEW_WIDTH
  lemma_aim :
  assert (dut.camera_transform.next_corner_q == {COORDINATE_BITS'(aimed_y ^ CAMERA_Y), COORDINATE_BITS'(aimed_x ^ CAMERA_X)});
`endif
end
