//! Tests sprites of one kind that differ in size. Each routine must use a sprite's own size, and not the
//! first one's.

use compile::Budget;
use spritegate::sim::{Backend, Frame};

use crate::rig::{frames, game, pads, play, values};

#[test]
fn the_camera_centres_the_sprite_that_it_follows_now() {
    let states = play(
        &format!(
            "camera.follow = 'hero'
            kind.hero = {{ size = [8, 8] }}
            sprite = [
                {{ kind = 'hero', position = [20, 20] }},
                {{ kind = 'hero', position = [700, 200], size = [41, 24] }},
            ]
            map = {{ tile_size = 8, rows = ['{:>200}'], tiles.'#'.color = '#88f' }}
            rule = [{{ when = 'start', for = 'hero', if = 'hero.x < 100', do = 'remove hero' }}]",
            "#"
        ),
        "3 none",
    );
    assert_eq!(states[1].camera(), [700 + 20 - 320, 0]);
}

#[test]
fn a_sprite_that_grows_by_becoming_another_kind_stays_inside_the_edge() {
    let states = play(
        "kind = { seed = {}, tree = {} }
        sprite = [
            { kind = 'seed', position = [20, 200] },
            { kind = 'seed', position = [634, 100], size = [4, 4] },
        ]
        rule = [{ when = 'start', for = 'seed', do = 'seed becomes tree' }]",
        "3 none",
    );
    assert_eq!(states[1].sprites[1].x, 640 - 16);
}

#[test]
fn each_player_finds_the_gaps_that_fit_it() {
    let states = play(
        "response = 'ignore'
        kind.hero = { size = [8, 8], player = { speed = 5 } }
        sprite = [
            { kind = 'hero', position = [300, 300] },
            { kind = 'hero', position = [0, 10], size = [6, 6] },
        ]
        map = { tile_size = 8, rows = ['', '', '#### #####'], tiles.'#' = { color = '#88f', solid = true } }",
        "12 right down",
    );
    assert!(
        states[11].sprites[1].y > 24,
        "it should have dropped through"
    );
}

/// Returns a scene with one tiny cow, and then a herd of `count` that each cover up to 81 cells.
fn pasture(count: usize) -> String {
    format!(
        "response = 'ignore'
        variables = {{ n = 0 }}
        kind.cow = {{ size = [1, 1] }}
        sprite = [{{ kind = 'cow', position = [0, 0] }}]
        swarm = [{{ kind = 'cow', count = {count}, size = [64, 64], speed = 0 }}]
        map = {{ tile_size = 8, rows = {:?}, tiles.g = {{ color = '#0a0', kind = 'grass' }} }}
        rule = [{{ when = 'cow touches grass', do = 'n += 1' }}]",
        vec!["g".repeat(80); 60]
    )
}

#[test]
fn the_clock_budget_counts_the_largest_sprite_of_a_kind() {
    let scene = game(&pasture(10));
    let frames = frames(&scene, Backend::Native, &pads("2 none"));
    let longest = frames.iter().filter_map(Frame::busy_clocks).max().unwrap();
    assert!(longest <= Budget::of(&scene).unwrap().worst_step() as usize);
    assert!(values(&[frames[1].state.clone()], "n")[0] > 640.0);

    let error = Budget::of(&game(&pasture(90))).err().unwrap();
    assert!(
        error.to_string().starts_with("the rules can take"),
        "{error}"
    );
}
