//! `spritegate new`.

use std::fs;

use serde_json::json;

use crate::common::{fail, succeed};
use crate::project::*;

#[test]
fn the_starter_is_a_game_that_fits_and_can_be_won() {
    let project = Project::new();
    assert_mentions(
        &succeed(&mut project.command(&["new", "mes jeux/été"])),
        &["spritegate play"],
    );
    succeed(&mut project.command(&["check", "mes jeux/été/scene.toml", "--board", "icebreaker"]));
    project.write("win.input", include_str!("../../scenes/starter/win.input"));
    let run = project.simulate("mes jeux/été", "model", 900, &["--input", "win.input"]);
    assert_eq!(
        run.last()["variables"],
        json!({ "pickups": 3, "deaths": 0, "won": 1 })
    );
}

#[test]
fn nothing_is_overwritten() {
    let project = Project::new();
    project.write("game/scene.toml", "mine");
    assert_mentions(
        &fail(&mut project.command(&["new", "game"])),
        &["already exists"],
    );
    assert_mentions(
        &fail(&mut project.command(&["new", "game/scene.toml"])),
        &["is a file"],
    );
    assert_eq!(
        fs::read_to_string(project.path("game/scene.toml")).unwrap(),
        "mine"
    );
}

#[test]
fn the_suggested_command_is_safe_to_paste() {
    let project = Project::new();
    for (name, start) in [("$(echo x) `echo y` it's \"mine\"!", ""), ("-game", "./")] {
        let said = succeed(&mut project.command(&["new", "--", name]));
        let pasted = format!(
            "spritegate() {{ printf '%s|' \"$@\"; }}\n{}",
            said.lines().last().unwrap()
        );
        let arguments = succeed(std::process::Command::new("sh").args(["-c", &pasted]));
        assert_eq!(arguments, format!("play|{start}{name}/scene.toml|"));
    }
}
