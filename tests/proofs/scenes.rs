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

#[test]
fn a_scene_with_no_image_is_proved() {
    let report = succeed(spritegate().args(["prove", "--scene", "bounce"]));
    assert_eq!(outcomes(&report).len(), 4);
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
    assert_eq!(
        outcomes(&report),
        ["engine", "in-time", "walls", "memories", "loader"]
            .map(|it| [format!("scene.{it}"), "proved".to_owned()])
    );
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
