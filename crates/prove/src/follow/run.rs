//! Simulates one run of a faulty circuit, a clock at a time. If the fault is a planted one, the sound circuit runs beside it.

use dashu_int::UBig;
use fastrand::Rng;

use super::numbers::random;
use super::script::Script;
use super::simulation::{Simulation, Word};
use crate::btor::{Goal, Id};
use crate::check::{Checker, is_lemma};

/// A run ends once the faulty circuit has kept every assertion for this long, since the damage is then gone.
const HEALED_CLOCKS: usize = 12;
/// This many choices of the inputs are tried in a clock, before a run is stuck.
const CHOICES: usize = 12;
/// `held_a_clock_ago` assumes a register of this name. It has a lemma, which a circuit need not keep if its sound twin does.
const HELD_LEMMA: &str = ".lemma_was_true";

/// A run's inputs go on in one of these ways, as far as the assumptions allow.
#[derive(Clone, Copy)]
enum Stimulus {
    Quiet,
    Held,
    Changing,
}

pub enum End<'a> {
    Breaks(&'a Goal),
    Healed,
    /// The run is not a valid one in this clock, because of this node. It depends on these words.
    Stuck(Id, Vec<Word>),
}

pub struct Run<'a> {
    checker: &'a Checker<'a>,
    inputs: Vec<(Id, u32)>,
    held_lemmas: Vec<Id>,
    /// The first is the sound one, if there is such, and the last is the faulty one.
    pub circuits: Vec<Simulation<'a>>,
    pub clock: usize,
    last_harm: usize,
    last_inputs: Vec<UBig>,
    stimulus: Stimulus,
    rng: Rng,
}

impl<'a> Run<'a> {
    /// The `seed` decides the inputs that the script leaves open.
    pub fn new(
        checker: &'a Checker<'a>,
        inputs: Vec<(Id, u32)>,
        script: &Script<'a>,
        seed: u64,
    ) -> Self {
        let (netlist, mut rng) = (checker.netlist, Rng::with_seed(seed));
        let held_lemmas = netlist.wires.iter().filter(|it| it.0.ends_with(HELD_LEMMA));
        Self {
            checker,
            inputs,
            held_lemmas: held_lemmas.map(|it| netlist.unaliased(*it.1)).collect(),
            circuits: vec![script.state.clone(); 1 + usize::from(checker.fault != 0)],
            clock: 0,
            last_harm: checker.method.depth(),
            last_inputs: Vec::new(),
            stimulus: [Stimulus::Quiet, Stimulus::Held, Stimulus::Changing][rng.usize(..3)],
            rng,
        }
    }

    /// Chooses this clock's inputs, and checks the assertions.
    pub fn settle(&mut self, script: &Script) -> Result<(), End<'a>> {
        let (netlist, last) = (self.checker.netlist, self.circuits.len() - 1);
        if self.clock == self.checker.method.depth() {
            self.circuits[last].plant(self.checker.fault);
        }
        match script.inputs.get(&self.clock) {
            Some(given) => self.apply(given.clone())?,
            None => self.choose_inputs()?,
        }
        let first = &mut self.circuits[0];
        let is_sound = self.checker.is_sound_in(self.clock);
        let mut goals = netlist.goals.iter().map(|it| it.node);
        let mut held = self.held_lemmas.iter().map(|it| netlist.next[it]);
        let broken = goals.find(|&it| is_sound && first.is_high(it));
        if let Some(broken) = broken.or_else(|| held.find(|&it| !first.is_high(it))) {
            return Err(End::Stuck(broken, first.words_behind(broken)));
        }
        for goal in (netlist.goals.iter()).filter(|it| self.circuits[last].is_high(it.node)) {
            if !is_lemma(&goal.label) {
                return Err(End::Breaks(goal));
            }
            self.last_harm = self.clock;
        }
        match self.clock > self.last_harm + HEALED_CLOCKS {
            true => Err(End::Healed),
            false => Ok(()),
        }
    }

    pub fn tick(&mut self) {
        self.circuits.iter_mut().for_each(Simulation::tick);
        self.clock += 1;
    }

    /// Goes on until the clock `last` begins.
    pub fn go_to(&mut self, last: usize, script: &Script) -> Result<(), End<'a>> {
        while self.clock < last {
            self.settle(script)?;
            self.tick();
        }
        Ok(())
    }

    /// The later a choice is tried, the less it is like the stimulus. The error is that of the first.
    fn choose_inputs(&mut self) -> Result<(), End<'a>> {
        let mut outcome = Ok(());
        for number in 0..CHOICES {
            let (is_quiet, changes) = match self.stimulus {
                Stimulus::Quiet => (number.is_multiple_of(2), number / 2),
                Stimulus::Held => (!number.is_multiple_of(2), number / 2),
                Stimulus::Changing => (!number.is_multiple_of(2), (CHOICES - 1 - number) / 2),
            };
            let mut inputs = match is_quiet {
                true => vec![UBig::ZERO; self.inputs.len()],
                false => self.last_inputs.clone(),
            };
            for index in self.rng.choose_multiple(0..inputs.len(), changes) {
                inputs[index] = random(&mut self.rng, self.inputs[index].1 as usize);
            }
            match self.apply(inputs) {
                Ok(()) => return Ok(()),
                stuck => outcome = outcome.and(stuck),
            }
        }
        outcome
    }

    /// Gives each circuit its inputs, and fails unless the assumptions then hold.
    fn apply(&mut self, inputs: Vec<UBig>) -> Result<(), End<'a>> {
        for circuit in &mut self.circuits {
            for (input, value) in self.inputs.iter().zip(&inputs) {
                circuit.set(input.0, value.clone());
            }
            for &register in &self.held_lemmas {
                circuit.set(register, UBig::ONE);
            }
            let mut assumptions = self.checker.netlist.assumptions.iter();
            if let Some(&broken) = assumptions.find(|&&it| !circuit.is_high(it)) {
                return Err(End::Stuck(broken, circuit.words_behind(broken)));
            }
        }
        self.last_inputs = inputs;
        Ok(())
    }
}
