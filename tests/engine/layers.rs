//! Tests layers, colours and animated tiles on the circuit, in block RAM and in SPRAM.

use compile::Plan;
use spritegate::sim::Backend;

use crate::gallery::{Gallery, Layer};
use crate::rig::{each_planned_frame, frames, game_in, idle, write_png};

const FAR: Layer = Layer {
    size: [48, 40],
    parallax: [30, 70],
    repeats: [true, true],
    position: [0, 0],
    front: false,
};
const NEAR: Layer = Layer {
    size: [64, 150],
    parallax: [150, 100],
    repeats: [true, false],
    position: [-5, 21],
    front: true,
};
/// This layer moves with the map, so the two are merged.
const POSTER: Layer = Layer {
    size: [90, 70],
    parallax: [100, 100],
    repeats: [false, false],
    position: [171, 45],
    front: false,
};
const IN_SPRAM: Plan = Plan {
    saves: false,
    streams: false,
    compact: true,
    images: true,
    layers: true,
    collision_map: false,
    program: true,
    floor_tiles: false,
    floor_cells: false,
    positions: false,
    contacts: false,
    target: compile::Target::ICEBREAKER,
};

/// Returns the corners of four sprites, one on each side of a view whose corner is near (100, 30).
fn half_out_of_view(scale: usize) -> Vec<[usize; 2]> {
    vec![
        [95, 80],
        [150, 25],
        [100 + 640 / scale, 90],
        [160, 30 + 480 / scale],
    ]
}

#[test]
fn three_layers_are_right_at_every_fine_offset() {
    for (scale, tile_size, plan) in [
        (1, 8, IN_SPRAM),
        (2, 16, Plan::default()),
        (4, 32, IN_SPRAM),
        (2, 10, Plan::default()),
    ] {
        let gallery = Gallery {
            scale,
            tile_size,
            plan,
            corners: half_out_of_view(scale),
            world: [1024, 576],
            layers: vec![FAR, POSTER, NEAR],
            is_animated: true,
            ..Gallery::default()
        };
        // In that many frames, even the slowest layer goes through all four pixel offsets in a word.
        gallery.drift([93, 20], 14.max(tile_size as u16 + 1));
    }
}

#[test]
fn layers_are_right_at_the_four_edges_of_the_largest_worlds() {
    for world in [[16_384, 512], [704, 16_384]] {
        let gallery = Gallery {
            scale: 1,
            tile_size: 32,
            world,
            corners: vec![[0, 0], [world[0] - 20, world[1] - 12]],
            layers: vec![
                FAR,
                Layer {
                    repeats: [true; 2],
                    size: [64, 32],
                    ..NEAR
                },
            ],
            ..Gallery::default()
        };
        assert_eq!(
            gallery.tour_of_corners()[2],
            [world[0] as u16 - 640, world[1] as u16 - 480]
        );
    }
}

#[test]
fn pixels_of_every_depth_are_right_wherever_they_are() {
    // With 60 colours each and four regions, there are too few banks to read them side by side.
    let crowded = Plan {
        collision_map: true,
        ..IN_SPRAM
    };
    let plans = [Plan::default(), IN_SPRAM, crowded];
    for (colors, plan) in [(1, 1), (3, 0), (3, 1), (60, 0), (60, 1), (60, 2)] {
        let gallery = Gallery {
            colors,
            plan: Plan {
                program: plan == 2,
                ..plans[plan]
            },
            corners: half_out_of_view(2),
            layers: vec![FAR, NEAR],
            ..Gallery::default()
        };
        gallery.drift([101, 31], 5);
    }
}

#[test]
fn a_small_map_may_have_many_colours() {
    let gallery = Gallery {
        colors: 127,
        corners: half_out_of_view(2),
        ..Gallery::default()
    };
    gallery.drift([101, 31], 4);
}

#[test]
fn layers_stand_still_with_a_camera_that_does() {
    let gallery = Gallery {
        layers: vec![FAR, NEAR],
        is_animated: true,
        ..Gallery::default()
    };
    assert_eq!(
        gallery.tour("camera.position = [333, 37]", "5 none"),
        [[333, 37]; 5]
    );
}

#[test]
fn three_layers_take_nothing_from_the_sprites_on_a_line() {
    let folder = tempfile::tempdir().unwrap();
    write_png(&folder.path().join("dots.png"), [16, 16], |x, y| {
        (x == y).then_some(0x00f)
    });
    write_png(&folder.path().join("sprite.png"), [16, 16], |x, _| {
        Some(0x100 * (x as u16 % 15 + 1))
    });
    for (count, overflows) in [(196, false), (197, true)] {
        let mut toml = format!(
            "response = 'ignore'
            layer = [
                {{ image = 'dots.png', parallax = 0.5, repeat = true }},
                {{ image = 'dots.png', parallax = 2, repeat = true, front = true }},
            ]
            map = {{ rows = ['{}'], tiles.x.color = '#0f0' }}\n",
            "x ".repeat(50)
        );
        for number in 0..count {
            toml += &format!(
                "[[sprite]]\nposition = [{}, 4]\nimage = 'sprite.png'\n",
                3 * number
            );
        }
        let (scene, presses) = (game_in(&toml, folder.path()), idle(1));
        let mut shown = frames(&scene, Backend::Native, &presses);
        shown.extend(each_planned_frame(&scene, IN_SPRAM, &presses));
        for frame in shown {
            assert_eq!(frame.state.overflow, overflows);
            // This is one of the last pixels of the 196th sprite.
            assert_eq!(frame.pixels[4 * 640 + 599], 0xf00);
        }
    }
}
