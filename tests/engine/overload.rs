//! Full lines and full frames.

use spritegate::sim::Backend;

use crate::rig::{frames, idle, scene, sprite};

/// `count` sprites of 16 pixels on row `y`, four pixels apart and at every alignment.
fn row(count: usize, y: f64) -> String {
    let one = |index: usize| {
        let color = format!("color = '#{:x}ff'; group = 'row'", index % 15);
        sprite(
            [(4 * index + index % 4) as f64 / 1.04, y].map(f64::floor),
            [0., 0.],
            &color,
        )
    };
    (0..count).map(one).collect()
}

const APART: &str = "[[rule]]\nbetween = ['row', 'row']\nresponse = 'ignore'\n";

#[test]
fn a_line_holds_156_sprites_of_16_pixels_even_among_1024() {
    let filler: String = (0..868)
        .map(|n| {
            sprite(
                [f64::from(n % 62 * 10), f64::from(200 + n / 62 * 10)],
                [0., 0.],
                "size = [8, 8]; color = '#0ff'",
            )
        })
        .collect();
    let frames = frames(
        &scene(&(filler + &row(156, 100.) + APART)),
        Backend::Native,
        &idle(2),
    );
    assert!(!frames[1].state.overflow);
    assert_eq!(
        frames[1].pixels[100 * 640 + 614],
        0x5ff,
        "the last sprite is drawn"
    );
}

#[test]
fn a_full_line_drops_its_highest_indices_and_says_so() {
    let last = sprite([620., 100.], [0., -7.], "color = '#0ff'; group = 'row'");
    let frames = frames(
        &scene(&(row(156, 100.) + &last + APART)),
        Backend::Native,
        &idle(5),
    );
    let overflow: Vec<_> = frames.iter().map(|frame| frame.state.overflow).collect();
    assert_eq!(overflow, [true, true, true, false, false]);
    let column = |y: usize| frames[1].pixels[y * 640 + 630];
    assert_eq!((column(99), column(100)), (0x0ff, 0));
}

#[test]
fn a_heap_loses_its_highest_pairs_and_nothing_else() {
    let settings = [
        "broad_phase = 'all-pairs'",
        "broad_phase = 'grid'",
        "collision = 'pixel'\nresponse = 'push-out'",
        "collision = 'pixel'\nresponse = 'rollback'\nbroad_phase = 'grid'",
    ];
    for setting in settings {
        let one = |n: i32| {
            sprite(
                [f64::from(n % 5), f64::from(n % 3)],
                [f64::from(n % 7 - 3), f64::from(n % 11 - 5)],
                "size = [7, 64]",
            )
        };
        let toml = format!("{setting}\n{}", (0..300).map(one).collect::<String>());
        let frames = frames(&scene(&toml), Backend::Native, &idle(4));
        let state = &frames[1].state;
        assert!(state.overflow && state.hits.contains(&[0, 1]), "{setting}");
        assert!(state.hits.iter().all(|&[_, b]| b < 299), "{setting}");
        assert!(
            frames
                .iter()
                .all(|frame| frame.busy_clocks() < Some(419_990)),
            "{setting}"
        );
    }
}
