// Theorem: no instruction waits longer than its work takes. `rules/processor.sv` proves that it otherwise takes five clocks.
// The bound on a program's clocks adds these up along every path. The included files state the longer parts.
//
// The placer's clocks are not here, and `placer/in_time.sv` bounds them. A new level waits only while it is being loaded.
// A flood waits only for the route finder, and `routes/in_time.svh` bounds that.
//
//! induction 4
//> it has waited for {waited} clocks
`include "bundles.svh"
`include "contracts/promise.svh"
`include "contracts/events.svh"
`include "contracts/program.svh"
`include "contracts/map.svh"
`include "contracts/digits.svh"
`include "contracts/steady.svh"
module bench (input clock);
  `include "circuit.svh"
  `include "rules/unit.svh"
  assign {world_position, world_motion, world_attrs} = {any_position, any_motion, any_attrs};

  Reply reply;
  assign reply = dut.processor.reply;
  wire waits = taking && reply.busy;
  logic [19:0] waited;
  logic [5:0] multiplied_for;
  always @(posedge clock) begin
    waited <= taking ? waited + waits : 0;
    multiplied_for <= multiplying ? multiplied_for + 1 : 0;
  end

  wire searches = op.first || op.following || op.find || op.find_free || op.count, reads = port.first_contact || port.next_contact;
  wire copies_a_slot = port.copy_slot || port.copy_look, copies_the_map = port.show_map || port.restore_map;
  wire divides = op.divide || op.modulo, seeks_a_wall = port.walled || port.blocked;
  wire may_wait = searches || reads || copies_a_slot || copies_the_map || divides || seeks_a_wall || op.print || op.pad || port.flash_byte || port.flood;

  // A search goes from its first slot to the one that it finds, or else to the set's last.
  wire [INDEX_BITS-1:0] set_first = first_of_set(argument / 2), set_last = last_of_set(argument / 2), cursor = dut.searcher.sprite;
  wire [INDEX_BITS-1:0] from = op.following ? first_pointer : set_first;
  wire is_reading = dut.searcher.reading_q, is_checking = dut.searcher.checking_q, has_found = dut.searcher.match_count_q != 0 && !op.count;

  wire [3:0] spawning = dut.spawner.progress_q;
  wire [5:0] digits_left = dut.divider.bits_left_q;
  wire starts_dividing = dut.divider.starting_q, exchanging = dut.flash.exchanging_q;
  wire copying = dut.shadow_map.copying_q, was_copying = dut.shadow_map.was_copying_q;

  always @* begin
    if (executing && op.following) outside_a_search_goes_on_in_its_set : assume (set_first <= first_pointer && first_pointer <= set_last);

    if (waits) only_some_instructions_wait : assert (may_wait || (port.level && dma.is_due));
    if (multiplying) a_product_takes_a_clock_a_digit : assert (multiplied_for < MULTIPLY);
    if (waits && searches) a_search_stays_in_its_set : assert (waited < 2 * (set_last - from + 1));
    if (ends && searches && operand != 0 && !op.count) a_search_stops_at_what_it_finds : assert (waited <= 2 * (cursor - from + 1));
    if (waits && copies_a_slot) a_slot_is_copied_in_four_clocks : assert (waited < 4);
    if (waits && copies_the_map) the_map_takes_a_clock_a_cell : assert (waited < (!LARGE_MAP ? MAP_CELLS + 2 : port.show_map ? SHOW_CLOCKS : RESTORE_CLOCKS));
    if (waits && divides) a_division_takes_a_clock_a_digit : assert (waited < DIVIDE);
    if (waits && port.flash_byte) a_byte_takes_two_clocks_a_bit : assert (waited < FLASH_BYTE);

    if (is_halted) lemma_halted : assert (!multiplied && (testing || operand == 0));
    if (multiplying) lemma_multiplying : assert (7'(multiplied_for) + clocks_left <= MULTIPLY);
    if (is_reading || is_checking)
      lemma_searching :
      assert (taking && searches && is_reading != is_checking && from <= cursor && cursor <= set_last && waited == 2 * (cursor - from) + is_checking && !has_found);
    else if (taking && searches && has_found) lemma_found : assert (from <= cursor && waited <= 2 * (cursor - from + 1));
    if (spawning != 0) lemma_spawning : assert (taking && copies_a_slot && waited < 4 && spawning == 1 << waited);
    if (starts_dividing || digits_left != 0)
      lemma_dividing : assert (taking && divides && (starts_dividing ? waited == 0 && digits_left == 0 : waited < DIVIDE && waited + digits_left <= DIVIDE));
    lemma_flash : assert (dut.flash.clocks_q == (exchanging ? waited : 0) && (!exchanging || (taking && port.flash_byte)));
    lemma_map : assert (`IS(dut.shadow_map.address_q, copying ? waited : 0) && (!copying || waited < MAP_CELLS));
    if (copying || was_copying) lemma_copying : assert (taking && copies_the_map && (copying || waited == MAP_CELLS));

    an_instruction_ends : cover (ends);
  end

`ifdef HAS_ROUTES
  Footprint footprint;
  assign footprint = dut.finders.footprint;
  steady_contract #(.TRUSTS("nobody"), .WIDTH($bits(footprint) + 2 * CELL_BITS)) limits_of_a_flood (clock, dut.finders.busy, {footprint, dut.finders.last_cell});
  always @* begin
    if (executing && port.flood) outside_a_flood_is_a_store : assume (op.store);
    each_flood_is_started_once : assert (dut.finders.start == (begins && port.flood));
    if (dut.finders.start) a_flood_is_given_its_footprint : assert ({footprint.down, footprint.across} == accumulator[15:8]);
    if (waits && port.flood) a_flood_waits_only_for_the_route_finder : assert (dut.finders.busy);
    if (dut.finders.busy) lemma_flooding : assert (taking && port.flood);
  end
`endif

`ifdef HAS_LARGE_MAP
  wire [22:0] map_clocks_left;
  map_contract #(.TRUSTS("map"), .SHOW_CLOCKS(SHOW_CLOCKS), .RESTORE_CLOCKS(RESTORE_CLOCKS)) copies (
      clock, map_command.show, map_command.restore, map_is_busy, map_clocks_left);
  always @*
    if (map_clocks_left != 0)
      lemma_large_map : assert (taking && copies_the_map && 24'(map_clocks_left) + waited == (port.show_map ? SHOW_CLOCKS : RESTORE_CLOCKS));
`endif

  `include "rules/text_waits.svh"
`ifdef HAS_WRITES_TEXT
  `include "rules/texts.svh"
`endif
  `include "rules/queue_waits.svh"
  `include "rules/area_waits.svh"
endmodule
