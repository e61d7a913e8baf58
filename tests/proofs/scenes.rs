//! Tests `prove --scene`, which runs the proofs on the one engine that a scene builds.

use crate::command::outcomes;
use crate::common::{fail, spritegate, succeed};
use crate::exported::Exported;

fn refutation(scene: &'static str, name: &'static str, right: &str, wrong: &str) -> String {
    let report = Exported::of_scene(scene, name)
        .edit_circuit(right, wrong)
        .failure();
    assert!(report.contains(") is false"), "{report}");
    report
}

/// Plants a bug in Pong, and requires z3 to find a counterexample to the named theorem.
fn in_pong(name: &'static str, [right, wrong]: [&str; 2], theorem: &str) {
    let report = refutation("pong", name, right, wrong);
    assert!(report.contains(&format!("`{theorem}` (")), "{report}");
}

fn names(report: &str) -> Vec<&str> {
    let outcomes = outcomes(report);
    assert!(outcomes.iter().all(|it| it[1] == "proved"), "{report}");
    outcomes
        .iter()
        .map(|it| it[0].trim_start_matches("scene."))
        .collect()
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_scene_with_no_image_is_proved() {
    let report = succeed(spritegate().args(["prove", "--scene", "bounce"]));
    assert_eq!(
        names(&report),
        [
            "engine",
            "in-time",
            "walls",
            "memories",
            "rams",
            "pairs",
            "renderer",
            "world",
            "motion",
            "collider",
            "responses",
            "video",
            "screen",
            "copies"
        ]
    );
}

#[test]
fn a_lone_sprite_has_no_response_to_prove() {
    let folder = tempfile::tempdir().unwrap();
    let list = |sprites: &str| {
        let path = folder.path().join("scene.toml");
        let text = format!("format = 2\nresponse = 'elastic'\nsprite = [{sprites}]");
        std::fs::write(&path, text).unwrap();
        succeed(spritegate().args(["prove", "--list", "--scene"]).arg(path))
    };
    assert!(!list("{ position = [0, 0] }").contains("scene.responses"));
    assert!(list("{ position = [0, 0] }, { position = [99, 0] }").contains("scene.responses"));
}

#[test]
fn the_manual_names_every_proof_of_a_scene() {
    let manual = include_str!("../../docs/proofs.md");
    for scene in [
        &["asteroids"][..],
        &["hardest"],
        &["mixed"],
        &["quest"],
        &["racer"],
        &["platformer", "--board", "icebreaker"],
    ] {
        let list = succeed(
            spritegate()
                .args(["prove", "--list", "--scene"])
                .args(scene),
        );
        for name in list
            .lines()
            .filter_map(|it| it.split(' ').next())
            .filter(|it| it.starts_with("scene."))
        {
            assert!(
                manual.contains(&format!("`{name}`")),
                "docs/proofs.md lacks {name}"
            );
        }
    }
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn proofs_that_trust_a_contract_at_other_parameters_do_not_fit_together() {
    let exported = Exported::of_scene("bounce", "scene").edit(
        "proofs/render/bench.sv",
        ".SPRITES(SPRITES), .V_TOTAL",
        ".SPRITES(SPRITES - 1), .V_TOTAL",
    );
    let error = fail(
        spritegate()
            .args(["prove", "--scene", "bounce", "--from"])
            .arg(exported.path(".")),
    );
    assert!(
        error.contains("do not fit together") && error.contains("`records` at [3, "),
        "{error}"
    );
}

#[test]
fn a_program_with_one_wrong_bit() {
    in_pong(
        "scene.program",
        ["memory[1] = 16'h580e", "memory[1] = 16'h580f"],
        "the_operand_is_the_listed_one",
    );
}

#[test]
fn a_text_whose_letters_are_mirrored() {
    in_pong(
        "scene.screen",
        [
            "font_data[with_glyph_q_column]",
            "font_data[~with_glyph_q_column]",
        ],
        "the_pixel_is_right",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_map_that_ignores_the_scale() {
    in_pong(
        "scene.screen",
        [
            ".y(y >> scale_bits), .pixel(tiles_pixel)",
            ".y(y), .pixel(tiles_pixel)",
        ],
        "the_pixel_is_right",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn sprites_that_ignore_the_scale() {
    in_pong(
        "scene.renderer",
        ["column = x >> scale_bits", "column = x"],
        "the_top_opaque_sprite_is_shown",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_detector_that_takes_every_sprite_for_wider() {
    in_pong(
        "scene.pairs",
        ["shared_width = 7'd8", "shared_width = 7'd9"],
        "the_swept_test_gets_their_moves",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_count_of_contacts_that_is_one_too_high() {
    in_pong(
        "scene.engine",
        [
            "shown_count_q <= count_q",
            "shown_count_q <= count_q + 16'd1",
        ],
        "new_contacts_are_counted",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_detector_that_does_not_hear_what_the_world_says() {
    let bug = [
        ".world_attrs(world_port_attrs), .events(events)",
        ".world_attrs(world_port_attrs ^ 2), .events(events)",
    ];
    in_pong("scene.engine", bug, "the_detector_hears_the_world");
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn wrong_wires_between_right_blocks() {
    for [right, wrong, theorem] in [
        [
            "outputs[13] = vga_vsync",
            "outputs[13] = vga_hsync",
            "the_pins_carry_the_syncs",
        ],
        [
            ".keys(keys), .steering(game",
            ".keys(keys & 16'hfff7), .steering(game",
            "the_rule_unit_hears_the_buttons",
        ],
        [
            ".subject(detector_subject), .still",
            ".subject(world_port_attrs), .still",
            "the_rule_unit_hears_the_detector",
        ],
        [
            ".still(game_still), .busy",
            ".still(game_still && !keys[0]), .busy",
            "the_sequencer_hears_of_a_pause",
        ],
    ] {
        in_pong("scene.engine", [right, wrong], theorem);
    }
}

#[test]
fn a_text_that_stores_a_3_as_a_2() {
    let bug = [
        "text_write_glyph = text_write[20:14]",
        "text_write_glyph = text_write[20:14] == 7'd4 ? 7'd3 : text_write[20:14]",
    ];
    in_pong("scene.screen", bug, "a_character_is_stored_as_it_is_sent");
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_repaint_that_misses_half_the_map() {
    let right = "asset_write && asset_map";
    let wrong = format!("{right} && !asset_address[8]");
    let report = refutation("invaders", "scene.screen", right, &wrong);
    assert!(
        report.contains("`a_repaint_reaches_its_cell` ("),
        "{report}"
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_second_pad_that_is_not_passed_on() {
    let bug = ["assign taken = now_q", "assign taken = now_q & 16'h00ff"];
    in_pong("scene.processor", bug, "the_buttons_are_passed_on");
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_processor_that_jumps_within_half_its_program() {
    in_pong(
        "scene.processor",
        ["address_mask = 14'd511", "address_mask = 14'd255"],
        "it_goes_to_the_right_instruction",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_count_of_sprites_that_stops_at_one() {
    let report = refutation(
        "invaders",
        "scene.sprites",
        "(match_count_q + 14'd1) & count_mask",
        "14'd1",
    );
    assert!(report.contains("`a_count_is_exact` ("), "{report}");
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn rules_that_hang_while_they_pad_a_text() {
    in_pong(
        "scene.waits",
        ["writes = cursor_q != target", "writes = 1'd1"],
        "padding_takes_a_clock_a_character",
    );
}

#[test]
fn a_large_map_that_shows_the_row_above() {
    let report = refutation(
        "blocks",
        "scene.map",
        "top_grid_number + row_q",
        "top_grid_number + row_q - 12'd1",
    );
    assert!(report.contains("`a_cell_is_sent_as_it_is` ("), "{report}");
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn layers_that_ignore_the_scale() {
    let report = refutation(
        "shooter",
        "scene.layers",
        "line(line_q >> scale_bits)",
        "line(line_q)",
    );
    assert!(
        report.contains("the_foremost_opaque_pixel_is_shown") || report.contains("lemma_row"),
        "{report}"
    );
}

#[test]
fn a_game_that_repaints_its_map_needs_no_pruned_bit() {
    let report = succeed(spritegate().args(["prove", "--scene", "maze", "scene.memories"]));
    assert_eq!(
        outcomes(&report),
        [["scene.memories", "proved"].map(str::to_owned)]
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_game_is_proved_with_its_loader_where_its_board_needs_one() {
    let arguments = ["prove", "--scene", "platformer", "--board", "icebreaker"];
    let report = succeed(spritegate().args(arguments));
    assert!(names(&report).contains(&"loader"));
}

#[test]
fn a_commit_that_stops_a_sprite_short() {
    refutation(
        "bounce",
        "scene.engine",
        "cursor_q_sprite != last_sprite",
        "cursor_q_sprite != 12'd2",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_cycle_budget_that_allows_too_much() {
    refutation("swarm-256", "scene.in-time", "balance_q[19]", "1'd0");
}

#[test]
fn a_push_that_stores_one_sprites_position_in_the_other() {
    refutation(
        "mixed",
        "scene.walls",
        "control_commit_b ? b_pixel_q",
        "control_commit_a ? b_pixel_q",
    );
}

#[test]
fn a_speed_too_fine_for_the_bits_that_are_stored() {
    let report = refutation(
        "bounce",
        "scene.memories",
        "= ~heading + 15'd1",
        "= ~heading",
    );
    assert!(report.contains("motions_needs_no_pruned_bit"), "{report}");
}

#[test]
fn a_scene_that_is_not_there_is_refused() {
    let error = fail(spritegate().args(["prove", "--scene", "nowhere.toml"]));
    assert!(error.contains("nowhere.toml"), "{error}");
}

#[test]
fn the_smallest_scenes_are_proved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.toml");
    let pair = "kind.a = {}\nkind.b = {}\nvariables.n = 0\nrule = [{ when = 'a hits b', do = 'n = 1' }]\n\
                sprite = [{ kind = 'a', position = [0, 0], velocity = [1, 0] }, { kind = 'b', position = [99, 0] }]";
    for (text, proofs) in [
        ("", &["scene.engine", "scene.in-time", "scene.screen"][..]),
        ("sprite = [{ position = [0, 0] }]", &["scene.renderer"]),
        (pair, &["scene.sprites"]),
    ] {
        std::fs::write(&path, format!("format = 2\n{text}")).unwrap();
        succeed(
            spritegate()
                .args(["prove", "--scene"])
                .arg(&path)
                .args(proofs),
        );
    }
}
