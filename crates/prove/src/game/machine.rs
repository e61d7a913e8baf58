//! The machine executes a compiled program symbolically: along all its paths at once, on values that may be unknown.
//!
//! It goes through the addresses in order. A jump puts a copy of the state aside until its target is reached, where the
//! paths join again. This file follows jumps and calls, and `loops` follows the rest.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::arithmetic::{Arithmetic, ONE, Value};
use super::loops::Summary;
use super::range::Range;
use super::state::{BUTTONS, Layout, Register, State};
use super::structure::{Structure, target};
use super::term::{TRUE, Term, Terms};
use cartridge::{Op, Program, SpritePool, timing};

/// The last halt of a step jumps here.
const END: usize = usize::MAX;

/// This error means that the machine's deadline has passed.
#[derive(Debug)]
pub struct OutOfTime;

impl std::fmt::Display for OutOfTime {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("there was no answer in time: try a longer --timeout")
    }
}

impl std::error::Error for OutOfTime {}

/// This jump has been taken, if `guard` holds, and its target is yet to be reached.
pub struct Jump {
    target: usize,
    guard: Term,
    state: State,
}

pub struct Machine<'a> {
    pub program: &'a Program,
    pub pool: &'a SpritePool,
    pub layout: Layout,
    /// Each slot can hold only these groups. A range of groups may span some others.
    pub slot_groups: Rc<[u64]>,
    pub math: Arithmetic,
    /// A read that may be of more cells than this gives an unknown in their range. Less detail makes a smaller query,
    /// which proves less.
    pub detail: usize,
    pub jumps: Vec<Jump>,
    /// Each loop comes after those that are inside it or before it.
    pub summaries: Vec<Summary>,
    /// The loops that end at these addresses have turned out too long to unroll.
    pub long_loops: BTreeSet<usize>,
    pub deadline: Instant,
    structure: &'a Structure,
}

impl<'a> Machine<'a> {
    pub fn new(
        program: &'a Program,
        structure: &'a Structure,
        pool: &'a SpritePool,
        detail: usize,
        deadline: Instant,
    ) -> Self {
        Self {
            program,
            pool,
            layout: Layout {
                slots: pool.slots().count(),
                words: program.data.len().next_power_of_two(),
            },
            slot_groups: pool.slots().map(|_| u64::MAX).collect(),
            math: Arithmetic {
                terms: Terms::default(),
                resolution: pool.precision.resolution() as i64,
            },
            detail,
            jumps: Vec::new(),
            summaries: Vec::new(),
            long_loops: BTreeSet::new(),
            structure,
            deadline,
        }
    }

    pub fn check_the_time(&self) -> Result<()> {
        ensure!(Instant::now() < self.deadline, OutOfTime);
        Ok(())
    }

    pub fn power_on(&mut self) -> State {
        let (layout, math) = (self.layout, &mut self.math);
        let mut state = State {
            cells: vec![math.number(0); layout.cells()],
            fields: Default::default(),
            meter: None,
        };
        for address in 0..layout.words {
            state[layout.word(address)] = match self.program.data.get(address) {
                Some(word) => math.number((word.index() as i32).into()),
                None => math.any_number(),
            };
        }
        for (slot, sprite) in self.pool.slots().enumerate() {
            state[layout.absent(slot)] = math.number(ONE * i64::from(sprite.attrs.absent));
            state[layout.group(slot)] = math.number(sprite.attrs.group.index() as i64);
        }
        state
    }

    /// Returns the state after one step, in which `buttons` are down.
    pub fn step(&mut self, mut state: State, buttons: [Term; BUTTONS]) -> Result<State> {
        let layout = self.layout;
        for (bit, is_down) in buttons.into_iter().enumerate() {
            state[layout.earlier_button(bit)] = state[layout.button(bit)];
            state[layout.button(bit)] = self.math.truth(is_down);
        }
        self.run_to_the_end(state, 0)
    }

    /// Returns the state after the run that reads a save from the flash. It comes before the first step, and halts once.
    pub fn boot(&mut self, state: State) -> Result<State> {
        self.run_to_the_end(state, 1)
    }

    fn run_to_the_end(&mut self, mut state: State, first_halt: i64) -> Result<State> {
        state[Register::Halts] = self.math.number(first_halt);
        state.fields.clear();
        let Some(&last) = self.structure.routines.get(&0) else {
            return Ok(state);
        };
        let rest = self.run(0, last + 1, Some(state))?;
        self.arrive(END, rest)
            .context("the program never ends its step")
    }

    /// Returns the condition under which the current path is taken, which is that no waiting jump was.
    pub fn guard(&mut self) -> Term {
        let terms = &mut self.math.terms;
        self.jumps.iter().fold(TRUE, |guard, jump| {
            let not_taken = terms.not(jump.guard);
            terms.and(guard, not_taken)
        })
    }

    pub fn jump(&mut self, target: usize, condition: Term, state: State) {
        // A count of clocks needs only the ranges, so paths that will join may do so at once.
        if state.meter.is_some() {
            let guard = self.math.any_condition();
            match self.jumps.iter_mut().find(|it| it.target == target) {
                Some(known) => known.state.join(&mut self.math, guard, &state),
                None => self.jumps.push(Jump {
                    target,
                    guard,
                    state,
                }),
            }
            return;
        }
        let guard = self.guard();
        let guard = self.math.terms.and(guard, condition);
        self.jumps.push(Jump {
            target,
            guard,
            state,
        });
    }

    /// Jumps if the accumulator's truth is `truth`. Returns the state on the path that goes straight on.
    pub fn branch(&mut self, target: usize, truth: bool, state: State) -> Option<State> {
        let tested = state[Register::Accumulator];
        if let Some(number) = tested.range.only() {
            if (number != 0) != truth {
                return Some(state);
            }
            self.jump(target, TRUE, state);
            return None;
        }
        let taken = state.clone().given(&mut self.math, tested, truth);
        let rest = state.given(&mut self.math, tested, !truth);
        if let Some(taken) = taken {
            let is_true = self.math.is_true(tested);
            let condition = match (&rest, truth) {
                (None, _) => TRUE,
                (_, true) => is_true,
                (_, false) => self.math.terms.not(is_true),
            };
            self.jump(target, condition, taken);
        }
        rest
    }

    /// Joins the paths that jump to `here` with the one that comes from above.
    fn arrive(&mut self, here: usize, mut state: Option<State>) -> Option<State> {
        let arrivals: Vec<_> = self.jumps.extract_if(.., |it| it.target == here).collect();
        for jump in arrivals.into_iter().rev() {
            match &mut state {
                Some(state) => state.join(&mut self.math, jump.guard, &jump.state),
                None => state = Some(jump.state),
            }
        }
        state
    }

    /// Runs from `first` to just before `past`. A state of `None` means that no path is there.
    pub fn run(
        &mut self,
        first: usize,
        past: usize,
        mut state: Option<State>,
    ) -> Result<Option<State>> {
        self.check_the_time()?;
        let mut here = first;
        loop {
            state = self.arrive(here, state);
            if here == past {
                return Ok(state);
            }
            let ends = self.structure.loops.get(&here).into_iter().flatten();
            let loop_end = ends.copied().rfind(|&end| end < past);
            state = match (state, loop_end) {
                (None, _) => None,
                (Some(state), Some(end)) => self.run_loop(here, end, state)?,
                (Some(state), None) => self.follow(here, state)?,
            };
            here = loop_end.unwrap_or(here) + 1;
        }
    }

    fn follow(&mut self, here: usize, mut state: State) -> Result<Option<State>> {
        let instruction = self.program.instructions[here];
        let to = target(here, &instruction).unwrap_or(END);
        state.charge(timing::INSTRUCTION);
        Ok(match instruction.op {
            Op::Jump => {
                self.jump(to, TRUE, state);
                None
            }
            Op::JumpIfZero => self.branch(to, false, state),
            Op::JumpUnlessZero => self.branch(to, true, state),
            Op::Call => {
                // This is for the routine's return.
                state.charge(timing::INSTRUCTION);
                self.run(to, self.structure.routines[&to], Some(state))?
            }
            Op::Halt => {
                // The sequencer starts the program twice in a step, so each path must halt twice.
                let halts = instruction.operand as i64;
                ensure!(
                    state[Register::Halts].range.only() == Some(halts),
                    "the halt at {here} may come out of turn"
                );
                state[Register::Halts] = self.math.number(halts + 1);
                if halts == 0 {
                    state.fields.clear();
                    state[Register::InTheQueue] = self.math.number(0);
                    return Ok(Some(state));
                }
                self.jump(END, TRUE, state);
                None
            }
            _ => {
                match state.meter {
                    Some(meter) => self
                        .execute_on_the_meter(instruction, &mut state, meter)
                        .with_context(|| format!("at instruction {here}"))?,
                    None => self.execute(instruction, &mut state),
                }
                Some(state)
            }
        })
    }

    /// Returns what is in the cell that `key` chooses. It is one of `cases`.
    pub fn read(
        &mut self,
        key: Value,
        cases: Range,
        mut case: impl FnMut(&mut Arithmetic, usize) -> Value,
    ) -> Value {
        if cases.count() <= self.detail {
            return self
                .math
                .select(key, cases, |math, number| case(math, number as usize));
        }
        let first = self.math.terms.next();
        let ranges = cases
            .numbers()
            .map(|number| case(&mut self.math, number as usize).range);
        let range = ranges.reduce(Range::hull).expect("a range is never empty");
        self.math.terms.forget_since(first);
        self.math.unknown(range)
    }

    /// Writes the cell that `key` chooses, or none if it is not one of `cases`.
    pub fn write(
        &mut self,
        state: &mut State,
        key: Value,
        cases: Range,
        cell: impl Fn(usize) -> usize,
        value: Value,
    ) {
        for number in cases.numbers() {
            let old = &mut state[cell(number as usize)];
            if cases.count() <= self.detail {
                let is_it = self.math.is(key, number);
                *old = self.math.choice(is_it, value, *old);
            } else {
                *old = self.math.unknown(old.range.hull(value.range));
            }
        }
    }
}
