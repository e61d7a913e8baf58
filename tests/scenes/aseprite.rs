//! Aseprite files, which these tests write byte by byte from the format's specification.

use std::io::Write;

use crate::project::*;

const VISIBLE: u16 = 1;
const GROUP: u16 = 1;
const TILEMAP: u16 = 2;
const MULTIPLY: u16 = 1;
const SATURATION: u16 = 13;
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

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn long_words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// One row of `width` pixels.
fn cel(layer: u16, x: u16, width: u16, pixels: &[u8]) -> Vec<u8> {
    block(
        0x2005,
        &[cel_header(layer, x, 2), words(&[width, 1]), packed(pixels)],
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

/// A sprite of 20×2 pixels: one tile of 2×2 in each of its eight poses, and then an empty cell. The tilemap
/// starts a cell to the left of the canvas. Its tileset claims `extra` tiles that it does not have.
pub fn tilemap(extra: u32) -> Vec<u8> {
    let pixels = [[WHITE; 4], [RED, GREEN, BLUE, WHITE]].concat();
    let pixels: Vec<_> = pixels
        .iter()
        .flat_map(|it| (it << 8 | 255).to_be_bytes())
        .collect();
    let tiles = packed(&pixels);
    let header = [
        long_words(&[0, 2 | 4, 2 + extra]),
        words(&[2, 2, 1]),
        vec![0; 14],
        text("set"),
    ];
    let tileset = block(
        0x2023,
        &[header.concat(), long_words(&[tiles.len() as u32]), tiles],
    );
    let poses = [0, 0, 1, 2, 3, 4, 5, 6, 7].map(|flips: u32| 1 | flips.reverse_bits());
    let cel = [
        cel_header(0, -2i16 as u16, 3),
        words(&[10, 1, 32]),
        long_words(&[0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29]),
        vec![0; 10],
        packed(&long_words(&[&poses[..], &[0]].concat())),
    ];
    let chunks = vec![
        tileset,
        layer(VISIBLE, TILEMAP, 0, 0, 255),
        block(0x2005, &cel),
    ];
    let mut file = file(32, &[chunks]);
    file[8..12].copy_from_slice(&words(&[20, 2]));
    file
}

/// White, under a see-through group in which blue covers red, under a group that multiplies by yellow.
pub fn groups(are_composited: bool) -> Vec<u8> {
    let chunks = vec![
        plain_layer(),
        layer(VISIBLE, GROUP, 0, 0, 170),
        layer(VISIBLE, 0, 1, 0, 255),
        layer(VISIBLE, 0, 1, 0, 255),
        layer(VISIBLE, GROUP, 0, MULTIPLY, 255),
        layer(VISIBLE, 0, 1, 0, 255),
        rgb_cel(0, 0, &[WHITE; 2]),
        rgb_cel(2, 0, &[RED; 2]),
        rgb_cel(3, 0, &[BLUE; 2]),
        rgb_cel(5, 1, &[0xffff00]),
    ];
    let mut file = file(32, &[chunks]);
    file[14] |= 2 * u8::from(are_composited);
    file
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
fn a_tilemap_is_drawn_with_its_flips() {
    let picture = project(tilemap(0)).picture(SCENE);
    let tile =
        |cell: usize| [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[x, y]| picture.at(2 * cell + x, y));
    assert_eq!(
        std::array::from_fn(tile),
        [
            [RED, GREEN, BLUE, WHITE],
            [GREEN, RED, WHITE, BLUE],
            [BLUE, WHITE, RED, GREEN],
            [WHITE, BLUE, GREEN, RED],
            [RED, BLUE, GREEN, WHITE],
            [BLUE, RED, WHITE, GREEN],
            [GREEN, WHITE, RED, BLUE],
            [WHITE, GREEN, BLUE, RED],
            [BLACK; 4],
            [BLACK; 4],
        ]
    );
}

#[test]
fn a_group_is_blended_as_a_whole_if_the_file_says_so() {
    assert_eq!(
        project(groups(true)).picture(SCENE).row(0),
        [0x5555ff, 0x555500]
    );
    assert_eq!(
        project(groups(false)).picture(SCENE).row(0),
        [BLUE, 0xffff00]
    );
}

/// Each row is a mode: opaque on opaque, see-through on opaque, and opaque on see-through.
const BLENDS: [[u32; 3]; 19] = [
    [0xb57, 0x798, 0xb57], // Normal
    [0x236, 0x724, 0x536], // Multiply
    [0xcae, 0xe9a, 0xc8b], // Screen
    [0x46d, 0xe37, 0x75b], // Overlay
    [0x357, 0x726, 0x657], // Darken
    [0xb8d, 0xe98, 0xb7b], // Lighten
    [0xbcf, 0xf7c, 0xb9c], // ColorDodge
    [0x00b, 0xc12, 0x429], // ColorBurn
    [0x95c, 0xa77, 0x95a], // HardLight
    [0x57d, 0xe36, 0x76b], // SoftLight
    [0x836, 0xb74, 0x946], // Difference
    [0xa88, 0xc87, 0xa78], // Exclusion
    [0xe47, 0x576, 0xd47], // Hue
    [0x58b, 0xc36, 0x779], // Saturation
    [0xb57, 0x566, 0xb57], // Color
    [0x38d, 0xf58, 0x67b], // Luminosity
    [0xedf, 0xfac, 0xdac], // Addition
    [0x036, 0xb12, 0x446], // Subtract
    [0x4ff, 0xf29, 0x7bc], // Divide
];

#[test]
fn every_blend_mode_has_aseprites_colours() {
    let pixels = |colors: [u32; 4]| colors.map(u32::to_be_bytes).concat();
    let below = pixels([0x3388ddff, 0xee2266ff, 0x3388dd66, 0]);
    let above = pixels([0xbb5577ff, 0x44cc99aa, 0xbb5577ff, 0xbb5577ff]);
    let mut chunks = vec![plain_layer(), cel(0, 0, 76, &below.repeat(19))];
    for mode in 0..19 {
        chunks.extend([
            layer(VISIBLE, 0, 0, mode, 255),
            cel(1 + mode, 4 * mode, 4, &above),
        ]);
    }
    let mut file = file(32, &[chunks]);
    file[8] = 76;
    let picture = project(file).picture("format = 2\nlayer = [{ image = 'a.aseprite' }]");
    let short = |color: u32| color >> 8 & 0xf00 | color >> 4 & 0xf0 | color & 0xf;
    for (mode, [first, second, third]) in BLENDS.into_iter().enumerate() {
        let seen = [0, 1, 2, 3].map(|x| short(picture.at(4 * mode + x, 0)));
        assert_eq!(seen, [first, second, third, 0xb57], "mode {mode}");
    }
}

#[test]
fn grey_stays_grey_in_the_saturation_mode_except_in_old_files() {
    let palettes = [block(0x0004, &[words(&[0])]), block(0x2019, &[vec![0; 20]])];
    for (saved, wanted) in [(&palettes[..1], 0x888888), (&palettes, 0xee6666)] {
        let layers = [plain_layer(), layer(VISIBLE, 0, 0, SATURATION, 255)];
        let cels = [rgb_cel(0, 0, &[0x888888]), rgb_cel(1, 0, &[WHITE])];
        let file = file(32, &[[saved, &layers, &cels].concat()]);
        assert_eq!(project(file).picture(SCENE).at(0, 0), wanted);
    }
}

#[test]
fn what_cannot_be_shown_is_named() {
    let with = |layer| project(file(32, &[vec![layer, rgb_cel(0, 0, &[RED])]]));
    assert_mentions(
        &with(layer(VISIBLE, 0, 0, 19, 255)).warnings(SCENE),
        &["a.aseprite", "\"art\"", "unknown blend mode"],
    );
    // This makes the tileset a link to another file.
    let mut linked = tilemap(0);
    linked[128 + 16 + 10] = 1;
    project(linked).refuses(SCENE, &["a.aseprite", "another file", "convert"]);
    for length in (0..tagged().len()).step_by(5) {
        project(tagged()[..length].into()).refuses(SCENE, &["a.aseprite"]);
    }
}
