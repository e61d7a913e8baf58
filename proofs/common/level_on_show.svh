// This follows which level is on show, and which of its `frames` each tile animation has reached.

logic [4:0] level = 0;
logic has_begun = 0;
always @(posedge clock) begin
  has_begun <= layer_control.commit || (has_begun && !layer_control.restart);
  if (layer_control.commit) level <= layer_control.level;
end
always @* outside_known_level : assume (layer_control.level < LEVELS);

// Tile animations are numbered from 1. Each counts the steps since the level began, up to the length of its loop.
wire [8*(ANIMATIONS+1)-1:0] frames;
wire [ANIMATIONS:0] right_animations;
assign {frames[7:0], right_animations[0]} = 1;
`ifdef HAS_ANIMATIONS
for (genvar animation = 0; animation < ANIMATIONS; animation++) begin : each_animation
  // The number goes through a wire, because yosys cannot evaluate the functions on a constant.
  wire [6:0] number = animation;
  wire [8:0] period = period_of(number);
  wire [15:0] last_age = period * frames_of(number) - 1;
  logic [15:0] age = 0;
  always @(posedge clock) if (layer_control.commit) age <= !has_begun || age == last_age ? 0 : age + 1;
  assign frames[8*animation+8+:8] = age / period;
  assign right_animations[animation+1] = age <= last_age
      && {dut.tile_animator.ticks_n_q(number), dut.tile_animator.frames_n_q(number)} == {8'(age % period), 8'(age / period)};
end
`endif

always @* lemma_stage : assert (level < LEVELS && `IS(dut.level_latch.shown_q, level) && `IS(dut.level_latch.started_q, has_begun) && &right_animations);
