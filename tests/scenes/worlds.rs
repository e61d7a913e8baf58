//! Layers, levels and colours, as users write them.

use std::collections::BTreeSet;
use std::fs::File;

use crate::project::*;

fn warnings(project: &Project, toml: &str) -> String {
    project.write("game.toml", toml);
    let output = project.command(&["check", "game.toml"]).output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

/// An image in which each of the first `colors` pixels has a colour of its own.
fn rainbow(project: &Project, colors: u32) -> impl Fn(u32, u32) -> u32 + use<> {
    let pixel = move |x: u32, y: u32| {
        let rgb = 1 + (x + 32 * y) % colors * 7;
        0x11 * ((rgb >> 8) << 16 | (rgb >> 4 & 15) << 8 | rgb & 15)
    };
    project.write_image("rainbow.png", [32, 16], pixel);
    pixel
}

const RAINBOW: &str = "format = 2\nsprite = [{ position = [0, 0], image = 'rainbow.png' }]";

#[test]
fn one_image_may_have_255_colours() {
    let project = Project::new();
    let pixel = rainbow(&project, 255);
    assert_eq!(warnings(&project, RAINBOW), "");
    let picture = project.simulate("game.toml", "native", 1, &[]).picture;
    assert!(
        (0..512).all(|at| picture.at(at % 32, at / 32) == pixel(at as u32 % 32, at as u32 / 32))
    );
}

#[test]
fn more_are_reduced_to_near_ones_with_a_warning() {
    let project = Project::new();
    let pixel = rainbow(&project, 400);
    assert_mentions(
        &warnings(&project, RAINBOW),
        &["400 colours", "reduced to 255"],
    );
    let (picture, mut shown) = (project.picture(RAINBOW), BTreeSet::new());
    for (x, y) in (0..512).map(|at| (at % 32, at / 32)) {
        let [old, new] = [pixel(x as u32, y as u32), picture.at(x, y)].map(u32::to_be_bytes);
        assert!((0..4).all(|channel| old[channel].abs_diff(new[channel]) <= 3 * 0x11));
        shown.insert(new);
    }
    assert_eq!(shown.len(), 255);
}

#[test]
fn a_gif_comes_to_show_all_those_colours_and_the_background() {
    let project = Project::new();
    let _ = rainbow(&project, 255);
    project.write("game.toml", RAINBOW);
    project.simulate("game.toml", "model", 2, &["--gif", "out.gif"]);
    let mut gif = gif::Decoder::new(File::open(project.path("out.gif")).unwrap()).unwrap();
    let mut drawn = 0;
    while let Some(frame) = gif.read_next_frame().unwrap() {
        drawn += frame
            .buffer
            .iter()
            .filter(|&&it| Some(it) != frame.transparent)
            .count();
    }
    assert_eq!(drawn, 640 * 480);
}

#[test]
fn a_layer_may_be_rows_of_tiles_and_has_no_walls() {
    let run = Project::new().run(
        "format = 2
        sprite = [{ position = [0, 0], size = [4, 4], velocity = [1, 0] }]
        layer = [
            { rows = ['xx'], tiles.x = { color = '#f00', solid = true } },
            { rows = [' x'], tiles.x.color = '#0f0', front = true, position = [2, 0] },
        ]",
        9,
    );
    assert_eq!(
        [7, 8, 10, 17, 18].map(|x| run.picture.at(x, 0)),
        [RED, WHITE, GREEN, GREEN, BLACK]
    );
}

#[test]
fn the_top_of_the_scene_is_in_every_level() {
    let project = Project::new();
    let scene = "format = 2
        background = '#00f'
        sprite = [{ position = [0, 0], color = '#f00' }]
        rule = [{ when = 'every 2', do = 'goto 2' }]
        text = [{ position = [0, 100], text = '{level}', if = 'level == 2', background = '#0f0' }]
        level = [{}, { sprite = [{ position = [20, 0] }] }]";
    let probes = |frames| {
        let picture = project.run(scene, frames).picture;
        [(0, 0), (20, 0), (0, 107)].map(|(x, y)| picture.at(x, y))
    };
    assert_eq!([2, 3].map(probes), [[RED, BLUE, BLUE], [RED, WHITE, GREEN]]);
}

#[test]
fn mistakes_name_their_line_and_remedy() {
    let project = Project::new();
    project.write_image("sky.png", [16, 8], |_, _| BLUE);
    let sky = |keys: &str| format!("[[layer]]\nimage = 'sky.png'\n{keys}\n");
    let four_speeds = ["0", "0.5", "2", "3"]
        .map(|it| sky(&format!("parallax = {it}")))
        .concat();
    let two_levels = "[[level]]\nmap.rows = ['']\n[[level]]\n";
    for (toml, parts) in [
        (
            sky("paralax = 1"),
            ["game.toml:4", "did you mean `parallax`"],
        ),
        (sky("parallax = -1"), ["game.toml:4", "from 0 to 4"]),
        (sky("parallax = nan"), ["game.toml:4", "parallax"]),
        (sky("repeat = [true]"), ["game.toml:4", "[true, false]"]),
        (
            sky("rows = ['']"),
            ["game.toml:4", "remove one or the other"],
        ),
        (sky("position = [0.5, 0]"), ["game.toml:4", "whole number"]),
        ("[[layer]]".to_owned(), ["game.toml:2", "image = "]),
        (four_speeds, ["game.toml:11", "4 different speeds"]),
        (
            format!("{two_levels}map = {{ rows = [''], tile_size = 16 }}"),
            ["game.toml:4", "one `tile_size`"],
        ),
        (
            format!("{two_levels}kind.bat = {{}}"),
            ["game.toml:5", "kind"],
        ),
        (
            format!("{two_levels}[[rule]]\nwhen = 'step'\ndo = 'goto 3'"),
            ["game.toml:7", "from 1 to 2"],
        ),
        (
            "rule = [{ when = 'step', do = 'level = 2' }]".to_owned(),
            ["game.toml:2", "use `goto`"],
        ),
        (
            "[[level]]\n".repeat(33),
            ["game.toml:34", "at most 32 levels"],
        ),
        (
            "map = { rows = ['x'], tiles.x = { image = 'sky.png', animation.frames = 3 } }"
                .to_owned(),
            ["game.toml:2", "3 frames side by side are 24×8"],
        ),
    ] {
        project.refuses(&format!("format = 2\n{toml}"), &parts);
    }
    assert_mentions(
        &warnings(&project, &format!("format = 2\n{two_levels}")),
        &["`goto 2`"],
    );
}
