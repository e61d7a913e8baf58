//! Follows a loop, either by unrolling it or by summarising it.
//!
//! A summary stands for any number of rounds. Each cell that a round can change becomes an unknown at the top of the
//! loop, and one round is then run from there, as the last. The unknowns' ranges are found here, by abstract
//! interpretation. Anything more about them is for the solver to find.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use super::arithmetic::LEAST;
use super::machine::Machine;
use super::range::Range;
use super::state::{Cell, Register, State};
use super::term::{FALSE, Node, Term};
use cartridge::{VideoMode, timing};

/// Unrolling stops after this many rounds, or once it has made this many terms.
const MOST_ROUNDS: usize = 4096;
const MOST_TERMS: usize = 3000;
/// A range may grow this many times before it is widened. Widening makes the search for the ranges end.
const PATIENCE: usize = 3;

/// This cell changes from round to round.
#[derive(Clone, Copy)]
pub struct LoopVariable {
    pub cell: Cell,
    /// This unknown is its value at the top of a round. It has `entry` in the first, and `next` in the one after.
    pub top: Term,
    pub entry: Term,
    pub next: Term,
}

pub struct Summary {
    /// Any term that is less than this was made before the loop, and is the same in every round.
    pub first_term: Term,
    /// Each cell has this term before the loop.
    pub entry: Vec<Term>,
    pub variables: Vec<LoopVariable>,
    /// Another round follows if this holds.
    pub again: Term,
}

/// This is what one round leads to.
pub struct Round<T> {
    /// This is the state in which the next round would begin.
    pub next: Option<State>,
    pub again: Term,
    pub result: T,
}

/// A mark says how far the machine had got, so that a trial can be taken back.
#[derive(Clone, Copy)]
struct Mark {
    term: Term,
    jumps: usize,
    summaries: usize,
}

impl Machine<'_> {
    fn mark(&self) -> Mark {
        Mark {
            term: self.math.terms.next(),
            jumps: self.jumps.len(),
            summaries: self.summaries.len(),
        }
    }

    fn take_back(&mut self, mark: Mark) {
        self.math.terms.forget_since(mark.term);
        self.jumps.truncate(mark.jumps);
        self.summaries.truncate(mark.summaries);
    }

    /// Runs the loop from `top` to the jump back at `end`.
    pub fn run_loop(&mut self, top: usize, end: usize, state: State) -> Result<Option<State>> {
        if state.meter.is_some() {
            return self.run_to_its_end(top, end, state).map(|()| None);
        }
        if !self.long_loops.contains(&end) {
            let mark = self.mark();
            if self.unroll(top, end, state.clone())? {
                return Ok(None);
            }
            self.take_back(mark);
            self.long_loops.insert(end);
        }
        self.summarise(state, |machine, state| {
            let Some(state) = machine.run(top, end, Some(state))? else {
                return Ok(Round {
                    next: None,
                    again: FALSE,
                    result: None,
                });
            };
            let (tested, guard) = (state[Register::Accumulator], machine.guard());
            let goes_on = machine.math.is_true(tested);
            Ok(Round {
                next: state.clone().given(&mut machine.math, tested, true),
                again: machine.math.terms.and(guard, goes_on),
                result: state.given(&mut machine.math, tested, false),
            })
        })
    }

    /// Unrolls a loop whose clocks are counted. It must end within a frame.
    fn run_to_its_end(&mut self, top: usize, end: usize, state: State) -> Result<()> {
        let mut state = Some(state);
        while let Some(mut tested) = self.run(top, end, state)? {
            tested.charge(timing::INSTRUCTION);
            ensure!(
                tested
                    .meter
                    .is_some_and(|it| it.clocks < VideoMode::VGA.frame_clocks()),
                "the loop at instruction {top} may go on for longer than a frame, as far as its limits show: \
                 give it a constant one, as in `0..min(n, 64)`"
            );
            if self.has_reached_its_limit(&tested) {
                tested[Register::Accumulator] = self.math.number(0);
            }
            state = self.branch(end + 1, false, tested);
        }
        Ok(())
    }

    /// Asks z3 about a loop such as `for n in x..x + 3`, whose counter and limit have ranges that never part.
    fn has_reached_its_limit(&mut self, state: &State) -> bool {
        let goes_on = self.math.is_true(state[Register::Accumulator]);
        let terms = &self.math.terms;
        matches!(terms.node(goes_on), Node::Less(_, limit) if !terms.node(limit).is_constant())
            && self.is_ruled_out(goes_on, state)
    }

    /// Runs round after round, and returns whether every path has then left the loop.
    fn unroll(&mut self, top: usize, end: usize, mut state: State) -> Result<bool> {
        let (first, mut doubtful_rounds) = (self.math.terms.next(), 0);
        for _ in 0..MOST_ROUNDS {
            let Some(tested) = self.run(top, end, Some(state))? else {
                return Ok(true);
            };
            doubtful_rounds += usize::from(tested[Register::Accumulator].range.only().is_none());
            match self.branch(end + 1, false, tested) {
                Some(next) => state = next,
                None => return Ok(true),
            }
            if doubtful_rounds >= self.detail || self.math.terms.made_since(first) > MOST_TERMS {
                break;
            }
        }
        Ok(false)
    }

    /// Adds the summary of a loop that begins in `entry`, and returns the result of its last round.
    pub fn summarise<T>(
        &mut self,
        mut entry: State,
        round: impl Fn(&mut Self, State) -> Result<Round<T>>,
    ) -> Result<T> {
        entry.fields.clear();
        let (guard, mark) = (self.guard(), self.mark());
        let (mut ranges, mut growths) = (
            BTreeMap::<Cell, Range>::new(),
            BTreeMap::<Cell, usize>::new(),
        );
        let mut may_narrow = true;
        loop {
            let mut top = entry.clone();
            for (&cell, &range) in &ranges {
                top[cell] = self.math.unknown(range);
            }
            let Round {
                next,
                again,
                result,
            } = round(self, top.clone())?;
            let next = next.unwrap_or_else(|| top.clone());
            let varies =
                |cell: &Cell| ranges.contains_key(cell) || next[*cell].term != top[*cell].term;
            let needed = (0..top.cells.len()).filter(varies);
            let needed: BTreeMap<_, _> = needed
                .map(|it| (it, entry[it].range.hull(next[it].range)))
                .collect();

            let mut is_closed = true;
            for (&cell, &range) in &needed {
                let known = ranges.get(&cell).copied();
                if known.is_some_and(|it| it.covers(range)) {
                    continue;
                }
                let (known, growths) = (known.unwrap_or(range), growths.entry(cell).or_default());
                *growths += 1;
                let grown = match *growths > PATIENCE && self.layout.is_wide(cell) {
                    true => self.widened(known, known.hull(range), again),
                    false => known.hull(range),
                };
                ranges.insert(cell, grown);
                is_closed = false;
            }
            if is_closed && (needed == ranges || !may_narrow) {
                let varying = ranges
                    .into_iter()
                    .filter(|(_, range)| range.only().is_none());
                let variables = varying.map(|(cell, range)| {
                    // On a path that skips the loop, the cell may be outside the range. Any number inside it will do.
                    let terms = &mut self.math.terms;
                    let idle = match terms.node(entry[cell].term) {
                        Node::Number(_) => entry[cell].term,
                        _ => terms.number(range.low),
                    };
                    LoopVariable {
                        cell,
                        top: top[cell].term,
                        entry: terms.choice(guard, entry[cell].term, idle),
                        next: next[cell].term,
                    }
                });
                let variables = variables.collect();
                self.summaries.push(Summary {
                    first_term: mark.term,
                    entry: entry.cells.iter().map(|it| it.term).collect(),
                    variables,
                    again,
                });
                return Ok(result);
            }
            // Widening overshoots. So the ranges are drawn in once, to what the round has really given.
            if is_closed {
                (ranges, may_narrow) = (needed, false);
            }
            self.take_back(mark);
        }
    }

    /// Moves each end of a range that has `grown` straight to where it is likely to stop.
    fn widened(&self, known: Range, grown: Range, again: Term) -> Range {
        let low = match grown.low < known.low {
            true if grown.low >= 0 => 0,
            true => LEAST,
            false => grown.low,
        };
        let high = match grown.high > known.high {
            true => (self.limit_in(again).filter(|&it| it >= grown.high))
                .unwrap_or(self.math.greatest()),
            false => grown.high,
        };
        grown.stretched(low, high)
    }

    /// Returns the greatest number for which a loop goes on, if it compares a counter with a constant.
    fn limit_in(&self, again: Term) -> Option<i64> {
        let terms = &self.math.terms;
        match terms.node(again) {
            Node::And(a, b) => self.limit_in(b).or_else(|| self.limit_in(a)),
            Node::Less(_, limit) => match terms.node(limit) {
                Node::Number(limit) => Some(limit - 1),
                _ => None,
            },
            _ => None,
        }
    }
}
