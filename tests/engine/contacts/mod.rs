//! Searches for counterexamples to four properties of contacts. The properties are stated on traces alone.
//!
//! Every case runs on the model. The first few cases of each property also run on the circuit, step for step.

mod pile_ups;
mod pushes;
mod rows;
mod sides;

use std::cell::Cell;
use std::fmt::Debug;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{TestCaseResult, TestRunner};
use spritegate::hw::Buttons;
use spritegate::sim::{Backend, SpriteState, State};

use crate::random_scene::seeded;
use crate::rig;

const RESPONSES: [&str; 4] = ["elastic", "push-out", "reverse", "rollback"];

/// A thing is a box. Its position and velocity are in sixteenths.
#[derive(Clone, Copy, Debug)]
struct Thing {
    place: [i32; 2],
    size: [i32; 2],
    velocity: [i32; 2],
    immovable: bool,
    player: Option<i32>,
}

impl Thing {
    fn free(place: [i32; 2], size: [i32; 2], velocity: [i32; 2]) -> Self {
        Self {
            place,
            size,
            velocity,
            immovable: false,
            player: None,
        }
    }

    fn block(pixel: [i32; 2], size: [i32; 2]) -> Self {
        Self {
            immovable: true,
            ..Self::free(pixel.map(|at| 16 * at), size, [0, 0])
        }
    }

    /// Exchanges X and Y if `is_so` is true.
    fn transposed(mut self, is_so: bool) -> Self {
        if is_so {
            for pair in [&mut self.place, &mut self.size, &mut self.velocity] {
                pair.reverse();
            }
        }
        self
    }

    fn toml(&self) -> String {
        let pixels = |pair: [i32; 2]| pair.map(|value| f64::from(value) / 16.0);
        let motion = match self.player {
            Some(speed) => format!("player = {{ speed = {} }}", f64::from(speed) / 16.0),
            None => format!("velocity = {:?}", pixels(self.velocity)),
        };
        format!(
            "[[sprite]]\nposition = {:?}\nsize = {:?}\nimmovable = {}\n{motion}\n",
            pixels(self.place),
            self.size,
            self.immovable
        )
    }
}

fn pixel(sprite: &SpriteState) -> [i32; 2] {
    [sprite.x, sprite.y].map(i32::from)
}

fn velocity(sprite: &SpriteState) -> [i32; 2] {
    [sprite.vx, sprite.vy].map(i32::from)
}

/// Returns −1 if the first box lies wholly before the second along `axis`, +1 if it lies wholly after, and 0
/// otherwise.
fn side([a, b]: [[i32; 2]; 2], [a_size, b_size]: [[i32; 2]; 2], axis: usize) -> i32 {
    i32::from(a[axis] >= b[axis] + b_size[axis]) - i32::from(a[axis] + a_size[axis] <= b[axis])
}

fn overlap(corners: [[i32; 2]; 2], sizes: [[i32; 2]; 2]) -> bool {
    side(corners, sizes, 0) == 0 && side(corners, sizes, 1) == 0
}

fn any_response() -> impl Strategy<Value = &'static str> {
    select(&RESPONSES[..])
}

fn any_speed() -> impl Strategy<Value = i32> {
    prop_oneof![-127..=127, (-7..=7).prop_map(|whole| 16 * whole)]
}

/// Generates a random order for up to 64 things.
fn any_order() -> impl Strategy<Value = Vec<usize>> {
    Just((0..64).collect::<Vec<_>>()).prop_shuffle()
}

/// A stage runs scenes on the model, and also on the circuit if `on_circuit` is set.
struct Stage {
    on_circuit: bool,
}

impl Stage {
    /// Runs a scene whose file lists `things` in `order`. The returned states list them as they were given.
    fn run(
        &self,
        settings: &str,
        things: &[Thing],
        order: &[usize],
        presses: &[Buttons],
    ) -> Vec<State> {
        let order: Vec<_> = order
            .iter()
            .copied()
            .filter(|&index| index < things.len())
            .collect();
        let sprites: String = order.iter().map(|&index| things[index].toml()).collect();
        let scene = rig::scene(&format!("{settings}\n{sprites}"));
        // rust-hdl's simulator starts sooner, but the native simulator runs far faster.
        let mut states = match (self.on_circuit, presses.len() * things.len() < 40) {
            (true, true) => rig::physics(&scene, presses),
            (true, false) => (rig::frames(&scene, Backend::Native, presses).into_iter())
                .map(|frame| frame.state)
                .collect(),
            (false, _) => rig::model(&scene, presses),
        };
        for state in &mut states {
            assert!(!state.overflow);
            for (sprite, &index) in state.sprites.clone().into_iter().zip(&order) {
                // Groups are numbered in the order of the listing too.
                state.sprites[index] = SpriteState { group: 0, ..sprite };
            }
            for hit in &mut state.hits {
                *hit = hit.map(|listed| order[listed]);
            }
        }
        states
    }
}

fn responding(response: &str) -> String {
    format!("response = '{response}'")
}

/// Tries `cases` random draws on the model, and the first `on_circuit` of them on the circuit too.
///
/// To stay quick, it tries a quarter of each unless `EVERY_CASE` is set, as it is by `make replays`.
fn hunt<T: Debug>(
    counts: [u32; 2],
    draws: impl Strategy<Value = T>,
    holds: impl Fn(&Stage, T) -> TestCaseResult,
) {
    let divisor = std::env::var_os("EVERY_CASE").map_or(4, |_| 1);
    let [cases, on_circuit] = counts.map(|count| count.div_ceil(divisor));
    let passed = Cell::new(0);
    let outcome = TestRunner::new(ProptestConfig {
        max_global_rejects: 20 * cases,
        ..seeded(cases)
    })
    .run(&draws, |draw| {
        let stage = Stage {
            on_circuit: passed.get() < on_circuit,
        };
        holds(&stage, draw).inspect(|()| passed.set(passed.get() + 1))
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}
