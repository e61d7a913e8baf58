//! Each mistake is reported with its file, line, key and remedy.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use scene::Scene;

use crate::shared::errors::{EVERY_KEY, SPRITE};
use crate::shared::project::*;

#[test]
fn settings() {
    let project = Project::new();
    project.refuses(
        "\nbackgrund = \"#000\"",
        &["game.toml:2: backgrund:", "did you mean `background`"],
    );
    project.refuses("[[sprites]]", &[":1: sprites:", "did you mean `sprite`"]);
    project.refuses(
        "gravity = 1",
        &["unknown key", "format, precision, background"],
    );
    project.refuses(
        "response = \"push_out\"",
        &[":1: response:", "did you mean `push-out`"],
    );
    project.refuses("edges = true", &["\"solid\", \"wrap\"", "found true"]);
    project.refuses(
        "background = \"#12345\"",
        &[":1: background:", "\"#ff8800\""],
    );
    project.refuses("background = \"#ééé\"", &["expected a colour"]);
    project.refuses("format = 0", &[":1: format:", "the number 1"]);
    project.refuses(
        &format!("{SPRITE}edges = \"wrap\""),
        &[":3: sprite.edges:", "top of the file"],
    );
}

#[test]
fn a_newer_format_is_blamed_before_its_unknown_keys() {
    Project::new().refuses(
        "gravity = 1\nformat = 3",
        &[":2: format:", "newer", "upgrade"],
    );
}

#[test]
fn toml_syntax() {
    let project = Project::new();
    project.refuses(
        "format = 1\nbackground = #fff",
        &["game.toml:2:", "in quotes", "background = #fff"],
    );
    project.refuses("edges = “wrap”", &[":1:", "straight quotes"]);
    project.refuses("[sprite]\n[sprite]", &[":2:", "[[sprite]]"]);
    project.refuses("<?xml version=\"1.0\"?>", &["Tiled map is not a scene"]);
    project.refuses(&format!("a = {}", "[".repeat(100_000)), &["not valid TOML"]);
}

#[test]
fn sprite_keys() {
    let cases: [(&str, &[&str]); _] = [
        (
            "colour = \"#f00\"",
            &["sprite.colour:", "did you mean `color`"],
        ),
        ("vel = [1, 1]", &["did you mean `velocity`"]),
        ("velocity = [33, 0]", &["sprite.velocity:", "at most 32"]),
        ("velocity = [0, -32.5]", &["at most 32"]),
        ("velocity = [0.001, 0]", &["0.001", "rounded to 0", "1/256"]),
        ("velocity = [nan, 0]", &["expected a number"]),
        ("velocity = [1, 2, 3]", &["a list of two", "a list of 3"]),
        (
            "size = [0, 8]",
            &["sprite.size:", "from 1 to 64", "found 0"],
        ),
        ("size = [8, 65]", &["found 65"]),
        ("size = [8.5, 8]", &["whole number"]),
        ("size = [8, 99999999999999999999999]", &["from 1 to 64"]),
        ("flip = \"h\"", &["\"x\", \"y\", \"xy\""]),
        (
            "player = { speed = 0 }",
            &["sprite.player.speed:", "above 0"],
        ),
        (
            "velocity = [1, 0]\nplayer = true",
            &["comes from the buttons"],
        ),
        ("animation = { frames = 2 }", &["needs a sprite sheet"]),
    ];
    for (keys, parts) in cases {
        Project::new().refuses(
            &format!("{SPRITE}{keys}"),
            &[&["game.toml:3: "], parts].concat(),
        );
    }
    Project::new().refuses(
        &format!("{SPRITE}\n[[sprite]]"),
        &[":4: sprite:", "`position` is missing"],
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_value_anywhere_is_accepted_or_refused_with_a_line(
        spot: prop::sample::Index,
        value in prop::sample::select(&[
            "0", "-1", "0.5", "63", "1023", "1024", "-1e300", "inf", "9223372036854775807", "true",
            "\"\"", "\"é\"", "[]", "[[]]", "{}", "1979-05-27",
        ]),
    ) {
        let words: Vec<&str> = EVERY_KEY.split([' ', '\n', ',', '[', ']']).collect();
        let values: Vec<&str> = words.into_iter().filter(|word| word.starts_with(|c: char| c == '"' || c.is_numeric())).collect();
        let old = spot.get(&values);
        let start = old.as_ptr().addr() - EVERY_KEY.as_ptr().addr();
        let scene = [&EVERY_KEY[..start], value, &EVERY_KEY[start + old.len()..]].concat();
        if let Err(error) = Scene::parse(&scene, Path::new(".")) {
            let message = error.to_string();
            let line: usize = message.split(':').nth(1).unwrap().parse().unwrap();
            prop_assert!(line >= 2 && message.starts_with("scene:"), "{message}");
        }
    }
}
