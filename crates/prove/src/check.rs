//! Implements the proof methods, as the queries to z3 that show that a bench's assertions always hold.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use z3::ast::Bool;

use super::bench::Method;
use super::btor::{Goal, Id, Netlist};
use super::counterexample::Counterexample;
use super::influence::Mask;
use super::search::{Search, TimeStep};
use super::timeline::{Pins, Start};

/// Helper invariants have labels that start with this. They are proved like the theorems.
const LEMMA: &str = "lemma_";

/// Most goals take z3 less time to prove than to read, so it is first given this many at once.
const EASY_GOALS: usize = 8;

pub fn is_lemma(label: &str) -> bool {
    let name = label.rsplit('.').next().unwrap_or_default();
    name.starts_with(LEMMA)
}

pub struct Checker<'a> {
    pub netlist: &'a Netlist,
    pub method: Method,
    /// This is the number of the planted fault that is switched on, or 0 for none.
    pub fault: usize,
    pub deadline: Instant,
    is_best_effort: bool,
}

impl<'a> Checker<'a> {
    pub fn new(netlist: &'a Netlist, method: Method, fault: usize, limit: Duration) -> Self {
        Self {
            netlist,
            method,
            fault,
            deadline: Instant::now() + limit,
            is_best_effort: false,
        }
    }

    /// Works like [`Self::prove`], but suits a circuit that is likely to be wrong. A fault can make one true
    /// assertion very hard to prove and the next plainly false, so a first pass skips the hard queries.
    pub fn find_fault(&self) -> Result<Option<Counterexample>> {
        match self.best_effort().prove()? {
            None if !self.is_best_effort => self.prove(),
            outcome => Ok(outcome),
        }
    }

    /// Returns a checker that skips the hard queries. Any counterexample is still real, but it proves nothing.
    pub fn best_effort(&self) -> Self {
        Self {
            is_best_effort: true,
            ..*self
        }
    }

    /// Returns whether a run that is followed must keep every assertion in `clock`, once any planted fault is taken out.
    pub fn is_sound_in(&self, clock: usize) -> bool {
        self.fault != 0 || clock < self.method.depth()
    }

    /// Returns a counterexample to the induction step, if z3 finds one at once.
    pub fn glance(&self) -> Option<Counterexample> {
        let Method::Induction(clock) = self.method else {
            return None;
        };
        let reached = Bool::from_bool(true);
        self.after_proved_clocks(clock)
            .quick_search(&self.goals(), &[TimeStep { clock, reached }])?
    }

    /// Returns a counterexample, or `None` if every assertion holds for all time.
    pub fn prove(&self) -> Result<Option<Counterexample>> {
        let goals = &self.netlist.goals;
        ensure!(
            !goals.iter().all(|goal| is_lemma(&goal.label)),
            "it asserts no theorem"
        );
        let (base_clocks, step) = match self.method {
            Method::Combinational => {
                let is_constant = |(state, next)| state == next;
                ensure!(
                    self.netlist.next.iter().all(is_constant),
                    "it has registers"
                );
                (1, None)
            }
            Method::Induction(depth) => (depth, self.induction_step(depth)?),
        };
        match step {
            Some(failure) => Ok(Some(failure)),
            None => self.refute(base_clocks),
        }
    }

    /// Fails unless the assumptions allow a run from power-on that is as long as the base case.
    pub fn check_that_it_can_start(&self) -> Result<()> {
        let clocks = self.method.depth() + 1;
        let mut search = self.search(Start::PowerOn);
        let last = search
            .time_steps(0..clocks)
            .pop()
            .expect("there is a clock");
        ensure!(
            search.is_possible(&last.reached)?,
            "its assumptions allow no run of {clocks} clocks from power-on, so the proof is empty"
        );
        Ok(())
    }

    /// Searches for a run from power-on, of at most `clocks`, that violates an assertion.
    pub fn refute(&self, clocks: usize) -> Result<Option<Counterexample>> {
        self.refute_any(&self.goals(), clocks)
    }

    /// Works like [`Self::refute`], but ignores a run that violates only lemmas.
    pub fn refute_theorem(&self, clocks: usize) -> Result<Option<Counterexample>> {
        self.refute_any(&self.theorems(), clocks)
    }

    /// Searches for the theorem that a broken lemma leads to. The run starts in any state in which every
    /// assertion holds, and then goes on for up to `clocks` with no lemma checked. Hard queries are skipped.
    pub fn follow_to_theorem(&self, clocks: usize) -> Option<Counterexample> {
        let depth = self.method.depth();
        let mut search = self.after_proved_clocks(depth);
        let time_steps = search.time_steps(depth..depth + clocks);
        (time_steps.chunks(1)).find_map(|clock| search.hunt(&self.theorems(), clock))
    }

    /// Fails unless every goal can be reached within `clocks` of `start`. The netlist's goals must be covers.
    pub fn reach_covers(&self, start: Start, clocks: usize) -> Result<()> {
        ensure!(!self.netlist.goals.is_empty(), "it has no cover");
        let mut search = self.search(start);
        (0..clocks).for_each(|clock| search.obey_assumptions(clock));
        for cover in &self.netlist.goals {
            let reached = (0..clocks).map(|clock| search.timeline.is_high(cover.node, clock));
            let reached = Bool::or(&reached.collect::<Vec<_>>());
            ensure!(
                search.is_possible(&reached)?,
                "the cover `{}` ({}) is never reached, so the proof may be empty",
                cover.label,
                cover.location
            );
        }
        Ok(())
    }

    /// Finds the register bits that keep their power-on value for ever. It considers only the registers whose
    /// next value is in `nodes`.
    pub fn constant_bits(&self, nodes: &[(Id, Mask)]) -> Result<Pins> {
        let is_wanted = |state| {
            nodes
                .iter()
                .any(|(id, _)| self.netlist.next.get(&state) == Some(id))
        };
        let mut pins = self.netlist.power_on_bits();
        pins.retain(|&(state, _), _| is_wanted(state));
        self.search(Start::AnyState).lasting(pins)
    }

    /// Returns whether z3 shows that `fault` leaves all of `nodes` unchanged, in any clock that the proved assertions
    /// allow.
    pub fn is_harmless(&self, fault: usize, nodes: &[(Id, Mask)], constants: &Pins) -> bool {
        let last = self.method.depth();
        let mut search = self.after_proved_clocks(last);
        search.take_as_proved(last);
        let as_at_power_on = search.all_hold(constants, 0);
        search.require(as_at_power_on);
        let differs = search.timeline.differs(nodes, last, fault);
        search.is_possible(&differs).is_ok_and(|it| !it)
    }

    /// Checks the induction step: from any state, if every assertion holds for `depth` clocks, they all hold
    /// in the next.
    fn induction_step(&self, depth: usize) -> Result<Option<Counterexample>> {
        let (mut shallow, mut deep) =
            (self.after_proved_clocks(1), self.after_proved_clocks(depth));
        let next = [TimeStep {
            clock: depth,
            reached: Bool::from_bool(true),
        }];
        let goals = self.goals();
        if let Some(outcome) = deep.quick_search(&goals, &next) {
            return Ok(outcome);
        }
        // Most assertions follow from the previous clock alone, which is a far smaller query for z3.
        for few in goals.chunks(EASY_GOALS) {
            let doubtful = shallow.in_doubt(few, 1);
            for goal in few {
                let violated = shallow.timeline.is_high(goal.node, 1);
                let stuck = || format!("in the induction step for `{}`", goal.label);
                if doubtful.contains(&goal.node)
                    && shallow.is_possible(&violated).with_context(stuck)?
                    && let Some(failure) = deep.violation(&[goal], &next).with_context(stuck)?
                {
                    return Ok(Some(failure));
                }
                shallow.require(violated.not());
                let violated = deep.timeline.is_high(goal.node, depth);
                deep.require(violated.not());
            }
        }
        Ok(None)
    }

    /// Returns a search over the runs, from any state, in which every assertion holds for `clocks`. The
    /// assumptions hold for one clock more.
    fn after_proved_clocks(&self, clocks: usize) -> Search<'a> {
        let mut search = self.search(Start::AnyState);
        for clock in 0..clocks {
            search.obey_assumptions(clock);
            search.take_as_proved(clock);
        }
        search.obey_assumptions(clocks);
        search
    }

    fn refute_any(&self, goals: &[&Goal], clocks: usize) -> Result<Option<Counterexample>> {
        let mut search = self.search(Start::PowerOn);
        let time_steps = search.time_steps(0..clocks);
        search.violation(goals, &time_steps)
    }

    pub fn theorems(&self) -> Vec<&'a Goal> {
        let mut goals = self.goals();
        goals.retain(|goal| !is_lemma(&goal.label));
        goals
    }

    /// Returns the lemmas and then the theorems, each in source order.
    fn goals(&self) -> Vec<&'a Goal> {
        let mut goals: Vec<_> = self.netlist.goals.iter().collect();
        goals.sort_by_key(|goal| {
            let (file, line) = goal.location.rsplit_once(':').unwrap_or_default();
            (!is_lemma(&goal.label), file, line.parse::<usize>().ok())
        });
        goals
    }

    fn search(&self, start: Start) -> Search<'a> {
        let mut search = Search::new(self.netlist, start, self.fault, self.deadline);
        search.is_best_effort = self.is_best_effort;
        search
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_bits_that_a_masked_counter_never_reaches_are_constant() {
        // The counter starts at 0b1000, and clears bit 2 of each sum.
        let text = "1 sort bitvec 4\n2 const 1 1000\n3 state 1\n4 init 1 3 2\n5 const 1 0001\n\
                    6 add 1 3 5\n7 const 1 1011\n8 and 1 6 7\n9 next 1 3 8\n";
        let netlist = Netlist::parse(text).unwrap();
        let checker = Checker::new(&netlist, Method::Induction(1), 0, Duration::from_secs(60));
        let constants = checker.constant_bits(&[(8, vec![true; 4])]).unwrap();
        assert_eq!(constants, Pins::from([((3, 2), false), ((3, 3), true)]));
    }
}
