//! Tests a few of the faults that `make mutate` plants.

use crate::common::{fail, spritegate, succeed};
use crate::exported::Exported;

/// Returns the numbers of faults that were planted, equivalent, caught by a theorem and by a lemma, and that survived.
fn totals(report: &str) -> [usize; 5] {
    let row = report
        .lines()
        .find_map(|line| line.strip_prefix("total"))
        .unwrap();
    let numbers: Vec<_> = row
        .split_whitespace()
        .map(|word| word.parse().unwrap())
        .collect();
    numbers.try_into().unwrap()
}

#[test]
fn planted_faults_are_caught_and_a_seed_repeats_them() {
    let arguments = [
        "prove",
        "aabb.wrap",
        "tmds",
        "wishbone",
        "--mutants",
        "12",
        "--seed",
        "7",
    ];
    let report = succeed(spritegate().args(arguments));
    let [planted, equivalent, caught, _, survived] = totals(&report);
    assert_eq!((planted, survived), (12, 0), "{report}");
    assert!(caught > equivalent, "{report}");
    assert_eq!(succeed(spritegate().args(arguments)), report);
}

#[test]
fn a_weak_bench_leaves_survivors_and_fails_the_run() {
    let bench = "proofs/aabb/exact.sv";
    let weak = Exported::new("aabb.wrap").edit(bench, "assert (", "assert (1 || ");
    let output = weak.prove().args(["--mutants", "8"]).output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    let [_, _, caught, _, survived] = totals(&report);
    assert!(
        !output.status.success() && caught == 0 && survived > 0,
        "{report}"
    );
    assert_eq!(report.matches("survivor: pin").count(), survived);
}

#[test]
fn a_proof_that_already_fails_catches_nothing() {
    let broken = Exported::new("aabb.wrap").edit_circuit("ahead || behind", "ahead");
    let error = fail(broken.prove().args(["--mutants", "1"]));
    assert!(error.contains("fails with no fault planted"), "{error}");
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn faults_in_a_game_are_caught_by_the_proofs_of_their_blocks() {
    let output = spritegate()
        .args([
            "prove",
            "--scene",
            "bounce",
            "--mutants",
            "12",
            "--timeout",
            "60",
        ])
        .output()
        .unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    let [planted, equivalent, caught, ..] = totals(&report);
    assert!(
        planted == 12 && caught > equivalent && report.lines().count() > 6,
        "{report}"
    );
}
