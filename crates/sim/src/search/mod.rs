//! Searches for buttons that bring a game to a goal. It plays the model, which takes a step in microseconds.
//!
//! The method is a novelty search, like Go-Explore. It keeps a way back to every state that was the first of its sort.
//! Again and again it returns to one that it has seldom tried, and presses buttons at random from there.

mod archive;
mod features;
mod tidy;

use std::time::Instant;

use anyhow::Result;
use fastrand::Rng;

use crate::input::Presses;
use crate::promises::game_with;
use archive::Archive;
use features::Features;
use model::Game;
use scene::{Claim, Pads, Scene, Wording};

/// Each try from a known state lasts this many steps, and the buttons change at least every `LONGEST_PRESS`.
const TRY_STEPS: usize = 64;
const LONGEST_PRESS: usize = 32;
/// The state is looked at when the buttons change, and every this many steps.
const LOOK_PERIOD: usize = 4;

pub struct Search {
    start: Game,
    claims: Vec<Claim>,
    /// The goal is a step of which the claim has this truth.
    wanted: bool,
}

impl Search {
    pub fn new(scene: &Scene, wording: &Wording, wanted: bool) -> Result<Self> {
        let (start, claims) = game_with(scene, [wording])?;
        Ok(Self {
            start,
            claims,
            wanted,
        })
    }

    /// Takes a step, and returns whether it reaches the goal.
    fn reaches_goal(&self, game: &mut Game, pads: Pads) -> bool {
        game.judge_step(pads, &self.claims)[0] == self.wanted
    }

    /// Returns how many of `presses` it takes to reach the goal, if they do.
    fn steps_to_goal(&self, presses: &[Pads]) -> Option<usize> {
        let mut game = self.start.clone();
        let last = presses
            .iter()
            .position(|&pads| self.reaches_goal(&mut game, pads));
        last.map(|it| it + 1)
    }

    /// Returns `presses` as far as the goal and without needless buttons, or `None` if they do not reach it.
    pub fn confirm(&self, presses: &[Pads]) -> Option<Presses> {
        let steps = self.steps_to_goal(presses)?;
        Some(
            tidy::tidied(presses[..steps].to_vec(), |it| self.steps_to_goal(it))
                .into_iter()
                .collect(),
        )
    }

    /// Searches until `deadline`. The error is then the number of steps played. The same scene always gives the same
    /// buttons.
    pub fn run(&self, deadline: Instant) -> Result<Presses, usize> {
        let (mut random, mut played) = (Rng::with_seed(1), 0);
        let mut features = Features::new(self.start.scene_as_written(), &self.claims[0]);
        let mut archive = Archive::new(self.start.clone());
        let controls = self.controls();
        while Instant::now() < deadline {
            let (origin, mut game) = archive.choose(&mut random);
            let mut presses = Vec::new();
            features.begin_try();
            while presses.len() < TRY_STEPS {
                let pads = any_buttons(&controls, &mut random);
                let longest = LONGEST_PRESS >> random.usize(..=LONGEST_PRESS.ilog2() as usize);
                for left in (0..random.usize(1..=longest)).rev() {
                    presses.push(pads);
                    if self.reaches_goal(&mut game, pads) {
                        let way = [archive.way_to(origin), presses].concat();
                        return Ok(self.confirm(&way).expect("a game replays exactly"));
                    }
                    if left % LOOK_PERIOD == 0 {
                        archive.offer(features.of(&mut game), origin, &presses);
                    }
                }
            }
            played += presses.len();
        }
        Err(played)
    }

    /// Returns the buttons that the game or the claim takes notice of.
    fn controls(&self) -> Vec<Pads> {
        let mut used = self.start.scene_as_written().used_buttons();
        for part in self.claims[0].expressions().flat_map(scene::Expr::parts) {
            if let scene::Expr::Held(buttons) = part {
                used = used | *buttons;
            }
        }
        used.bits().map(|bit| Pads(1 << bit)).collect()
    }
}

/// Returns a few of `controls`. Most games are played with one or two at a time.
fn any_buttons(controls: &[Pads], random: &mut Rng) -> Pads {
    let count = [0, 1, 1, 1, 1, 2, 2, 2, 3, controls.len()][random.usize(..10)];
    let chosen = (0..count).filter_map(|_| random.choice(controls));
    chosen.fold(Pads::default(), |all, &button| all | button)
}
