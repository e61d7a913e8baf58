use png::{BitDepth, ColorType};

use crate::project::*;
use crate::shared::images::{quartered, scene};

const BEHIND: u32 = 0x112233;

/// How a PNG of one row is drawn.
fn drawn<const N: usize>(
    samples: &[u8],
    configure: impl FnOnce(&mut png::Encoder<&mut Vec<u8>>),
) -> [u32; N] {
    let project = Project::new();
    project.write("a.png", encode([N as u32, 1], samples, configure));
    project.picture(&scene("")).row(0)
}

#[test]
fn indexed_at_every_depth_keeps_white_opaque() {
    let depths: [(_, &[u8]); 4] = [
        (BitDepth::One, &[0b0100_0000]),
        (BitDepth::Two, &[0b0001_0000]),
        (BitDepth::Four, &[0x01, 0x00]),
        (BitDepth::Eight, &[0, 1, 0]),
    ];
    for (depth, samples) in depths {
        let row = drawn(samples, |png| {
            png.set_color(ColorType::Indexed);
            png.set_depth(depth);
            png.set_palette(vec![255; 6]);
            png.set_trns(vec![0]);
        });
        assert_eq!(row, [BEHIND, WHITE, BEHIND], "{depth:?}");
    }
}

#[test]
fn grey_rgb_and_alpha_at_every_depth() {
    use BitDepth::*;
    use ColorType::*;
    let formats: [(_, _, &[u8], _); 11] = [
        (Grayscale, One, &[0b1000_0000], [WHITE, BLACK]),
        (Grayscale, Two, &[0b0110_0000], [0x555555, 0xaaaaaa]),
        (Grayscale, Four, &[0x3c], [0x333333, 0xcccccc]),
        (Grayscale, Eight, &[0x44, 0], [0x444444, BLACK]),
        (
            Grayscale,
            Sixteen,
            &[0x44, 0xff, 0xff, 0],
            [0x444444, WHITE],
        ),
        (GrayscaleAlpha, Eight, &[0, 128, 0, 127], [BLACK, BEHIND]),
        (
            GrayscaleAlpha,
            Sixteen,
            &[255, 0, 255, 0, 255, 0, 0, 255],
            [WHITE, BEHIND],
        ),
        (Rgb, Eight, &[255, 0, 0, 0, 0, 255], [RED, BLUE]),
        (
            Rgb,
            Sixteen,
            &[255, 0, 0, 255, 0, 0, 0, 0, 255, 255, 0, 0],
            [RED, GREEN],
        ),
        (
            Rgba,
            Eight,
            &[0, 255, 0, 255, 0, 255, 0, 0],
            [GREEN, BEHIND],
        ),
        (
            Rgba,
            Sixteen,
            &[0, 0, 0, 0, 255, 0, 255, 0, 0, 0, 0, 0, 0, 0, 0, 0],
            [BLUE, BEHIND],
        ),
    ];
    for (color, depth, samples, expected) in formats {
        let row = drawn(samples, |png| {
            png.set_color(color);
            png.set_depth(depth);
        });
        assert_eq!(row, expected, "{color:?} {depth:?}");
    }
}

#[test]
fn an_rgb_image_may_name_one_colour_as_transparent() {
    let row = drawn(&[255, 0, 255, 255, 0, 0], |png| {
        png.set_color(ColorType::Rgb);
        png.set_trns(vec![0, 255, 0, 0, 0, 255]);
    });
    assert_eq!(row, [BEHIND, RED]);
}

#[test]
fn flips_mirror_the_image() {
    for (flip, top) in [
        ("x", [GREEN, RED]),
        ("y", [BLUE, WHITE]),
        ("xy", [WHITE, BLUE]),
    ] {
        assert_eq!(
            quartered()
                .picture(&scene(&format!("flip = \"{flip}\"")))
                .row(0),
            top
        );
    }
}

#[test]
fn a_sheet_is_cut_left_to_right_and_then_down() {
    let animated = scene("size = [1, 1]\nanimation = { frames = 3, period = 2 }");
    for (frame, color) in [(1, RED), (2, GREEN), (4, BLUE), (6, RED)] {
        assert_eq!(
            quartered().run(&animated, frame + 1).picture.row(0),
            [color, BEHIND],
            "frame {frame}"
        );
    }
}

#[test]
fn a_strip_of_square_frames_needs_no_size() {
    let project = Project::new();
    project.write_image("a.png", [4, 2], |x, _| if x < 2 { RED } else { BLUE });
    let run = project.run(&scene("animation = { frames = 2, period = 1 }"), 2);
    assert_eq!(run.picture.row(1), [BLUE, BLUE, BEHIND]);
}
