//! Tests each response's outcome on the circuit.

use spritegate::sim::State;

use crate::rig::{buttons, idle, physics, player, scene, scene_in, sprite, write_png};

fn run(response: &str, sprites: &[String], frames: usize) -> Vec<State> {
    physics(
        &scene(&format!("response = '{response}'\n{}", sprites.concat())),
        &idle(frames),
    )
}

/// Returns each sprite's x, y, vx and vy, in pixels.
fn motion(state: &State) -> Vec<[f64; 4]> {
    let speed = |sixteenths: i16| f64::from(sixteenths) / 16.0;
    state
        .sprites
        .iter()
        .map(|s| [s.x.into(), s.y.into(), speed(s.vx), speed(s.vy)])
        .collect()
}

fn head_on() -> [String; 2] {
    [
        sprite([100., 100.], [3., 1.], ""),
        sprite([117., 102.], [-2., 0.5], ""),
    ]
}

#[test]
fn each_response_gives_its_outcome() {
    let outcomes = [
        ("none", [[103., 101., 3., 1.], [115., 102., -2., 0.5]]),
        ("reverse", [[103., 101., -3., -1.], [115., 102., 2., -0.5]]),
        ("elastic", [[103., 101., -2., 1.], [115., 102., 3., 0.5]]),
        ("push-out", [[101., 101., -2., 1.], [117., 102., 3., 0.5]]),
        ("rollback", [[100., 100., -2., 0.5], [117., 102., 3., 1.]]),
    ];
    for (response, outcome) in outcomes {
        let states = run(response, &head_on(), 2);
        assert!(states[0].hits.is_empty());
        assert_eq!(states[1].hits, [[0, 1]], "{response}");
        assert_eq!(motion(&states[1]), outcome, "{response}");
    }
}

#[test]
fn touching_is_not_a_hit() {
    let states = run(
        "none",
        &[
            sprite([100., 100.], [1., 0.], ""),
            sprite([117., 100.], [0., 0.], ""),
        ],
        3,
    );
    assert!(states[1].hits.is_empty());
    assert_eq!(states[2].hits, [[0, 1]]);
}

#[test]
fn an_immovable_sprite_keeps_its_place_and_the_other_bounces() {
    let sprites = [
        sprite([100., 100.], [3., 1.], ""),
        sprite([117., 90.], [0., 0.], "size = [8, 40]; immovable = true"),
    ];
    let outcomes = [
        ("reverse", [103., 101., -3., -1.]),
        ("elastic", [103., 101., -3., 1.]),
        ("push-out", [101., 101., -3., 1.]),
        ("rollback", [100., 100., -3., -1.]),
    ];
    for (response, ball) in outcomes {
        assert_eq!(
            motion(&run(response, &sprites, 2)[1]),
            [ball, [117., 90., 0., 0.]],
            "{response}"
        );
    }
}

#[test]
fn a_moving_paddle_carries_a_resting_ball_along() {
    let sprites = [
        sprite([100., 100.], [2., 0.], "immovable = true"),
        sprite([120., 100.], [0., 0.], ""),
    ];
    assert_eq!(
        motion(&run("elastic", &sprites, 11)[10]),
        [[120., 100., 2., 0.], [136., 100., 0., 0.]]
    );
}

#[test]
fn a_wall_passes_its_share_of_a_push_to_the_other_sprite() {
    let sprites = [
        sprite([0., 100.], [0., 0.], ""),
        sprite([16., 100.], [-6., 0.], ""),
    ];
    assert_eq!(
        motion(&run("push-out", &sprites, 2)[1]),
        [[0., 100., -6., 0.], [16., 100., 0., 0.]]
    );
}

#[test]
fn sprites_created_overlapping_part_without_flipping_every_frame() {
    for response in ["reverse", "elastic", "push-out", "rollback"] {
        let states = run(
            response,
            &[
                sprite([100., 100.], [1., 0.], ""),
                sprite([104., 100.], [-1., 0.], ""),
            ],
            14,
        );
        let turns = states
            .windows(2)
            .filter(|pair| pair[0].sprites[0].vx != pair[1].sprites[0].vx);
        assert!(turns.count() <= 1, "{response}");
        assert!(states[13].hits.is_empty(), "{response}");
    }
}

#[test]
fn known_traps_let_go() {
    let bumper = "size = [32, 64]; immovable = true";
    let traps = [
        // A wall and the response each turn the first sprite round.
        (
            "reverse",
            [
                sprite([0., 100.], [-2., 0.], ""),
                sprite([8., 100.], [-1., 0.], ""),
            ],
        ),
        // Rounding makes the pair overlap whichever has the higher speed.
        (
            "rollback",
            [
                sprite([100.875, 100.], [0.25, 0.], ""),
                sprite([116., 100.], [0.5, 0.], ""),
            ],
        ),
        // The shortest way out of the bumper leads into a wall.
        (
            "elastic",
            [
                sprite([2., 120.], [1., 0.], ""),
                sprite([10., 100.], [0., 0.], bumper),
            ],
        ),
        (
            "push-out",
            [
                sprite([2., 120.], [1., 0.], ""),
                sprite([10., 100.], [0., 0.], bumper),
            ],
        ),
    ];
    for (response, sprites) in traps {
        let states = run(response, &sprites, 70);
        assert!(
            states[60..].iter().all(|state| state.hits.is_empty()),
            "{response}"
        );
    }
}

#[test]
fn reverse_turns_a_sprite_caught_from_behind_unless_the_chaser_has_just_bounced() {
    let chase = |x: f64, speed: f64| {
        let sprites = [
            sprite([x, 100.], [speed, 0.], ""),
            sprite([x + 18., 100.], [1., 0.], ""),
        ];
        run("reverse", &sprites, 5)[4].sprites[1].vx
    };
    assert_eq!(chase(100., 3.), -16);
    assert_eq!(chase(0., -3.), 16);
}

#[test]
fn a_player_cannot_push_through_an_immovable_sprite() {
    for response in ["push-out", "rollback"] {
        let wall = sprite([120., 100.], [0., 0.], "immovable = true");
        let toml = format!("response = '{response}'\n{}{wall}", player([100, 100], 2.));
        let states = physics(&scene(&toml), &[buttons("r"); 12]);
        assert_eq!(states[11].sprites[0].x, 104, "{response}");
    }
}

#[test]
fn groups_choose_the_response_or_ignore_each_other() {
    let at = |group: &str| sprite([100., 100.], [0., 0.], &format!("group = '{group}'"));
    let rule = "[[rule]]\nbetween = ['a', 'b']\nresponse = 'ignore'\n".to_owned();
    assert_eq!(
        run("none", &[at("a"), at("b"), at("a"), rule], 2)[1].hits,
        [[0, 2]]
    );
}

#[test]
fn pixel_hits_work_off_screen_across_the_wrap_and_under_a_third_sprite() {
    let folder = tempfile::tempdir().unwrap();
    write_png(&folder.path().join("slope.png"), [8, 8], |x, y| {
        (x + y < 8).then_some(0xfff)
    });
    let slope =
        |position, flip: &str| sprite(position, [0., 0.], &format!("image = 'slope.png'; {flip}"));
    let hits = |x: f64| {
        let toml = [
            "edges = 'wrap'\ncollision = 'pixel'\nresponse = 'none'\n".to_owned(),
            sprite([1010., 690.], [0., 0.], "size = [32, 32]"),
            slope([1020., 700.], ""),
            slope([x, 700.], "flip = 'xy'"),
        ];
        physics(&scene_in(&toml.concat(), folder.path()), &idle(2))[1]
            .hits
            .clone()
    };
    assert_eq!(hits(1020.), [[0, 1], [0, 2], [1, 2]]);
    assert_eq!(hits(1021.), [[0, 1], [0, 2]]);
}

#[test]
fn a_contact_sounds_for_a_frame_and_lights_the_led_for_eight() {
    let states = run("none", &head_on(), 12);
    let frames = |is_on: fn(&State) -> bool| {
        states
            .iter()
            .filter(|s| is_on(s))
            .map(|s| s.frame)
            .collect::<Vec<_>>()
    };
    assert_eq!(frames(|state| state.audio), [1]);
    assert_eq!(frames(|state| state.led), [1, 2, 3, 4, 5, 6, 7, 8]);
    assert!(frames(|state| !state.hits.is_empty()).len() > 3);
    assert_eq!(states[11].collisions, 1);
}
