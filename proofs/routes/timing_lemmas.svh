// These lemmas say that a cell is in the queue once at most, and how much of its charge has been spent.

// Unlike the notes on distances, these hold after the queue has been full.
logic [9:0] a_entry;
logic a_is_taken;
always @(posedge clock) begin
  if (reaches && visited == a) a_entry <= added;
  if (takes && payer == a) a_is_taken <= 1;
  if (begins) a_is_taken <= 0;
end

function automatic logic is_queued_once(input [9:0] entry);
  Visit it;
  it = visit_at(entry);
  is_queued_once = !has_begun || !is_queued(entry) || (is_in_window({it.y, it.x}) && it.label != 0
      && ({it.y, it.x} != a || (a_is_reached && !a_is_taken && entry == a_entry)) && ({it.y, it.x} != b || (b_is_reached && !b_is_taken && entry == b_entry)));
endfunction
held_a_clock_ago oldest_entry_once (clock, is_queued_once(taken));

wire is_a_turn = !is_clearing && busy && !takes;
wire [1:0] clocks_of_the_visit = state == dut.State_ReadLabel ? 0 : state == dut.State_CheckLabel ? 1 : 2;
wire [9:0] clocks_of_this_test = 10'(covered.down * footprint_columns + covered.across) << 1 | (state == dut.State_CheckCell);
wire [1:0] way_to_b = way_to_a ^ 2;

// Returns whether the turn of `it` has come as far as a test of the neighbour that lies `way`.
function automatic logic has_come_to(input Cell it, input is_taken, input [1:0] way);
  has_come_to = is_taken && !(is_a_turn && is_visiting && parent == it && (neighbour < way || (neighbour == way && state != dut.State_Advance)));
endfunction
wire a_has_come_to_b = has_come_to(a, a_is_taken, way_to_b), b_has_come_to_a = has_come_to(b, b_is_taken, way_to_a);

always @*
  if (has_begun) begin
    lemma_queued_once : assert (is_queued_once(any_entry));
    lemma_labelled_a : assert (is_cleared(a) ? (label_of(a) != 0) == a_is_reached : !a_is_reached);
    lemma_labelled_b : assert (is_cleared(b) ? (label_of(b) != 0) == b_is_reached : !b_is_reached);
    lemma_taken_cells : assert ((!a_is_taken || (a_is_reached && !is_clearing)) && (!b_is_taken || b_is_reached));
    if (is_testing) lemma_unlabelled : assert (!(visited == a && a_is_reached) && !(visited == b && b_is_reached));
    if (is_a_turn)
      lemma_turn :
      assert (is_in_window(parent) && visited == neighbour_of(parent, neighbour) && visit.label != 0 && (is_visiting || neighbour == 3)
          && (parent != a || a_is_taken) && (parent != b || b_is_taken));
    lemma_uncharged : assert (uncharged_clocks == !is_clearing);
    if (is_clearing && visited == a && is_visiting) lemma_clearing_a : assert (clocks_of_a == clocks_of_the_visit);
    else if (is_a_turn && parent == a) lemma_turn_of_a : assert (clocks_of_a == (is_visiting ? 4 + 3 * neighbour + clocks_of_the_visit : 16));
    else lemma_spent : assert (clocks_of_a == (a_is_taken ? 17 : is_cleared(a) ? 3 : 0));
    if (is_clearing && is_testing && visited == a) lemma_starting : assert (clocks_of_a_start == clocks_of_this_test);
    else if (!is_cleared(a)) lemma_not_started : assert (clocks_of_a_start == 0);
    if (is_testing && !is_clearing && is_of_a_and_b) lemma_testing_the_pair : assert (clocks_of_the_pair == clocks_of_this_test);
    else if (clocks_of_the_pair != 0) lemma_tested : assert (are_neighbours(a, b) && (a_has_come_to_b || b_has_come_to_a));
  end
