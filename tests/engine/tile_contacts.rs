//! Tests that a contact is one event, however many cells it covers, and that a change of kind ends it.

use fastrand::Rng;
use spritegate::sim::Backend;

use crate::rig::{frames, game, idle, model, play, values};

fn count(toml: &str, steps: usize) -> f64 {
    let states = play(
        &format!("variables.hits = 0\n{toml}"),
        &format!("{steps} none"),
    );
    values(&states, "hits")[steps - 1]
}

/// A hero of 12 by 8 falls through two rows of tiles.
fn falling(rule: &str) -> String {
    format!(
        "kind.hero = {{ size = [12, 8], velocity = [0, 2] }}
        sprite = [{{ kind = 'hero', position = [14, 0] }}]
        rule = [{{ when = 'hero hits spike', {rule} }}]
        [map]
        tile_size = 8
        rows = ['', '', '^^^^^', '^^^^^']
        tiles = {{ '^' = {{ color = '#f00', kind = 'spike' }}, '.' = {{ color = '#00f', kind = 'stump' }} }}"
    )
}

#[test]
fn a_bed_of_spikes_is_one_contact_but_each_coin_is_taken() {
    assert_eq!(count(&falling("do = 'hits += 1'"), 20), 1.0);
    assert_eq!(
        count(&falling("do = ['hits += 1', 'remove spike']"), 20),
        6.0
    );
    assert_eq!(
        count(&falling("do = ['hits += 1', 'spike becomes stump']"), 20),
        6.0
    );
}

#[test]
fn a_kind_of_wall_that_is_underfoot_can_still_be_hit_from_the_side() {
    let walker = |from| {
        format!(
            "kind.hero = {{ size = [8, 8], velocity = [2, 0], gravity = 0.5, on_wall = ['slide', 'stop'] }}
            sprite = [{{ kind = 'hero', position = [0, 8] }}]
            rule = [{{ when = 'hero hits brick{from}', do = 'hits += 1' }}]
            map = {{ tile_size = 8, rows = ['    =', '    =', '====='], tiles.'=' = {{ solid = true, kind = 'brick' }} }}"
        )
    };
    for from in ["", " from above", " from left"] {
        assert_eq!(count(&walker(from), 20), 1.0, "{from}");
    }
}

#[test]
fn a_change_of_kind_ends_every_contact_and_those_that_remain_are_new() {
    for target in ["wall", "rock", "mud", "post"] {
        let toml = format!(
            "response = 'ignore'
            kind = {{ egg = {{ gravity = 1 }}, hen = {{ gravity = 1 }}, post = {{}} }}
            sprite = [{{ kind = 'egg', position = [0, 0] }}, {{ kind = 'post', position = [4, 0] }}]
            rule = [
                {{ when = 'egg hits {target}', do = 'hits += 1' }},
                {{ when = 'egg touches {target}', if = 'egg.age == 4', do = 'egg becomes hen' }},
                {{ when = 'egg touches {target}', if = 'egg.age == 4', do = 'hits += 100' }},
                {{ when = 'hen hits {target}', do = 'hits += 10' }},
            ]
            [map]
            tile_size = 8
            rows = ['~~', '~~', '##']
            tiles = {{ '~' = {{ color = '#530', kind = 'mud' }}, '#' = {{ solid = true, kind = 'rock' }} }}"
        );
        assert_eq!(count(&toml, 9), 11.0, "{target}");
    }
}

/// The oracle knows only where the sprite is in each frame, and where the spikes are.
#[test]
fn a_rule_fires_exactly_when_a_sprite_begins_to_touch_a_kind() {
    let mut contacts = 0;
    for seed in 0..80 {
        let mut rng = Rng::with_seed(seed);
        let mut row = || {
            (0..20)
                .map(|_| if rng.u8(..9) == 0 { '^' } else { ' ' })
                .collect::<String>()
        };
        let rows: Vec<_> = (0..15).map(|_| row()).collect();
        let (size, velocity) = (
            [(); 2].map(|()| rng.u16(1..14)),
            [(); 2].map(|()| rng.i8(-7..=7)),
        );
        let scene = game(&format!(
            "scale = 4
            variables.hits = 0
            kind.hero = {{ size = {size:?}, velocity = {velocity:?} }}
            sprite = [{{ kind = 'hero', position = [70, 50] }}]
            rule = [{{ when = 'hero hits spike', do = 'hits += 1' }}]
            map = {{ tile_size = 8, rows = {rows:?}, tiles.'^' = {{ color = '#f00', kind = 'spike' }} }}"
        ));
        let states = match seed {
            0 | 1 => (frames(&scene, Backend::Native, &idle(40))
                .into_iter()
                .map(|it| it.state))
            .collect(),
            _ => model(&scene, &idle(60)),
        };
        let (mut was_touching, mut expected) = (false, 0.0);
        for state in &states[1..] {
            let (x, y) = (state.sprites[0].x, state.sprites[0].y);
            let is_spike =
                |x: u16, y: u16| rows[usize::from(y / 8)].as_bytes()[usize::from(x / 8)] == b'^';
            let is_touching = (y..y + size[1]).any(|y| (x..x + size[0]).any(|x| is_spike(x, y)));
            expected += f64::from(is_touching && !was_touching);
            assert_eq!(
                state.variable("hits"),
                Some(expected),
                "seed {seed}, frame {}",
                state.frame
            );
            was_touching = is_touching;
        }
        contacts += expected as usize;
    }
    assert!(contacts > 300, "{contacts}");
}
