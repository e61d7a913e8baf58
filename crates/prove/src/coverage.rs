//! Says which of a game's cells its proofs are about, and lists the rest by their shares.
//!
//! A cell is a one-bit gate or a flip-flop, once yosys has flattened the engine and mapped it to those. Memories are not counted.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::iter::successors;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::bare::{Block, instance_of};
use super::elaborate::module_of;
use super::proof::Proof;
use super::workspace::Workspace;
use netlist::{InstanceId, Netlist};

/// These blocks, and all that is in them, have proofs only in a general form.
const GENERAL: [&str; 3] = ["Mixer", "FlashStreamer", "TurnedSampler"];

#[derive(Deserialize)]
struct Design {
    modules: BTreeMap<String, Module>,
}

#[derive(Deserialize)]
struct Module {
    cells: BTreeMap<String, Cell>,
}

#[derive(Deserialize)]
struct Cell {
    #[serde(rename = "type")]
    kind: String,
    attributes: BTreeMap<String, String>,
    /// A wire has a number, and a constant is text.
    connections: BTreeMap<String, Vec<serde_json::Value>>,
}

impl Cell {
    fn wires(&self) -> impl Iterator<Item = u64> {
        let ports = self.connections.iter().filter(|it| it.0 != "C");
        ports
            .flat_map(|it| it.1)
            .filter_map(serde_json::Value::as_u64)
    }
}

/// Counts the cells that come from each place in the Verilog. One that yosys has made up goes with a neighbour.
fn by_source(module: &Module) -> BTreeMap<&str, usize> {
    let mut waiting: Vec<_> = module
        .cells
        .values()
        .filter(|it| it.kind.starts_with("$_"))
        .collect();
    let (mut counts, mut of_wires, mut left) = (BTreeMap::new(), BTreeMap::new(), usize::MAX);
    while waiting.len() < left {
        let is_first = std::mem::replace(&mut left, waiting.len()) == usize::MAX;
        waiting.retain(|cell| {
            let own = cell
                .attributes
                .get("src")
                .map(String::as_str)
                .filter(|it| it.contains("dut.v"));
            let source = own.or_else(|| {
                cell.wires()
                    .filter(|_| !is_first)
                    .find_map(|it| of_wires.get(&it).copied())
            });
            of_wires.extend(
                source
                    .into_iter()
                    .flat_map(|source| cell.wires().map(move |it| (it, source))),
            );
            source
                .map(|it| *counts.entry(it).or_default() += 1)
                .is_none()
        });
    }
    counts.insert("", waiting.len());
    counts
}

/// Returns the instance that a cell comes from. yosys's `source` names a line of `text` for it, and one for each instance above it.
fn instance_at(circuit: &Netlist, text: &str, source: &str) -> InstanceId {
    let lines = source
        .split("dut.v:")
        .skip(1)
        .filter_map(|it| it.split('.').next()?.parse().ok());
    let module_at = |line: usize| {
        text.lines()
            .take(line)
            .filter_map(|it| it.strip_prefix("module ")?.split([' ', '(', ';']).next())
            .last()
    };
    let deepest = lines.filter_map(module_at).max_by_key(|it| it.len());
    let is_it = |&id: &InstanceId| Some(&*module_of(circuit, id)) == deepest;
    circuit.instances().find(is_it).unwrap_or(Netlist::TOP)
}

pub fn ancestry(circuit: &Netlist, id: InstanceId) -> impl Iterator<Item = InstanceId> {
    successors(Some(id), |&it| circuit[it].parent)
}

/// Returns the block that an instance counts as part of, and its name. A register, a memory or another common part
/// counts as its user's.
pub fn owner_of(circuit: &Netlist, id: InstanceId) -> (InstanceId, &'static str) {
    let named = |it: InstanceId| {
        Some((
            it,
            circuit[it]
                .block
                .filter(|block| !block.file.contains("parts"))?
                .name,
        ))
    };
    ancestry(circuit, id)
        .find_map(named)
        .unwrap_or((Netlist::TOP, ""))
}

fn lies_in(circuit: &Netlist, id: InstanceId, names: &[&str]) -> bool {
    let mut blocks = ancestry(circuit, id).filter_map(|it| circuit[it].block);
    blocks.any(|block| names.contains(&block.name))
}

/// Returns whether a scene's proof has theorems about an instance of its engine.
pub fn is_subject(circuit: &Netlist, proof: &Proof, id: InstanceId) -> bool {
    let root = proof
        .engines_block
        .map_or(Some(Netlist::TOP), |it| instance_of(circuit, it));
    ancestry(circuit, id).any(|it| Some(it) == root)
        && !lies_in(circuit, id, proof.bystanders)
        && proof
            .subjects
            .is_none_or(|it| it.contains(&owner_of(circuit, id).1))
}

/// Returns a table of the shares. The first of a scene's `proofs` is that of its engine.
pub fn report(workspace: &Workspace, proofs: &[Proof]) -> Result<String> {
    let engine = Block::of(&proofs[0], None)?;
    let (circuit, text) = (&engine.circuit, engine.text(workspace, &proofs[0])?);
    let script = "read_verilog dut.v; hierarchy -top dut; proc; flatten -noscopeinfo; opt; wreduce; opt_clean; techmap; opt -fast; write_json out";
    let design: Design =
        serde_json::from_str(&super::yosys::on_text(workspace.path(), &text, script)?)?;

    let headings = [
        "proved for this scene",
        "proved in a general form",
        "only tested",
    ];
    let mut classes = [(); 3].map(|()| BTreeMap::<_, usize>::new());
    for (source, cells) in by_source(
        design
            .modules
            .get("dut")
            .context("yosys wrote no circuit")?,
    ) {
        let id = instance_at(circuit, &text, source);
        let is_proved = proofs.iter().any(|it| is_subject(circuit, it, id));
        let class = match is_proved {
            true => 0,
            false => 2 - usize::from(lies_in(circuit, id, &GENERAL)),
        };
        *classes[class].entry(owner_of(circuit, id).1).or_default() += cells;
    }
    let total: usize = classes.iter().flat_map(BTreeMap::values).sum();
    let line = |name: &str, cells: usize| {
        format!(
            "{name:<28} {cells:>6} {:>5.1} %",
            100.0 * cells as f64 / total as f64
        )
    };
    let mut table = String::new();
    for (class, blocks) in classes.into_iter().enumerate() {
        writeln!(table, "{}", line(headings[class], blocks.values().sum()))?;
        let mut listed = Vec::from_iter(blocks.into_iter().filter(|it| class > 0 && it.1 > 0));
        listed.sort_by_key(|it| std::cmp::Reverse(it.1));
        for (name, cells) in listed {
            writeln!(table, "{}", line(&format!("  {name}"), cells))?;
        }
    }
    Ok(table)
}
