//! Tries to prove a claim for ever, in more and more exact forms of the game.
//!
//! Nobody can tell beforehand which form z3 will finish. So each attempt gets a short time, and those that run out are
//! tried again with longer.

use std::collections::BTreeSet;
use std::collections::btree_map::{BTreeMap, Entry};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::arithmetic::ONE;
use super::claims::Question;
use super::clauses::{Clauses, Landmarks};
use super::focus::Focus;
use super::machine::{Machine, OutOfTime};
use super::state::Cell;
use super::term::Term;
use super::{Game, unless_out_of_time};
use scene::Expr;

/// These are the machine's levels of detail.
const DETAILS: [usize; 3] = [2, 16, 256];
/// The cells that a claim reads are compared with each other, if there are no more than this.
const MOST_SIDES: usize = 3;
const FIRST_SHARE: Duration = Duration::from_secs(2);

/// This is the game as one loop over its steps.
struct Summarised<'a> {
    machine: Machine<'a>,
    /// The claim is true of the last step.
    holds: Term,
    read: BTreeSet<Cell>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Attempt {
    is_exact: bool,
    detail: usize,
    focus: usize,
}

pub struct Attempts<'a> {
    game: &'a Game,
    question: &'a Question,
    by_detail: BTreeMap<usize, Summarised<'a>>,
    /// Each attempt that has been made has the time for its next try, or `None` if it can give no proof.
    shares: BTreeMap<Attempt, Option<Duration>>,
    /// This is true once every attempt has shown that it can give no proof.
    pub are_exhausted: bool,
}

impl<'a> Attempts<'a> {
    pub fn new(game: &'a Game, question: &'a Question) -> Self {
        Self {
            game,
            question,
            by_detail: BTreeMap::new(),
            shares: BTreeMap::new(),
            are_exhausted: false,
        }
    }

    /// Goes on trying until `deadline`, and returns whether the claim is proved.
    pub fn prove(&mut self, deadline: Instant) -> Result<bool> {
        while !self.are_exhausted {
            for is_exact in [false, true] {
                for detail in DETAILS {
                    match unless_out_of_time(self.try_each_focus(is_exact, detail, deadline))? {
                        Some(false) => {}
                        outcome => return Ok(outcome.is_some()),
                    }
                }
            }
            self.are_exhausted = self.shares.values().all(Option::is_none);
        }
        Ok(false)
    }

    fn try_each_focus(&mut self, is_exact: bool, detail: usize, deadline: Instant) -> Result<bool> {
        let (game, question) = (self.game, self.question);
        let Summarised {
            machine,
            holds,
            read,
        } = match self.by_detail.entry(detail) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(summarised(game, question, detail, deadline)?),
        };
        let named = (0..question.stored_variables).chain(game.program.level_word);
        let named = named.map(|it| machine.layout.word(it)).collect();
        let focuses = Focus::widening(
            &machine.math.terms,
            &machine.summaries,
            *holds,
            read,
            &named,
        );
        let landmarks = Landmarks {
            numbers: landmarks(question),
            greatest: machine.math.greatest(),
            sides: read
                .iter()
                .copied()
                .filter(|_| (2..=MOST_SIDES).contains(&read.len()))
                .collect(),
        };
        for (number, focus) in focuses.iter().enumerate() {
            let attempt = Attempt {
                is_exact,
                detail,
                focus: number,
            };
            let share = self.shares.entry(attempt).or_insert(Some(FIRST_SHARE));
            let Some(time) = *share else { continue };
            ensure!(Instant::now() < deadline, OutOfTime);
            let landmarks = Some(&landmarks).filter(|_| !is_exact);
            let answer = Clauses::new(
                focus,
                landmarks,
                *holds,
                deadline.min(Instant::now() + time),
            )
            .solve();
            match answer {
                Some(true) => return Ok(true),
                Some(false) => *share = None,
                None => *share = Some(4 * time),
            }
        }
        Ok(false)
    }
}

/// Returns the numbers that flags and stages usually have, and those that the claim mentions.
fn landmarks(question: &Question) -> BTreeSet<i64> {
    let mentioned = question
        .claim
        .expressions()
        .flat_map(Expr::parts)
        .filter_map(|part| match *part {
            Expr::Number(number) => Some(number.into()),
            _ => None,
        });
    mentioned.chain([0, ONE, 2 * ONE]).collect()
}

fn summarised<'a>(
    game: &'a Game,
    question: &Question,
    detail: usize,
    deadline: Instant,
) -> Result<Summarised<'a>> {
    let mut machine = game.machine(detail, deadline);
    let power_on = machine.power_on();
    let (holds, read) = game.for_ever(&mut machine, power_on, |machine, before, buttons| {
        let (next, holds) = game.step(machine, question, before.clone(), buttons)?;
        Ok((next, (holds, question.cells_read(machine, &before)?)))
    })?;
    Ok(Summarised {
        machine,
        holds,
        read,
    })
}
