//! No contact is missed.

use super::{Trial, briefly, corner, offset, overlap};
use crate::rig::play;
use spritegate::sim::{SpriteState, State};

/// This is a fraction, whose denominator is positive.
#[derive(Clone, Copy)]
struct Moment(i32, i32);

impl Moment {
    fn is_before(self, other: Self) -> bool {
        self.0 * other.1 < other.0 * self.1
    }
}

/// Returns whether two sprites that each go straight between two frames pass through each other.
fn cross([a, b]: [[&SpriteState; 2]; 2]) -> bool {
    let (mut starts, mut ends, mut changes_order) = (vec![Moment(0, 1)], vec![Moment(1, 1)], false);
    for axis in 0..2 {
        let moved = |it: [&SpriteState; 2]| offset(corner(it[0])[axis], corner(it[1])[axis]);
        let (gap, change) = (
            offset(corner(a[0])[axis], corner(b[0])[axis]),
            moved(b) - moved(a),
        );
        // They overlap while the gap is strictly between these two.
        let (low, high) = (-i32::from(b[0].size[axis]), i32::from(a[0].size[axis]));
        changes_order |= gap.min(gap + change) <= low && gap.max(gap + change) >= high;
        let [enters, leaves] = match change {
            0 if low < gap && gap < high => continue,
            0 => return false,
            1.. => [low - gap, high - gap],
            _ => [gap - high, gap - low],
        };
        starts.push(Moment(enters, change.abs()));
        ends.push(Moment(leaves, change.abs()));
    }
    changes_order
        && starts
            .iter()
            .all(|start| ends.iter().all(|&end| start.is_before(end)))
}

/// Small, fast sprites meet about one point, which may be on the world's seam.
pub fn every_crossing_is_a_hit(trial: &mut Trial) -> usize {
    let (centre, broad_phase) = (
        trial.pick(&[0.0, 300.0, 896.0]),
        trial.pick(&["all-pairs", "grid"]),
    );
    let mut toml = format!("edges = 'wrap'\nresponse = 'none'\nbroad_phase = '{broad_phase}'\n");
    let fastest = trial.pick(&[3, 7, 32]);
    for _ in 0..14 {
        let (velocity, steps) = ([(); 2].map(|()| trial.speed(fastest)), trial.rng.u8(1..5));
        let position =
            velocity.map(|it| (centre + trial.speed(6) - it * f64::from(steps)).rem_euclid(1024.0));
        let size = [(); 2].map(|()| trial.pick(&[1, 1, 2, 3, 5, 20]));
        toml += &format!(
            "[[sprite]]\nposition = {position:?}\nvelocity = {velocity:?}\nsize = {size:?}\n"
        );
    }
    let mut crossings = 0;
    for [before, after] in trial.play(toml, 8).array_windows() {
        let pairs = (0..14).flat_map(|a| (a + 1..14).map(move |b| [a, b]));
        let collides = |pair: &[usize; 2]| {
            let paths = pair.map(|it| [&before.sprites[it], &after.sprites[it]]);
            crossings += usize::from(cross(paths));
            overlap(paths[0][1], paths[1][1]) || cross(paths)
        };
        assert_eq!(
            after.hits,
            Vec::from_iter(pairs.filter(collides)),
            "frame {}",
            after.frame
        );
    }
    crossings
}

/// A ball flies to and fro between rows of thin barriers, and must stay between the nearest two.
pub fn nothing_passes_a_barrier(trial: &mut Trial) -> usize {
    let (axis, start) = (trial.rng.usize(..2), trial.pick(&[100, 850, 980]));
    let point = |along: f64, across: f64| [[along, across], [across, along]][axis];
    let (response, key) = trial.pick(&[
        ("elastic", "immovable"),
        ("push-out", "immovable"),
        ("reverse", "immovable"),
        ("rollback", "immovable"),
        ("ignore", "solid"),
    ]);
    let (size, room) = (trial.rng.u16(1..6), trial.rng.u16(70..100));
    let velocity = point(trial.speed(32), 0.0);
    let mut toml = format!(
        "edges = 'wrap'\nresponse = '{response}'\n[[sprite]]\nposition = {:?}\nvelocity = {velocity:?}\nsize = [{size}, {size}]\n",
        point(f64::from(start + 30), 20.0)
    );
    let mut places = [
        start - 2,
        start - 7,
        start - 13,
        start + room,
        start + room + 5,
        start + room + 9,
    ];
    trial.rng.shuffle(&mut places);
    for along in places {
        let (position, size) = (
            point(f64::from(along % 1024), 0.0),
            point(2.0, 40.0).map(|it| it as u8),
        );
        toml += &format!("[[sprite]]\nposition = {position:?}\nsize = {size:?}\n{key} = true\n");
    }
    let states = trial.play(toml, 40);
    for state in &states {
        // It may end a step on a barrier, but never beyond the nearest one and off all the others.
        let (ball, barriers) = (&state.sprites[0], &state.sprites[1..]);
        let along = offset(start, corner(ball)[axis]);
        let is_inside = along >= 0 && along + i32::from(size) <= room.into();
        let is_on_nearest = barriers.iter().any(|it| {
            [start - 2, start + room]
                .map(|it| it % 1024)
                .contains(&corner(it)[axis])
                && overlap(ball, it)
        });
        assert!(is_inside || is_on_nearest, "frame {}", state.frame);
    }
    states.iter().filter(|it| !it.hits.is_empty()).count()
}

#[test]
fn the_hits_are_those_of_exact_geometry() {
    briefly("crossings", 300);
}

#[test]
fn the_nearest_barrier_stops_a_ball_at_any_speed() {
    briefly("barriers", 200);
}

fn living(state: &State) -> Vec<u16> {
    (state.sprites.iter().filter(|it| !it.absent).map(|it| it.x)).collect()
}

#[test]
fn a_bullet_meets_the_nearest_target_first() {
    let toml = "response = 'ignore'
        kind.shot = { size = [4, 2], velocity = [30, 0] }
        kind.target = { size = [3, 16] }
        sprite = [
          { kind = 'target', position = [131, 100] }, { kind = 'target', position = [120, 100] },
          { kind = 'target', position = [112, 100] }, { kind = 'shot', position = [100, 104] },
        ]
        rule = [{ when = 'shot hits target', do = ['remove shot', 'remove target'] }]";
    assert_eq!(living(&play(toml, "2 none")[1]), [131, 120]);
}

#[test]
fn a_shot_that_is_born_on_its_target_hits_it() {
    for collision in ["box", "pixel"] {
        let toml = format!(
            "response = 'ignore'
            collision = '{collision}'
            kind.shot = {{ size = [4, 2], velocity = [7, 0], limit = 1 }}
            kind.target = {{ size = [8, 8] }}
            sprite = [{{ kind = 'target', position = [100, 100] }}]
            rule = [
              {{ when = 'start', do = 'spawn shot at 104, 102' }},
              {{ when = 'shot hits target', do = 'remove target' }},
            ]"
        );
        let states = play(&toml, "3 none");
        assert_eq!(
            (living(&states[2]), &states[2].hits[..]),
            (vec![111], &[[0, 1]][..])
        );
    }
}

#[test]
fn only_a_scene_whose_sprites_can_cross_has_logic_for_it() {
    let toml = |speed| {
        format!(
            "sprite = [{{ position = [0, 0], size = [4, 4], velocity = [{speed}, 0] }}, {{ position = [99, 0], size = [4, 4] }}]"
        )
    };
    let has_logic = |speed| {
        compile::configure(&crate::rig::game(&toml(speed)))
            .unwrap()
            .contacts
            .has_crossings
    };
    assert_eq!([3, 4].map(has_logic), [false, true]);
}
