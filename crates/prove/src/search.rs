//! A search is a series of queries to z3 about one timeline. The queries share a growing list of facts.

use std::ops::Range;
use std::time::Instant;

use anyhow::{Context, Result};
use z3::ast::Bool;
use z3::{Model, Params, SatResult, Tactic};

use super::btor::{Goal, Id, Netlist};
use super::counterexample::Counterexample;
use super::deadline::check_by;
use super::operators::is_high;
use super::timeline::{Pins, Start, Timeline};

const NO_ANSWER: &str = "z3 gave no answer in time: try a longer --timeout";
/// A query counts as easy if z3 settles it within this many SAT conflicts.
const EASY_CONFLICTS: u32 = 5_000;
const BEST_EFFORT_CONFLICTS: u32 = 4 * EASY_CONFLICTS;
const GOALS_AT_ONCE: usize = 4;

/// A time step is a clock, with the condition under which a run reaches it.
pub struct TimeStep {
    pub clock: usize,
    pub reached: Bool,
}

pub struct Search<'a> {
    pub timeline: Timeline<'a>,
    /// If this is set, a hard query is taken to be unsatisfiable. Any counterexample is still real, but
    /// nothing is proved.
    pub is_best_effort: bool,
    /// Each seed leads z3 to other runs.
    pub seed: u32,
    facts: Vec<Bool>,
    /// This is the run that z3 found for the last query, if that was satisfiable.
    model: Option<Model>,
    deadline: Instant,
}

impl<'a> Search<'a> {
    pub fn new(netlist: &'a Netlist, start: Start, fault: usize, deadline: Instant) -> Self {
        Self {
            timeline: Timeline::new(netlist, start, fault),
            is_best_effort: false,
            seed: 0,
            facts: Vec::new(),
            model: None,
            deadline,
        }
    }

    pub fn require(&mut self, fact: Bool) {
        self.facts.push(fact);
    }

    /// Returns the condition that the bench's assumptions hold in `clock`.
    pub fn assumptions(&mut self, clock: usize) -> Bool {
        let assumptions = self.timeline.netlist.assumptions.iter();
        let each = assumptions.map(|&node| self.timeline.is_high(node, clock));
        Bool::and(&each.collect::<Vec<_>>())
    }

    /// Returns the time steps of `clocks`. Each is reached if the assumptions have held so far, so those of
    /// later clocks cannot rule out a run that has already failed.
    pub fn time_steps(&mut self, clocks: Range<usize>) -> Vec<TimeStep> {
        let mut reached = Bool::from_bool(true);
        let time_step = |clock| {
            reached &= self.assumptions(clock);
            let reached = reached.clone();
            TimeStep { clock, reached }
        };
        clocks.map(time_step).collect()
    }

    pub fn obey_assumptions(&mut self, clock: usize) {
        let assumptions = self.assumptions(clock);
        self.require(assumptions);
    }

    /// Adds the fact that every assertion holds in `clock`.
    pub fn take_as_proved(&mut self, clock: usize) {
        for goal in &self.timeline.netlist.goals {
            let violated = self.timeline.is_high(goal.node, clock);
            self.require(violated.not());
        }
    }

    /// Returns whether `event` can happen.
    pub fn is_possible(&mut self, event: &Bool) -> Result<bool> {
        self.settle(|search, conflicts| search.ask(event, conflicts))
    }

    /// Returns whether z3 soon finds a run in which `event` happens.
    pub fn is_easily_possible(&mut self, event: &Bool) -> bool {
        self.ask(event, BEST_EFFORT_CONFLICTS) == Some(true)
    }

    /// Runs a query. If z3 gives no answer, that is an error, unless the search is best-effort, in which case
    /// it counts as no.
    fn settle<T: Default>(&mut self, ask: impl FnOnce(&mut Self, u32) -> Option<T>) -> Result<T> {
        match self.is_best_effort {
            true => Ok(ask(self, BEST_EFFORT_CONFLICTS).unwrap_or_default()),
            false => ask(self, u32::MAX).context(NO_ANSWER),
        }
    }

    /// Returns the nodes of those `goals` that are not easily shown to hold in `clock`.
    pub fn in_doubt(&mut self, goals: &[&Goal], clock: usize) -> Vec<Id> {
        let violation = |goal: &&Goal| (goal.node, self.timeline.is_high(goal.node, clock));
        let mut open: Vec<_> = goals.iter().map(violation).collect();
        let mut doubtful = Vec::new();
        loop {
            let any = Bool::or(&open.iter().map(|(_, event)| event).collect::<Vec<_>>());
            match self.ask(&any, EASY_CONFLICTS) {
                Some(false) => return doubtful,
                Some(true) => {
                    let broken = open.extract_if(.., |(_, event)| self.was(event));
                    doubtful.extend(broken.map(|(node, _)| node));
                }
                None => return goals.iter().map(|goal| goal.node).collect(),
            }
        }
    }

    /// Returns the largest inductive subset of `pins`: if they all hold in one clock, they all hold in the
    /// next.
    pub fn lasting(&mut self, mut pins: Pins) -> Result<Pins> {
        loop {
            let changes = self.all_hold(&pins, 0) & self.all_hold(&pins, 1).not();
            if !self.is_possible(&changes)? {
                return Ok(pins);
            }
            pins.retain(|&at, &mut value| {
                let holds = self.holds(at, value, 1);
                self.was(&holds)
            });
        }
    }

    pub fn all_hold(&mut self, pins: &Pins, clock: usize) -> Bool {
        let each = pins
            .iter()
            .map(|(&at, &value)| self.holds(at, value, clock));
        Bool::and(&each.collect::<Vec<_>>())
    }

    fn holds(&mut self, (id, bit_index): (Id, u32), value: bool, clock: usize) -> Bool {
        let bit = self.timeline.bits(id, clock).extract(bit_index, bit_index);
        is_high(&bit).iff(Bool::from_bool(value))
    }

    /// Returns the run that z3 last found.
    pub fn model(&self) -> &Model {
        self.model.as_ref().expect("the answer was yes")
    }

    /// Returns whether `event` happened in that run.
    pub fn was(&self, event: &Bool) -> bool {
        self.model()
            .eval(event, true)
            .and_then(|value| value.as_bool())
            == Some(true)
    }

    /// Searches for a run that violates one of `goals` in one of `time_steps`. If there is none, that becomes
    /// a known fact.
    pub fn violation(
        &mut self,
        goals: &[&Goal],
        time_steps: &[TimeStep],
    ) -> Result<Option<Counterexample>> {
        if goals.len() > GOALS_AT_ONCE
            && let Some(outcome) = self.quick_search(goals, time_steps)
        {
            return Ok(outcome);
        }
        // The goals go a few at a time, so that later goals can use the earlier ones once those are proved.
        for few in goals.chunks(GOALS_AT_ONCE) {
            let failure =
                self.settle(|search, conflicts| search.look_for(few, time_steps, conflicts))?;
            if failure.is_some() {
                return Ok(failure);
            }
        }
        Ok(None)
    }

    /// Works like [`Self::violation`], but tries all the goals at once, and returns `None` unless the query
    /// is easy. It is easy for most faults.
    pub fn quick_search(
        &mut self,
        goals: &[&Goal],
        time_steps: &[TimeStep],
    ) -> Option<Option<Counterexample>> {
        self.look_for(goals, time_steps, EASY_CONFLICTS)
    }

    /// Works like [`Self::quick_search`], but tries harder, and takes no answer to mean no counterexample.
    pub fn hunt(&mut self, goals: &[&Goal], time_steps: &[TimeStep]) -> Option<Counterexample> {
        self.look_for(goals, time_steps, BEST_EFFORT_CONFLICTS)?
    }

    fn look_for(
        &mut self,
        goals: &[&Goal],
        time_steps: &[TimeStep],
        conflicts: u32,
    ) -> Option<Option<Counterexample>> {
        let mut events = Vec::new();
        for goal in goals {
            for time_step in time_steps {
                let violated = self.timeline.is_high(goal.node, time_step.clock);
                events.push((goal, time_step.clock, &time_step.reached & violated));
            }
        }
        let each: Vec<_> = events.iter().map(|(.., event)| event).collect();
        if !self.ask(&Bool::or(&each), conflicts)? {
            self.facts.extend(each.iter().map(|event| event.not()));
            return Some(None);
        }

        events.retain(|(.., event)| self.was(event));
        // This picks the earliest violation, and within that clock prefers a theorem to a lemma.
        let first = events.iter().rev().min_by_key(|(_, clock, _)| clock);
        let &(goal, clock, _) = first.expect("a model satisfies its query");
        // The wires are not read for a planted fault, because its waveform is never shown.
        let model = self.model.as_ref().filter(|_| self.timeline.fault == 0);
        Some(Some(Counterexample::read(
            &mut self.timeline,
            model,
            goal,
            clock,
        )))
    }

    /// Asks z3 whether `event` can happen. Returns `None` if z3 runs out of `conflicts` or of time.
    fn ask(&mut self, event: &Bool, conflicts: u32) -> Option<bool> {
        if Instant::now() >= self.deadline {
            return None;
        }
        let mut params = Params::new();
        params.set_u32("max_conflicts", conflicts);
        if self.seed != 0 {
            params.set_u32("random_seed", self.seed);
            // z3 otherwise tries zeros first, which gives simple runs but little variety.
            params.set_symbol("phase", ["random", "caching"][self.seed as usize % 2]);
        }
        // Regrouping sums would hide the partial sums that a bench and its circuit have in common.
        params.set_bool("flat", false);

        // Each query gets a fresh solver. Unlike an incremental one, it may eliminate variables, which makes
        // it ten times quicker.
        let [simplify, blast, sat] = ["simplify", "bit-blast", "sat"].map(Tactic::new);
        let solver = simplify.and_then(&blast).and_then(&sat).solver();
        solver.set_params(&params);
        for fact in (self.facts.iter().chain(&self.timeline.consistency.facts)).chain([event]) {
            solver.assert(fact);
        }
        let result = check_by(self.deadline, &solver, &[]);
        self.model = (result == SatResult::Sat)
            .then(|| solver.get_model())
            .flatten();
        (result != SatResult::Unknown).then_some(result == SatResult::Sat)
    }
}
