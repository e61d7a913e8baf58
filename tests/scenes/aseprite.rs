//! Aseprite files, which these tests write byte by byte from the format's specification.

use std::io::Write;

use crate::project::*;

const VISIBLE: u16 = 1;
const GROUP: u16 = 1;
const TILEMAP: u16 = 2;
const MULTIPLY: u16 = 1;
const HUE: u16 = 12;
const PING_PONG: u8 = 2;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn text(text: &str) -> Vec<u8> {
    [words(&[text.len() as u16]), text.into()].concat()
}

/// Files, frames and chunks all start with their length and a mark.
fn block(mark: u16, parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [
        (body.len() as u32 + 6).to_le_bytes().into(),
        words(&[mark]),
        body,
    ]
    .concat()
}

fn layer(flags: u16, kind: u16, depth: u16, mode: u16, opacity: u8) -> Vec<u8> {
    let tileset = vec![0; if kind == TILEMAP { 4 } else { 0 }];
    block(
        0x2004,
        &[
            words(&[flags, kind, depth, 0, 0, mode]),
            vec![opacity, 0, 0, 0],
            text("art"),
            tileset,
        ],
    )
}

fn plain_layer() -> Vec<u8> {
    layer(VISIBLE, 0, 0, 0, 255)
}

fn cel_header(layer: u16, x: u16, kind: u16) -> Vec<u8> {
    [
        words(&[layer, x, 0]),
        vec![255],
        words(&[kind, 0]),
        vec![0; 5],
    ]
    .concat()
}

/// One row of `width` pixels.
fn cel(layer: u16, x: u16, width: u16, pixels: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(pixels).unwrap();
    block(
        0x2005,
        &[
            cel_header(layer, x, 2),
            words(&[width, 1]),
            packer.finish().unwrap(),
        ],
    )
}

fn rgb_cel(layer: u16, x: u16, colors: &[u32]) -> Vec<u8> {
    let pixels: Vec<_> = colors
        .iter()
        .flat_map(|color| (color << 8 | 255).to_be_bytes())
        .collect();
    cel(layer, x, colors.len() as u16, &pixels)
}

fn tags(tags: &[(&str, [u16; 2], u8)]) -> Vec<u8> {
    let tag = |&(name, frames, direction): &(&str, [u16; 2], u8)| {
        [words(&frames), vec![direction], vec![0; 12], text(name)].concat()
    };
    block(
        0x2018,
        &[
            words(&[tags.len() as u16, 0, 0, 0, 0]),
            tags.iter().flat_map(tag).collect(),
        ],
    )
}

/// A sprite of 4×1 pixels, whose frames last three steps.
fn file(bits: u16, frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
    let frame = |chunks: &Vec<Vec<u8>>| {
        let count = chunks.len() as u16;
        block(0xf1fa, &[words(&[count, 50, 0, count, 0]), chunks.concat()])
    };
    let mut header = words(&[frames.len() as u16, 4, 1, bits, 1, 0]);
    header.resize(122, 0);
    block(0xa5e0, &[header, frames.iter().flat_map(frame).collect()])
}

/// Red, green and blue frames, and one that is linked to the first.
pub fn tagged() -> Vec<u8> {
    let tags = tags(&[("walk", [0, 2], PING_PONG), ("Is hurt", [3, 3], 0)]);
    let linked = block(0x2005, &[cel_header(0, 0, 1), words(&[0])]);
    let still = |color| vec![rgb_cel(0, 0, &[color])];
    file(
        32,
        &[
            [vec![plain_layer(), tags], still(RED)].concat(),
            still(GREEN),
            still(BLUE),
            vec![linked],
        ],
    )
}

/// Clear, green, and two that it leaves unpainted.
pub fn indexed() -> Vec<u8> {
    let entries = [[255, 0, 0, 255], [0, 255, 0, 255]].map(|color| [&[0, 0], &color[..]].concat());
    let palette = block(
        0x2019,
        &[words(&[2, 0, 0, 0, 1, 0, 0, 0, 0, 0]), entries.concat()],
    );
    file(8, &[vec![palette, plain_layer(), cel(0, 0, 2, &[0, 1])]])
}

const SCENE: &str =
    "format = 2\nkind.hero.image = 'a.aseprite'\nsprite = [{ kind = 'hero', position = [0, 0] }]\n";

fn project(file: Vec<u8>) -> Project {
    let project = Project::new();
    project.write("a.aseprite", file);
    project
}

#[test]
fn tags_are_named_animations() {
    let project = project(tagged());
    let color = |more: &str, frames| {
        project
            .run(&format!("{SCENE}{more}"), frames)
            .picture
            .at(0, 0)
    };
    assert_eq!(
        [3, 4, 7, 10, 13].map(|frames| color("", frames)),
        [RED, GREEN, BLUE, GREEN, RED]
    );
    let hurt = "rule = [{ when = 'every 7', do = 'hero shows Is_hurt' }]";
    assert_eq!(
        [7, 8, 11].map(|frames| color(hurt, frames)),
        [BLUE, RED, RED]
    );
    project.refuses(
        &format!("{SCENE}{}", hurt.replace("Is_hurt", "wakl")),
        &["did you mean `walk`"],
    );
}

#[test]
fn layers_are_blended_unless_they_or_their_groups_are_hidden() {
    let layers = [
        (plain_layer(), 0, vec![WHITE, WHITE, 0xffff00, WHITE]),
        (layer(VISIBLE, 0, 0, 0, 170), 1, vec![BLUE]),
        (layer(VISIBLE, 0, 0, MULTIPLY, 255), 2, vec![0x00ffff]),
        (layer(0, GROUP, 0, 0, 255), 0, vec![]),
        (layer(VISIBLE, 0, 1, 0, 255), 0, vec![RED; 4]),
    ];
    let cels = (0..)
        .zip(&layers)
        .filter(|(_, it)| !it.2.is_empty())
        .map(|(number, (_, x, colors))| rgb_cel(number, *x, colors));
    let chunks = layers.iter().map(|it| it.0.clone()).chain(cels).collect();
    assert_eq!(
        project(file(32, &[chunks])).picture(SCENE).row(0),
        [WHITE, 0x5555ff, GREEN, WHITE]
    );
}

#[test]
fn indexed_and_grey_files_keep_their_transparency() {
    let scene = format!("background = '#00f'\n{SCENE}");
    assert_eq!(
        project(indexed()).picture(&scene).row(0),
        [BLUE, GREEN, BLUE]
    );
    let grey = file(
        16,
        &[vec![plain_layer(), cel(0, 0, 2, &[255, 0, 0x44, 255])]],
    );
    assert_eq!(project(grey).picture(&scene).row(0), [BLUE, 0x444444, BLUE]);
}

#[test]
fn what_cannot_be_shown_is_named() {
    let with = |layer| project(file(32, &[vec![layer, rgb_cel(0, 0, &[RED])]]));
    assert_mentions(
        &with(layer(VISIBLE, 0, 0, HUE, 255)).warnings(SCENE),
        &["a.aseprite", "\"art\"", "Hue"],
    );
    with(layer(VISIBLE, TILEMAP, 0, 0, 255))
        .refuses(SCENE, &["a.aseprite", "tilemap layer", "convert"]);
    for length in (0..tagged().len()).step_by(5) {
        project(tagged()[..length].into()).refuses(SCENE, &["a.aseprite"]);
    }
}
