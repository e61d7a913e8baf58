//! Hunts for a run that the prover's symbolic machine does not allow for. The model plays a random game, and the prover
//! is then asked to deny what happened.

use std::time::{Duration, Instant};

use prove::Game;
use scene::{ONE, Scene, Wording};
use spritegate::sim::State;

use crate::random_game::{RandomGame, random_pads};
use crate::rig;

/// The bounded search follows this many steps, and the proof is asked about the last of `STEPS`.
const FEW_STEPS: usize = 3;
const STEPS: usize = 60;

/// Returns some things that are true of `state`.
fn facts(scene: &Scene, state: &State) -> Vec<String> {
    let variables = ["v0", "v1", "v2", "v3"].map(|it| {
        (
            it.to_owned(),
            state.variables[scene.script.variable(it).unwrap()],
        )
    });
    let row = scene
        .script
        .arrays
        .iter()
        .position(|it| it.name == "row")
        .unwrap();
    let elements = (0..)
        .zip(&state.arrays[row])
        .map(|(index, &it)| (format!("row[{index}]"), it));
    let archetypes: Vec<_> = scene.archetypes().into_iter().flatten().collect();
    let counts = scene.kinds.iter().enumerate().map(|(number, kind)| {
        let is_of_it = |group: u8| {
            archetypes
                .iter()
                .any(|it| it.kind == Some(number) && it.group == usize::from(group))
        };
        let living = state
            .sprites
            .iter()
            .filter(|it| !it.absent && is_of_it(it.group));
        (format!("count({})", kind.name), living.count() as i32 * ONE)
    });
    let values = variables.into_iter().chain(elements).chain(counts);
    let values = values.map(|(name, it)| (name, f64::from(it) / f64::from(ONE)));
    values
        .filter(|it| it.1.abs() <= 8e6)
        .map(|(name, value)| format!("{name} == {value}"))
        .collect()
}

fn denial(facts: &[String]) -> Wording {
    Wording {
        expression: format!("not ({})", facts.join(" and ")),
        each: None,
    }
}

/// Returns whether the bounded search got far enough to find the run.
fn hunt(seed: u64, patience: Duration) -> bool {
    let draw = [RandomGame::program, RandomGame::scene, RandomGame::sums][seed as usize % 3];
    let (scene, text) = draw(seed);
    let (states, game) = (
        rig::model(&scene, &random_pads(seed, STEPS + 1)),
        Game::new(scene.clone(), compile::configure(&scene).unwrap()).unwrap(),
    );

    let early = denial(&facts(&scene, &states[FEW_STEPS]));
    let bound = game.refute(&early, Instant::now() + 20 * patience).unwrap();
    assert!(
        bound.safe_steps < FEW_STEPS,
        "seed {seed}: {early:?}\n{text}"
    );

    let (first, last) = (facts(&scene, &states[1]), facts(&scene, &states[STEPS]));
    for fact in last.into_iter().filter(|it| !first.contains(it)) {
        let late = denial(&[fact]);
        assert!(
            !game.proves(&late, Instant::now() + patience).unwrap(),
            "seed {seed}: {late:?}\n{text}"
        );
    }
    bound.suspect.is_some()
}

#[test]
fn the_prover_denies_nothing_that_happens() {
    let found = (0..9).filter(|&seed| hunt(seed, Duration::from_millis(200)));
    assert!(found.count() > 0);
}

#[test]
#[ignore = "slow: `make replays` runs it"]
fn the_prover_denies_nothing_that_happens_in_many_games() {
    let found = (9..150).filter(|&seed| hunt(seed, Duration::from_millis(400)));
    assert!(found.count() > 50);
}
