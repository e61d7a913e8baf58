//! Asks z3 for the short pieces of a run that random choices would not find. Simulation does the rest.
//!
//! An opening is a run's first clocks, at the end of which an assertion fails. A repair gets a run past a clock in which it is stuck.
//! An ending brings damage to light, as when a host reads the very word that is wrong.

use std::collections::{BTreeMap, BTreeSet};

use dashu_int::UBig;
use z3::ast::{BV, Bool};

use super::numbers::constant;
use super::simulation::{Simulation, Word};
use crate::btor::{Id, Sort};
use crate::check::Checker;
use crate::model::values_in;
use crate::search::Search;
use crate::timeline::{FAULT_SELECTOR, Start};

const ENDING_CLOCKS: usize = 4;

type Clocks = std::ops::RangeInclusive<usize>;
/// This is a node, with its width.
type Unknown = (Id, u32);

/// A run begins in this state, and has these inputs in some of its clocks.
pub struct Script<'a> {
    pub state: Simulation<'a>,
    /// z3 has chosen these words of the memories.
    pub words: BTreeSet<Word>,
    /// Each clock has a value for each of [`Writer::inputs`].
    pub inputs: BTreeMap<usize, Vec<UBig>>,
}

pub struct Writer<'a> {
    checker: &'a Checker<'a>,
    pub inputs: Vec<Unknown>,
    registers: Vec<Unknown>,
    /// Each has the widths of its addresses and its words.
    memories: Vec<(Id, [u32; 2])>,
    blank: Simulation<'a>,
    /// With no sound circuit to compare with, every assertion is a suspect. So each opening first breaks this one, which is known to fail.
    cause: Option<Id>,
    /// Requiring every assertion in each clock of an opening would make z3 twenty times slower. So it requires only these,
    /// which have spoilt an earlier opening.
    pub fragile: BTreeSet<Id>,
}

impl<'a> Writer<'a> {
    pub fn new(checker: &'a Checker<'a>, lemma: &str) -> Self {
        let netlist = checker.netlist;
        let mut unknowns = netlist.unknowns();
        unknowns.retain(|node, _| netlist.wires.get(FAULT_SELECTOR) != Some(node));
        let is_register = |it: &Unknown| netlist.next.contains_key(&it.0);
        let (registers, inputs) = unknowns.into_iter().partition(is_register);
        let as_memory = |&node: &Id| match netlist.nodes[&node].sort {
            Sort::Memory { address, word } => Some((node, [address, word])),
            Sort::Bits(_) => None,
        };
        Self {
            checker,
            inputs,
            registers,
            memories: netlist.next.keys().filter_map(as_memory).collect(),
            blank: Simulation::new(netlist),
            cause: (netlist.goals.iter())
                .find(|it| it.label == lemma && checker.fault == 0)
                .map(|it| it.node),
            fragile: BTreeSet::new(),
        }
    }

    /// Returns an opening in which one of `goals` fails in `clock`, and that goal. Each `seed` gives another.
    pub fn opening(&self, goals: &[Id], clock: usize, seed: u32) -> Option<(Script<'a>, Id)> {
        let (mut search, fault) = (self.search(seed), self.checker.fault);
        search.timeline.fault_from = self.checker.method.depth();
        search.take_as_proved(0);
        for each in 0..=clock {
            search.obey_assumptions(each);
            for &goal in (self.fragile.iter()).filter(|_| self.checker.is_sound_in(each)) {
                let violated = search.timeline.is_high(goal, each);
                search.require(violated.not());
            }
        }
        if let Some(cause) = self.cause {
            let violated = search.timeline.is_high(cause, self.checker.method.depth());
            search.require(violated);
        }
        let mut violations = |fault| {
            search.timeline.fault = fault;
            Vec::from_iter(goals.iter().map(|&it| search.timeline.is_high(it, clock)))
        };
        let mut events = violations(0);
        if fault != 0 {
            let both = events.iter().zip(violations(fault));
            events = both.map(|(sound, faulty)| sound.not() & faulty).collect();
            (0..=clock).for_each(|each| search.obey_assumptions(each));
            search.timeline.fault = 0;
            search.obey_assumptions(clock + 1);
        }
        if !search.is_easily_possible(&Bool::or(&events)) {
            return None;
        }
        let goal = goals[events.iter().position(|it| search.was(it))?];

        let mut script = Script {
            state: self.blank.clone(),
            words: BTreeSet::new(),
            inputs: BTreeMap::new(),
        };
        let values = values_of(&mut search, &self.registers, 0);
        for (register, value) in self.registers.iter().zip(values) {
            script.state.set(register.0, value);
        }
        self.read_into(&mut script, &mut search, 0..=clock);
        Some((script, goal))
    }

    /// Chooses inputs and words with which a run goes through `clocks`, in the first of which it is in the state `now`.
    /// The words that it may change are those that z3 has not chosen before, and the `loose` ones.
    pub fn repair(
        &self,
        script: &mut Script,
        (now, loose): (&Simulation, &[Word]),
        clocks: Clocks,
        seed: u32,
    ) -> bool {
        let mut search = self.search_from(now, loose, seed);
        for (each, clock) in clocks.clone().enumerate() {
            search.obey_assumptions(each);
            search.obey_assumptions(each + 1);
            if self.checker.is_sound_in(clock) {
                search.take_as_proved(each);
            }
        }
        let is_repaired = search.is_easily_possible(&Bool::from_bool(true));
        if is_repaired {
            script.words.retain(|it| !loose.contains(it));
            self.read_into(script, &mut search, clocks);
        }
        is_repaired
    }

    /// Chooses inputs and words with which the faulty circuit soon breaks a theorem, from the state `now` in the clock `first`.
    pub fn ending(&self, script: &mut Script, now: &Simulation, first: usize) -> bool {
        let mut search = self.search_from(now, &[], 0);
        search.timeline.fault = self.checker.fault;
        let time_steps = search.time_steps(0..ENDING_CLOCKS);
        let failure = search.hunt(&self.checker.theorems(), &time_steps);
        if let Some(failure) = &failure {
            self.read_into(script, &mut search, first..=first + failure.last_clock);
        }
        failure.is_some()
    }

    /// Returns a search over the runs from the state `now`, in which its `loose` words and its missing ones may be anything.
    fn search_from(&self, now: &Simulation, loose: &[Word], seed: u32) -> Search<'a> {
        let mut search = self.search(seed);
        for &(register, width) in &self.registers {
            let value = constant(now.given(register), width);
            search.timeline.replace(register, value);
        }
        for &(memory, [address, word]) in &self.memories {
            let words = (now.words(memory))
                .filter(|it| !loose.contains(&(memory, it.0.clone())))
                .map(|it| (constant(it.0, address), constant(it.1, word)));
            search.timeline.give_words(memory, words);
        }
        search
    }

    fn search(&self, seed: u32) -> Search<'a> {
        let (netlist, deadline) = (self.checker.netlist, self.checker.deadline);
        let mut search = Search::new(netlist, Start::AnyState, 0, deadline);
        search.seed = seed;
        search
    }

    /// Adds to `script` the new words of the run that z3 has last found, and its inputs as those of `clocks`.
    fn read_into(&self, script: &mut Script, search: &mut Search, clocks: Clocks) {
        for &(memory, _) in &self.memories {
            let words = search.timeline.first_words(memory).into_iter();
            let terms = Vec::from_iter(words.flat_map(<[BV; 2]>::from));
            for [address, word] in values_in(search.model(), &terms).as_chunks().0 {
                if script.words.insert((memory, address.clone())) {
                    script
                        .state
                        .set_word((memory, address.clone()), word.clone());
                }
            }
        }
        for (each, clock) in clocks.enumerate() {
            let inputs = values_of(search, &self.inputs, each);
            script.inputs.insert(clock, inputs);
        }
    }
}

fn values_of(search: &mut Search, nodes: &[Unknown], clock: usize) -> Vec<UBig> {
    let terms = Vec::from_iter(nodes.iter().map(|it| search.timeline.bits(it.0, clock)));
    values_in(search.model(), &terms)
}
