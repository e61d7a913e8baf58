//! Follows a fault that has broken a lemma for thousands of clocks, to see whether a theorem fails too.
//!
//! z3 finds a state in which every assertion holds, and from which the fault breaks a lemma. The sound circuit and the faulty
//! one are simulated from there, with the same inputs. That state may be one that the circuit never reaches, so a run counts
//! only for as long as the sound circuit keeps every assertion and assumption.
//!
//! z3 gives only those words of the memories that its few clocks read. If another word ends a run, it is changed at random,
//! and the run begins again.

use std::collections::BTreeSet;
use std::time::Instant;

use dashu_int::UBig;
use fastrand::Rng;

use super::numbers::{random, value_in};
use super::simulation::Simulation;
use crate::bench::Method;
use crate::btor::{Id, Netlist, Sort};
use crate::check::{Checker, is_lemma};
use crate::search::Search;
use crate::timeline::FAULT_SELECTOR;

/// This is five scanlines. A sprite is chosen two scanlines before the pins show it.
const CLOCKS: usize = 4_000;
/// The fault has this many clocks in which to break a lemma.
const OPENING_CLOCKS: usize = 6;
/// No further word is changed once the runs with one start and one stimulus have taken this many clocks.
const REPAIR_CLOCKS: usize = 5 * CLOCKS / 3;
/// This many choices of the inputs are tried in a clock, before a run is given up.
const CHOICES: usize = 12;
/// `held_a_clock_ago` assumes a register of this name. It has a lemma, which only the sound circuit need keep.
const HELD_LEMMA: &str = ".lemma_was_true";

/// This is a node, with its width.
type Unknown = (Id, u32);
/// This is a memory and an address.
type Word = (Id, UBig);

/// A run's inputs go on in one of these ways, as far as the assumptions allow.
#[derive(Clone, Copy)]
enum Stimulus {
    Quiet,
    Held,
    Changing,
}

struct Follower<'a> {
    checker: &'a Checker<'a>,
    /// The fault appears in this clock.
    fault_from: usize,
    registers: Vec<Unknown>,
    inputs: Vec<Unknown>,
    held_lemmas: Vec<Id>,
}

/// This is how one of z3's runs begins.
struct Opening<'a> {
    state: Simulation<'a>,
    given_words: BTreeSet<Word>,
    inputs: Vec<Vec<UBig>>,
}

/// A run that has broken no theorem has ended after this many clocks, perhaps because of these words.
struct DeadEnd(usize, Vec<Word>);

/// Returns whether a run is found, by the checker's deadline, in which its fault breaks a theorem.
pub fn breaks_a_theorem(checker: &Checker) -> bool {
    let Some(follower) = Follower::new(checker) else {
        return false;
    };
    let mut lemmas = Vec::from_iter(
        checker
            .netlist
            .goals
            .iter()
            .filter(|it| is_lemma(&it.label)),
    );
    let mut rng = Rng::with_seed(checker.fault as u64);
    // The first lemma to fail is seldom about the pixel or the sprite that the theorems follow. So each that can fail has a turn.
    for clock in 0..OPENING_CLOCKS {
        loop {
            let (mut search, time_steps) = checker.past_the_lemmas(clock + 1);
            let Some(Some(failure)) = search.quick_search(&lemmas, &time_steps[clock..]) else {
                break;
            };
            if follower.explore(follower.opening(&mut search, failure.last_clock), &mut rng) {
                return true;
            }
            lemmas.retain(|it| it.label != failure.label);
        }
    }
    false
}

fn values_of(search: &mut Search, nodes: &[Unknown], clock: usize) -> Vec<UBig> {
    let value = |&(node, _): &Unknown| {
        let term = search.timeline.bits(node, clock);
        value_in(search.model(), &term)
    };
    nodes.iter().map(value).collect()
}

impl<'a> Follower<'a> {
    /// Returns `None` unless the proof is by induction over clocks. With any other method, z3 has seen the whole run.
    fn new(checker: &'a Checker) -> Option<Self> {
        let (netlist, Method::Induction(fault_from)): (&Netlist, _) =
            (checker.netlist, checker.method)
        else {
            return None;
        };
        let mut unknowns = netlist.unknowns();
        unknowns.retain(|node, _| netlist.wires.get(FAULT_SELECTOR) != Some(node));
        let (registers, inputs) = unknowns
            .into_iter()
            .partition(|it| netlist.next.contains_key(&it.0));
        let held_lemmas = netlist.wires.iter().filter(|it| it.0.ends_with(HELD_LEMMA));
        Some(Self {
            checker,
            fault_from,
            registers,
            inputs,
            held_lemmas: held_lemmas.map(|it| netlist.unaliased(*it.1)).collect(),
        })
    }

    /// Reads the run that z3 has last found.
    fn opening(&self, search: &mut Search, last_clock: usize) -> Opening<'a> {
        let netlist = self.checker.netlist;
        let (mut state, mut given_words) = (Simulation::new(netlist), BTreeSet::new());
        for (register, value) in self
            .registers
            .iter()
            .zip(values_of(search, &self.registers, 0))
        {
            state.set(register.0, value);
        }
        let is_memory = |node: &&Id| matches!(netlist.nodes[node].sort, Sort::Memory { .. });
        for &memory in netlist.next.keys().filter(is_memory) {
            for (address, word) in search.timeline.first_words(memory) {
                let [address, word] = [address, word].map(|it| value_in(search.model(), &it));
                given_words.insert((memory, address.clone()));
                state.set_word((memory, address), word);
            }
        }
        let inputs = (0..=last_clock).map(|clock| values_of(search, &self.inputs, clock));
        Opening {
            state,
            given_words,
            inputs: inputs.collect(),
        }
    }

    /// Returns whether a theorem fails in some run from `opening`. A changed word is kept unless the run then ends sooner.
    fn explore(&self, mut opening: Opening<'a>, rng: &mut Rng) -> bool {
        for stimulus in [Stimulus::Quiet, Stimulus::Held, Stimulus::Changing] {
            let seed = rng.u64(..);
            let run = |state: &Simulation<'a>| {
                self.run(state, &opening.inputs, stimulus, &mut Rng::with_seed(seed))
            };
            let Err(mut best) = run(&opening.state) else {
                return true;
            };
            let mut spent = best.0;
            while spent < REPAIR_CLOCKS && Instant::now() < self.checker.deadline {
                best.1.retain(|it| !opening.given_words.contains(it));
                let Some(word) = rng.choice(&best.1) else {
                    break;
                };
                let mut state = opening.state.clone();
                state.set_word(word.clone(), random(rng, state.width(word.0)));
                let Err(end) = run(&state) else { return true };
                spent += end.0 + 1;
                if end.0 >= best.0 {
                    (opening.state, best) = (state, end);
                }
            }
        }
        false
    }

    /// Succeeds if a theorem fails in the faulty circuit. The first clocks have the inputs in `opening`.
    fn run(
        &self,
        state: &Simulation<'a>,
        opening: &[Vec<UBig>],
        stimulus: Stimulus,
        rng: &mut Rng,
    ) -> Result<(), DeadEnd> {
        let (netlist, mut pair, mut last) = (
            self.checker.netlist,
            [state.clone(), state.clone()],
            Vec::new(),
        );
        for clock in 0..CLOCKS {
            if clock == self.fault_from {
                pair[1].plant(self.checker.fault);
            }
            let given = opening.get(clock).cloned();
            let others = (0..CHOICES)
                .filter(|_| clock >= opening.len())
                .map(|number| self.choice(&last, stimulus, number, rng));
            let mut suspects = Vec::new();
            let is_allowed = |inputs: &Vec<UBig>| {
                self.apply(&mut pair, inputs)
                    .map_err(|words| suspects.extend(words))
                    .is_ok()
            };
            last = given
                .into_iter()
                .chain(others)
                .find(is_allowed)
                .ok_or(DeadEnd(clock, suspects))?;

            let [sound, faulty] = &mut pair;
            let mut goals = netlist.goals.iter().map(|it| it.node);
            let mut held = self.held_lemmas.iter().map(|it| netlist.next[it]);
            let broken = goals.find(|&it| sound.is_high(it));
            if let Some(broken) = broken.or_else(|| held.find(|&it| !sound.is_high(it))) {
                return Err(DeadEnd(clock, sound.words_behind(broken)));
            }
            if netlist
                .goals
                .iter()
                .any(|it| !is_lemma(&it.label) && faulty.is_high(it.node))
            {
                return Ok(());
            }
            pair.iter_mut().for_each(Simulation::tick);
        }
        Err(DeadEnd(CLOCKS, Vec::new()))
    }

    /// Returns one choice of the inputs. The higher its number, the less it is like `stimulus`.
    fn choice(&self, last: &[UBig], stimulus: Stimulus, number: usize, rng: &mut Rng) -> Vec<UBig> {
        let (is_quiet, changes) = match stimulus {
            Stimulus::Quiet => (number.is_multiple_of(2), number / 2),
            Stimulus::Held => (!number.is_multiple_of(2), number / 2),
            Stimulus::Changing => (!number.is_multiple_of(2), (CHOICES - 1 - number) / 2),
        };
        let mut inputs = if is_quiet {
            vec![UBig::ZERO; last.len()]
        } else {
            last.to_vec()
        };
        for index in rng.choose_multiple(0..last.len(), changes) {
            inputs[index] = random(rng, self.inputs[index].1 as usize);
        }
        inputs
    }

    /// Gives both circuits their inputs. If an assumption then fails, the error has the words that it depends on.
    fn apply(&self, pair: &mut [Simulation; 2], inputs: &[UBig]) -> Result<(), Vec<Word>> {
        for circuit in pair {
            self.inputs
                .iter()
                .zip(inputs)
                .for_each(|(input, value)| circuit.set(input.0, value.clone()));
            self.held_lemmas
                .iter()
                .for_each(|&register| circuit.set(register, UBig::ONE));
            if let Some(&broken) = self
                .checker
                .netlist
                .assumptions
                .iter()
                .find(|&&it| !circuit.is_high(it))
            {
                return Err(circuit.words_behind(broken));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::btor::Flaw;

    /// Two registers each keep a bit, and a lemma says that they are equal. `theorem` makes the goal, node 30,
    /// from that inequality, node 9, and from node 10, which is high once in 2,048 clocks.
    fn is_caught(theorem: &str) -> bool {
        let text = format!(
            "1 sort bitvec 1\n2 sort bitvec 11\n3 state 1\n4 state 1\n5 state 2\n6 const 2 00000000001\n7 add 2 5 6\n\
             8 uext 1 3 0\n9 neq 1 3 4\n10 redand 1 5\n11 next 1 3 8\n12 next 1 4 4\n13 next 2 5 7\n14 bad 9 lemma_equal\n\
             15 slice 1 5 10 10\n{theorem}\n31 bad 30 theorem\n"
        );
        let mut netlist = Netlist::parse(&text).unwrap();
        let flaw = Flaw {
            nodes: vec![8],
            bit: 0,
            effect: Some(true),
            address: None,
        };
        netlist.flaws.insert(1, flaw);
        breaks_a_theorem(&Checker::new(
            &netlist,
            Method::Induction(1),
            1,
            Duration::from_secs(100),
        ))
    }

    #[test]
    fn a_fault_that_a_theorem_sees_only_now_and_then_is_caught() {
        assert!(is_caught("30 and 1 9 10"));
    }

    #[test]
    fn a_theorem_that_the_sound_circuit_breaks_too_catches_nothing() {
        assert!(!is_caught("30 and 1 10 15"));
    }

    #[test]
    fn a_run_that_the_assumptions_forbid_catches_nothing() {
        assert!(!is_caught(
            "20 and 1 9 15\n21 not 1 20\n22 constraint 21\n30 and 1 9 10"
        ));
    }
}
