//! `prove --scene`: the proofs of the one engine that a scene builds.

use crate::command::outcomes;
use crate::common::{fail, spritegate, succeed};
use crate::exported::Exported;

#[test]
fn a_game_is_proved_with_its_loader_where_its_board_needs_one() {
    let arguments = ["prove", "--scene", "platformer", "--board", "icebreaker"];
    let report = succeed(spritegate().args(arguments));
    assert_eq!(
        outcomes(&report),
        [["scene.engine", "proved"], ["scene.loader", "proved"]]
    );
}

#[test]
fn a_publisher_that_stops_a_sprite_short() {
    let exported = Exported::of_scene("bounce");
    assert!(succeed(&mut exported.prove()).contains("proved"));
    let short = exported.edit_circuit("cursor_q_sprite != last_sprite", "cursor_q_sprite != 12'd2");
    assert!(short.failure().contains(") is false"));
}

#[test]
fn a_scene_that_is_not_there_is_refused() {
    let error = fail(spritegate().args(["prove", "--scene", "nowhere.toml"]));
    assert!(error.contains("nowhere.toml"), "{error}");
}
