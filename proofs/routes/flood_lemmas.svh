// These lemmas follow the first pass over the window, the test of a footprint, and the queue.

wire [1:0] neighbour = dut.neighbour_q;
Footprint covered;
assign covered = dut.covered_q;
wire is_testing = state == dut.State_ReadCell || state == dut.State_CheckCell;
wire is_visiting = state >= dut.State_ReadLabel && state <= dut.State_Advance;

function automatic logic is_cleared(input Cell it);
  is_cleared = !is_clearing || it < visited || (it == visited && state > dut.State_CheckLabel);
endfunction

// The neighbours come in the order up, left, down and right.
function automatic Cell neighbour_of(input Cell it, input [1:0] number);
  neighbour_of = {6'(it.y + (number == 2) - (number == 0)), 6'(it.x + (number == 3) - (number == 1))};
endfunction
wire [1:0] way_to_a = a.y < b.y ? 0 : a.x < b.x ? 1 : a.y > b.y ? 2 : 3;
wire a_is_to_come = !is_clearing && is_visiting && parent == b && (neighbour < way_to_a || (neighbour == way_to_a && state != dut.State_Advance));

wire [9:0] queued = added - taken, before_boundary = boundary - taken;
function automatic logic is_queued(input [9:0] entry);
  is_queued = 10'(entry - taken) < queued;
endfunction
function automatic Distance distance_at(input [9:0] entry);
  distance_at = depth + (!is_clearing && 10'(entry - taken) >= before_boundary);
endfunction
function automatic Visit visit_at(input [9:0] entry);
  visit_at = dut.queue.entries.word_at(entry);
endfunction
function automatic logic is_right(input [9:0] entry);
  Visit it;
  it = visit_at(entry);
  is_right = !is_followed || !is_queued(entry)
      || (is_in_window({it.y, it.x}) && it.label == label_for(distance_at(entry)) && ({it.y, it.x} != b || (b_is_reached && b_distance == distance_at(entry))));
endfunction
(* anyconst *) logic [9:0] any_entry;
held_a_clock_ago oldest_entry (clock, is_right(taken));
Visit b_visit;
assign b_visit = visit_at(b_entry);

always @* begin
  lemma_idle : assert (busy ? has_begun : !is_clearing && queued == 0);
  lemma_queue : assert (queued <= 512 && (!takes || (queued > 0 && !is_clearing && oldest == visit_at(taken))));
  if (has_begun) lemma_origin : assert (dut.origin_q == origin);
  if (is_clearing) lemma_clearing : assert (is_in_window(visited) && visit.label == 1 && depth == 0 && !b_is_taken && (is_visiting || visited == {2{6'(WINDOW - 1)}}));
  if (is_testing) lemma_testing : assert (is_in_window(visited) && covered.across <= footprint.across && covered.down <= footprint.down && (!is_clearing || covers_the_quarry(visited)));
  if (is_followed) begin
    lemma_depth : assert (depth <= 2000 && (is_clearing || before_boundary <= queued));
    if (is_visiting && !is_clearing)
      lemma_parent :
      assert (is_in_window(parent) && visited == neighbour_of(parent, neighbour) && visit.label == label_for(depth + 1) && (parent != b || (b_is_reached && b_distance == depth)));
    lemma_label_of_a : assert (is_cleared(a) ? label_of(a) == (a_is_reached ? label_for(a_distance) : 0) : !a_is_reached);
    lemma_label_of_b : assert (is_cleared(b) ? label_of(b) == (b_is_reached ? label_for(b_distance) : 0) : !b_is_reached);
    if (is_testing) lemma_new : assert (!(visited == a && a_is_reached) && !(visited == b && b_is_reached));
    if (has_the_part && is_testing && visited == a && {part.down, part.across} < {covered.down, covered.across}) lemma_open : assert (the_part_is_open);
    if (a_is_reached) lemma_way : assert (a_distance <= new_distance);
    if (covers_the_quarry(a) && !a_is_blocked && is_cleared(a) && !(is_clearing && is_testing && visited == a)) lemma_start : assert (a_is_reached && a_distance == 0);
    lemma_entry : assert (is_right(any_entry));
    if (b_is_reached && !b_is_taken) lemma_waiting : assert (is_queued(b_entry) && {b_visit.y, b_visit.x} == b);
    if (b_is_taken) lemma_taken : assert (b_is_reached && (!are_neighbours(a, b) || a_is_blocked || a_is_to_come || is_as_near_as_b_allows));
  end
end
