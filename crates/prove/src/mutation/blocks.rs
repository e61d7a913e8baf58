//! Plants faults in the blocks of the general proofs. Each changes one bit of one logic cell, by yosys's `mutate`.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::{Fate, Outcome, conclude, fate_in, print_heading, print_row};
use crate::check::Checker;
use crate::elaborate::{Elaborated, Planting, elaborate};
use crate::influence::observable;
use crate::proof::Proof;
use crate::workers::run_in_order;
use crate::workspace::Workspace;

/// Plants `count` faults for each of `seeds`.
pub fn run(
    workspace: &Workspace,
    proofs: &[&Proof],
    (count, seeds): (usize, &[u32]),
    limit: Duration,
    threads: usize,
) -> Result<()> {
    let jobs = share_out(proofs, count)?;
    print_heading("proof");
    let (mut outcomes, mut errors) = (Vec::new(), Vec::new());
    let work = |&(proof, count): &(&Proof, usize)| {
        let mut outcomes = Vec::new();
        for &seed in seeds {
            let elaborated = elaborate(workspace, proof, Some(Planting::Cells { count, seed }))?;
            if outcomes.is_empty() {
                require_sound(&elaborated, limit)?;
            }
            outcomes.extend(judge(proof, seed, &elaborated, limit)?);
        }
        anyhow::Ok(outcomes)
    };
    run_in_order(&jobs, threads, work, |(proof, _), own| {
        match own.with_context(|| format!("cannot mutate {}", proof.name)) {
            Ok(own) => {
                print_row(&proof.name, &Vec::from_iter(&own), true);
                outcomes.extend(own);
            }
            Err(error) => errors.push(format!("{error:#}")),
        }
    });
    ensure!(errors.is_empty(), "{}", errors.join("\n"));
    conclude(&outcomes, seeds)
}

/// Divides `count` faults among the proofs by their shares.
fn share_out<'p>(proofs: &[&'p Proof], count: usize) -> Result<Vec<(&'p Proof, usize)>> {
    let shares: usize = proofs.iter().map(|proof| proof.fault_share).sum();
    ensure!(
        shares > 0,
        "none of these proofs is in the mutation run: name a whole block"
    );
    let mut shares_so_far = 0;
    let jobs = proofs.iter().map(|&proof| {
        let before = count * shares_so_far / shares;
        shares_so_far += proof.fault_share;
        (proof, count * shares_so_far / shares - before)
    });
    Ok(jobs.filter(|&(_, count)| count > 0).collect())
}

fn require_sound(elaborated: &Elaborated, limit: Duration) -> Result<()> {
    let checker = Checker::new(&elaborated.assertions, elaborated.bench.method, 0, limit);
    if let Some(failure) = checker.prove()? {
        bail!("`{}` fails with no fault planted", failure.label);
    }
    Ok(())
}

fn judge(
    proof: &Proof,
    seed: u32,
    elaborated: &Elaborated,
    limit: Duration,
) -> Result<Vec<Outcome>> {
    let checker = |fault| {
        Checker::new(
            &elaborated.assertions,
            elaborated.bench.method,
            fault,
            limit,
        )
    };
    let observed = observable(&elaborated.assertions);
    let constants = checker(0).constant_bits(&observed)?;
    let outcome = |(fault, command): (usize, &String)| {
        let (fate, label) = match checker(0).is_harmless(fault, &observed, &constants) {
            true => (Fate::IsEquivalent, String::new()),
            false => fate_in(checker(fault)),
        };
        Outcome {
            row: proof.name.clone(),
            seed,
            fault: describe(command),
            fate,
            label,
        }
    };
    Ok((1..).zip(&elaborated.faults).map(outcome).collect())
}

/// Shortens a `mutate` command to the fault's effect and its location.
fn describe(command: &str) -> String {
    let option = |name: &str| command.split(' ').skip_while(|word| *word != name).nth(1);
    let known = |name| option(name).unwrap_or("?");
    let effect = match known("-mode") {
        "const0" => "stuck at 0",
        "const1" => "stuck at 1",
        "inv" => "inverted",
        _ => "flipped by another bit",
    };
    // A cell's source locations include each instance above it. The cell's own is the one with the highest
    // line number.
    let lines = command.split("dut.v:").skip(1);
    let lines = lines.filter_map(|rest| rest.split(['.', '$']).next()?.parse::<usize>().ok());
    let line = lines.max().unwrap_or_default();
    let wire = option("-wire").map(|wire| format!(" ({wire}[{}])", known("-wirebit")));
    let (port, bit, wire) = (known("-port"), known("-portbit"), wire.unwrap_or_default());
    format!("pin {port}[{bit}]{wire} of the cell at dut.v:{line} {effect}")
}
