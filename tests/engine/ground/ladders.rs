//! Tests a jumper on a ladder.

use spritegate::sim::State;

use crate::rig::{play, values};

/// The ladder is in column 2, and leads from a floor at y = 96 through one at y = 32.
const TOWER: &str = "variables = { ground = 0, ladder = 0 }
    kind.hero = { size = [14, 16], gravity = 0.25, player = { speed = 2, jump = 3, climb = 2 } }
    sprite = [{ kind = 'hero', position = [28, 80] }]
    rule = [{ when = 'step', do = ['ground = hero.on_ground', 'ladder = hero.on_ladder'] }]
    [map]
    tile_size = 16
    tiles = { '#' = { solid = true }, H = { ladder = true, color = '#a50' } }
    rows = ['', '', '##H##', '  H', '  H', '  H', '#######']";

fn rows(states: &[State]) -> Vec<u16> {
    states.iter().map(|it| it.sprites[0].y).collect()
}

#[test]
fn up_climbs_through_a_narrow_shaft_to_stand_on_the_top() {
    let states = play(TOWER, "1 none, 40 up, 5 none");
    let expected: Vec<_> = (0..=32).map(|step| 80 - 2 * step).collect();
    assert_eq!(rows(&states)[1..34], expected);
    assert!(rows(&states)[34..].iter().all(|&y| y == 16));
    assert_eq!(
        [values(&states, "ground")[45], values(&states, "ladder")[45]],
        [1., 0.]
    );
}

#[test]
fn a_climber_hangs_on_until_it_goes_down_or_jumps() {
    let states = play(TOWER, "1 none, 10 up, 10 none, 20 down");
    assert_eq!(rows(&states)[11..22], [60; 11]);
    assert_eq!(values(&states, "ladder")[20], 1.0);
    assert_eq!(
        (rows(&states)[40], values(&states, "ground")[40]),
        (80, 1.0)
    );

    let states = play(TOWER, "1 none, 5 up, 1 none, 45 a");
    assert!(rows(&states)[18] < 56);
    assert_eq!(rows(&states)[51], 80);
}

#[test]
fn down_leads_on_to_a_ladder_from_its_top() {
    let states = play(&TOWER.replace("[28, 80]", "[36, 16]"), "2 none, 40 down");
    assert_eq!([states[41].sprites[0].x, rows(&states)[41]], [33, 80]);
}

#[test]
fn a_climber_that_steps_off_falls_and_up_then_jumps_again() {
    let states = play(TOWER, "1 none, 8 up, 20 right, 2 none, 8 up");
    assert_eq!(rows(&states)[30], 80);
    assert!(rows(&states)[38] < 70);
}
