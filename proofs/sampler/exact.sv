// Theorem: for each position of a row, the sampler finds the image's pixel that lies under its centre, once the image is
// flipped, turned and zoomed about its own centre. It says so if there is none.
//
// This holds for any size, pose and row, while the inputs are steady. Distances in the image wrap at ±128 pixels, which
// is beyond any that a span holds.
//
//! induction 1
//> at ({-dx}, {-dy}) half pixels from the centre, the image's pixel is ({-source_x}, {-source_y}), and the sampler gives {texel}
`include "bundles.svh"
`include "contracts/promise.svh"
`include "contracts/products.svh"
module bench (input clock, restart);
  `include "circuit.svh"

  (* anyconst *) Attributes attrs;
  (* anyconst *) Pose pose;
  (* anyconst *) logic [8:0] column, row;
  wire busy;
  Texel texel;
  dut dut (.*);

  // `age` counts the clocks since `restart`, and is 0 before the first.
  logic [9:0] age = 0;
  always @(posedge clock) age <= restart ? 1 : age + (age != 0);
  wire is_walking = age >= SETUP;
  wire [16:0] cosine = 17'($signed(pose.cosine)), sine = 17'($signed(pose.sine));
  wire signed [9:0] first_dx = 2 * column + 1 - pose.span_x, first_dy = 2 * row + 1 - pose.span_y;

  // While it sets up, the sampler is at a point whose coordinates are the upper bits of the first position's.
  wire [4:0] step = SETUP - 1 - age;
  wire signed [16:0] upper_dx = 17'(first_dx) >>> step[4:1], upper_dy = 17'(first_dy) >>> step[4:1];
  wire signed [16:0] half_dx = upper_dx >>> 1, half_dy = upper_dy >>> 1;
  logic [16:0] walked_dx;
  always @(posedge clock) walked_dx <= is_walking ? walked_dx + 2 : 17'(first_dx);
  wire [16:0] dx = is_walking ? walked_dx : step == 19 ? 0 : step[0] ? half_dx : upper_dx;
  wire [16:0] dy = is_walking ? 17'(first_dy) : step >= 18 ? 0 : step[0] ? half_dy : {upper_dy[16:1], 1'b0};

  wire [16:0] cosine_dx, sine_dx, cosine_dy, sine_dy;
  product_of first (clock, age > 1, cosine, dx, cosine_dx), second (clock, age > 1, sine, dx, sine_dx),
      third (clock, age > 1, cosine, dy, cosine_dy), fourth (clock, age > 1, sine, dy, sine_dy);
  wire signed [16:0] u = cosine_dx + sine_dy, v = cosine_dy - sine_dx;

  // `u` and `v` count 512ths of a pixel from the image's centre.
  logic signed [9:0] source_x, source_y;
  logic is_due = 0;
  always @(posedge clock) begin
    is_due <= is_walking && !restart;
    source_x <= (19'(u) + $signed({4'b0, attrs.width, 8'b0})) >>> 9;
    source_y <= (19'(v) + $signed({4'b0, attrs.height, 8'b0})) >>> 9;
  end
  wire is_inside = !source_x[9] && !source_y[9] && source_x[8:0] < attrs.width && source_y[8:0] < attrs.height;

  always @* begin
    chosen_size : assume (attrs.width <= 64 && attrs.height <= 64 && age < 1023);

    if (age != 0) it_is_busy_only_to_set_up : assert (busy == (restart || !is_walking));
    if (is_due) begin
      it_knows_the_edges_of_the_image : assert (texel.valid && texel.is_inside == is_inside);
      if (is_inside)
        it_finds_the_pixel :
        assert (texel.column == 6'(attrs.flip_x ? attrs.width - 1 - source_x : source_x)
            && texel.row == 6'(attrs.flip_y ? attrs.height - 1 - source_y : source_y));
    end

    if (age != 0) begin
      lemma_step : assert (dut.step_q == (is_walking ? 31 : step) && (is_walking || dut.digit_q == (step[0] ? upper_dx[0] : upper_dy[0])));
      lemma_point : assert (dut.u_q == u[16:0] && dut.v_q == v[16:0]);
    end
    a_pixel_is_found : cover (is_due && is_inside && texel.column == 5 && pose.sine != 0);
  end
endmodule

// The solver supplies the product, and the laws of arithmetic tie it to that of the clock before.
module product_of (input clock, has_history, input [16:0] unit, next_count, output [16:0] next_product);
  (* anyseq *) logic [16:0] any_product;
  assign next_product = any_product;
  logic [16:0] last_count, last_product;
  always @(posedge clock) {last_count, last_product} <= {next_count, next_product};
  wire [16:0] count = has_history ? last_count : 0, product = has_history ? last_product : 0;
  products_contract #(.TRUSTS("arithmetic")) products (.*);
endmodule
