// This notes a distance for A and for B. It follows the circuit's queue to do so, but the theorems would expose any wrong note.

wire [2:0] state = dut.state_q;
wire is_clearing = dut.is_clearing_q, reaches = dut.is_reached, takes = state == dut.State_ReadQueue;
wire [9:0] added = dut.queue.added_q, taken = dut.queue.taken_q;
Visit visit, oldest;
Cell visited;
assign {visit, oldest} = {dut.visit_q, dut.queue.oldest};
assign visited = {visit.y, visit.x};

// The neighbours of `parent` are being visited, and it is `depth` from the quarry. The queue has more cells at that
// distance, and from the entry `boundary` on they are one further.
Cell parent, a_parent;
Distance depth, a_distance, b_distance;
logic [9:0] boundary, b_entry;
logic a_is_reached, b_is_reached, b_is_taken, has_overflowed;
wire [10:0] new_distance = is_clearing ? 0 : depth + 1;

always @(posedge clock) begin
  if (is_clearing) boundary <= added;
  if (takes) parent <= {oldest.y, oldest.x};
  if (takes && taken == boundary) {depth, boundary} <= {11'(depth + 1), added};
  if (takes && {oldest.y, oldest.x} == b) b_is_taken <= 1;
  if (reaches && visited == a) {a_is_reached, a_distance, a_parent} <= {1'b1, new_distance, parent};
  if (reaches && visited == b) {b_is_reached, b_distance, b_entry} <= {1'b1, new_distance, added};
  // No way is 2,000 cells long, since the window has fewer.
  if ((reaches && dut.queue.is_full) || depth == 2000) has_overflowed <= 1;
  if (begins) {depth, a_is_reached, b_is_reached, b_is_taken, has_overflowed} <= 0;
end

wire is_followed = has_begun && !has_overflowed;
wire has_a_nearer_neighbour = is_in_window(a_parent) && are_neighbours(a, a_parent) && (a_parent != b || (b_is_reached && b_distance == a_distance - 1));
wire is_as_near_as_b_allows = a_is_reached && a_distance <= 12'(b_distance) + 1;
