//! Proves that each block that has a proof of its own is, in the engine's Verilog, the same circuit.
//!
//! The exporter leaves out of the engine whatever a constant input or an unused output makes needless, so the two texts
//! differ. The proof is by induction. The block is given the engine's registers, memories and inputs, and must then
//! have the same outputs and the same next state. What the engine lacks may be anything.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use z3::ast::{BV, Bool};

use super::bare::{Block, instance_of, prefix_of, signals_under, wire_of};
use super::btor::{self, Bit, Id, Operation, Sort};
use super::proof::Proof;
use super::search::Search;
use super::timeline::{Start, Timeline};
use super::workspace::Workspace;
use netlist::verilog::Printer;
use netlist::{Memory, Netlist, Role, SignalId};

/// This is a block, with its Verilog as yosys has read it.
struct Side {
    block: Block,
    verilog: btor::Netlist,
}

impl Side {
    fn of(
        workspace: &Workspace,
        proof: &Proof,
        name: Option<&str>,
        has_contents: bool,
    ) -> Result<Self> {
        let block = Block::of(proof, name)?;
        let mut verilog = block.elaborate(workspace, proof, has_contents)?;
        for (path, memory) in memories(&block.circuit, &prefix_of(&block.circuit, block.root)) {
            let node = verilog.wire(&format!("{path}.memory"))?;
            if memory.is_initialised && (has_contents || !memory.is_block_ram()) {
                ensure!(
                    starts_as(&verilog, node, memory),
                    "in {}, `{path}` does not start with the compiled contents",
                    proof.name
                );
            }
            // The two sides now share any contents, which is less work for z3 than a list.
            verilog.initial.remove(&node);
        }
        let is_zero =
            |(&(state, _), is_set): (&Bit, &bool)| !is_set || !verilog.next.contains_key(&state);
        ensure!(
            verilog.power_on_bits().iter().all(is_zero),
            "in {}, a register does not start at 0",
            proof.name
        );
        Ok(Self { block, verilog })
    }
}

/// Returns the memories that store anything, by their paths without `prefix`.
pub fn memories<'n>(circuit: &'n Netlist, prefix: &str) -> BTreeMap<String, &'n Memory> {
    let stored = circuit
        .memories_in_use()
        .into_iter()
        .filter(|it| it.1.stored != 0);
    stored
        .filter_map(|(id, it)| {
            Some((
                circuit.path(id).join(".").strip_prefix(prefix)?.to_owned(),
                it,
            ))
        })
        .collect()
}

pub fn starts_as(verilog: &btor::Netlist, node: Id, memory: &Memory) -> bool {
    let (words, columns) = (verilog.contents(node).unwrap_or_default(), memory.columns());
    let is_right = |(address, word): (usize, &u128)| {
        let digits: String = columns
            .iter()
            .rev()
            .map(|bit| if (word >> bit) & 1 == 1 { '1' } else { '0' })
            .collect();
        words.get(&address).is_some_and(
            |it| matches!(&verilog.nodes[it].operation, Operation::Constant(own) if *own == digits),
        )
    };
    memory
        .contents
        .iter()
        .enumerate()
        .take(memory.depth)
        .all(is_right)
}

fn constant(value: u128, width: usize) -> BV {
    super::operators::constant(&format!("{value:0width$b}"))
}

/// Fails unless the engine's memories start as they were compiled, and it has each proof's block. The first of a scene's
/// `proofs` is that of its engine.
pub fn check(workspace: &Workspace, proofs: &[Proof], deadline: Instant) -> Result<()> {
    let whole = Side::of(workspace, &proofs[0], None, true)?;
    let (in_use, engines) = (
        whole.block.circuit.blocks_in_use(),
        whole.block.text(workspace, &proofs[0])?,
    );
    let mut seen = BTreeSet::from([(engines.clone(), false), (engines, true)]);
    for proof in proofs {
        // Several proofs may have the same text. Each of those of the whole engine has one too.
        let (name, text) = (
            proof.engines_block.unwrap_or(in_use[0]),
            Block::of(proof, None)?.text(workspace, proof)?,
        );
        if in_use.contains(&name) && seen.insert((text, proof.keeps_contents)) {
            let own = Side::of(workspace, proof, Some(name), proof.keeps_contents)?;
            compare(&whole, &own, name, deadline)
                .with_context(|| format!("the engine's `{name}` is not that of {}", proof.name))?;
        }
    }
    Ok(())
}

/// This holds the two sides in one clock and the next, and what must be the same in them.
struct Miter<'a> {
    engine: Search<'a>,
    block: Timeline<'a>,
    differences: Vec<(String, Bool)>,
}

impl Miter<'_> {
    fn require_same(&mut self, name: &str, [a, b]: [BV; 2]) {
        self.differences.push((name.to_owned(), a.eq(b).not()));
    }

    /// Gives a register or an input of the block its value in the first clock.
    fn give(&mut self, given: &mut BTreeMap<Bit, BV>, wire: Id, value: &BV) {
        for index in 0..value.get_size() {
            given.extend(
                self.block
                    .netlist
                    .source_of((wire, index))
                    .map(|it| (it, value.extract(index, index))),
            );
        }
    }
}

fn compare(whole: &Side, own: &Side, name: &str, deadline: Instant) -> Result<()> {
    let (outer, inner) = (&whole.block.circuit, &own.block.circuit);
    let root = instance_of(outer, name).context("it has none")?;
    let (printers, in_engine) = (
        [outer, inner].map(|it| Printer::new(it, &[])),
        signals_under(outer, root),
    );
    let prefixes = [prefix_of(outer, root), prefix_of(inner, own.block.root)];
    let mut miter = Miter {
        engine: Search::new(&whole.verilog, Start::AnyState, 0, deadline),
        block: Timeline::new(&own.verilog, Start::AnyState, 0),
        differences: Vec::new(),
    };

    // Where the engine has no wire, only the bits that the exporter takes to be constant are known.
    let value = |miter: &mut Miter, signal: SignalId, clock: usize, otherwise: BV| -> Result<BV> {
        let [possible, certain] = [outer[signal].possible_bits(), outer[signal].certain_bits()]
            .map(|it| constant(it, outer[signal].width));
        Ok(match wire_of(&printers[0], signal) {
            Some(wire) => miter
                .engine
                .timeline
                .bits(whole.verilog.wire(&wire)?, clock),
            None => (otherwise & possible) | certain,
        })
    };
    // `scene.engine` proves that no register needs a bit that the exporter has left out.
    for signal in outer.signals().filter(|&it| outer.is_register_output(it)) {
        if let Some(wire) = wire_of(&printers[0], signal) {
            let spare = constant(
                cartridge::ones(outer[signal].width) & !outer[signal].possible_bits(),
                outer[signal].width,
            );
            let bits = miter.engine.timeline.bits(whole.verilog.wire(&wire)?, 0) & spare;
            miter
                .engine
                .require(bits.eq(constant(0, outer[signal].width)));
        }
    }

    let (mut given, mut compared, mut inside) = (BTreeMap::new(), Vec::new(), BTreeMap::new());
    for (path, signal) in own.block.signals() {
        let &twin = in_engine
            .get(&path)
            .with_context(|| format!("it has no `{path}`"))?;
        let (is_port, is_register) = (
            inner[signal].owner == own.block.root && inner[signal].is_port(),
            inner.is_register_output(signal),
        );
        let is_input = is_port && inner[signal].role == Role::Input;
        let wire = own.verilog.wires.get(&path).copied();
        let any = || BV::fresh_const("dead", inner[signal].width as u32);
        match (wire, inner[signal].constant()) {
            (_, Some(number)) if is_port || is_register => {
                let number = constant(number, inner[signal].width);
                let engines = value(&mut miter, twin, 0, number.clone())?;
                miter.require_same(&path, [engines, number]);
            }
            (Some(wire), _) if is_input || is_register => {
                let engines = value(&mut miter, twin, 0, any())?;
                miter.give(&mut given, wire, &engines);
                compared.extend(is_register.then_some((path, twin, wire, 1)));
            }
            (Some(wire), _) if is_port => compared.push((path, twin, wire, 0)),
            (Some(wire), None) if wire_of(&printers[0], twin).is_some() => {
                _ = inside.insert(own.verilog.unaliased(wire), (path, twin));
            }
            _ => {}
        }
    }
    let shared = memories(outer, &prefixes[0]);
    let mut arrays = Vec::new();
    for (path, memory) in memories(inner, &prefixes[1]) {
        let Some(twin) = shared.get(&path) else {
            continue;
        };
        ensure!(
            (twin.columns(), twin.depth, &twin.contents)
                == (memory.columns(), memory.depth, &memory.contents),
            "`{path}` holds other words"
        );
        let nodes = |part| {
            anyhow::Ok([
                whole
                    .verilog
                    .wire(&format!("{}{path}.{part}", prefixes[0]))?,
                own.verilog.wire(&format!("{path}.{part}"))?,
            ])
        };
        let (word, array) = (nodes("word")?, nodes("memory")?);
        let engines = miter.engine.timeline.bits(word[0], 0);
        miter.give(&mut given, word[1], &engines);
        miter
            .block
            .share_memory(array[1], &mut miter.engine.timeline, array[0]);
        arrays.push((path, word, array));
    }
    miter.block.give(&given);

    // Each inner signal is compared too, and then takes the engine's term. So z3 never sees two copies of a long sum.
    for (node, (path, twin)) in inside {
        let blocks = miter.block.bits(node, 0);
        let engines = value(&mut miter, twin, 0, blocks.clone())?;
        miter.block.replace(node, engines.clone());
        miter.require_same(&path, [engines, blocks]);
    }
    for (path, twin, wire, clock) in compared {
        let blocks = miter.block.bits(wire, clock);
        let engines = value(&mut miter, twin, clock, blocks.clone())?;
        miter.require_same(&path, [engines, blocks]);
    }
    for (path, word, array) in arrays {
        let Sort::Memory { address, .. } = own.verilog.nodes[&array[1]].sort else {
            continue;
        };
        let address = BV::fresh_const("address", address);
        let words = [
            miter.engine.timeline.bits(word[0], 1),
            miter.block.bits(word[1], 1),
        ];
        miter.require_same(&path, words);
        let entries = [
            miter.engine.timeline.word(array[0], 1, &address),
            miter.block.word(array[1], 1, &address),
        ];
        miter.require_same(&path, entries);
    }

    let Miter {
        mut engine,
        block,
        differences,
    } = miter;
    block
        .consistency
        .facts
        .into_iter()
        .for_each(|it| engine.require(it));
    let is_different = engine.is_possible(&Bool::or(
        &differences.iter().map(|it| &it.1).collect::<Vec<_>>(),
    ))?;
    let first = differences
        .iter()
        .find(|it| is_different && engine.was(&it.1));
    first.map_or(Ok(()), |it| anyhow::bail!("they differ in `{}`", it.0))
}
