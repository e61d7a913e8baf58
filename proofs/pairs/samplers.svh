// Theorem: a turned sprite's sampler is asked about the very pixel that is under its cursor. `sampler/exact.sv` proves which
// texel it then finds.

assign texel_a = a_is_turned ? dut.masks.in_a.sampler.texel : upright(of_a, seen_a);
assign texel_b = b_is_turned ? dut.masks.in_b.sampler.texel : upright(of_b, seen_b);

// `age` counts the clocks since the samplers began their rows, and the other registers hold where they began.
logic [8:0] clocks_in_row;
SpritePixel first_a, first_b;
wire restarts = dut.masks.in_a.sampler.restart;
wire [8:0] age = restarts ? 0 : clocks_in_row;
wire [7:0] walked = age < SAMPLER_SETUP ? 0 : age - SAMPLER_SETUP;
wire [15:0] asked_a = {8'(dut.masks.in_a.sampler.row), 8'(dut.masks.in_a.sampler.column)};
wire [15:0] asked_b = {8'(dut.masks.in_b.sampler.row), 8'(dut.masks.in_b.sampler.column)};
always @(posedge clock) {clocks_in_row, first_a, first_b} <= {9'(age + 1), asked_a, asked_b};

always @*
  if (asking_of_pair && dut.masks.walking_q && (a_is_turned || b_is_turned)) begin
    each_sampler_has_its_sprite :
    assert ({dut.masks.in_a.sampler.pose, dut.masks.in_a.sampler.attrs, dut.masks.in_b.sampler.pose, dut.masks.in_b.sampler.attrs} == {pose_a, of_a, pose_b, of_b});
    a_row_holds_still : assert (dut.masks.in_b.sampler.restart == restarts && (restarts || {asked_a, asked_b} == {first_a, first_b}));
    the_cursors_wait_for_the_samplers : assert (is_waiting == (age < SAMPLER_SETUP));
    each_sampler_is_at_its_cursor : assert (cursor_a == asked_a + walked && cursor_b == asked_b + walked);

    lemma_setting_up :
    assert (restarts || (age != 0 && age < SAMPLER_SETUP + LARGEST_SPAN && dut.masks.in_a.sampler.step_q == (age < SAMPLER_SETUP ? SAMPLER_SETUP - 1 - age : 31)));
  end
