// This contract says what a finished swept test has found for two boxes, each with a size. `swept/exact.sv`
// proves it, and also says exactly when the boxes cross.
module swept_contract #(parameter TRUSTS = "nobody") (
    input is_finished,
    input MovingSpan ax, ay, bx, by,
    input Sweep sweep
);
  `TERMS(32'd0)
  function automatic logic share(input [9:0] a, input [7:0] a_size, input [9:0] b, input [7:0] b_size);
    share = 10'(b - a) < a_size || 10'(a - b) < b_size;
  endfunction
  function automatic [9:0] finish(input MovingSpan span);
    finish = span.start + {{3{span.travel[6]}}, span.travel};
  endfunction
  // A span's hull is all that it covers during its move.
  function automatic logic hulls_share(input MovingSpan a, input MovingSpan b);
    hulls_share = share(a.travel[6] ? finish(a) : a.start, 8'(a.size) + 7'(a.travel[6] ? -a.travel : a.travel),
                        b.travel[6] ? finish(b) : b.start, 8'(b.size) + 7'(b.travel[6] ? -b.travel : b.travel));
  endfunction

  `PROMISE("swept_test", it_tests_the_start,
           !is_finished || sweep.overlaps_before == (share(ax.start, ax.size, bx.start, bx.size) && share(ay.start, ay.size, by.start, by.size)))
  `PROMISE("swept_test", it_tests_the_end,
           !is_finished || sweep.overlaps_after == (share(finish(ax), ax.size, finish(bx), bx.size) && share(finish(ay), ay.size, finish(by), by.size)))
  `PROMISE("swept_test", only_boxes_near_along_x_cross, !is_finished || !sweep.crosses || hulls_share(ax, bx))
  `PROMISE("swept_test", only_boxes_near_along_y_cross, !is_finished || !sweep.crosses || hulls_share(ay, by))
endmodule
