//! Tests properties that must hold in any scene. They run on the model, which `agreement` compares with the
//! circuit.

use std::collections::HashSet;

use proptest::prelude::*;
use spritegate::sim::{SpriteState, State};

use crate::random_scene::{Draw, anything, plain, presses, seeded};
use crate::rig::{idle, model};

fn pixels(sprite: &SpriteState, [width, height]: [usize; 2]) -> HashSet<[usize; 2]> {
    let [x, y] = [sprite.x, sprite.y].map(usize::from);
    (y..y + height)
        .flat_map(|y| (x..x + width).map(move |x| [x % 1024, y % 1024]))
        .collect()
}

fn energy(state: &State) -> [i32; 2] {
    let sum = |speed: fn(&SpriteState) -> i16| {
        state
            .sprites
            .iter()
            .map(|s| i32::from(speed(s)).pow(2))
            .sum()
    };
    [sum(|sprite| sprite.vx), sum(|sprite| sprite.vy)]
}

proptest! {
#![proptest_config(seeded(48))]

#[test]
fn hits_equal_brute_force(draw in plain()) {
    // The trace shows the positions that were tested only if no response moves a sprite.
    let draw = Draw { response: "none", ..draw };
    let scene = draw.scene();
    for state in &model(&scene, &idle(12))[1..] {
        let covered: Vec<_> = state.sprites.iter().zip(&draw.actors).map(|(s, actor)| pixels(s, actor.size)).collect();
        let pairs = (0..covered.len()).flat_map(|a| (a + 1..covered.len()).map(move |b| [a, b]));
        let expected: Vec<_> = pairs.filter(|&[a, b]| !covered[a].is_disjoint(&covered[b])).collect();
        // Any other hit is a crossing, which `promises` checks.
        let is_crossing = |&[a, b]: &[usize; 2]| scene.has_crossings && covered[a].is_disjoint(&covered[b]);
        let overlaps: Vec<_> = state.hits.iter().copied().filter(|hit| !is_crossing(hit)).collect();
        prop_assert_eq!(overlaps, expected);
    }
}

#[test]
fn elastic_conserves_energy_on_each_axis(draw in plain(), pushes in any::<bool>()) {
    let response = if pushes { "push-out" } else { "elastic" };
    let states = model(&Draw { response, ..draw }.scene(), &idle(60));
    prop_assert!(states.iter().all(|state| energy(state) == energy(&states[0])));
}

#[test]
fn nothing_enters_a_wall_or_leaves_a_solid_screen(draw in anything(), presses in presses(40)) {
    for state in model(&draw.scene(), &presses) {
        for (sprite, actor) in state.sprites.iter().zip(&draw.actors) {
            let [x, y] = [sprite.x, sprite.y].map(usize::from);
            prop_assert!(draw.wraps || (x + actor.size[0] <= 640 && y + actor.size[1] <= 480));
            prop_assert!(!draw.is_in_a_wall([x as i32, y as i32], actor.size));
        }
    }
}

#[test]
fn each_new_contact_counts_once(draw in anything(), presses in presses(40)) {
    for pair in model(&draw.scene(), &presses).windows(2) {
        let new = pair[1].hits.iter().filter(|hit| !pair[0].hits.contains(hit)).count();
        prop_assert_eq!(usize::from(pair[1].collisions - pair[0].collisions), new);
        prop_assert_eq!(pair[1].audio, new > 0);
    }
}

}

proptest! {
    #![proptest_config(seeded(160))]

    #[test]
    fn sprites_created_in_a_heap_in_a_corner_get_free(mut draw in plain()) {
        draw.walls.clear();
        draw.actors.truncate(4);
        for (index, actor) in (0..).zip(&mut draw.actors) {
            actor.offset = actor.offset.map(|at| if draw.far_corner { 95 * 16 - at / 16 } else { at / 16 });
            // The speeds differ by half a pixel or more, so that the sprites part in a known time.
            actor.velocity = actor.velocity.map(|v| (16 + 12 * index + v.abs() % 4) * if v < 0 { -1 } else { 1 });
            actor.slides = false;
        }
        let states = model(&draw.scene(), &idle(300));
        for hit in &states[1].hits {
            prop_assert!(states[1..].iter().any(|state| !state.hits.contains(hit)), "{hit:?} never parts");
        }
        for index in 0..draw.actors.len() {
            let places: HashSet<_> = states[150..].iter().map(|s| (s.sprites[index].x, s.sprites[index].y)).collect();
            prop_assert!(places.len() > 16, "sprite {index} is stuck at {places:?}");
        }
    }
}
