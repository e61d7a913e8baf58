//! The scenes that the manual prints are valid.

use crate::common::succeed;
use crate::project::*;

fn examples(page: &str) -> Vec<&str> {
    let blocks = page.split("```toml").skip(1);
    let examples: Vec<_> = blocks
        .map(|block| block.split_once("```").unwrap().0)
        .collect();
    assert!(!examples.is_empty());
    examples
}

#[test]
fn each_reference_example_is_a_scene_that_shows_something() {
    let project = Project::new();
    for (name, size) in [
        ("ball", [16, 16]),
        ("brick", [16, 16]),
        ("walk", [64, 16]),
        ("tiles", [128, 128]),
    ] {
        project.write_image(&format!("{name}.png"), size, |_, _| RED);
    }
    project.write("level.nam", [0x82; 960]);
    project.write("level.tmx", include_str!("tiled/flipped.tmx"));
    project.write("many.png", include_bytes!("tiled/many.png"));
    let blank = project.picture("format = 1");
    for page in [
        include_str!("../../docs/scenes.md"),
        include_str!("../../docs/maps.md"),
    ] {
        for example in examples(page) {
            assert!(project.picture(example) != blank, "{example}");
        }
    }
}

#[test]
fn the_tutorials_additions_fit_the_board() {
    let project = Project::new();
    let starter = include_str!("../../scenes/starter/scene.toml");
    let game = starter.to_owned() + &examples(include_str!("../../docs/tutorial.md")).concat();
    assert_eq!(project.run(&game, 1).positions().len(), 37);
    succeed(&mut project.command(&["check", "game.toml", "--board", "icebreaker"]));
    project.refuses(
        &game.replace("[240, 60]", "[200, 60]"),
        &["quick guard", "inside a wall"],
    );
}
