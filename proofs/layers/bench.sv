// Theorem: each pixel of the layers comes from the foremost plane that is opaque there, or else from the
// background. A translucent plane goes to its overlay instead, where no opaque plane covers it. Each plane has scrolled as far as the camera or the program says, and each animated cell shows
// the right frame for the number of steps since the level began. Every line is finished in time.
//
// The memory may hold anything. The beam starts where a reset leaves it, and the solver picks the pixel.
//
//! induction 3
//> the beam is at ({x}, {y}); pixel ({pixel_x}, {pixel_y}) is #{#pixel} and should be #{#right_layer_pixel}
`include "bundles.svh"
`include "common/banks.svh"
`include "contracts/promise.svh"
`include "contracts/beam.svh"
`include "contracts/view.svh"

module bench (
    input clock,
    input Corner camera,
    input LayerControl layer_control,
    input DmaWrite dma
);
  `include "circuit.svh"
  localparam WIDTH = 640, H_TOTAL = 800, HEIGHT = 480, V_TOTAL = 525;
  `include "common/beam.svh"

  wire [11:0] pixel;
  wire [63:0] overlays;
  dut dut (.raster_scroll('0), .*);

  wire between_frames = HEIGHT <= y && y < V_TOTAL - 2;
  view_contract #(.TRUSTS("committer")) view (.commit(layer_control.commit), .*);
  Scroll scroll;
  TileWrite tile_write;
  assign {scroll, tile_write} = {layer_control.scroll, layer_control.tile_write};
  (* anyconst *) ScreenCoordinate pixel_x, pixel_y;
  always @* begin
    chosen_pixel : assume (pixel_x < WIDTH && pixel_y < HEIGHT);
    // The compiler has counted the clocks that a program needs to send its scrolls and tiles.
    if (!between_frames) outside_layers_hold_still : assume (!scroll.write && !tile_write.write);
  end
  `NOTE_LOADS(BANKS)

  `include "layers/memory.svh"
  `include "layers/picture.svh"
  `include "layers/fetch_lemmas.svh"
  `include "layers/line_buffer_lemmas.svh"

  wire is_displayed = y == pixel_y && x == pixel_x + 2 && !is_loading;
  always @* begin
    if (is_displayed) the_foremost_opaque_pixel_is_shown : assert (pixel == right_layer_pixel);
    if (is_displayed) each_overlay_shows_unless_it_is_covered : assert (overlays == foremost.overlays);
    no_register_needs_a_spare_bit : assert (!a_spare_bit_is_set);
    if (line_end) the_line_is_finished_in_time : assert (!fetching && !arriving && !aligned && !flushed);
    // A scene whose levels differ only in their backgrounds has layers with nothing opaque, and the fewest tiles.
    a_middle_plane_shows_through : cover (is_displayed && (TILES <= 2 || are_drawn == 1 << (PLANES - 1) / 2));
    the_background_shows : cover (is_displayed && are_opaque == 0);
  end
endmodule
