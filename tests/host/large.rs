//! Tests the largest engine, which has the grid, groups, animation, pixel-exact hits and the smallest tiles.

use std::path::PathBuf;
use std::sync::OnceLock;

use crate::bench::map::*;
use crate::bench::{Bench, Bus, build};
use crate::events::{FRESH, drain, pair};
use crate::picture::Picture;

fn bench() -> Bench {
    static BUILT: OnceLock<PathBuf> = OnceLock::new();
    let mut bench =
        Bench::start(BUILT.get_or_init(|| build(Bus::Spi, "--sprites 1024", "large", &[])));
    bench.until_line(0);
    bench
}

#[test]
fn written_images_and_groups_decide_who_collides() {
    const GHOST: u32 = 1 << 20;
    let bench = &mut bench();
    // The image is 8×1, and only its last pixel is opaque.
    bench.write(IMAGE_DATA + 4 * 1001, 0x1000);
    bench.place(1023, [1020, 300, 8, 1]);
    bench.write(SHAPE + 16 * 1023, shape(8, 1, 0));
    bench.write(IMAGE + 16 * 1023, 1000);
    bench.place(500, [2, 300, 1, 1]);
    bench.place(501, [3, 300, 1, 1]);
    bench.place(502, [3, 300, 1, 1]);
    bench.write(SHAPE + 16 * 502, shape(1, 1, 1) | GHOST);
    bench.step();
    assert_eq!(drain(bench), [pair(501, 1023) | FRESH]);
    assert!(!bench.has_status(OVERLOAD));
}

#[test]
fn a_sprite_that_a_host_puts_in_a_wall_is_taken_out() {
    let bench = &mut bench();
    bench.write(CELL + 4 * (10 * 128 + 10), SOLID | 1);
    bench.place(5, [60, 80, 8, 8]);
    bench.step();
    // One backs towards where it was, and the new one takes the shortest way.
    bench.write(POSITION + 16 * 5, position(79, 79));
    bench.place(6, [80, 82, 8, 8]);
    bench.step();
    bench.step();
    let places = [5, 6].map(|sprite| bench.read(POSITION + 16 * sprite));
    assert_eq!(places, [position(72, 79), position(80, 88)]);
}

#[test]
fn a_written_image_ends_the_animation() {
    let bench = &mut bench();
    assert_ne!(bench.frame(), bench.frame());
    bench.until_line(0);
    bench.write(PALETTE + 4 * 15, 0x123);
    bench.write(IMAGE_DATA + 4 * 900, 0x000f);
    bench.write(IMAGE, 900);
    bench.step();
    for _ in 0..2 {
        assert_eq!(
            bench.frame(),
            Picture::filled(0).with([100, 100, 1, 1], 0x123)
        );
    }
}

#[test]
fn the_longest_wait_and_the_last_cell_are_within_reach() {
    let bench = &mut bench();
    bench.write(CELL + 4 * (128 * 64 - 1), SOLID | 63);
    assert_eq!(bench.read(CELL + 4 * (128 * 64 - 1)), SOLID | 63);
    assert_eq!(bench.try_read(CELL + 4 * 128 * 64), None);

    bench.until_line(479);
    bench.ask("run 800");
    assert_eq!(bench.read(FRAME), 1, "the boundary must be under way");
    assert_eq!(bench.read(POSITION + 16), position(700, 700));
    assert_eq!(bench.read(FRAME), 2);
}

#[test]
fn one_burst_rewrites_128_sprites_within_a_frame() {
    let bench = &mut bench();
    let corner = |sprite: u32| [8 + sprite % 16 * 36, 8 + sprite / 16 * 50];
    let words = |sprite| {
        let [x, y] = corner(sprite);
        [position(x, y), 0, shape(20, 10, 15), 0]
    };
    bench.write(PALETTE + 4 * 15, 0x0f0);
    bench.until_line(0);
    let frame = bench.read(FRAME);
    assert!(bench.burst(
        "words",
        POSITION,
        &(0..128).flat_map(words).collect::<Vec<_>>()
    ));
    assert_eq!(bench.read(FRAME), frame);

    bench.step();
    let boxes = (0..128).map(corner);
    let expected = boxes.fold(Picture::filled(0), |it, [x, y]| {
        it.with([x, y, 20, 10], 0x0f0)
    });
    assert_eq!(bench.frame(), expected);
}

#[test]
fn a_burst_outlasts_the_longest_frame_boundary() {
    let bench = &mut bench();
    let places: Vec<_> = (0..400).map(|sprite| position(sprite, 700)).collect();
    bench.write(CONTROL, HOLD);
    bench.until_line(470);
    assert!(bench.burst("sprites", POSITION + 16 * 10, &places));
    for (sprite, place) in (10..).zip(places).step_by(7) {
        assert_eq!(bench.read(POSITION + 16 * sprite), place);
    }
}
