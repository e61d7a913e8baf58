// Theorem: a scanline starts at the projected point, and goes on by the projected step with each pixel of the view, if that
// step is less than 512 pixels. The solver picks an axis.

(* anyconst *) logic along_v;
wire [2:0] start_term = along_v ? 3 : 1, step_term = along_v ? 4 : 2;

// The walker is two clocks ahead of the beam.
wire wraps = x >= H_TOTAL - 2;
wire [SCREEN_BITS-1:0] ahead = wraps ? x - (H_TOTAL - 2) : x + 2;
wire is_shown = wraps ? projects : y < HEIGHT && ahead < WIDTH;

Term along, step;
logic has_a_line = 0, is_sky;
always @(posedge clock) begin
  if (is_shown && (ahead + 1) % SCALE == 0) along <= along + step;
  if (projected.valid && current == start_term) along <= projected.value;
  if (projected.valid && current == step_term) step <= projected.value;
  if (projected.valid) is_sky <= projected.is_sky;
  if (projected.valid && current == 4) has_a_line <= 1;
end

FloorPoint point;
assign point = dut.map.point;
wire is_short = step >= -512 * 1024 && step < 512 * 1024;
wire [27:0] walked = along_v ? dut.walker.v_q : dut.walker.u_q;
wire [19:0] stride = along_v ? dut.walker.step_v_q : dut.walker.step_u_q;

function automatic logic is_past(input [2:0] number);
  is_past = projects && x > FIRST_X + 32 * number + 31;
endfunction
wire is_walking = has_a_line && is_shown;

always @* begin
  if (is_walking && is_short) the_point_is_on_the_line : assert ((along_v ? point.v : point.u) == along[27:10]);
  if (is_walking) the_sky_is_left_blank : assert (point.is_sky == is_sky);

  if (is_walking) lemma_walking : assert (dut.walker.walking_q);
  if (is_past(0) && !wraps) lemma_waiting : assert (!dut.walker.walking_q);
  if (is_past(0)) lemma_sky : assert (point.is_sky == is_sky);
  if ((is_past(start_term) && !wraps) || (is_walking && is_short)) lemma_along : assert (walked == $unsigned(along));
  if (is_past(step_term) || is_walking) lemma_step : assert (stride == step[19:0]);

  a_line_is_walked : cover (is_walking && is_short && step != 0);
end
