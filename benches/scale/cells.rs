//! Divides the logic cells of a synthesised iCE40 design among its blocks.
//!
//! Synthesis merges logic across blocks, and only registers and memories keep their names. So a LUT is shared equally
//! among the registers and memories that it leads to.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

/// A register or a memory belongs to the first of these whose path is part of its name.
pub const BLOCKS: [(&str, &str); 16] = [
    ("Rule unit: processor", ".rules.processor."),
    ("Rule unit: peripherals", ".rules."),
    ("Collision map", ".collision_map."),
    ("Motion", ".step.motion."),
    ("Detector", ".detector."),
    ("Placer", ".placer."),
    ("Solver", ".solver."),
    ("World, DMA and sequencer", ".step."),
    ("Camera transform", ".camera_transform."),
    ("Layer renderer", ".background."),
    ("Text layer", ".texts."),
    ("Compositor and load screen", ".compositor."),
    ("Sprite renderer and line buffers", ".renderer."),
    ("Sound", ".sound."),
    ("Flash loader", ".loader."),
    ("Video timing, buttons and reset", ""),
];

/// Returns the cells of each of the [`BLOCKS`], from yosys's netlist.
pub fn by_block(netlist: &Path) -> Result<[f64; BLOCKS.len()]> {
    let netlist: Value = serde_json::from_slice(&std::fs::read(netlist)?)?;
    let list = |key| netlist["modules"]["top"][key].as_object().context("no top");
    let block_of = |name: &str| BLOCKS.iter().take_while(|it| !name.contains(it.1)).count();
    let mut registers = HashMap::new();
    for (name, net) in list("netnames")? {
        if name.ends_with("_q") || name.ends_with(".read_data") {
            registers.extend(bits(&net["bits"]).map(|bit| (bit, block_of(name))));
        }
    }

    let cells = list("cells")?;
    let mut readers = HashMap::<u64, Vec<&str>>::new();
    for (name, cell) in cells {
        pins(cell, "input").for_each(|bit| readers.entry(bit).or_default().push(name));
    }
    let readers_of = |name: &str| {
        let lists = pins(&cells[name], "output").filter_map(|bit| readers.get(&bit));
        lists.flatten().copied().collect::<Vec<_>>()
    };
    let is = |name: &str, kind| {
        cells[name]["type"]
            .as_str()
            .is_some_and(|it| it.starts_with(kind))
    };
    let owner = |name: &str| match pins(&cells[name], "output").next() {
        Some(bit) if is(name, "SB_DFF") => *registers.get(&bit).unwrap_or(&block_of(name)),
        _ => block_of(name),
    };

    let mut totals = [0.0; BLOCKS.len()];
    for name in cells.keys() {
        if is(name, "SB_DFF") {
            totals[owner(name)] += 1.0;
        }
        if !is(name, "SB_LUT4") {
            continue;
        }
        let mut pending = readers_of(name);
        // A LUT shares its cell with a flip-flop whose data is all that it drives.
        if let [only] = pending[..]
            && is(only, "SB_DFF")
            && cells[only]["connections"]["D"] == cells[name]["connections"]["O"]
        {
            continue;
        }
        let (mut seen, mut ends) = (BTreeSet::new(), Vec::new());
        while let Some(next) = pending.pop() {
            match is(next, "SB_LUT4") || is(next, "SB_CARRY") {
                _ if !seen.insert(next) => {}
                true => pending.extend(readers_of(next)),
                false => ends.push(owner(next)),
            }
        }
        ends.iter()
            .for_each(|&block| totals[block] += 1.0 / ends.len() as f64);
    }
    Ok(totals)
}

/// Returns the nets in a list of bits. A constant is not one.
fn bits(list: &Value) -> impl Iterator<Item = u64> {
    list.as_array()
        .into_iter()
        .flatten()
        .filter_map(Value::as_u64)
}

fn pins<'a>(cell: &'a Value, direction: &'a str) -> impl Iterator<Item = u64> {
    let ports = cell["port_directions"].as_object().into_iter().flatten();
    (ports.filter(move |port| port.1 == direction))
        .flat_map(|port| bits(&cell["connections"][port.0]))
}
