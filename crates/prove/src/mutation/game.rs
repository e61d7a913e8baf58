//! Plants faults anywhere in one game's circuit, whether or not a proof is about that part.
//!
//! A fault inverts one bit of a wire or a register, or ties it to a constant, or inverts one bit of one word of a memory.
//! It is planted alike in the engine and in each proof's copy of its block, so that comparing those cannot reveal it.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::{Fate, Outcome, conclude, fate_in, print_heading, print_row};
use crate::bare::{Block, instance_of, prefix_of, wire_of};
use crate::btor::{self, Effect, Flaw, Operation};
use crate::check::Checker;
use crate::copies::{memories, starts_as};
use crate::coverage::{ancestry, is_subject, owner_of};
use crate::elaborate::{Elaborated, Planting, elaborate};
use crate::influence::{Mask, cone, observable};
use crate::proof::Proof;
use crate::timeline::Pins;
use crate::workers::run_in_order;
use crate::workspace::Workspace;
use netlist::verilog::Printer;
use netlist::{InstanceId, Netlist, Role, SignalId};

#[derive(Clone)]
enum Place {
    /// These are all the names of one bit: each a signal's path, and an index.
    Wire(Vec<(String, u32)>),
    /// This is a memory's path, a word's address and a column.
    Word(String, usize, u32),
}

#[derive(Clone)]
struct Fault {
    owner: InstanceId,
    place: Place,
    effect: Effect,
    seed: u32,
    /// This is set if the fault is a wrong word in a ROM, which `scene.copies` finds.
    is_in_the_contents: bool,
}

/// This is a proof with the faults planted in it, each under its number.
struct Planted {
    elaborated: Elaborated,
    observed: Vec<(btor::Id, Mask)>,
    constants: Pins,
}

impl Planted {
    fn checker(&self, fault: usize, limit: Duration) -> Checker<'_> {
        Checker::new(
            &self.elaborated.assertions,
            self.elaborated.bench.method,
            fault,
            limit,
        )
    }
}

impl Fault {
    fn describe(&self) -> String {
        match (&self.place, self.effect) {
            (Place::Word(path, address, column), _) => {
                format!("bit {column} of word {address} of {path} inverted")
            }
            (Place::Wire(names), effect) => {
                let effect =
                    effect.map_or(
                        "inverted",
                        |it| if it { "stuck at 1" } else { "stuck at 0" },
                    );
                format!("{}[{}] {effect}", names[0].0, names[0].1)
            }
        }
    }
}

/// Returns the block that computes a bit which all of `signals` carry. It is the innermost that the bit does not come into.
fn maker_of(circuit: &Netlist, signals: &[SignalId]) -> InstanceId {
    let entered: Vec<_> = signals
        .iter()
        .filter(|&&it| circuit[it].role == Role::Input)
        .map(|&it| circuit[it].owner)
        .collect();
    let blocks = signals
        .iter()
        .flat_map(|&it| ancestry(circuit, circuit[it].owner));
    let makers = blocks.filter(|&id| ancestry(circuit, id).all(|it| !entered.contains(&it)));
    makers
        .max_by_key(|&it| circuit.path(it).len())
        .unwrap_or(Netlist::TOP)
}

/// Returns each bit that the engine computes and that can reach a pin, and each column of each memory.
fn sites(engine: &Block, verilog: &btor::Netlist) -> Vec<(InstanceId, Place)> {
    let (circuit, live) = (&engine.circuit, cone(verilog));
    let (printer, mut names) = (Printer::new(circuit, &[]), BTreeMap::<_, Vec<_>>::new());
    let signals = engine.signals();
    for (path, &signal) in &signals {
        let Some(&wire) = wire_of(&printer, signal).and_then(|it| verilog.wires.get(&it)) else {
            continue;
        };
        for index in 0..circuit[signal].width as u32 {
            let is_computed = |&(node, bit): &btor::Bit| {
                live.get(&node).is_some_and(|it| it[bit as usize])
                    && !matches!(verilog.nodes[&node].operation, Operation::Input)
            };
            if let Some(source) = verilog.source_of((wire, index)).filter(is_computed) {
                names.entry(source).or_default().push((path.clone(), index));
            }
        }
    }
    let wires = names.into_values().map(|mut names| {
        let owner = maker_of(
            circuit,
            &Vec::from_iter(names.iter().map(|it| signals[&it.0])),
        );
        let prefix = prefix_of(circuit, owner);
        names.sort_by_key(|it| {
            it.0.strip_prefix(&prefix)
                .is_none_or(|rest| rest.contains('.'))
        });
        (owner, Place::Wire(names))
    });
    let stored = circuit.memories_in_use().into_iter();
    let columns = stored.flat_map(|(id, it)| {
        (0..it.stored.count_ones()).map(move |column| {
            (
                id,
                Place::Word(circuit.path(id).join("."), it.depth, column),
            )
        })
    });
    wires.chain(columns).collect()
}

fn draw(
    workspace: &Workspace,
    proof: &Proof,
    engine: &Block,
    (count, seeds): (usize, &[u32]),
) -> Result<Vec<Fault>> {
    let verilog = engine.elaborate(workspace, proof, true)?;
    let sites = sites(engine, &verilog);
    let mut faults = Vec::new();
    for &seed in seeds {
        let mut rng = fastrand::Rng::with_seed(seed.into());
        for (owner, place) in rng.choose_multiple(&sites, count) {
            let (mut place, mut effect, mut is_in_the_contents) = (
                place.clone(),
                [None, Some(false), Some(true)][rng.usize(..3)],
                false,
            );
            if let Place::Word(path, address, column) = &mut place {
                (*address, effect) = (rng.usize(..*address), None);
                let mut memory = memories(&engine.circuit, "")[path].clone();
                let bit = memory.columns()[*column as usize];
                memory.contents[*address] ^= 1 << bit;
                is_in_the_contents = !memory.writable
                    && !starts_as(&verilog, verilog.wire(&format!("{path}.memory"))?, &memory);
            }
            faults.push(Fault {
                owner: *owner,
                place,
                effect,
                seed,
                is_in_the_contents,
            });
        }
    }
    Ok(faults)
}

/// Finds a fault in a proof's netlist, unless it lies outside that proof's block. The `prefixes` lead to the block in the engine and in the proof.
fn flaw_of(
    fault: &Fault,
    prefixes: &[String; 2],
    own: &Block,
    netlist: &btor::Netlist,
) -> Option<Flaw> {
    let node_of = |path: &str| netlist.wire(&format!("dut.{path}")).ok();
    let moved = |path: &str| {
        Some(format!(
            "{}{}",
            prefixes[1],
            path.strip_prefix(&prefixes[0])?
        ))
    };
    let (printer, signals, effect) = (Printer::new(&own.circuit, &[]), own.signals(), fault.effect);
    match &fault.place {
        Place::Word(path, address, bit) => {
            let nodes = netlist.reads_of(node_of(&format!("{}.memory", moved(path)?))?);
            Some(Flaw {
                nodes,
                bit: *bit,
                effect,
                address: Some(*address),
            })
        }
        Place::Wire(names) => {
            let inside: Vec<_> = names
                .iter()
                .filter_map(|it| Some((*signals.get(&moved(&it.0)?)?, it.1)))
                .collect();
            let is_an_input =
                |it: &netlist::Signal| it.owner == Netlist::TOP && it.role == Role::Input;
            let mut computed = inside
                .iter()
                .filter(|_| !inside.iter().any(|it| is_an_input(&own.circuit[it.0])));
            let (node, bit) = computed.find_map(|&(signal, index)| {
                netlist.source_of((node_of(&wire_of(&printer, signal)?)?, index))
            })?;
            Some(Flaw {
                nodes: vec![node],
                bit,
                effect,
                address: None,
            })
        }
    }
}

fn plant(
    workspace: &Workspace,
    (proof, prefixes): (&Proof, &[String; 2]),
    faults: &[Fault],
    limit: Duration,
) -> Result<Planted> {
    let (mut elaborated, own) = (
        elaborate(workspace, proof, Some(Planting::Later))?,
        Block::of(proof, None)?,
    );
    let netlist = &mut elaborated.assertions;
    netlist.flaws = (1..)
        .zip(faults)
        .filter_map(|(number, it)| Some((number, flaw_of(it, prefixes, &own, netlist)?)))
        .collect();
    let (observed, sound) = (
        observable(netlist),
        Checker::new(netlist, elaborated.bench.method, 0, limit),
    );
    ensure!(sound.glance().is_none(), "it fails with no fault planted");
    let constants = sound.constant_bits(&observed)?;
    Ok(Planted {
        elaborated,
        observed,
        constants,
    })
}

/// Returns what becomes of a fault. `own` are the proofs of its block, and `whole` those of the engine.
fn judge(number: usize, [own, whole]: [Vec<&Planted>; 2], limit: Duration) -> (Fate, String) {
    let is_harmless = |it: &&Planted| {
        it.checker(0, limit)
            .is_harmless(number, &it.observed, &it.constants)
    };
    if own.iter().chain(whole.first()).any(is_harmless) {
        return (Fate::IsEquivalent, String::new());
    }
    let mut best = (Fate::Survives, String::new());
    for (index, it) in own.iter().chain(&whole).enumerate() {
        if best.0 == Fate::Survives || (best.0 == Fate::BreaksALemma && index < own.len()) {
            best = best.max(fate_in(it.checker(number, limit).best_effort()));
        }
    }
    best
}

/// Plants `count` faults for each of `seeds`. The first of a scene's `proofs` is that of its engine.
pub fn run(
    workspace: &Workspace,
    proofs: &[Proof],
    (count, seeds): (usize, &[u32]),
    limit: Duration,
    threads: usize,
) -> Result<()> {
    let engine = Block::of(&proofs[0], None)?;
    let (circuit, faults) = (
        &engine.circuit,
        draw(workspace, &proofs[0], &engine, (count, seeds))?,
    );
    let root_of = |proof: &Proof| {
        proof
            .engines_block
            .map_or(Some(Netlist::TOP), |it| instance_of(circuit, it))
    };
    // Each fault has the numbers of the proofs of its own block, and of those of the whole engine.
    let judges: Vec<[Vec<usize>; 2]> = (faults.iter())
        .map(|fault| {
            let own = (0..proofs.len()).filter(|&it| {
                proofs[it].engines_block.is_some() && is_subject(circuit, &proofs[it], fault.owner)
            });
            [
                own.collect(),
                (0..proofs.len())
                    .filter(|&it| proofs[it].engines_block.is_none())
                    .collect(),
            ]
        })
        .collect();
    let mut jobs = Vec::new();
    for &number in judges.iter().flatten().flatten().collect::<BTreeSet<_>>() {
        let own = Block::of(&proofs[number], proofs[number].engines_block)?;
        let prefixes = [
            prefix_of(
                circuit,
                root_of(&proofs[number]).context("a block is missing")?,
            ),
            prefix_of(&own.circuit, own.root),
        ];
        jobs.push((number, prefixes));
    }
    let mut planted = BTreeMap::new();
    let work = |(number, prefixes): &(usize, [String; 2])| {
        plant(workspace, (&proofs[*number], prefixes), &faults, limit)
            .with_context(|| format!("cannot mutate {}", proofs[*number].name))
    };
    run_in_order(&jobs, threads, work, |job, it| {
        _ = planted.insert(job.0, it)
    });
    let planted = planted
        .into_iter()
        .map(|(number, it)| Ok((number, it?)))
        .collect::<Result<BTreeMap<_, _>>>()?;

    let work = |&index: &usize| {
        let has_it = |it: &&Planted| it.elaborated.assertions.flaws.contains_key(&(index + 1));
        match faults[index].is_in_the_contents {
            true => (Fate::BreaksATheorem, String::new()),
            false => judge(
                index + 1,
                judges[index]
                    .each_ref()
                    .map(|all| all.iter().map(|it| &planted[it]).filter(has_it).collect()),
                limit,
            ),
        }
    };
    let mut outcomes = Vec::new();
    run_in_order(
        &Vec::from_iter(0..faults.len()),
        threads,
        work,
        |&index, (fate, label)| {
            let (fault, row) = (
                &faults[index],
                owner_of(circuit, faults[index].owner).1.to_owned(),
            );
            outcomes.push(Outcome {
                row,
                seed: fault.seed,
                fault: fault.describe(),
                fate,
                label,
            });
        },
    );
    print_heading("block");
    for row in outcomes.iter().map(|it| &it.row).collect::<BTreeSet<_>>() {
        print_row(
            row,
            &Vec::from_iter(outcomes.iter().filter(|it| it.row == *row)),
            true,
        );
    }
    conclude(&outcomes, seeds)
}
