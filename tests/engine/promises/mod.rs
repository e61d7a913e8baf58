//! Hunts for counterexamples to the four promises of `docs/physics.md`.
//!
//! Each hunt draws a scene from a seed, and checks the trace against the promise alone. It uses nothing of the
//! engine's own rules. `make hunt` runs the hunts for as long as it is asked to.

mod contacts;
mod crossings;
mod hills;
mod routes;
mod solids;
mod walls;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use fastrand::Rng;
use spritegate::sim::{Backend, SpriteState, State};

use crate::random_game::random_pads;
use crate::rig::{frames, game, model};

/// A trial is one seed's run of a hunt. It returns how often it saw the event that the promise is about.
type Hunt = fn(&mut Trial) -> usize;

const HUNTS: [(&str, Hunt); 8] = [
    ("crossings", crossings::every_crossing_is_a_hit),
    ("barriers", crossings::nothing_passes_a_barrier),
    ("walls", walls::no_sprite_is_in_a_wall),
    ("riders", solids::riders_keep_their_distance),
    ("rams", solids::nothing_is_run_over),
    ("stacks", solids::stacks_stand_still),
    ("hills", hills::a_walker_keeps_to_the_line),
    ("routes", routes::a_chaser_takes_a_shortest_way),
];

pub struct Trial {
    pub rng: Rng,
    seed: u64,
    backend: Backend,
    toml: String,
}

impl Trial {
    /// Plays a scene with random buttons. On the circuit, it is also compared with the model.
    fn play(&mut self, toml: String, steps: usize) -> Vec<State> {
        let (scene, pads) = (game(&toml), random_pads(self.seed, steps));
        self.toml = toml;
        match self.backend {
            Backend::Model => model(&scene, &pads),
            backend => (frames(&scene, backend, &pads)
                .into_iter()
                .map(|it| it.state))
            .collect(),
        }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    /// Returns a number of sixteenths of a pixel, of up to `most` pixels either way.
    fn speed(&mut self, most: i32) -> f64 {
        match self.rng.bool() {
            true => self.rng.i32(-most..=most).into(),
            false => f64::from(self.rng.i32(-16 * most..=16 * most)) / 16.0,
        }
    }
}

fn run(name: &str, hunt: Hunt, seed: u64, backend: Backend) -> usize {
    let mut trial = Trial {
        rng: Rng::with_seed(seed),
        seed,
        backend,
        toml: String::new(),
    };
    let outcome = catch_unwind(AssertUnwindSafe(|| hunt(&mut trial)));
    outcome.unwrap_or_else(|_| {
        panic!(
            "{name} fails at seed {seed}, on {backend:?}:\n{}",
            trial.toml
        )
    })
}

/// Runs a hunt on many seeds in the model and on one in the circuit, and requires that it saw enough.
fn briefly(name: &str, least_seen: usize) {
    let &(_, hunt) = HUNTS.iter().find(|it| it.0 == name).unwrap();
    let seen: usize = (0..60)
        .map(|seed| run(name, hunt, seed, Backend::Model))
        .sum();
    assert!(seen >= least_seen, "{name} saw only {seen}");
    run(name, hunt, 1, Backend::Native);
}

/// Returns the shortest way from one coordinate to another, where they wrap at 1024.
fn offset(from: u16, to: u16) -> i32 {
    (i32::from(to) - i32::from(from) + 512).rem_euclid(1024) - 512
}

fn corner(sprite: &SpriteState) -> [u16; 2] {
    [sprite.x, sprite.y]
}

fn overlap(a: &SpriteState, b: &SpriteState) -> bool {
    let along = |axis: usize| {
        let gap = offset(corner(a)[axis], corner(b)[axis]);
        -i32::from(b.size[axis]) < gap && gap < a.size[axis].into()
    };
    !a.absent && !b.absent && along(0) && along(1)
}

#[test]
#[ignore = "`make hunt` runs it"]
fn as_long_as_asked() {
    let setting = |name: &str| {
        std::env::var(name)
            .ok()
            .and_then(|it| it.parse::<u64>().ok())
    };
    let (began, longest) = (
        Instant::now(),
        Duration::from_mins(setting("MINUTES").unwrap_or(1)),
    );
    let (first, cores) = (
        setting("SEED").unwrap_or(100),
        std::thread::available_parallelism().unwrap().get(),
    );
    let (has_found, only) = (
        AtomicBool::new(false),
        std::env::var("HUNT").unwrap_or_default(),
    );
    let hunts = || HUNTS.iter().filter(|it| it.0.starts_with(&only));
    let hunt_from = |first: u64| {
        let seeds = (first..)
            .step_by(cores)
            .take_while(|_| began.elapsed() < longest && !has_found.load(Relaxed));
        let trials = seeds.enumerate().map(|(count, seed)| {
            // The circuit is far slower to build than the model, so it takes one seed in 50.
            let backend = [Backend::Model, Backend::Native][usize::from(count % 50 == 0)];
            let outcome = catch_unwind(|| {
                hunts().for_each(|&(name, hunt)| _ = run(name, hunt, seed, backend))
            });
            has_found.fetch_or(outcome.is_err(), Relaxed);
        });
        trials.count()
    };
    let seeds: usize = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..cores as u64)
            .map(|it| scope.spawn(move || hunt_from(first + it)))
            .collect();
        threads.into_iter().map(|it| it.join().unwrap()).sum()
    });
    assert!(!has_found.into_inner(), "a promise was broken");
    println!(
        "Each of the {} hunts found nothing in {seeds} scenes, from seed {first}.",
        hunts().count()
    );
}
