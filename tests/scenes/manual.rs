//! The scenes that the manual prints are valid.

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
    project.write("tiles.chr", [0xff; 4096]);
    project.write("level.pal", crate::nes::PALETTE);
    project.write("level.tmx", include_str!("tiled/flipped.tmx"));
    project.write("many.png", include_bytes!("tiled/many.png"));
    let blank = project.picture("format = 1");
    for page in [
        include_str!("../../docs/scenes.md"),
        include_str!("../../docs/maps.md"),
        include_str!("../../docs/worlds.md"),
        include_str!("../../docs/rules.md"),
        include_str!("../../README.md"),
    ] {
        for example in examples(page) {
            assert!(project.picture(example) != blank, "{example}");
        }
    }
}
