//! What is solid holds.

use spritegate::sim::SpriteState;

use super::{Trial, briefly, offset, overlap};
use crate::rig::play;

/// A lift changes its course at random, by its velocity or by rules, under a stack of up to three riders.
pub fn riders_keep_their_distance(trial: &mut Trial) -> usize {
    let (response, key) = trial.pick(&[
        ("elastic", "immovable = true"),
        ("push-out", "immovable = true"),
        ("elastic", "solid = 'top'"),
        ("push-out", "solid = true"),
    ]);
    let ([x, y], riders) = (
        [(); 2].map(|()| trial.pick(&[200, 880, 1000])),
        trial.rng.u16(1..=3),
    );
    let mut sprites = vec![format!("{{ kind = 'lift', position = [{x}, {y}] }}")];
    // The lowest rider may have only a pixel on the lift. The others lie well on it, or the stack would topple.
    let mut left = x - 7 + trial.rng.u16(..6);
    for level in 1..=riders {
        let corner = [left, y - 8 * level];
        left += trial.rng.u16(..3);
        sprites.push(format!("{{ kind = 'rider', position = {corner:?} }}"));
    }
    trial.rng.shuffle(&mut sprites);
    let mut toml = format!(
        "edges = 'wrap'\nresponse = '{response}'\nsprite = [{}]
        kind.lift = {{ size = [24, {}], {key} }}
        kind.rider = {{ size = [8, 8], gravity = {} }}\n",
        sprites.join(", "),
        trial.pick(&[1, 8]),
        trial.pick(&[0.125, 0.5, 1.0]),
    );
    for start in [24, 32, 40, 48] {
        let [dx, dy] = [(); 2].map(|()| trial.speed(6));
        let actions = match trial.rng.u8(..3) {
            0 => format!("'lift.vx = {dx}', 'lift.vy = {dy}'"),
            1 => format!("'lift.x += {dx}', 'lift.y += {dy}'"),
            _ => format!("'move lift by {dx}, {dy}'"),
        };
        toml += &format!(
            "[[rule]]\nwhen = 'step'\nif = 'lift.age >= {start} and lift.age < {start} + 8'\ndo = [{actions}]\n"
        );
    }
    let states = trial.play(toml, 60);
    let distances = |frame: usize| -> Vec<_> {
        let sprites = &states[frame].sprites;
        (sprites
            .iter()
            .map(|it| [offset(sprites[0].x, it.x), offset(sprites[0].y, it.y)]))
        .collect()
    };
    (22..60).for_each(|frame| assert_eq!(distances(frame), distances(0), "frame {frame}"));
    (23..60)
        .filter(|&it| states[it].sprites[0] != states[it - 1].sprites[0])
        .count()
}

/// A ram drives a crate into a wall, an edge or a solid sprite.
pub fn nothing_is_run_over(trial: &mut Trial) -> usize {
    let (axis, sign, speed) = (
        trial.rng.usize(..2),
        trial.pick(&[-1.0, 1.0]),
        trial.speed(6).abs() + 0.75,
    );
    let point = |along: f64, across: f64| [[along, across], [across, along]][axis];
    let (name, on_wall, size) = (
        ["x", "y"][axis],
        trial.pick(&["bounce", "slide", "stop"]),
        trial.rng.u8(2..12),
    );
    let drive = match trial.rng.u8(..3) {
        0 => format!(
            "{{ when = 'start', do = 'ram.v{name} = {}' }}",
            sign * speed
        ),
        1 => format!("{{ when = 'step', do = 'ram.{name} += {}' }}", sign * speed),
        _ => format!(
            "{{ when = 'step', do = 'move ram by {}, {}' }}",
            point(sign * speed, 0.0)[0],
            point(sign * speed, 0.0)[1]
        ),
    };
    let mut sprites = vec![
        format!(
            "{{ kind = 'ram', position = {:?} }}",
            point(40.0 - 10.0 * sign, 16.0)
        ),
        format!(
            "{{ kind = 'crate', position = {:?} }}",
            point(42.0 + 10.0 * sign, 20.0)
        ),
    ];
    let mut map = String::new();
    match trial.rng.u8(..3) {
        0 if sign < 0.0 => {}
        1 => sprites.extend(
            [8.0, 80.0]
                .map(|it| format!("{{ position = {:?}, solid = true }}", point(it - 8.0, 16.0))),
        ),
        _ => {
            let rows = [&["###########"][..], &["#         #"; 9], &["###########"]].concat();
            map = format!(
                "map = {{ tile_size = 8, rows = {rows:?}, tiles.'#' = {{ color = '#888', solid = true }} }}"
            );
        }
    }
    let toml = format!(
        "variables = {{ crushed = 0 }}\nsprite = [{}]\n{map}
        kind.ram = {{ immovable = true, on_wall = '{on_wall}' }}
        kind.crate = {{ size = [{size}, {size}], on_wall = 'stop' }}
        rule = [{drive}, {{ when = 'crate is crushed', do = 'crushed += 1' }}]",
        sprites.join(", ")
    );
    let states = trial.play(toml, 70);
    for state in &states {
        let (ram, others) = (&state.sprites[0], &state.sprites[2..]);
        assert!(
            !others
                .iter()
                .chain([ram])
                .any(|it| overlap(it, &state.sprites[1])),
            "frame {}",
            state.frame
        );
    }
    assert!(states[69].variables[0] > 0, "the crate is never crushed");
    1
}

/// Crates fall on each other in any order, and must come to rest without overlapping.
pub fn stacks_stand_still(trial: &mut Trial) -> usize {
    let (response, count) = (trial.pick(&["elastic", "push-out"]), trial.rng.u16(2..8));
    let mut sprites: Vec<_> = (0..count)
        .map(|level| {
            let corner = [
                100 + trial.rng.u16(..6),
                455 - 22 * level + trial.rng.u16(..6),
            ];
            format!(
                "{{ kind = 'crate', position = {corner:?}, size = [12, {}] }}",
                trial.rng.u8(6..=16)
            )
        })
        .collect();
    trial.rng.shuffle(&mut sprites);
    let toml = format!(
        "response = '{response}'\nvariables = {{ resting = 0 }}\nsprite = [{}]
        kind.crate = {{ gravity = {} }}
        rule = [{{ when = 'step', do = 'resting = 0' }}, {{ when = 'step', for = 'crate', do = 'resting += crate.on_ground' }}]",
        sprites.join(", "),
        trial.pick(&[0.25, 0.5, 1.0])
    );
    let states = trial.play(toml, 100);
    let sprites = &states[80].sprites;
    for state in &states[80..] {
        assert_eq!(
            (&state.sprites, state.variables[0]),
            (sprites, 256 * i32::from(count)),
            "frame {}",
            state.frame
        );
    }
    for (index, sprite) in sprites.iter().enumerate() {
        assert!(!sprites[..index].iter().any(|it| overlap(it, sprite)));
        let lower = SpriteState {
            y: sprite.y + 1,
            ..*sprite
        };
        let is_held = sprites.iter().any(|it| it != sprite && overlap(it, &lower));
        assert!(is_held || sprite.y + u16::from(sprite.size[1]) == 480);
    }
    count.into()
}

#[test]
fn a_rider_keeps_its_distance_from_a_lift_however_that_moves() {
    briefly("riders", 1500);
}

#[test]
fn a_pusher_never_runs_over_what_it_crushes() {
    briefly("rams", 60);
}

#[test]
fn a_stack_stands_still() {
    briefly("stacks", 150);
}

#[test]
fn a_hero_jumps_from_a_crate() {
    let toml = "kind.hero = { size = [8, 8], gravity = 0.25, player = { jump = 4 } }
        sprite = [{ kind = 'hero', position = [36, 450] }, { position = [32, 464], gravity = 0.25 }]";
    let states = play(toml, "20 none, 20 a");
    assert_eq!(
        [19, 36].map(|it| [0, 1].map(|slot| states[it].sprites[slot].y)),
        [[456, 464], [426, 464]]
    );
}

#[test]
fn a_sprite_that_is_solid_on_top_stops_only_what_falls_on_to_it() {
    let toml = "sprite = [
          { position = [36, 472], size = [8, 8], gravity = 0.25, player = { jump = 5 } },
          { position = [40, 450], size = [32, 28], solid = 'top' },
        ]";
    let states = play(toml, "6 right, 45 a");
    assert_eq!(
        [6, 50].map(|it| [states[it].sprites[0].x, states[it].sprites[0].y]),
        [[48, 472], [48, 442]]
    );
}

#[test]
fn a_pusher_goes_on_if_a_rule_takes_away_what_it_crushes() {
    let toml = "kind.crate = { size = [8, 8], on_wall = 'stop' }
        sprite = [{ position = [14, 0], immovable = true, velocity = [-2, 0] }, { kind = 'crate', position = [3, 0] }]
        rule = [{ when = 'crate is crushed', do = 'remove crate' }]";
    let states = play(toml, "6 none");
    assert_eq!(
        (states[5].sprites[0].x, states[5].sprites[1].absent),
        (4, true)
    );
}
