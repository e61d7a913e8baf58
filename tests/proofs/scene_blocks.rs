//! Plants bugs in the blocks of one scene's engine. Each must break the theorem that its test names.

use crate::common::{spritegate, succeed};
use crate::exported::Exported;

pub fn breaks([scene, proof]: [&'static str; 2], [right, wrong]: [&str; 2], theorem: &str) {
    let report = Exported::of_scene(scene, proof)
        .edit_circuit(right, wrong)
        .failure();
    assert!(report.contains(&format!("{theorem}` (")), "{report}");
}

/// Plants a bug in one of the exported circuits of a scene, and returns why `scene.copies` fails.
fn difference(scene: &'static str, proof: &str, [right, wrong]: [&str; 2]) -> String {
    let exported = Exported::of_scene(scene, "scene").edit(&format!("{proof}/dut.v"), right, wrong);
    exported.only("scene.copies").failure()
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_mover_that_does_not_see_half_the_map() {
    breaks(
        ["pong", "scene.collider"],
        [
            "if (read) within_map_q <= !(|(column & beyond_columns)) && !(|(row & beyond_rows));",
            "if (read) within_map_q <= !(|(column & beyond_columns)) && !(|(row & beyond_rows)) && !row[3];",
        ],
        "the_box_stays_clear",
    );
}

#[test]
fn a_world_that_drops_fractions() {
    breaks(
        ["invaders", "scene.world"],
        [
            ".write_address(address), .write_data(edit_position));",
            ".write_address(address), .write_data(edit_position & 23'h7fff00));",
        ],
        "positions_read_back",
    );
}

#[test]
fn a_ball_that_bounces_only_one_way() {
    breaks(
        ["pong", "scene.motion"],
        [
            "if (turned) new_motion[14:0] = ~heading + 15'd1;",
            "if (turned && !heading[14]) new_motion[14:0] = ~heading + 15'd1;",
        ],
        "it_bounces_slides_or_stops",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn an_animation_that_skips_ticks() {
    breaks(
        ["pong", "scene.motion"],
        ["anim_tick + 8'd1", "anim_tick + 8'd2"],
        "an_animation_goes_on_by_a_tick",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn an_edge_in_the_middle_of_the_court() {
    breaks(
        ["pong", "scene.collider"],
        [
            "!passes_edge && lead_q == outside;",
            "!passes_edge && (lead_q == outside || lead_q == 15'd240);",
        ],
        "it_ends_flush",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_placer_that_rounds_every_sprite() {
    breaks(
        ["pong", "scene.placer"],
        [
            "new_position = world_position;",
            "new_position = world_position & 23'h7fff00;",
        ],
        "a_clear_sprite_stays_where_it_is",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_way_back_that_goes_the_other_way() {
    breaks(
        ["pong", "scene.placer"],
        [
            "if (!(request_slide && request_option)) path_aim_x = request_offset;",
            "if (!(request_slide && request_option)) path_aim_x = -request_offset;",
        ],
        "the_aim_is_the_one_asked_for",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn random_numbers_that_lose_a_bit() {
    breaks(
        ["pong", "scene.processor"],
        [
            "wire next_bit = random ? lfsr_random_bit :",
            "wire next_bit = random ? (lfsr_random_bit && clocks_left_q != 6'd3) :",
        ],
        // The theorem would fail only when the product ends, which is too many clocks later to follow.
        "lemma_operands",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn random_bits_with_no_feedback() {
    breaks(
        ["pong", "scene.random"],
        ["^ feedback ^ seed", "^ seed"],
        "the_bits_follow_the_polynomial",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_number_whose_digits_are_one_too_high() {
    breaks(
        ["pong", "scene.waits"],
        ["{3'd0, digit_q}", "{3'd0, digit_q | 4'd1}"],
        "the_digits_are_the_number",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn an_engine_whose_block_is_not_the_one_that_was_proved() {
    let moved = [
        "dut__system__renderer__background background (\n    .clock(clock), .x(x), .y(y),",
        "dut__system__renderer__background background (\n    .clock(clock), .x(x), .y(y + 10'd16),",
    ];
    let report = difference("pong", "scene.engine", moved);
    assert!(
        report.contains("they differ in `system.renderer.background"),
        "{report}"
    );
    let picky = [
        "found_q[1] <= overlaps;",
        "found_q[1] <= overlaps && !(|y_length);",
    ];
    let report = difference("pong", "scene.engine", picky);
    assert!(report.contains("swept_test."), "{report}");
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_palette_with_a_wrong_colour() {
    let report = difference(
        "pong",
        "scene.engine",
        ["memory[4] = 12'h3df;", "memory[4] = 12'hf93;"],
    );
    assert!(
        report.contains("palette` does not start with the compiled contents"),
        "{report}"
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn under_a_hundredth_of_pongs_cells_are_only_tested() {
    let table = succeed(spritegate().args(["prove", "--scene", "pong", "--coverage"]));
    let line = table
        .lines()
        .find(|it| it.starts_with("only tested"))
        .unwrap();
    let share: f64 = line.split_whitespace().nth(3).unwrap().parse().unwrap();
    assert!(
        (0.1..1.0).contains(&share)
            && table.contains("  ShadowMap")
            && !table.contains("  SoundProcessor"),
        "{table}"
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_load_screen_counts_as_only_tested_though_it_lies_in_the_renderer() {
    let scene = ["--scene", "racer", "--board", "icebreaker"];
    let table = succeed(spritegate().args(["prove", "--coverage"]).args(scene));
    let (_, tested) = table.split_once("only tested").unwrap();
    assert!(tested.contains("  LoadScreen"), "{table}");
    assert!(!tested.contains("  FloorMap"), "{table}");
}

#[test]
fn a_sound_processor_that_mistakes_a_sign() {
    breaks(
        ["pong", "scene.sound"],
        [
            "(on_negative[op] && value_q[15])",
            "(on_negative[op] && value_q[14])",
        ],
        "it_addresses_the_right_word",
    );
}

#[test]
fn a_sound_processor_whose_and_is_an_or() {
    breaks(
        ["pong", "scene.sound"],
        ["result = value_q & operand", "result = value_q | operand"],
        "the_accumulator_is_right",
    );
}

#[test]
fn a_command_to_stop_that_plays() {
    breaks(
        ["pong", "scene.sound"],
        ["{15'd0, schedule_plays} << 15", "16'd1 << 15"],
        "a_command_is_stored",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_route_through_a_wall() {
    breaks(
        ["quest", "scene.routes"],
        ["was_in_world_q && !solid;", "was_in_world_q;"],
        "no_way_leads_through_a_wall",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_floor_whose_steps_are_never_negative() {
    breaks(
        ["racer", "scene.floor"],
        ["if (step_u_q[19])", "if (1'b0)"],
        "the_point_is_on_the_line",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_placer_that_keeps_a_pixel_from_the_edge() {
    breaks(
        ["maze", "scene.placer"],
        [
            "is_outside_q <= right_q >=",
            "is_outside_q <= right_q + 16'd1 >=",
        ],
        "only_a_real_edge_blocks_it",
    );
}

#[test]
fn a_score_that_carries_at_eight() {
    breaks(
        ["hardest", "scene.score"],
        ["count_ones != 4'd9", "count_ones != 4'd8"],
        "the_counts_are_shown",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_placer_that_passes_over_the_corners() {
    breaks(
        ["maze", "scene.placer"],
        ["assign is_flush = !", "assign is_flush = "],
        "no_likely_position_is_passed_over",
    );
}
