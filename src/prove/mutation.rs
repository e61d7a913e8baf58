//! The mutation run: plants faults in the proved circuits, and counts those that the proofs catch.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::btor::{Id, Netlist};
use super::check::{Checker, is_lemma};
use super::elaborate::{Planting, elaborate};
use super::proof::Proof;
use super::workers::run_in_order;
use super::workspace::Workspace;

/// The share of faults, equivalents aside, that the proofs must catch.
const TARGET_PERCENT: usize = 95;

#[derive(Default)]
struct Tally {
    equivalent: usize,
    caught: usize,
    /// Of those caught, the ones for which a lemma was the first to break.
    by_lemma: usize,
    survivors: Vec<String>,
}

impl Tally {
    fn row(&self, name: &str) -> String {
        let (equivalent, caught, survived) = (self.equivalent, self.caught, self.survivors.len());
        let planted = equivalent + caught + survived;
        format!("{name:<22} {planted:>7} {equivalent:>10} {caught:>6} {survived:>8}")
    }
}

pub fn run(
    workspace: &Workspace,
    proofs: &[Proof],
    planting: Planting,
    limit: Duration,
    threads: usize,
) -> Result<()> {
    let jobs = share_out(proofs, planting.count)?;
    println!("{:<22} planted equivalent caught survived", "proof");
    let mut total = Tally::default();
    let mut errors = Vec::new();
    let work = |&(proof, count): &(&Proof, usize)| {
        tally(workspace, proof, Planting { count, ..planting }, limit)
            .with_context(|| format!("cannot mutate {}", proof.name))
    };
    run_in_order(&jobs, threads, work, |(proof, _), tally| match tally {
        Ok(tally) => {
            println!("{}", tally.row(&proof.name));
            total.equivalent += tally.equivalent;
            total.caught += tally.caught;
            total.by_lemma += tally.by_lemma;
            total.survivors.extend(tally.survivors);
        }
        Err(error) => errors.push(format!("{error:#}")),
    });
    ensure!(errors.is_empty(), "{}", errors.join("\n"));

    println!("{}", total.row("total"));
    for survivor in &total.survivors {
        println!("survivor: {survivor}");
    }
    let (caught, by_lemma) = (total.caught, total.by_lemma);
    let real = caught + total.survivors.len();
    ensure!(real > 0, "every fault was equivalent: plant more");
    let percent = 100.0 * caught as f64 / real as f64;
    println!("caught {caught} of {real} ({percent:.1} %), {by_lemma} of them first by a lemma");
    ensure!(
        100 * caught >= TARGET_PERCENT * real,
        "the proofs catch fewer than {TARGET_PERCENT} % of the faults"
    );
    Ok(())
}

/// Divides `count` faults among the proofs by their shares.
fn share_out(proofs: &[Proof], count: usize) -> Result<Vec<(&Proof, usize)>> {
    let shares: usize = proofs.iter().map(|proof| proof.fault_share).sum();
    ensure!(
        shares > 0,
        "none of these proofs is in the mutation run: name a whole block"
    );
    let mut shares_so_far = 0;
    let jobs = proofs.iter().map(|proof| {
        let before = count * shares_so_far / shares;
        shares_so_far += proof.fault_share;
        (proof, count * shares_so_far / shares - before)
    });
    Ok(jobs.filter(|&(_, count)| count > 0).collect())
}

fn tally(
    workspace: &Workspace,
    proof: &Proof,
    planting: Planting,
    limit: Duration,
) -> Result<Tally> {
    let elaborated = elaborate(workspace, proof, Some(planting))?;
    let netlist = &elaborated.assertions;
    let checker = |fault| Checker::new(netlist, elaborated.bench.method, fault, limit);
    if let Some(failure) = checker(0).prove()? {
        bail!("`{}` fails with no fault planted", failure.label);
    }

    let observed = observable(netlist);
    let mut tally = Tally::default();
    for (fault, command) in (1..).zip(&elaborated.faults) {
        let survivor = |why: &str| format!("{}: {}{why}", proof.name, describe(command));
        let is_harmless = checker(0).is_harmless(fault, &observed);
        if is_harmless.unwrap_or(false) {
            tally.equivalent += 1;
            continue;
        }
        match checker(fault).prove() {
            Ok(Some(failure)) => {
                tally.caught += 1;
                tally.by_lemma += usize::from(is_lemma(&failure.label));
            }
            Ok(None) => tally.survivors.push(survivor("")),
            // A time-out would fail the proof, but it is no evidence that the fault was seen.
            Err(error) => tally.survivors.push(survivor(&format!(" ({error})"))),
        }
    }
    Ok(tally)
}

/// The circuit's outputs, and what every register and memory will hold next.
fn observable(netlist: &Netlist) -> Vec<Id> {
    netlist
        .outputs
        .iter()
        .chain(netlist.next.values())
        .copied()
        .collect()
}

/// Shortens a `mutate` command to its effect and its place.
fn describe(command: &str) -> String {
    let option = |name: &str| command.split(' ').skip_while(|word| *word != name).nth(1);
    let known = |name| option(name).unwrap_or("?");
    let effect = match known("-mode") {
        "const0" => "stuck at 0",
        "const1" => "stuck at 1",
        "inv" => "inverted",
        _ => "flipped by another bit",
    };
    // A cell's sources include each instance above it. Its own is the last in the file.
    let lines = command.split("dut.v:").skip(1);
    let lines = lines.filter_map(|rest| rest.split(['.', '$']).next()?.parse::<usize>().ok());
    let line = lines.max().unwrap_or_default();
    let wire = option("-wire").map(|wire| format!(" ({wire}[{}])", known("-wirebit")));
    let (port, bit, wire) = (known("-port"), known("-portbit"), wire.unwrap_or_default());
    format!("pin {port}[{bit}]{wire} of the cell at dut.v:{line} {effect}")
}
