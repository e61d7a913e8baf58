//! Tests `spritegate solve`. The circuit must reach the goal with the buttons that it writes.

use std::fs;
use std::path::Path;

use spritegate::Scene;
use spritegate::sim::Backend;

use crate::common::{fail, spritegate, succeed};
use crate::rig;

/// Solves a built-in game, and returns the circuit's last state with those buttons.
fn solved(game: &str, goal: &str) -> (Scene, spritegate::sim::State) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("way.input");
    let report = succeed(
        spritegate()
            .args(["solve", game, "--until", goal, "--timeout", "900", "--out"])
            .arg(&file),
    );
    let (_, rest) = report.split_once("--frames ").unwrap();
    let frames = rest.split('`').next().unwrap().parse().unwrap();
    let (scene, mut presses) = (
        Scene::load(game).unwrap(),
        rig::pads(&fs::read_to_string(file).unwrap()),
    );
    presses.resize(frames, Default::default());
    let last = rig::each_frame(&scene, Backend::Native, &presses)
        .last()
        .unwrap();
    (scene, last.state)
}

fn value((scene, state): &(Scene, spritegate::sim::State), name: &str) -> i32 {
    state.variables[scene.script.variable(name).unwrap()] / scene::ONE
}

#[test]
fn it_finds_a_way_to_a_score() {
    assert!(value(&solved("maze", "score >= 200"), "score") >= 200);
}

#[test]
#[ignore = "slow: `make replays` runs it"]
fn it_wins_the_maze() {
    let end = solved("maze", "stage == 2 and lives");
    assert!(value(&end, "stage") == 2 && value(&end, "lives") > 0);
}

#[test]
#[ignore = "slow: `make replays` runs it"]
fn it_gets_through_the_platformers_first_level() {
    assert_eq!(solved("platformer", "level == 2").1.level, 2);
}

#[test]
fn it_writes_nothing_when_it_gives_up_or_the_goal_is_wrong() {
    let folder = tempfile::tempdir().unwrap();
    let file: &Path = &folder.path().join("way.input");
    for (goal, complaint) in [
        ("lives == 9", "found no buttons"),
        ("livs == 0", "lives"),
        ("lives ==", "--until"),
    ] {
        let error = fail(
            spritegate()
                .args(["solve", "maze", "--timeout", "1", "--until", goal, "--out"])
                .arg(file),
        );
        assert!(error.contains(complaint) && !file.exists(), "{error}");
    }
}
