//! Each proof must find a bug of the kind that it is there to rule out.

use std::fs::File;
use std::io::BufReader;

use crate::exported::Exported;

/// Plants a bug, and requires z3 to find a counterexample to the named theorem. A lemma would not do, because
/// it also breaks when the circuit is changed and is still right.
fn refutation(name: &'static str, [right, wrong]: [&str; 2], assertion: &str) -> String {
    assert!(!assertion.contains("lemma_"));
    let exported = Exported::new(name).edit_circuit(right, wrong);
    let report = exported.failure();
    let refutes =
        |line: &str| line.contains(&format!("`{assertion}` (")) && line.contains(") is false");
    assert!(report.lines().any(refutes), "{report}");
    let waveform = exported.path(&format!("counterexamples/{name}.vcd"));
    assert!(waveform.exists());
    report
}

const NEAR: [&str; 2] = ["ahead || behind", "ahead || behind || lead == 16"];

#[test]
fn touching_boxes_that_hit_are_drawn_side_by_side() {
    let exported = Exported::new("aabb.wrap").edit_circuit(NEAR[0], NEAR[1]);
    let report = exported.failure();
    assert!(
        report.contains("`a_hit_has_a_shared_pixel` (proofs/aabb/exact.sv:"),
        "{report}"
    );

    let file = File::open(exported.path("counterexamples/aabb.wrap.png")).unwrap();
    let mut reader = png::Decoder::new(BufReader::new(file)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    let area = |color: [u8; 3]| pixels.chunks(3).filter(|pixel| *pixel == color).count();
    let [a, b, shared] = [[0xe0, 0x50, 0x40], [0x40, 0x80, 0xe0], [0xff; 3]].map(area);
    assert!(a > 0 && a == b && shared == 0, "{a} {b} {shared}");
}

#[test]
fn the_bug_is_still_found_after_synthesis() {
    refutation("aabb.ice40.wrap", NEAR, "a_hit_has_a_shared_pixel");
    refutation("aabb.ecp5.wrap", NEAR, "a_hit_has_a_shared_pixel");
    refutation("aabb.gowin.wrap", NEAR, "a_hit_has_a_shared_pixel");
}

#[test]
fn a_late_sync_leaves_a_waveform_from_power_on() {
    let exported =
        Exported::new("vga.tiny").edit_circuit("before_sync = 12'd11", "before_sync = 12'd12");
    let report = exported.failure();
    assert!(
        report.contains("`hsync_is_on_time`") && report.contains("after power-on"),
        "{report}"
    );
    assert!(report.contains("should show position (12, "), "{report}");

    let file = File::open(exported.path("counterexamples/vga.tiny.vcd")).unwrap();
    let mut parser = vcd::Parser::new(BufReader::new(file));
    let header = parser.parse_header().unwrap();
    assert!(
        header
            .find_var(&["bench", "dut", "across", "sync"])
            .is_some()
    );
    let x = header.find_var(&["bench", "x"]).unwrap().code;
    let is_move = |command: &_| matches!(command, vcd::Command::ChangeVector(id, _) if *id == x);
    assert!(parser.map(Result::unwrap).filter(is_move).count() > 12);
}

#[test]
fn a_register_that_starts_wrong() {
    let report = refutation(
        "wishbone.target",
        ["initial phase_q = 3'd0", "initial phase_q = 3'd3"],
        "the_access_is_the_one_asked_for",
    );
    assert!(report.contains("0 clocks after power-on"), "{report}");
}

#[test]
fn a_world_that_mixes_up_the_axes() {
    refutation(
        "world.3",
        [
            "slot_vertical != returning_y_q",
            "slot_vertical == returning_y_q",
        ],
        "across_holds_until_the_axis_turns",
    );
}

#[test]
fn a_world_that_is_a_pixel_out_across() {
    refutation(
        "world.3",
        [
            "assign across = other_axis_q;",
            "assign across = other_axis_q ^ 15'd1;",
        ],
        "across_is_the_other_axis",
    );
}

#[test]
fn a_box_that_leaves_the_screen() {
    refutation(
        "mover.edges",
        ["right_edge = 15'd640", "right_edge = 15'd641"],
        "the_box_stays_inside",
    );
}

#[test]
fn a_box_that_stops_in_the_open() {
    refutation(
        "mover.edges",
        ["wire at_edge = ", "wire at_edge = lead_q == 15'd300 || "],
        "it_ends_flush",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_sprite_that_sticks_to_the_wall() {
    refutation(
        "mover.bounce-one",
        ["= ~heading + 15'd1", "= heading"],
        "x_follows_the_rule",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_box_that_catches_on_tile_seams() {
    let exported = Exported::new("tile.32").edit_circuit("+ breadth - 15'd1", "+ breadth");
    let report = exported.failure();
    // It breaks both. The first is named if the search from power-on finishes within its time limit.
    let theorems = [
        "`only_a_real_wall_stops_it`",
        "`only_the_leading_edge_is_read`",
    ];
    assert!(theorems.iter().any(|it| report.contains(it)), "{report}");
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_scan_that_stops_a_sprite_early() {
    refutation(
        "pairs.all-256",
        ["last_sprite = 13'd255", "last_sprite = 13'd254"],
        "no_pair_is_missed",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_grid_that_never_looks_left() {
    refutation(
        "pairs.grid-4",
        ["across_q <= 2'd3", "across_q <= 2'd0"],
        "search.there_are_no_more_than_lie_below",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_response_that_loses_a_velocity() {
    refutation(
        "response.pixels",
        ["other_q <= motion_velocity", "other_q <= 15'd0"],
        "a_turn_is_marked",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_rollback_that_never_reads_the_starting_place() {
    refutation(
        "response.pixels",
        ["address[3] = !writing", "address[3] = 0"],
        "no_sprite_is_pushed",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn an_obstacle_query_that_skips_a_sprite() {
    refutation(
        "response.obstacles",
        ["cursor_q + 13'd1", "cursor_q + 13'd2"],
        "a_query_takes_its_time",
    );
}

#[test]
fn a_push_that_gives_the_lower_index_all_of_it() {
    refutation(
        "response.push",
        ["depth >> 8'd1", "depth"],
        "it_queries_along_the_offer",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn holes_in_the_layers_that_lose_the_background() {
    refutation(
        "layers.block-ram",
        ["picked_q <= {1'd0, background}", "picked_q <= 0"],
        "the_foremost_opaque_pixel_is_shown",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_queue_that_never_runs_out_of_contacts() {
    refutation(
        "rules.sprites",
        ["begin had_one_q <= 1'd0", "begin had_one_q <= 1'd1"],
        "only_kept_contacts_come",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_line_buffer_that_shows_a_pixel_twice() {
    refutation(
        "render.tiny",
        ["2'd2: picked_q <= shown_p2", "2'd2: picked_q <= shown_p1"],
        "the_top_opaque_sprite_is_shown",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_sprite_that_shows_through_the_foreground() {
    refutation(
        "render.unpipelined",
        ["(|sprite_pixel) && !tile_pixel[11]", "|sprite_pixel"],
        "the_top_opaque_sprite_is_shown",
    );
}

#[test]
fn a_sampler_that_counts_half_pixels() {
    refutation(
        "sampler.exact",
        ["<= across[6:1]", "<= across[5:0]"],
        "it_finds_the_pixel",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_turned_sprite_that_reads_the_wrong_pixel_of_a_word() {
    refutation(
        "render.turned",
        ["fetch[24:23] = column[1:0]", "fetch[24:23] = x_q[1:0]"],
        "the_top_opaque_sprite_is_shown",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_translucent_sprite_that_is_also_drawn_opaque() {
    refutation(
        "render.blended",
        ["opaque_write[40:9] = clear", "opaque_write[73:42] = clear"],
        "the_top_opaque_sprite_is_shown",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn an_overlay_that_shows_through_a_sprite() {
    refutation(
        "render.compositor",
        ["shown = overlays & front_slots", "shown = overlays"],
        "overlays_are_blended_in_order",
    );
}

#[test]
fn a_ram_word_read_while_written() {
    refutation(
        "render.engine",
        ["list_base ^ 9'd1", "list_base"],
        "dut.renderer.sprite_renderer.lists.no_word_is_read_while_written",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_commit_that_never_reports_one_sprite() {
    let right = "record_valid && committing";
    let wrong = format!("{right} && was_cursor_q_sprite != 137");
    refutation(
        "engine.hosted",
        [right, &wrong],
        "no_immovable_sprite_is_outside_the_range",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn pixels_that_touch_where_only_one_is_opaque() {
    refutation(
        "pairs.pixels",
        ["in_a_opaque && in_b_opaque", "in_a_opaque"],
        "rollback_knows_the_past",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_sum_that_wraps_round() {
    refutation(
        "rules.processor",
        ["sign != sum[31]", "0"],
        "the_accumulator_has_the_result",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn an_index_that_is_not_checked() {
    refutation(
        "rules.processor",
        ["(source_indexed && is_inside_q)", "source_indexed"],
        "outside_an_array_is_zero",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_division_that_is_a_digit_short() {
    refutation(
        "rules.divider",
        ["bits_left_q <= whole_bits", "bits_left_q <= whole_bits - 1"],
        "each_digit_takes_a_clock",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_spawn_that_takes_a_living_slot() {
    let right = "command_op_find_free ? attrs_absent";
    refutation(
        "rules.sprites",
        [right, &format!("{right} || !belongs")],
        "a_spawn_never_takes_a_living_slot",
    );
}

#[test]
fn a_write_that_is_made_before_its_data_has_come() {
    refutation(
        "spi.target",
        [
            "part_payload && strobes_ends_word",
            "part_payload && strobes_ends_byte",
        ],
        "the_access_is_the_one_sent",
    );
}

#[test]
fn a_burst_that_goes_on_after_a_refusal() {
    let right = "if (port_reply_refused) state_q";
    refutation(
        "spi.bursts",
        [right, "if (1'd0) state_q"],
        "the_outcome_is_true",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_loader_that_accepts_any_checksum() {
    refutation(
        "flash.loader",
        [
            "loaded_q <= checksum_value == checksums_value",
            "loaded_q <= 1",
        ],
        "only_a_whole_sound_segment_is_used",
    );
}

#[test]
fn a_biased_tmds_lane() {
    refutation(
        "tmds.encoder",
        ["disparity_q[3] == excess[3]", "disparity_q[3] != excess[3]"],
        "bytes_are_inverted_as_dvi_says",
    );
}

#[test]
fn a_wishbone_answer_that_comes_twice() {
    refutation(
        "wishbone.target",
        ["phase_q == Phase_Acknowledge", "phase_q != Phase_Idle"],
        "each_access_is_answered_once",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_swept_test_that_takes_touching_corners_for_a_hit() {
    refutation(
        "swept.wrap",
        [" && !at_corner_q", ""],
        "a_hit_has_its_moment",
    );
}

#[test]
fn a_placer_that_never_runs_out_of_time() {
    refutation(
        "placer.in-time",
        ["over_budget = balance_q[19]", "over_budget = 0"],
        "it_keeps_to_its_allowance",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_swept_test_that_is_given_too_long_a_move() {
    refutation(
        "pairs.crossings",
        ["= ~hull_reach_x + 7'd1", "= ~hull_reach_x"],
        "the_swept_test_gets_their_moves",
    );
}

/// The theorem fails only when the pass over all sprites is over, which is beyond the search's reach. So this
/// requires the lemma that says the same of one sprite.
#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_placer_that_sees_no_wall() {
    let exported =
        Exported::new("engine.walls").edit_circuit("hit_tile_q <= ", "hit_tile_q <= 0 & ");
    let report = exported.failure();
    assert!(report.contains("`lemma_wall_is_found`"), "{report}");
}

#[test]
fn a_packet_whose_parity_has_another_polynomial() {
    refutation(
        "hdmi.packets",
        ["8'd131", "8'd135"],
        "each_subpackets_parity_is_right",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn an_island_whose_preamble_is_short() {
    refutation(
        "hdmi.periods",
        ["has_islands && pair >= 5'd3", "has_islands && pair >= 5'd4"],
        "each_period_ends_as_it_must",
    );
}

#[test]
fn a_pad_reader_that_takes_the_wrong_button_for_a() {
    refutation(
        "pads.reader",
        [
            "received_q[8] || received_q[1]",
            "received_q[9] || received_q[1]",
        ],
        "the_keys_are_those_of_the_last_poll",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn an_obstacle_query_that_reports_what_is_not_in_line() {
    refutation(
        "response.obstacles",
        ["obstacle_q_in_line && range_near", "range_near"],
        "a_depth_is_real",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_camera_that_a_host_can_take_out_of_the_world() {
    refutation(
        "host.registers",
        ["written[14:0] < farthest_x", "written[13:0] < farthest_x"],
        "each_written_axis_is_sent_once",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_sprite_that_is_written_while_it_is_held() {
    refutation(
        "host.sprites",
        ["is_dirty && applying", "is_dirty"],
        "only_the_hosts_write_is_sent",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_variable_that_wraps_round() {
    refutation(
        "host.variables",
        ["(|written[30:27])", "(|written[30:28])"],
        "the_written_value_is_sent",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_ledge_that_stops_a_sprite_from_the_side() {
    refutation(
        "response.crossings",
        ["response_one_way && !falls_on", "1'd0"],
        "a_push_parts_the_pair_where_it_is_stopped",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_detect_only_that_begins_within_a_frame() {
    refutation(
        "host.registers",
        ["if (system_host_frame_due) detect_only_q", "detect_only_q"],
        "detect_only_begins_with_a_frame",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_placer_that_sees_no_solid_sprite() {
    refutation(
        "placer.way-out",
        ["wall_groups = 64'd2", "wall_groups = 64'd0"],
        "exactly_the_solid_sprites_block_it",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_slide_that_a_ledge_stops_from_below() {
    refutation(
        "placer.way-out",
        ["tile_attrs_ledge && heading_down", "tile_attrs_ledge"],
        "exactly_the_crossed_sides_block_it",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn rules_that_never_ask_the_placer() {
    refutation(
        "rules.sprites",
        ["assign place[1] = ", "assign place[1] = 0 && "],
        "the_placer_is_asked_once",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_long_box_that_is_pushed_through_an_obstacle() {
    refutation(
        "response.obstacles",
        ["{3'd0, length} : 10'd1;", "{3'd0, length & 7'd95} : 10'd1;"],
        "no_push_goes_through_an_obstacle",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn variables_that_never_have_their_turn() {
    refutation(
        "host.variables",
        [
            ".start(frame_due && !ending), .hold(hold), .busy(variables_busy)",
            ".start(1'b0), .hold(hold), .busy(variables_busy)",
        ],
        "the_variables_have_one_turn_a_frame",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_camera_that_is_never_ready() {
    refutation(
        "host.registers",
        ["ready = !(sprites_busy || ending);", "ready = 1'b0;"],
        "the_camera_is_ready",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_sprite_that_is_crushed_without_a_search() {
    refutation(
        "placer.way-out",
        [
            "if (job_is_pass && crushed_q && !job_is_retry) begin",
            "if (crushed_q && !job_is_retry) begin",
        ],
        "a_sprite_is_crushed_only_after_a_search",
    );
}
