//! Tests scanlines and frames that are full or overloaded.

use spritegate::sim::Backend;

use crate::rig::{each_planned_frame, frames, game, game_in, idle, scene, sprite, write_png};
use compile::Plan;

/// Returns `count` sprites of 16 pixels on row `y`, about three pixels apart and at every alignment.
fn row(count: usize, y: f64) -> String {
    let one = |index: usize| {
        let color = format!("color = '#{:x}ff'; group = 'row'", index % 15);
        sprite([(3 * index + index / 9) as f64, y], [0., 0.], &color)
    };
    (0..count).map(one).collect()
}

const APART: &str = "[[rule]]\nbetween = ['row', 'row']\nresponse = 'ignore'\n";

#[test]
fn a_line_holds_196_sprites_of_16_pixels_even_among_1024() {
    let filler: String = (0..828)
        .map(|n| {
            sprite(
                [f64::from(n % 62 * 10), f64::from(200 + n / 62 * 10)],
                [0., 0.],
                "size = [8, 8]; color = '#0ff'",
            )
        })
        .collect();
    let frames = frames(
        &scene(&(filler + &row(196, 100.) + APART)),
        Backend::Native,
        &idle(2),
    );
    assert!(!frames[1].state.overflow);
    assert_eq!(
        frames[1].pixels[100 * 640 + 621],
        0x0ff,
        "the last sprite is drawn"
    );
}

#[test]
fn a_full_line_drops_its_highest_indices_and_says_so() {
    let last = sprite([620., 100.], [0., -7.], "color = '#0ff'; group = 'row'");
    let frames = frames(
        &scene(&(row(196, 100.) + &last + APART)),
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

/// Every word of the line buffer must be painted and cleared, whichever sprite rows follow each other.
#[test]
fn full_lines_of_any_widths_at_any_scale() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1));
    for (scale, widths) in [
        (1, &[9, 12][..]),
        (1, &[1, 4, 7, 10, 16, 33]),
        (2, &[3, 8, 11, 16]),
        (4, &[5, 12, 64]),
    ] {
        let mut toml = format!("scale = {scale}\nedges = 'wrap'\nresponse = 'ignore'\n");
        for &width in widths {
            let pixel = |x: usize, y: usize| {
                (!(x + y).is_multiple_of(5)).then_some(0x111 * ((x + width) % 7) as u16 + 1)
            };
            write_png(
                &folder.path().join(format!("{width}.png")),
                [width, 6],
                pixel,
            );
        }
        for _ in 0..700 {
            let (width, flip) = (
                random.choice(widths).unwrap(),
                ["", "; flip = 'x'"][random.usize(..2)],
            );
            let position = [random.i32(-20..660 / scale), random.i32(0..12)].map(f64::from);
            toml += &sprite(position, [1., 0.], &format!("image = '{width}.png'{flip}"));
        }
        let frames = frames(&game_in(&toml, folder.path()), Backend::Native, &idle(4));
        assert!(frames.iter().all(|frame| frame.state.overflow));
    }
}

#[test]
fn a_line_takes_the_first_256_however_many_sprites_there_are() {
    for count in [1025, 2049, 4097, 8192] {
        let place = |n: i32| {
            if n >= count - 257 {
                [2 * (count - n), 0]
            } else {
                [n % 150 * 4, 8 + n / 150 * 4]
            }
        };
        let toml: String = (0..count)
            .map(|n| sprite(place(n).map(f64::from), [0., 0.], "size = [2, 2]"))
            .collect();
        let frame = frames(&game(&toml), Backend::Native, &idle(2)).remove(1);
        assert!(frame.state.overflow);
        assert_eq!([2, 4].map(|x| frame.pixels[x]), [0, 0xfff], "{count}");
    }
}

#[test]
fn rules_count_every_sprite_of_a_large_swarm() {
    let toml = "response = 'ignore'
        variables.dots = 0
        kind.dot.size = [2, 2]
        swarm = [{ kind = 'dot', count = 4200 }]
        rule = [{ when = 'step', do = 'dots = count(dot)' }]";
    let frames = frames(&game(toml), Backend::Native, &idle(2));
    assert_eq!(frames[1].state.variable("dots"), Some(4200.0));
}

#[test]
fn moves_that_could_outlast_a_frame_are_refused() {
    let wall = sprite([500., 400.], [0., 0.], "immovable = true; size = [64, 64]");
    let map = "response = 'push-out'\nmap = { rows = ['#'], tiles.'#'.solid = true }\nkind.post.immovable = true";
    let swarms = "[[swarm]]\ncount = 4094\nspeed = [1, 7.5]\nsize = [2, 2]\n[[swarm]]\ncount = 1\nkind = 'post'";
    let error = spritegate::hw::Engine::new(&game(&format!("{map}\n{wall}{swarms}")))
        .err()
        .unwrap();
    assert!(
        error.to_string().contains("a frame has 420000; use fewer"),
        "{error}"
    );
}

#[test]
fn rules_move_and_spawn_sprites_whose_positions_are_in_spram() {
    let plan = Plan {
        contacts: true,
        positions: true,
        ..Plan::default()
    };
    let toml = "response = 'push-out'
        kind.dot = { size = [8, 8], limit = 60, gravity = 0.25 }
        swarm = [{ kind = 'dot', count = 40, speed = [1, 4] }]
        rule = [
            { when = 'step', for = 'dot', do = 'dot.x += 1' },
            { when = 'step', do = 'spawn dot at 300, 200' },
        ]";
    let last = each_planned_frame(&game(toml), plan, &idle(8))
        .last()
        .unwrap();
    assert_eq!(
        last.state.sprites.iter().filter(|it| !it.absent).count(),
        47
    );
}

#[test]
fn contacts_are_the_same_with_their_memories_in_spram() {
    let plans = [false, true].map(|positions| Plan {
        contacts: true,
        positions,
        ..Plan::default()
    });
    let responses = ["reverse", "elastic", "push-out", "rollback"];
    for (response, plan) in responses
        .into_iter()
        .flat_map(|it| plans.map(|plan| (it, plan)))
    {
        let toml = format!(
            "response = '{response}'\nbroad_phase = 'grid'
            sprite = [{{ position = [99, 99], immovable = true }}]
            swarm = [{{ count = 200, speed = [1, 6] }}]"
        );
        let last = each_planned_frame(&scene(&toml), plan, &idle(8))
            .last()
            .unwrap();
        assert!(last.state.collisions > 50, "{response}");
    }
}
