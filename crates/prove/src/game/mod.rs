//! Proves a game's promises, from the very program that its rule unit runs.
//!
//! ```text
//! instructions ─► machine ─► terms ─┬─► Horn clauses ─► z3: it holds for ever
//!      promise ─► claims ──┘        └─► step by step ─► z3: buttons that break it
//! ```
//!
//! The machine gives each instruction the meaning that the benches in `proofs/rules/` prove of the circuit. It allows
//! more than the circuit can do, since any sprites may collide. So a proof holds for the circuit, but buttons that seem
//! to break a promise must be tried in the game.

mod arithmetic;
mod attempts;
mod claims;
mod clauses;
pub mod clocks;
mod focus;
mod formula;
mod instructions;
mod loops;
mod machine;
mod promise;
mod queries;
mod range;
mod sprites;
mod state;
mod structure;
mod term;
mod translation;

use std::time::Instant;

use anyhow::{Context, Result};
use z3::{SatResult, Solver};

use crate::deadline::check_by;
use arithmetic::ONE;
use attempts::Attempts;
use cartridge::{Cartridge, Program};
use claims::Question;
use clocks::Meter;
use formula::Formula;
use loops::Round;
use machine::Machine;
pub use machine::OutOfTime;
pub use promise::{Breach, Player, decide};
use scene::{Pads, Scene, Wording};
use state::{BUTTONS, State};
use structure::Structure;
use term::{TRUE, Term};
use translation::Translation;

/// A search for buttons follows reads of up to this many cells exactly.
const SEARCH_DETAIL: usize = 32;
const CLOCKS_DETAIL: usize = 2;

/// This is a scene with the program that its circuit runs.
pub struct Game {
    pub scene: Scene,
    cartridge: Cartridge,
    program: Program,
    structure: Structure,
    /// On a board, the program saves to the flash from here on.
    save_address: Option<usize>,
}

/// This is what a bounded search has found.
pub struct Bound {
    /// No buttons break the promise in this many steps from power-on.
    pub safe_steps: usize,
    /// These buttons may break it in the next.
    pub suspect: Option<Vec<Pads>>,
}

fn unless_out_of_time<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.is::<OutOfTime>() => Ok(None),
        outcome => outcome.map(Some),
    }
}

impl Game {
    /// `cartridge` must have been compiled from `scene`.
    pub fn new(scene: Scene, mut cartridge: Cartridge) -> Result<Self> {
        let mut program = cartridge.program.take().unwrap_or_default();
        let save_area = program.save_area();
        // With no address to save to, the program leaves the flash alone. `for_ever` stands in for what a save does.
        program
            .save_word
            .into_iter()
            .for_each(|word| program.data[word] = Default::default());
        Ok(Self {
            structure: Structure::of(&program).context("the compiler has made a faulty program")?,
            scene,
            cartridge,
            program,
            save_address: save_area.map(|it| it.start),
        })
    }

    fn machine(&self, detail: usize, deadline: Instant) -> Machine<'_> {
        Machine::new(
            &self.program,
            &self.structure,
            &self.cartridge.pool,
            detail,
            deadline,
        )
    }

    fn question(&self, wording: &Wording) -> Result<Question> {
        let (scene, mut claims) = self.scene.resolve([wording])?;
        Ok(Question {
            scene,
            claim: claims.remove(0),
            stored_variables: self.scene.script.variables.len()
                * usize::from(self.scene.has_program),
        })
    }

    /// Takes one step, and returns the state after it and the condition that the claim is true of it.
    fn step(
        &self,
        machine: &mut Machine,
        question: &Question,
        before: State,
        buttons: [Term; BUTTONS],
    ) -> Result<(State, Term)> {
        let mut after = machine.step(before.clone(), buttons)?;
        // The placer's last pass may move any sprite.
        if self.cartridge.placing.is_some() {
            after.fields.clear();
        }
        let holds = question.holds(machine, [before, after.clone()])?;
        Ok((after, holds))
    }

    /// Returns the cells of the values that outlive the power.
    fn kept_cells(&self, machine: &Machine) -> Vec<usize> {
        let script = &self.scene.script;
        let variables = (0..)
            .zip(&script.variables)
            .filter(|it| it.1.is_kept)
            .map(|it| it.0);
        let arrays = self
            .program
            .arrays
            .iter()
            .zip(&script.arrays)
            .filter(|it| it.1.is_kept);
        let elements = arrays.flat_map(|(&base, array)| base..base + array.initial.len());
        let addresses = variables.filter(|_| self.scene.has_program).chain(elements);
        addresses.map(|it| machine.layout.word(it)).collect()
    }

    /// Summarises the loop over the game's steps from `power_on`, and returns what `step` makes of any one of them.
    fn for_ever<T>(
        &self,
        machine: &mut Machine,
        power_on: State,
        step: impl Fn(&mut Machine, State, [Term; BUTTONS]) -> Result<(State, T)>,
    ) -> Result<T> {
        let kept = self.kept_cells(machine);
        machine.summarise(power_on.clone(), |machine, before| {
            let buttons = [(); BUTTONS].map(|()| machine.math.any_condition());
            let (mut next, result) = step(machine, before, buttons)?;
            // After any step, the game may be switched on again with what it kept.
            if !kept.is_empty() {
                let (mut again, is_switched) = (power_on.clone(), machine.math.any_condition());
                kept.iter().for_each(|&cell| again[cell] = next[cell]);
                next.join(&mut machine.math, is_switched, &again);
            }
            Ok(Round {
                next: Some(next),
                again: TRUE,
                result,
            })
        })
    }

    /// Returns a proved bound on the clocks that the program takes in any step.
    pub fn most_clocks(&self, deadline: Instant) -> Result<usize> {
        let mut machine = self.machine(CLOCKS_DETAIL, deadline);
        machine.trust_the_forms();
        let mut first = machine.power_on();
        if let (Some(word), Some(address)) = (self.program.save_word, self.save_address) {
            first[machine.layout.word(word)] = machine.math.number(address as i64 * ONE);
            first = machine.boot(first)?;
        }
        let (mut state, buttons) =
            self.for_ever(&mut machine, first, |machine, before, buttons| {
                Ok((machine.step(before.clone(), buttons)?, (before, buttons)))
            })?;
        state.meter = Some(Meter::new(
            &self.program,
            self.cartridge.assets.collision_map.as_ref(),
        ));
        Ok(machine
            .step(state, buttons)?
            .meter
            .map_or(0, |it| it.clocks))
    }

    /// Proves that the program means what the rules say, or fails with a rule that it may not.
    pub fn check_rules(&self, deadline: Instant) -> Result<()> {
        Translation::of(self)?.check(deadline)
    }

    /// Returns the buttons that count as down when the player holds `pressed`.
    fn with_aliases(&self, machine: &mut Machine, pressed: [Term; BUTTONS]) -> [Term; BUTTONS] {
        let (terms, mut buttons) = (&mut machine.math.terms, pressed);
        for alias in &self.scene.key_aliases {
            let is_held = alias
                .chord
                .bits()
                .fold(TRUE, |all, bit| terms.and(all, pressed[bit]));
            alias
                .meaning
                .bits()
                .for_each(|bit| buttons[bit] = terms.or(buttons[bit], is_held));
        }
        buttons
    }

    /// Returns whether the claim is proved for ever by `deadline`.
    pub fn proves(&self, wording: &Wording, deadline: Instant) -> Result<bool> {
        Attempts::new(self, &self.question(wording)?).prove(deadline)
    }

    /// Searches for buttons that break the claim, in longer and longer games.
    pub fn refute(&self, wording: &Wording, deadline: Instant) -> Result<Bound> {
        let question = &self.question(wording)?;
        let mut machine = self.machine(SEARCH_DETAIL, deadline);
        let (mut state, mut formula, mut presses) =
            (machine.power_on(), Formula::default(), Vec::new());
        let solver = Solver::new();
        loop {
            let safe_steps = presses.len();
            let pressed = [(); BUTTONS].map(|()| machine.math.any_condition());
            let buttons = self.with_aliases(&mut machine, pressed);
            presses.push(pressed);
            let step = machine
                .check_the_time()
                .and_then(|()| self.step(&mut machine, question, state, buttons));
            let Some((after, holds)) =
                unless_out_of_time(step)?.filter(|_| safe_steps < promise::MOST_STEPS)
            else {
                return Ok(Bound {
                    safe_steps,
                    suspect: None,
                });
            };
            state = after;
            if holds == TRUE {
                continue;
            }
            let terms = &machine.math.terms;
            let holds = formula.condition(terms, holds);
            formula.facts.drain(..).for_each(|fact| solver.assert(fact));
            let outcome = check_by(deadline, &solver, &[holds.not()]);
            if outcome == SatResult::Unsat {
                solver.assert(holds);
                continue;
            }
            let suspect = solver
                .get_model()
                .filter(|_| outcome == SatResult::Sat)
                .map(|model| {
                    let mut is_down = |button| {
                        model
                            .eval(&formula.condition(terms, button), true)?
                            .as_bool()
                    };
                    let pads = presses.iter().map(|pressed| {
                        let down = (0..BUTTONS).filter(|&bit| is_down(pressed[bit]) == Some(true));
                        Pads(down.map(|bit| 1 << bit).sum())
                    });
                    pads.collect()
                });
            return Ok(Bound {
                safe_steps,
                suspect,
            });
        }
    }
}
