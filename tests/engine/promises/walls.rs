//! No sprite is ever in a wall.

use super::{Trial, briefly};
use crate::rig::play;
use spritegate::sim::State;

const KINDS: [&str; 3] = ["ant", "bee", "cat"];
const CELLS: [usize; 2] = [20, 14];

fn action(trial: &mut Trial, kind: &str) -> String {
    let most = trial.pick(&[2, 9, 50]);
    let (other, [x, y]) = (trial.pick(&KINDS), [(); 2].map(|()| trial.speed(most)));
    match trial.rng.u8(..7) {
        0 => format!("'{kind}.x += {x}'"),
        1 => format!("'{kind}.x += {x}', '{kind}.y += {y}'"),
        2 => format!("'{kind}.x = random(200)', '{kind}.y = random(150)'"),
        3 => format!("'{kind} becomes {other}'"),
        4 => format!("'spawn {other} at {kind}.x + {x}, {kind}.y + {y}'"),
        5 => format!("'move {kind} by {x}, {y}'"),
        _ => format!("'{kind}.vx = {}'", trial.speed(32)),
    }
}

/// Random rules shove, spawn, grow and carry sprites over a random map, which they also build on.
pub fn no_sprite_is_in_a_wall(trial: &mut Trial) -> usize {
    let (tile, edges, rock) = (
        trial.pick(&[8, 16, 11, 18]),
        trial.pick(&["solid", "wrap"]),
        trial.rng.u8(10..45),
    );
    let mut cell = |column: usize, row: usize| match trial.rng.u8(..100) {
        _ if column < 4 && row < 4 => ' ',
        draw if draw < rock => '#',
        95.. => '~',
        _ => ' ',
    };
    let rows: Vec<String> = (0..CELLS[1])
        .map(|row| (0..CELLS[0]).map(|it| cell(it, row)).collect())
        .collect();
    let response = trial.pick(&["ignore", "elastic", "push-out", "rollback"]);
    let mut toml = format!(
        "edges = '{edges}'\nresponse = '{response}'\nvariables = {{ built = 0 }}
        [map]\ntile_size = {tile}\nrows = {rows:?}
        tiles.'#' = {{ color = '#888', solid = true, kind = 'rock' }}
        tiles.'~' = {{ color = '#00f', kind = 'cement' }}
        [kind.lift]\nsize = [16, 4]\nsolid = true\nvelocity = [1.5, 0.75]
        [[sprite]]\nkind = 'lift'\nposition = [4, 27]
        [[rule]]\nwhen = 'ant hits cement'\ndo = ['cement becomes rock', 'built += 1']\n"
    );
    for kind in KINDS {
        let (size, velocity) = (
            [(); 2].map(|()| trial.rng.u8(1..=24)),
            [(); 2].map(|()| trial.speed(4)),
        );
        let (gravity, on_wall) = (
            trial.pick(&[0.0, 0.25]),
            trial.pick(&["bounce", "slide", "stop"]),
        );
        toml += &format!(
            "[kind.{kind}]\nsize = {size:?}\nvelocity = {velocity:?}\ngravity = {gravity}\non_wall = '{on_wall}'\nlimit = 4
            [[sprite]]\nkind = '{kind}'\nposition = [1, 1]
            [[rule]]\nwhen = '{kind} is crushed'\ndo = 'remove {kind}'\n"
        );
    }
    for _ in 0..6 {
        let (kind, period) = (trial.pick(&KINDS), trial.rng.u8(1..9));
        toml += &format!(
            "[[rule]]\nwhen = 'every {period}'\nfor = '{kind}'\ndo = [{}]\n",
            action(trial, kind)
        );
    }
    let states = trial.play(toml, 50);
    let is_rock = |x: usize, y: usize| {
        rows.get(y % 1024 / tile)
            .and_then(|row| row.as_bytes().get(x % 1024 / tile))
            == Some(&b'#')
    };
    let mut beside_a_wall = 0;
    for [state, next] in states.array_windows() {
        for (slot, sprite) in state.sprites.iter().enumerate().filter(|it| !it.1.absent) {
            let [x, y, width, height] = [
                sprite.x,
                sprite.y,
                sprite.size[0].into(),
                sprite.size[1].into(),
            ]
            .map(usize::from);
            let is_near = |by: usize| {
                (1024 + y - by..1024 + y + height + by)
                    .any(|y| (1024 + x - by..1024 + x + width + by).any(|x| is_rock(x, y)))
            };
            // A sprite that has no way out is crushed, and these scenes then remove it.
            let was_crushed =
                next.sprites[slot].absent || next.fired.iter().any(|it| (1..=3).contains(it));
            assert!(
                !is_near(0) || was_crushed || state.overflow,
                "sprite {slot} in frame {}",
                state.frame
            );
            beside_a_wall += usize::from(is_near(1) && !is_near(0));
        }
    }
    beside_a_wall
}

#[test]
fn no_rule_leaves_a_sprite_in_a_wall() {
    briefly("walls", 3000);
}

/// Plays a scene that has a floor at y = 40, and a wall from x = 80 to 87 above it.
fn in_a_room(toml: &str, steps: usize) -> Vec<State> {
    let map = "[map]\ntile_size = 8
        rows = ['          #', '          #', '  ~       #', '          #', '          #', '############']
        tiles.'#' = { color = '#88f', solid = true, kind = 'rock' }
        tiles.'~' = { color = '#00f', kind = 'cement' }";
    play(&format!("{toml}\n{map}"), &format!("{steps} none"))
}

fn places(states: &[State]) -> Vec<[u16; 2]> {
    (states.iter().map(|it| [it.sprites[0].x, it.sprites[0].y])).collect()
}

#[test]
fn a_nudged_sprite_stops_flush_and_hits_the_wall_once_and_later_rules_see_it_there() {
    let states = in_a_room(
        "variables = { hits = 0, seen = 0 }
        kind.box = { size = [8, 8] }
        sprite = [{ kind = 'box', position = [65, 8] }]
        rule = [
          { when = 'step', do = 'box.x += 3' },
          { when = 'step', do = 'seen = max(seen, box.x)' },
          { when = 'box hits wall', do = 'hits += 1' },
        ]",
        8,
    );
    assert_eq!(places(&states)[2..5], [[71, 8], [72, 8], [72, 8]]);
    assert_eq!(states[7].variables[..2], [256, 72 * 256]);
}

#[test]
fn a_new_sprite_backs_out_against_its_velocity() {
    let states = in_a_room(
        "kind.shot = { size = [4, 2], velocity = [4, 0], limit = 1 }
        rule = [{ when = 'start', do = 'spawn shot at 86, 11' }, { when = 'shot hits wall', do = 'remove shot' }]",
        3,
    );
    assert_eq!(
        (places(&states)[1], states[2].sprites[0].absent),
        ([76, 11], true)
    );
}

#[test]
fn a_sprite_that_grows_leaves_by_the_shortest_way_even_from_a_corner() {
    for (x, after) in [(32, [32, 24]), (72, [68, 24])] {
        let toml = format!(
            "kind.small = {{ size = [8, 8] }}
            kind.big = {{ size = [12, 16] }}
            sprite = [{{ kind = 'small', position = [{x}, 32] }}]
            rule = [{{ when = 'start', do = 'small becomes big', for = 'small' }}]"
        );
        assert_eq!(places(&in_a_room(&toml, 2))[1], after);
    }
}

#[test]
fn a_tile_that_becomes_solid_lifts_every_sprite_off_it() {
    let states = in_a_room(
        "response = 'ignore'
        kind.box = { size = [8, 8] }
        sprite = [{ position = [16, 16], size = [8, 8] }, { kind = 'box', position = [14, 16] }]
        rule = [{ when = 'box hits cement', do = 'cement becomes rock' }]",
        2,
    );
    let sprites = &states[1].sprites;
    assert_eq!(
        [sprites[0].x, sprites[0].y, sprites[1].x, sprites[1].y],
        [16, 8, 8, 16]
    );
}

#[test]
fn move_by_stops_at_walls_and_solid_sprites_but_not_for_one_that_passes() {
    for (keys, block, end) in [
        ("", 200, 72),
        ("", 50, 42),
        (", on_wall = 'pass'", 200, 110),
    ] {
        let toml = format!(
            "kind.box = {{ size = [8, 8]{keys} }}
            sprite = [{{ kind = 'box', position = [10, 0] }}, {{ position = [{block}, 0], size = [1, 9], solid = true }}]
            rule = [{{ when = 'start', do = 'move box by 100, 2.5' }}]"
        );
        assert_eq!(places(&in_a_room(&toml, 2))[1], [end, 2]);
    }
}

#[test]
fn a_sprite_with_no_way_out_is_crushed_once() {
    let rows = vec![format!("  {}", "#".repeat(12)); 12];
    let toml = format!(
        "variables = {{ crushed = 0 }}
        kind.box = {{ size = [8, 8] }}
        sprite = [{{ kind = 'box', position = [0, 0] }}]
        rule = [{{ when = 'start', do = ['box.x = 120', 'box.y = 90'] }}, {{ when = 'box is crushed', do = 'crushed += 1' }}]
        map = {{ tile_size = 16, rows = {rows:?}, tiles.'#' = {{ color = '#88f', solid = true }} }}"
    );
    let counts: Vec<_> = (play(&toml, "5 none").iter().map(|it| it.variables[0] / 256)).collect();
    assert_eq!(counts, [0, 0, 1, 1, 1]);
}

#[test]
fn a_rule_carries_a_sprite_across_the_seam_of_a_world_that_wraps() {
    let toml = "edges = 'wrap'
        kind.box = {}
        sprite = [{ kind = 'box', position = [890, 0] }]
        rule = [{ when = 'step', do = 'box.x += 50' }]";
    assert_eq!(
        places(&play(toml, "4 none")),
        [[890, 0], [940, 0], [990, 0], [16, 0]]
    );
}
