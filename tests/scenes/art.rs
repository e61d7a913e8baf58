//! Sheets with margins and gaps, atlases, and formats other than PNG.

use image::codecs::gif::GifEncoder;
use image::{Delay, Frame, RgbaImage};

use crate::project::*;

const COLORS: [u32; 4] = [RED, GREEN, BLUE, 0xffff00];

fn sprite(image: &str, keys: &str) -> String {
    format!("format = 2\n[[sprite]]\nposition = [0, 0]\nimage = {image}\n{keys}\n")
}

/// Four cells of 8×8 in two rows, with white round and between them.
fn sheet(margin: u32, gap: u32) -> Project {
    let project = Project::new();
    project.write_image("s.png", [16 + 2 * margin + gap; 2], |x, y| {
        let cell = |at: u32| {
            (0..2).find(|cell| (0..8).contains(&at.wrapping_sub(margin + cell * (8 + gap))))
        };
        cell(x)
            .zip(cell(y))
            .map_or(WHITE, |(column, row)| COLORS[(2 * row + column) as usize])
    });
    project
}

const FOUR_FRAMES: &str = "size = [8, 8]\nanimation = { frames = 4, period = 1 }";

#[test]
fn frames_and_tiles_are_cut_inside_margins_and_gaps() {
    let (project, image) = (sheet(2, 1), "{ file = 's.png', margin = 2, spacing = 1 }");
    let tiles = "rows = ['abcd']\ntiles = { a.tile = 0, b.tile = 1, c.tile = 2, d.tile = 3 }";
    let map = project.picture(&format!("[map]\ntileset = {image}\n{tiles}"));
    for (number, color) in COLORS.into_iter().enumerate() {
        let frame = project.run(&sprite(image, FOUR_FRAMES), number + 1).picture;
        assert_eq!(
            [
                frame.at(0, 0),
                frame.at(7, 7),
                map.at(8 * number, 0),
                map.at(8 * number + 7, 7)
            ],
            [color; 4]
        );
    }
    assert_eq!(project.warnings(&sprite(image, FOUR_FRAMES)), "");
}

#[test]
fn gaps_that_are_not_declared_are_pointed_out() {
    let advice = ["s.png is 21×21", "margin = 2, spacing = 1"];
    assert_mentions(
        &sheet(2, 1).warnings(&sprite("'s.png'", FOUR_FRAMES)),
        &advice,
    );
    sheet(2, 1).refuses("[map]\ntileset = 's.png'\nrows = []", &advice);
    assert_eq!(sheet(0, 0).warnings(&sprite("'s.png'", FOUR_FRAMES)), "");
}

#[test]
fn a_rectangle_is_cut_from_an_atlas() {
    let project = sheet(0, 0);
    let crop = |area: &str| format!("{{ file = 's.png', crop = {area} }}");
    let corner = crop("{ position = [7, 8], size = [2, 3] }");
    assert_eq!(
        project.picture(&sprite(&corner, "")).row(2),
        [BLUE, COLORS[3], BLACK]
    );
    assert_eq!(
        project
            .picture(&format!("format = 2\n[[layer]]\nimage = {corner}"))
            .row(2),
        [BLUE, COLORS[3], BLACK]
    );
    let strip = sprite(
        &crop("{ position = [8, 0], size = [8, 16] }"),
        "animation = { frames = 2, period = 1 }",
    );
    assert_eq!(project.run(&strip, 2).picture.at(0, 0), COLORS[3]);
    project.refuses(
        &sprite(&crop("{ position = [9, 0], size = [8, 8] }"), ""),
        &[":4: sprite.image.crop"],
    );
    project.refuses(
        &sprite("{ file = 's.png', spacng = 1 }", ""),
        &["did you mean `spacing`"],
    );
    project.refuses(
        &sprite("{ file = 's.png', margin = 8 }", ""),
        &["leaves nothing"],
    );
}

#[test]
fn bmp_gif_and_jpeg_are_read_whatever_their_names() {
    let project = Project::new();
    for name in ["a.bmp", "a.gif", "a.jpg"] {
        project.write_rgba(name, [32, 16], |x, _| {
            if x < 16 {
                [255, 0, 0, 255]
            } else {
                [0, 0, 255, 255]
            }
        });
        std::fs::rename(project.path(name), project.path("a.png")).unwrap();
        let picture = project.picture(&sprite("'a.png'", ""));
        assert_eq!(
            [4, 28, 32].map(|x| picture.at(x, 8)),
            [RED, BLUE, BLACK],
            "{name}"
        );
    }
}

#[test]
fn a_colour_may_be_made_transparent() {
    let picture = sheet(0, 0).picture(&sprite("{ file = 's.png', transparent = '#f00' }", ""));
    assert_eq!([picture.at(0, 0), picture.at(8, 0)], [BLACK, GREEN]);
}

/// Red for 50 ms, and green for 100.
pub fn animated_gif() -> Vec<u8> {
    let frame = |(color, millis): ([u8; 4], u32)| {
        Frame::from_parts(
            RgbaImage::from_pixel(4, 4, color.into()),
            0,
            0,
            Delay::from_numer_denom_ms(millis, 1),
        )
    };
    let mut file = Vec::new();
    GifEncoder::new(&mut file)
        .encode_frames([([255, 0, 0, 255], 50), ([0, 255, 0, 255], 100)].map(frame))
        .unwrap();
    file
}

#[test]
fn an_animated_gif_plays_at_its_own_pace() {
    let project = Project::new();
    project.write("a.gif", animated_gif());
    let colors =
        [3, 4, 9, 10].map(|frames| project.run(&sprite("'a.gif'", ""), frames).picture.at(0, 0));
    assert_eq!(colors, [RED, GREEN, GREEN, RED]);
}
