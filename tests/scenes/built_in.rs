use std::collections::BTreeSet;
use std::fs;

use serde_json::json;

use crate::common::{fail, succeed};
use crate::project::*;

const SCENES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scenes");
const SPRITE_COUNTS: [(&str, usize); 24] = [
    ("testcard", 0),
    ("bounce", 4),
    ("mixed", 8),
    ("balls", 10),
    ("hardest", 5),
    ("gems", 11),
    ("pong", 9),
    ("breakout", 43),
    ("invaders", 36),
    ("frogger", 31),
    ("maze", 4),
    ("platformer", 10),
    ("shooter", 240),
    ("blocks", 9),
    ("miner", 13),
    ("asteroids", 66),
    ("quest", 15),
    ("racer", 24),
    ("swarm-256", 256),
    ("swarm-512", 512),
    ("swarm-1024", 1024),
    ("swarm-2048", 2048),
    ("swarm-4096", 4096),
    ("swarm-8192", 8192),
];

#[test]
fn every_scene_file_is_built_in_with_its_images() {
    let files = fs::read_dir(SCENES)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let files: BTreeSet<_> = files.filter(|name| name.ends_with(".toml")).collect();
    assert_eq!(
        files,
        SPRITE_COUNTS.map(|(name, _)| format!("{name}.toml")).into()
    );

    let empty = Project::new();
    for (name, count) in SPRITE_COUNTS {
        let built_in = empty.simulate(name, "model", 3, &[]);
        let from_file = empty.simulate(&format!("{SCENES}/{name}.toml"), "model", 3, &[]);
        assert_eq!(built_in.velocities().len(), count, "{name}");
        assert!(
            built_in.trace == from_file.trace && built_in.picture == from_file.picture,
            "{name}"
        );
        assert_eq!(built_in.trace[1]["overflow"], json!(false), "{name}");
    }
}

#[test]
fn all_but_the_largest_are_within_the_icebreaker() {
    for (name, _) in SPRITE_COUNTS {
        let board = match name {
            "swarm-4096" => "ulx3s-25f",
            "swarm-8192" => "ulx3s-85f",
            _ => "icebreaker",
        };
        succeed(&mut Project::new().command(&["check", name, "--board", board]));
    }
}

#[test]
fn each_is_copied_whole_with_its_recordings() {
    let project = Project::new();
    for (name, _) in SPRITE_COUNTS {
        let folder = format!("my {name}");
        succeed(&mut project.command(&["new", &folder, "--from", name]));
        let [copy, original] =
            [&folder, name].map(|scene| project.simulate(scene, "model", 3, &[]));
        assert!(
            copy.trace == original.trace && copy.picture == original.picture,
            "{name}"
        );
        for outcome in ["win", "lose"] {
            assert_eq!(
                fs::read(project.path(&format!("{folder}/{outcome}.input"))).ok(),
                fs::read(format!("{SCENES}/{name}-{outcome}.input")).ok(),
            );
        }
    }
    let message = fail(&mut project.command(&["new", "game", "--from", "pnog"]));
    assert_mentions(&message, &["did you mean `pong`"]);
    project.write("game/win.input", "mine");
    let message = fail(&mut project.command(&["new", "game", "--from", "pong"]));
    assert_mentions(&message, &["win.input already exists"]);
    assert_eq!(fs::read_dir(project.path("game")).unwrap().count(), 1);
}

#[test]
fn the_games_get_no_warning() {
    for name in [
        "pong",
        "breakout",
        "invaders",
        "frogger",
        "maze",
        "platformer",
        "shooter",
        "blocks",
        "miner",
        "asteroids",
        "quest",
        "racer",
    ] {
        let check = ["check", name, "--board", "icebreaker-gamepad"];
        let output = Project::new().command(&check).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{name}");
    }
}

#[test]
fn a_board_that_cannot_save_says_so() {
    let project = Project::new();
    let board =
        include_str!("../../boards/ulx3s-25f.toml").replace("..", env!("CARGO_MANIFEST_DIR"));
    fs::write(
        project.path("mine.toml"),
        board.split_once("flash_pins").unwrap().0,
    )
    .unwrap();
    let check = ["check", "blocks", "--board", "mine.toml"];
    let output = project.command(&check).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("but not the power"));
}

#[test]
fn bounce_is_four_boxes_on_black() {
    let run = Project::new().simulate("bounce", "model", 1, &[]);
    let corners = [[100, 100], [300, 200], [500, 150], [200, 350]];
    assert_eq!(run.positions(), corners);
    assert_eq!(run.velocities(), [[1.0, 1.0]; 4]);
    for ([x, y], color) in corners.into_iter().zip([RED, GREEN, BLUE, RED | GREEN]) {
        let diagonal = [0, 15, 16].map(|step| run.picture.at(x as usize + step, y as usize + step));
        assert_eq!(diagonal, [color, color, BLACK]);
    }
}

#[test]
fn a_file_wins_over_a_built_in_scene_but_a_bare_folder_does_not() {
    let project = Project::new();
    project.write("bounce", "[[sprite]]\nposition = [1, 2]");
    project.write("mixed/top.v", "");
    assert_eq!(
        project.simulate("bounce", "model", 1, &[]).positions(),
        [[1, 2]]
    );
    assert_eq!(
        project.simulate("mixed", "model", 1, &[]).positions().len(),
        8
    );
}

#[test]
fn an_unknown_name_lists_the_built_in_scenes() {
    let message = fail(&mut Project::new().command(&["sim", "bonce", "--frames", "1"]));
    assert_mentions(
        &message,
        &[
            "`bonce`",
            "did you mean `bounce`",
            "swarm-256, swarm-512, swarm-1024",
        ],
    );
}
