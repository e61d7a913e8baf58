// Theorem: any pixel of the scenery is that of the foremost plane which has ink there, and else the
// background. Each plane has moved as far as the camera or the program says, and each animated cell
// shows the frame that its level's age calls for. Every line is finished in time.
//
// The memory holds anything. The beam starts where a reset leaves it, and the solver picks a pixel.
//
//! induction 3
//> the beam is at ({x}, {y}); pixel ({pixel_x}, {pixel_y}) is #{#pixel} and should be #{#right_dab}
`include "bundles.svh"
`include "contracts/promise.svh"
`include "contracts/beam.svh"
`include "contracts/view.svh"

module bench (
    input clock,
    input Corner camera,
    input Staging staging,
    input Delivery delivery
);
  `include "circuit.svh"
  localparam WIDTH = 640, H_TOTAL = 800, HEIGHT = 480, V_TOTAL = 525;
  `include "common/beam.svh"

  wire [11:0] pixel;
  dut dut (.detour('0), .*);

  wire between_frames = HEIGHT <= y && y < V_TOTAL - 2;
  view_contract #(.TRUSTS("publisher")) view (.publish(staging.publish), .*);
  Scroll scroll;
  Tiling tiling;
  assign {scroll, tiling} = {staging.scroll, staging.tiling};
  (* anyconst *) ScreenCoordinate pixel_x, pixel_y;
  always @* begin
    chosen_pixel : assume (pixel_x < WIDTH && pixel_y < HEIGHT);
    // The compiler has counted the clocks until a program has sent these, and a curtain hides a delivery.
    if (!between_frames) outside_scenery_holds_still : assume (!scroll.write && !tiling.write && !delivery.write);
  end

  `include "layers/memory.svh"
  `include "layers/picture.svh"
  `include "layers/tracing_lemmas.svh"
  `include "layers/canvas_lemmas.svh"

  wire on_show = y == pixel_y && x == pixel_x + 2;
  always @* begin
    if (on_show) the_foremost_ink_is_shown : assert (pixel == right_dab);
    if (line_end) the_line_is_finished_in_time : assert (!tracing && !arriving && !aligned);
    a_middle_plane_shows_through : cover (on_show && inks[1*8+:8] != 0 && inks[2*8+:8] == 0);
    the_background_shows : cover (on_show && inks == 0);
  end
endmodule
