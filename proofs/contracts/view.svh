// This contract covers the commit strobe and the camera, which together decide what a frame shows.
module view_contract #(parameter TRUSTS = "nobody") (
    input clock,
    input between_frames, commit,
    input [2*COORDINATE_BITS-1:0] camera
);
  `TERMS(32'd0)
  logic [2*COORDINATE_BITS-1:0] earlier;
  logic has_begun = 0;
  always @(posedge clock) {has_begun, earlier} <= {1'b1, camera};
  `PROMISE("committer", a_step_is_committed_between_frames, !commit || between_frames)
  `PROMISE("committer", the_camera_moves_between_frames, between_frames || !has_begun || camera == earlier)
endmodule
