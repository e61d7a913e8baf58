// Theorem: `elastic` and `push-out` conserve the velocity components. On each axis, the pair ends with the same two
// components that it had. If one sprite counts as standing still, the pair ends with the same two speeds. So
// the sums of the squares are conserved too.

function automatic logic conserved(input Velocity a, input Velocity b, input Velocity now_a, input Velocity now_b);
  if (a_fixed || b_fixed) conserved = (now_a == a || now_a == -a) && (now_b == b || now_b == -b);
  else conserved = {now_a, now_b} == {a, b} || {now_a, now_b} == {b, a};
endfunction

always @* begin
  if (done && (elastic || push_out))
    components_are_conserved :
    assert (conserved(avx, bvx, now_avx, now_bvx) && conserved(avy, bvy, now_avy, now_bvy));
end
