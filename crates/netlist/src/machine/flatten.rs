//! Turns as much of a netlist as some outputs need into one graph, with no hierarchy left.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};

use super::graph::{Graph, Node, NodeId, RowWord};
use super::value::{Value, WORD, word_of, words};
use crate::expr::{Expr, Kind, Op, Part, UnaryOp};
use crate::statement::Statement;
use crate::{Driver, MemoryNode, Netlist, Register, Sharing, SignalId, ones};

pub struct Flat {
    pub graph: Graph,
    /// This holds the words of each input that the outputs depend on.
    pub inputs: HashMap<SignalId, Vec<NodeId>>,
}

/// A column is one word of each clock's row. It is the concatenation of its parts, lowest first.
#[derive(Clone)]
pub enum Column {
    Output(Vec<Part>),
    /// The caller supplies these parts, in place of the logic that drives them. The rest of each of their
    /// signals must be constant or unused.
    Input(Vec<Part>),
    Unused,
}

pub fn flatten(netlist: &Netlist, columns: &[Column]) -> Result<Flat> {
    let mut flattener = Flattener {
        netlist,
        graph: Graph::default(),
        inputs: HashMap::new(),
        values: HashMap::new(),
        unclocked: Vec::new(),
        clock: None,
    };
    let input = |column: &Column| match column {
        Column::Input(parts) => RowWord::Input(flattener.row_input(parts)),
        _ => RowWord::Unused,
    };
    flattener.graph.row = columns.iter().map(input).collect();
    for (number, column) in columns.iter().enumerate() {
        if let Column::Output(parts) = column {
            let parts = parts.iter().map(|&part| flattener.part(part));
            let value = parts.collect::<Result<Value>>()?;
            let word = flattener.word(value)?;
            let output = flattener.graph.push(Node::Copy(word), u64::MAX);
            flattener.graph.row[number] = RowWord::Output(output);
        }
    }
    while let Some((signal, held)) = flattener.unclocked.pop() {
        match netlist.driver(signal) {
            Driver::Register(register) => flattener.clock_register(register, &held)?,
            Driver::Memory(memory) => flattener.clock_memory(memory, &held)?,
            _ => drop(flattener.inputs.insert(signal, held)),
        }
    }
    let Flattener { graph, inputs, .. } = flattener;
    Ok(Flat { graph, inputs })
}

struct Flattener<'a> {
    netlist: &'a Netlist,
    graph: Graph,
    inputs: HashMap<SignalId, Vec<NodeId>>,
    /// This caches each signal's value. The entry is `None` while the value is being built, which reveals a
    /// combinational loop.
    values: HashMap<SignalId, Option<Value>>,
    /// These inputs, registers and RAM outputs have been read, but have not been connected to their next
    /// values yet.
    unclocked: Vec<(SignalId, Vec<NodeId>)>,
    clock: Option<NodeId>,
}

impl Flattener<'_> {
    fn part(&mut self, (signal, low, width): Part) -> Result<Value> {
        if let Some(number) = self.netlist.constant_bits(signal, low, width) {
            return Ok(Value::number(&mut self.graph, number, width));
        }
        let path = || self.netlist.signal_path(signal);
        match self.values.get(&signal) {
            Some(Some(value)) => return Ok(value.slice(low, width)),
            Some(None) => bail!("`{}` depends on itself: put a register in the loop", path()),
            None => self.values.insert(signal, None),
        };
        let value = match self.netlist.driver(signal) {
            Driver::Primitive => bail!(
                "`{}` comes from Verilog, which only Verilator can run",
                path()
            ),
            Driver::Kernel(_) => {
                let unassigned = Value::number(&mut self.graph, 0, self.netlist[signal].width);
                self.run(&self.netlist.process(signal), unassigned)?
            }
            Driver::Memory(node) => self.hold(signal, node.memory.fixed()),
            _ => self.hold(signal, 0),
        };
        let part = value.slice(low, width);
        self.values.insert(signal, Some(value));
        Ok(part)
    }

    /// Adds a node for a word of the rows, and gives `parts` their values from it.
    fn row_input(&mut self, parts: &[Part]) -> NodeId {
        let netlist = self.netlist;
        let possible = parts.iter().rev().fold(0, |higher, &(signal, low, width)| {
            higher << width | (netlist[signal].possible_bits() >> low) & ones(width)
        });
        let (node, mut place) = (self.graph.push(Node::Held(0), possible as u64), 0);
        for &(signal, low, width) in parts {
            let constants = netlist[signal].possible_bits();
            let so_far = (self.values.remove(&signal).flatten()).unwrap_or_else(|| {
                Value::number(&mut self.graph, constants, netlist[signal].width)
            });
            let part = Value::of(node, WORD).slice(place, width);
            self.values
                .insert(signal, Some(so_far.replacing(low, part)));
            place += width;
        }
        node
    }

    fn whole(&mut self, signal: SignalId) -> Result<Value> {
        self.part((signal, 0, self.netlist[signal].width))
    }

    fn word(&mut self, value: Value) -> Result<NodeId> {
        ensure!(
            value.width() <= WORD,
            "an operand has over {WORD} bits: work on its fields"
        );
        Ok(value.word(&mut self.graph))
    }

    fn hold(&mut self, signal: SignalId, at_power_on: u128) -> Value {
        let (width, possible) = (
            self.netlist[signal].width,
            self.netlist[signal].known.possible(),
        );
        let held = words(width).map(|(low, width)| {
            let node = Node::Held(word_of(at_power_on, low, width));
            self.graph.push(node, word_of(possible, low, width))
        });
        let held: Vec<_> = held.collect();
        let pieces = held.iter().zip(words(width));
        let value = pieces
            .map(|(&node, (_, width))| Value::of(node, width))
            .collect();
        self.unclocked.push((signal, held));
        value
    }

    fn run(&mut self, process: &[Statement], mut so_far: Value) -> Result<Value> {
        for statement in process {
            so_far = match statement {
                Statement::Assign { low, value, .. } => {
                    so_far.replacing(*low, self.expr(value, &so_far)?)
                }
                Statement::If(test, then, otherwise) => {
                    let test = self.operand(test, &so_far)?;
                    let (then, otherwise) = (
                        self.run(then, so_far.clone())?,
                        self.run(otherwise, so_far)?,
                    );
                    Value::choice(&mut self.graph, test, &then, &otherwise)
                }
                Statement::Match(subject, arms, default) => {
                    let subject = self.operand(subject, &so_far)?;
                    let mut outcome = self.run(default, so_far.clone())?;
                    for (label, body) in arms.iter().rev() {
                        let label = self.operand(label, &so_far)?;
                        let test = self.graph.binary(Op::Eq, subject, label);
                        let taken = self.run(body, so_far.clone())?;
                        outcome = Value::choice(&mut self.graph, test, &taken, &outcome);
                    }
                    outcome
                }
            };
        }
        Ok(so_far)
    }

    fn operand(&mut self, expr: &Expr, so_far: &Value) -> Result<NodeId> {
        let value = self.expr(expr, so_far)?;
        self.word(value)
    }

    fn expr(&mut self, expr: &Expr, so_far: &Value) -> Result<Value> {
        let width = expr.width;
        let node = match &expr.kind {
            Kind::Number(number) => return Ok(Value::number(&mut self.graph, *number, width)),
            Kind::Select(signal, low) => return self.part((*signal, *low, width)),
            Kind::SoFar(_, low) => return Ok(so_far.slice(*low, width)),
            Kind::Paren(inner) | Kind::Cast(inner) => {
                let zeros = Value::number(&mut self.graph, 0, width);
                return Ok(zeros.replacing(0, self.expr(inner, so_far)?.slice(0, width)));
            }
            Kind::Replace(value, bit, level) => {
                return Ok(self
                    .expr(value, so_far)?
                    .replacing(*bit, self.expr(level, so_far)?));
            }
            Kind::Index(whole, bit) => {
                let (whole, bit) = (self.operand(whole, so_far)?, self.operand(bit, so_far)?);
                self.graph.binary(Op::Shr, whole, bit)
            }
            Kind::Unary(op, inner) => {
                let (a, all) = (self.operand(inner, so_far)?, ones(inner.width) as u64);
                match op {
                    UnaryOp::Not => self.graph.with_constant(Op::Xor, a, all),
                    UnaryOp::All => self.graph.with_constant(Op::Eq, a, all),
                    UnaryOp::Any => self.graph.with_constant(Op::Ne, a, 0),
                    UnaryOp::Parity => self.graph.parity(a),
                }
            }
            Kind::Binary(a, op, b) => {
                let (a, b) = (self.operand(a, so_far)?, self.operand(b, so_far)?);
                self.graph.binary(*op, a, b)
            }
        };
        Ok(Value::of(node, width))
    }

    fn check_clock(&mut self, signal: SignalId) -> Result<()> {
        let clock = self.whole(signal)?.word(&mut self.graph);
        let is_input = |(signal, words): (&SignalId, &Vec<NodeId>)| {
            words == &[clock] && matches!(self.netlist.driver(*signal), Driver::Outside)
        };
        let mut held =
            (self.inputs.iter()).chain(self.unclocked.iter().map(|(id, words)| (id, words)));
        ensure!(
            self.clock == Some(clock) || (self.clock.is_none() && held.any(is_input)),
            "`{}` is not the circuit's one clock: use an enable instead",
            self.netlist.signal_path(signal)
        );
        self.clock = Some(clock);
        Ok(())
    }

    fn clock_register(&mut self, register: Register, held: &[NodeId]) -> Result<()> {
        self.check_clock(register.clock)?;
        let next = self.whole(register.d)?;
        for (&register, (low, width)) in held.iter().zip(words(next.width())) {
            let value = next.slice(low, width).word(&mut self.graph);
            self.graph.commit(register, value);
        }
        Ok(())
    }

    fn clock_memory(&mut self, node: &MemoryNode, held: &[NodeId]) -> Result<()> {
        self.check_clock(node.clock)?;
        let memory = &node.memory;
        let read_at = self.address(node.read_address, memory.address_width())?;
        let mut reads = self.whole(node.read)?.word(&mut self.graph);
        if memory.writable && memory.sharing == Sharing::WriteWins {
            let lanes = self.whole(node.write)?.word(&mut self.graph);
            let is_free = self.graph.with_constant(Op::Eq, lanes, 0);
            reads = self.graph.binary(Op::And, reads, is_free);
        }
        for (&register, (low, width)) in held.iter().zip(words(memory.width)) {
            let array = self.graph.arrays.len();
            let contents = memory
                .contents
                .iter()
                .map(|&word| word_of(word, low, width));
            self.graph.arrays.push(contents.collect());
            self.graph
                .memories
                .push((self.netlist[node.read_address].owner, array));
            let word = self.graph.load(
                array,
                read_at,
                word_of(memory.stored | memory.fixed(), low, width),
            );
            let value = self.graph.choice(reads, word, register);
            self.graph.commit(register, value);
            if memory.writable {
                self.store(node, array, low, width)?;
            }
        }
        Ok(())
    }

    /// Adds a memory's write to `array`, which holds `width` bits of each word, from bit `low` up.
    fn store(&mut self, node: &MemoryNode, array: usize, low: usize, width: usize) -> Result<()> {
        let address = self.address(node.write_address, node.memory.address_width())?;
        let data = self
            .part((node.write_data, low, width))?
            .word(&mut self.graph);
        // This table gives the mask of the bits to write for each value of `write`.
        let masks = (0..1_usize << node.memory.lanes).map(|write| {
            let lanes = (0..node.memory.lanes).filter(|lane| (write >> lane) & 1 == 1);
            word_of(lanes.map(|lane| node.memory.lane(lane)).sum(), low, width)
        });
        let write = self.whole(node.write)?.word(&mut self.graph);
        let mask = self.graph.look_up(masks.collect(), write);
        self.graph.push(
            Node::Store {
                array,
                address,
                data,
                mask,
            },
            0,
        );
        Ok(())
    }

    fn address(&mut self, port: SignalId, width: usize) -> Result<NodeId> {
        let width = width.min(self.netlist[port].width);
        Ok(self.part((port, 0, width))?.word(&mut self.graph))
    }
}
