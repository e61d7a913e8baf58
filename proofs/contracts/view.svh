// Which part of the world a picture shows.
module view_contract #(parameter TRUSTS = "nobody") (
    input clock,
    input between_frames, publish,
    input [2*COORDINATE_BITS-1:0] camera
);
  logic [2*COORDINATE_BITS-1:0] earlier;
  logic has_begun = 0;
  always @(posedge clock) {has_begun, earlier} <= {1'b1, camera};
  `PROMISE("publisher", a_step_is_published_between_frames, !publish || between_frames)
  `PROMISE("publisher", the_camera_moves_between_frames, between_frames || !has_begun || camera == earlier)
endmodule
