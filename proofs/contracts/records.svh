// This contract covers the sprite records that a commit sends to the renderer. They must come in vblank, but
// not in its last two lines, in which the renderer is already preparing the picture.
module records_contract #(parameter TRUSTS = "nobody", SPRITES = 1, V_TOTAL = 1, HEIGHT = 1) (
    input ScreenCoordinate y,
    input Record record,
    output between_frames
);
  `TERMS({32'(SPRITES), 32'(V_TOTAL), 32'(HEIGHT)})
  assign between_frames = HEIGHT <= y && y < V_TOTAL - 2;

  `PROMISE("committer", a_record_is_in_the_pool, !record.valid || record.sprite < SPRITES)
  `PROMISE("committer", records_come_between_frames, !record.valid || between_frames)
endmodule
