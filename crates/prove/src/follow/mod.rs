//! Follows a fault that has broken a lemma for thousands of clocks, to see whether a theorem fails too.
//!
//! z3 gives many openings, and each is simulated. A run's first state may be one that the circuit never reaches. So it counts
//! only if every assertion holds for as long as the induction requires, before any planted fault appears. From then on the
//! sound circuit must keep them all.
//!
//! An opening has only those words of the memories that its few clocks read. The others are noise, or zeros in a memory whose
//! noise has got a run stuck. If a run is stuck all the same, z3 repairs it.

mod numbers;
mod run;
mod script;
mod simulation;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use fastrand::Rng;

use super::btor::{Goal, Id};
use super::check::Checker;
use super::counterexample::Counterexample;
use super::timeline::Start;
use run::{End, Run};
use script::{Script, Writer};

/// z3 looks for an ending in each of these clocks. The last is five scanlines on, since a sprite is chosen two before the pins show it.
const STOPS: [usize; 3] = [24, 300, 4_000];
/// The fault has this many clocks in which to break an assertion.
const OPENING_CLOCKS: usize = 7;
const MOST_OPENINGS: usize = 300;
/// This many runs are made from one opening, each after a repair or with an ending.
const MOST_TRIES: usize = 12;

struct Follower<'a> {
    checker: &'a Checker<'a>,
    writer: Writer<'a>,
    /// These memories' words have got no run stuck yet.
    noisy: BTreeSet<Id>,
    rng: Rng,
}

/// Returns a run in which a theorem fails, if one is found by the checker's deadline. The induction step has failed at `lemma`.
pub fn to_a_theorem(checker: &Checker, lemma: &str) -> Option<Counterexample> {
    let netlist = checker.netlist;
    let mut follower = Follower {
        checker,
        writer: Writer::new(checker, lemma),
        noisy: netlist.memories.values().copied().collect(),
        rng: Rng::with_seed(checker.fault as u64),
    };
    // The first lemma to fail is seldom about the pixel or the sprite that the theorems follow. So some turns
    // seek one that has not failed yet, and the others go back to those that have.
    let mut unbroken = Vec::from_iter(netlist.goals.iter().map(|it| it.node));
    let (mut broken, depth) = (Vec::new(), checker.method.depth());
    let mut clocks = (depth..depth + OPENING_CLOCKS).peekable();
    for turn in (0..MOST_OPENINGS).take_while(|_| Instant::now() < checker.deadline) {
        let seeking = clocks
            .peek()
            .filter(|_| broken.is_empty() || turn % 2 == 0)
            .copied();
        let (goals, clock, seed) = match seeking {
            Some(clock) => (unbroken.clone(), clock, 0),
            None => {
                let &(goal, clock) = follower.rng.choice(&broken)?;
                (vec![goal], clock, follower.rng.u32(1..))
            }
        };
        let Some((script, goal)) = follower.writer.opening(&goals, clock, seed) else {
            clocks.next_if(|_| seeking.is_some());
            continue;
        };
        let known = follower.writer.fragile.len();
        if let Some(failure) = follower.explore(script) {
            return Some(failure);
        }
        // A spoilt opening does not show that the fault can break its goal.
        if seeking.is_some() && follower.writer.fragile.len() == known {
            unbroken.retain(|&it| it != goal);
            broken.push((goal, clock));
        }
    }
    None
}

impl<'a> Follower<'a> {
    /// Returns a run that begins as `script` does, and in which a theorem fails.
    fn explore(&mut self, mut script: Script<'a>) -> Option<Counterexample> {
        let (checker, inputs) = (self.checker, self.writer.inputs.clone());
        let (seed, opening_clocks) = (self.rng.u64(..), script.inputs.len());
        let start = |script: &Script<'a>| Run::new(checker, inputs.clone(), script, seed);
        for _ in (0..MOST_TRIES).take_while(|_| Instant::now() < checker.deadline) {
            script.state.fill_with_noise(self.noisy.clone(), seed);
            let mut run = start(&script);
            let (node, words) = match self.play(&mut run, &mut script) {
                Err(End::Breaks(goal)) => {
                    return Some(self.record(start(&script), &script, goal, run.clock));
                }
                Err(End::Stuck(node, words)) => (node, words),
                Ok(true) => continue,
                Ok(false) | Err(End::Healed) => return None,
            };
            let mut open = words.iter().filter(|it| !script.words.contains(it));
            if open.any(|it| self.noisy.remove(&it.0)) {
                continue;
            }
            let is_a_goal = checker.netlist.goals.iter().any(|it| it.node == node);
            if is_a_goal && run.clock < opening_clocks {
                self.writer.fragile.insert(node);
                return None;
            }
            // A register may hold what was read or chosen a clock earlier.
            let first = run.clock - usize::from(run.clock > opening_clocks);
            let mut earlier = start(&script);
            earlier.go_to(first, &script).ok()?;
            [&[], &words[..]].into_iter().find(|loose| {
                let (now, seed) = (&earlier.circuits[0], self.rng.u32(..));
                (self.writer).repair(&mut script, (now, loose), first..=run.clock, seed)
            })?;
        }
        None
    }

    /// Runs to the last of [`STOPS`], unless z3 finds an ending at one. Returns whether it has added that to `script`.
    fn play(&self, run: &mut Run<'a>, script: &mut Script) -> Result<bool, End<'a>> {
        for stop in STOPS {
            run.go_to(stop, script)?;
            let faulty = run.circuits.last().expect("there is a circuit");
            if !script.inputs.contains_key(&stop) && self.writer.ending(script, faulty, stop) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Makes `run` again up to the clock `last`, in which `goal` fails. A planted fault's waveform is never shown, so it gets none.
    fn record(&self, mut run: Run, script: &Script, goal: &Goal, last: usize) -> Counterexample {
        let (netlist, mut wires) = (self.checker.netlist, BTreeMap::<_, (_, Vec<_>)>::new());
        for _ in (0..=last).filter(|_| self.checker.fault == 0) {
            _ = run.settle(script);
            for (name, &node) in &netlist.wires {
                let wire = wires.entry(name.clone()).or_default();
                wire.0 = run.circuits[0].width(node);
                wire.1.push(run.circuits[0].value(node));
            }
            run.tick();
        }
        Counterexample::new(goal, Start::AnyState, last, wires)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::bench::Method;
    use crate::btor::{Flaw, Netlist};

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
        let limit = Duration::from_secs(100);
        to_a_theorem(
            &Checker::new(&netlist, Method::Induction(1), 1, limit),
            "lemma_equal",
        )
        .is_some()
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

    #[test]
    fn a_circuit_with_a_bug_of_its_own_is_followed_with_its_waveform() {
        // A bit is set when the counter passes 1, against a lemma. The theorem looks at it only when the counter is full.
        let text = "1 sort bitvec 1\n2 sort bitvec 11\n3 state 1 bit\n4 state 2 counter\n5 const 2 00000000001\n\
                    6 add 2 4 5\n7 eq 1 4 5\n8 or 1 3 7\n9 next 1 3 8\n10 next 2 4 6\n11 bad 3 lemma_clear\n\
                    12 redand 1 4\n13 and 1 3 12\n14 bad 13 theorem\n";
        let (netlist, limit) = (Netlist::parse(text).unwrap(), Duration::from_secs(100));
        let checker = Checker::new(&netlist, Method::Induction(1), 0, limit);
        let failure = to_a_theorem(&checker, "lemma_clear").unwrap();
        assert_eq!((&*failure.label, failure.last_clock), ("theorem", 2046));
        assert_eq!(failure.value("counter"), Some(2047));
    }
}
