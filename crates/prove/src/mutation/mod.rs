//! Runs mutation tests: it plants faults in the proved circuits, and counts those that the proofs catch.

pub mod blocks;
pub mod game;

use std::time::Duration;

use anyhow::{Result, ensure};

use super::check::{Checker, is_lemma};
use super::follow;

/// The theorems are to catch this share of the faults. Equivalent faults, which change no output, are not counted.
const TARGET_PERCENT: usize = 90;
/// A fault that has broken a lemma is followed for this long, to see whether a theorem fails too.
const FOLLOW_TIME: Duration = Duration::from_secs(60);

/// This is what becomes of a fault, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    Survives,
    BreaksALemma,
    BreaksATheorem,
    IsEquivalent,
}

/// Returns what one proof makes of the fault that `checker` has switched on, and the assertion that fails.
fn fate_in(checker: Checker) -> (Fate, String) {
    // A time-out would fail the proof, but it is no evidence that the fault was seen.
    let Ok(Some(failure)) = checker.find_fault() else {
        return (Fate::Survives, String::new());
    };
    let follower = Checker::new(checker.netlist, checker.method, checker.fault, FOLLOW_TIME);
    match !is_lemma(&failure.label) || follow::to_a_theorem(&follower, &failure.label).is_some() {
        true => (Fate::BreaksATheorem, failure.label),
        false => (Fate::BreaksALemma, failure.label),
    }
}

struct Outcome {
    /// The fault counts in this row of the table.
    row: String,
    seed: u32,
    fault: String,
    fate: Fate,
    /// This is the assertion that failed first.
    label: String,
}

fn print_heading(first_column: &str) {
    println!("{first_column:<22} planted equivalent theorem lemma survived");
}

/// Prints a row of the table, and then each fault in it that no theorem has caught.
fn print_row(name: &str, outcomes: &[&Outcome], with_faults: bool) {
    let fates = [
        Fate::IsEquivalent,
        Fate::BreaksATheorem,
        Fate::BreaksALemma,
        Fate::Survives,
    ];
    let [equivalent, theorem, lemma, survived] =
        fates.map(|fate| outcomes.iter().filter(|it| it.fate == fate).count());
    println!(
        "{name:<22} {:>7} {equivalent:>10} {theorem:>7} {lemma:>5} {survived:>8}",
        outcomes.len()
    );
    for Outcome {
        seed,
        fault,
        fate,
        label,
        ..
    } in outcomes.iter().filter(|_| with_faults)
    {
        match fate {
            Fate::Survives => println!("  survivor: {fault}, with seed {seed}"),
            Fate::BreaksALemma => println!("  only `{label}`: {fault}, with seed {seed}"),
            _ => {}
        }
    }
}

/// Prints the result for each seed, and fails unless each meets the target.
fn conclude(outcomes: &[Outcome], seeds: &[u32]) -> Result<()> {
    print_row("total", &Vec::from_iter(outcomes), false);
    let mut is_enough = true;
    for &seed in seeds {
        let real: Vec<_> = outcomes
            .iter()
            .filter(|it| it.seed == seed && it.fate != Fate::IsEquivalent)
            .collect();
        ensure!(!real.is_empty(), "every fault was equivalent: plant more");
        let [by_theorem, caught] = [Fate::BreaksATheorem, Fate::BreaksALemma]
            .map(|least| real.iter().filter(|it| it.fate >= least).count());
        let percent = |some: usize| 100.0 * some as f64 / real.len() as f64;
        println!(
            "the theorems catch {by_theorem} of {} ({:.1} %) with seed {seed}; with their lemmas, {caught} ({:.1} %)",
            real.len(),
            percent(by_theorem),
            percent(caught)
        );
        is_enough &= 100 * by_theorem >= TARGET_PERCENT * real.len();
    }
    ensure!(
        is_enough,
        "the theorems catch fewer than {TARGET_PERCENT} % of the faults"
    );
    Ok(())
}
