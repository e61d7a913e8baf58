// This contract covers what the detector is told of a sprite. One scene's detector has no room for what never happens in
// that scene, and has the bits that all its sizes share built in.
module detected_contract #(parameter TRUSTS = "nobody", ABSENCES = 1, PLACINGS = 1, SHARED_WIDTH = 0, SHARED_HEIGHT = 0) (
    input is_recorded, is_absent, was_placed,
    input [6:0] width, height
);
  `TERMS({32'(ABSENCES), 32'(PLACINGS), 32'(SHARED_WIDTH), 32'(SHARED_HEIGHT)})
  `PROMISE("world", a_record_fits, !is_recorded || ((ABSENCES || !is_absent) && (PLACINGS || !was_placed)))
  `PROMISE("world", it_has_the_shared_bits, (width & SHARED_WIDTH) == SHARED_WIDTH && (height & SHARED_HEIGHT) == SHARED_HEIGHT)
endmodule
