// Theorem: unless overflow is flagged or images are being loaded, each pixel shows the top sprite that is opaque there, or else what
// lies behind the sprites. Every line is finished in time, and a host can read the memories back. The
// included files state each part in full.
//
// The bench runs one frame after another, with any sprites, images, tiles and palette. The beam starts where
// a reset leaves it, and the solver picks the pixel.
//
//! induction 3
//> pixel ({pixel_x}, {pixel_y}) has sprite {top} on top, with palette entry {top_color_index}, unless that is 0
//> the beam is at ({x}, {y}); the colour is #{#shown} and should be #{#right_color}; overflow = {overflow}
`include "bundles.svh"
`include "common/banks.svh"
`include "common/for_all.svh"
`include "common/holds.svh"
`include "common/stock.svh"
`include "contracts/promise.svh"
`include "contracts/beam.svh"
`include "contracts/records.svh"
`include "contracts/assets.svh"
`include "contracts/sprite.svh"
`include "contracts/view.svh"
`include "contracts/tables.svh"
module bench (
    input clock,
    input Record record,
    input Pose any_pose,
    input Corner camera,
    input AssetAccess any_asset, repaint,
    input TextWrite text_write,
    input DmaWrite dma,
    input LayerControl layer_control,
    input [INDEX_BITS:0] any_top,
    input ColorIndex any_color_index
);
  `include "circuit.svh"
  `include "common/boxes.svh"

  `include "common/beam.svh"

  AssetAccess asset;
  assign asset = HOST ? any_asset : 0;
  Pose pose;
  assign pose = {BLENDS ? any_pose.transparency : 3'b0, TURNS ? any_pose[41:0] : 42'b0};
  wire [11:0] color, asset_color;
  Quad asset_quad;
  Cell asset_cell;
  wire overflow, asset_ready;
  dut dut (.assets_access(asset), .assets_ready(asset_ready), .assets_quad(asset_quad),
           .assets_color(asset_color), .assets_map_cell(asset_cell), .*);

  wire between_frames;
  records_contract #(.TRUSTS("committer"), .SPRITES(SPRITES), .V_TOTAL(V_TOTAL), .HEIGHT(HEIGHT)) records (.*);
`ifdef HAS_HOST
  assets_contract #(.TRUSTS("host")) assets (asset_ready, asset);
`endif
  sprite_contract #(.TRUSTS("world")) drawn_sprite (record.valid, record.attrs);
  view_contract #(.TRUSTS("committer")) view (.commit(layer_control.commit), .*);

  `NOTE_LOADS(IMAGE_BANKS)
  wire is_whole = !overflow && !is_loading;

  (* anyconst *) ScreenCoordinate pixel_x, pixel_y;

  always @* begin
    chosen_pixel : assume (pixel_x < WIDTH && pixel_y < HEIGHT);
    no_register_needs_a_spare_bit : assert (!a_spare_bit_is_set);
    // A host may also write images during a frame, but that frame then has no single right picture, so the
    // theorem leaves it out.
    if (!between_frames) outside_images_hold_still : assume (!asset.write);
  end

  `include "render/tops_and_shapes.svh"
  `include "render/legal.svh"
  `include "render/testers.svh"
  `include "render/picture.svh"
  `include "render/top_sprite.svh"
  `include "render/tables.svh"
  `include "render/choosing_lemmas.svh"
  `include "render/painting_lemmas.svh"
  `include "render/in_time.svh"
`ifdef HAS_HOST
  `include "render/host_reads.svh"
`endif
endmodule
