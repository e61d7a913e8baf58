// Theorem: a scan announces A and B exactly once if they collide, and never otherwise. With a grid, this
// means that the grid misses no pair. A scan that overflows leaves out only the highest-numbered sprites. A
// scan that is only for walls (immovable sprites) leaves out the other pairs.

wire boxes_overlap = overlap(ax, aw, bx, bw) && overlap(ay, ah, by, bh) && !at_a.absent && !at_b.absent;
wire meet = boxes_overlap ? opaque_together : they_cross, touching = meet || start_on_each_other;
wire hulls_overlap = aw != 0 && bw != 0 && overlap(at_a.x, aw + at_a.reach_x, at_b.x, bw + at_b.reach_x)
    && overlap(at_a.y, ah + at_a.reach_y, at_b.y, bh + at_b.reach_y) && !at_a.absent && !at_b.absent;
ResponseFlags their_rule;
assign their_rule = dut.comparator.responses.words.word_at(of_a.group * GROUPS + of_b.group);
wire at_wall = of_a.immovable != of_b.immovable && their_rule.responds;
wire is_scanned = their_rule.collides && (pass.others || at_wall);
wire is_candidate = is_scanned && hulls_overlap;
wire collide = is_scanned && touching;

wire announcing = hit.valid && hit.a == a && hit.b == b;
logic announced;
always @(posedge clock) announced <= scanning && (announced || announcing);

always @* begin
  it_edits_nothing : assert (world_edit == 0 && world_anim_edit == 0);
  if (hit.valid) a_hit_names_two_sprites : assert (scanning && hit.a < hit.b && hit.b < SPRITES);
  if (followed && announcing) only_colliding_pairs_are_announced : assert (collide);
  if (followed && announcing) no_pair_is_announced_twice : assert (!announced);
  // After an overflow, `hit.b` is the sprite at which the scan stopped.
  if (followed && done && (!overflow || b < hit.b)) no_pair_is_missed : assert (announced == collide);

`ifdef HAS_COLLIDES
  the_pair_is_announced : cover (followed && announcing);
`endif
  a_scan_ends_with_them_apart : cover (followed && done && !collide);
end
