//! A timeline is a netlist unrolled in time. It builds the z3 term for any node in any clock on demand.

use std::collections::BTreeMap;
use std::rc::Rc;

use z3::ast::{BV, Bool};

use super::btor::{Bit, Id, Netlist, Operation, Sort};
use super::influence::Mask;
use super::memory::{Consistency, Memory};
use super::operators::{self, is_high};

/// In a netlist that has planted faults, the input of this name switches one of them on. The value 0 means
/// none.
pub const FAULT_SELECTOR: &str = "planted_fault";

#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    /// Registers and memories hold their initial values, or anything if they have none.
    PowerOn,
    AnyState,
}

/// This gives values to bits of registers. The key is a node and a bit index.
pub type Pins = BTreeMap<(Id, u32), bool>;

#[derive(Clone)]
enum Value {
    Bits(BV),
    Memory(Rc<Memory>),
}

pub struct Timeline<'a> {
    pub netlist: &'a Netlist,
    pub start: Start,
    pub fault: usize,
    pub consistency: Consistency,
    /// This caches the terms by node, clock and fault. It is an ordered map, because the order in which terms
    /// are freed affects z3's search.
    values: BTreeMap<(Id, usize, usize), Value>,
    /// The fault is present from this clock on.
    pub fault_from: usize,
}

impl<'a> Timeline<'a> {
    pub fn new(netlist: &'a Netlist, start: Start, fault: usize) -> Self {
        Self {
            netlist,
            start,
            fault,
            consistency: Consistency::default(),
            values: BTreeMap::new(),
            fault_from: 0,
        }
    }

    pub fn bits(&mut self, node: Id, clock: usize) -> BV {
        match self.value(node, clock) {
            Value::Bits(bits) => bits,
            Value::Memory(_) => unreachable!("BTOR2 is well sorted"),
        }
    }

    /// Fixes some bits of registers and inputs in clock 0. Call it before any term is built.
    pub fn give(&mut self, bits: &BTreeMap<Bit, BV>) {
        for (id, width) in self.netlist.unknowns() {
            if bits.range((id, 0)..(id, width)).next().is_some() {
                let bit = |index| {
                    bits.get(&(id, index))
                        .cloned()
                        .unwrap_or_else(|| BV::fresh_const("free", 1))
                };
                let whole = (1..width).fold(bit(0), |low, index| bit(index).concat(&low));
                self.replace(id, whole);
            }
        }
    }

    /// Gives a node another term in clock 0, for all that is built from now on.
    pub fn replace(&mut self, node: Id, bits: BV) {
        self.values.insert((node, 0, 0), Value::Bits(bits));
    }

    /// Fixes some words of a memory in clock 0. Call it before any term is built.
    pub fn give_words(&mut self, node: Id, words: impl Iterator<Item = (BV, BV)>) {
        let write = |before, (address, word)| Memory::written(before, address, word);
        let memory = words.fold(self.memory(node, 0), write);
        self.values.insert((node, 0, 0), Value::Memory(memory));
    }

    /// Makes a memory hold, in clock 0, whatever one of another timeline does.
    pub fn share_memory(&mut self, node: Id, other: &mut Timeline, others: Id) {
        self.values.insert((node, 0, 0), other.value(others, 0));
    }

    pub fn word(&mut self, memory: Id, clock: usize, address: &BV) -> BV {
        self.memory(memory, clock)
            .read(address, &mut self.consistency)
    }

    /// Returns the addresses and words that the terms so far know a memory to start with.
    pub fn first_words(&mut self, memory: Id) -> Vec<(BV, BV)> {
        self.memory(memory, 0).known_words()
    }

    pub fn is_high(&mut self, node: Id, clock: usize) -> Bool {
        is_high(&self.bits(node, clock))
    }

    /// Returns the condition that a marked bit of `nodes` changes if `fault` appears in `clock`, given the
    /// same state and inputs.
    pub fn differs(&mut self, nodes: &[(Id, Mask)], clock: usize, fault: usize) -> Bool {
        let sound: Vec<_> = nodes
            .iter()
            .map(|&(node, _)| self.value(node, clock))
            .collect();
        let before = (self.fault, self.fault_from);
        (self.fault, self.fault_from) = (fault, clock);
        let mut differences = Vec::new();
        for (&(node, ref mask), sound) in nodes.iter().zip(sound) {
            let changes = match (sound, self.value(node, clock)) {
                (Value::Bits(sound), Value::Bits(faulty)) => sound.bvxor(&faulty),
                (Value::Memory(sound), Value::Memory(faulty)) => {
                    let Sort::Memory { address, .. } = self.netlist.nodes[&node].sort else {
                        unreachable!("BTOR2 is well sorted")
                    };
                    let address = BV::fresh_const("address", address);
                    let word = sound.read(&address, &mut self.consistency);
                    word.bvxor(faulty.read(&address, &mut self.consistency))
                }
                _ => unreachable!("a node has one sort"),
            };
            let bit_indices = (0..).zip(mask).filter(|(_, matters)| **matters);
            differences.extend(bit_indices.map(|(bit, _)| is_high(&changes.extract(bit, bit))));
        }
        (self.fault, self.fault_from) = before;
        Bool::or(&differences)
    }

    fn memory(&mut self, node: Id, clock: usize) -> Rc<Memory> {
        match self.value(node, clock) {
            Value::Memory(memory) => memory,
            Value::Bits(_) => unreachable!("BTOR2 is well sorted"),
        }
    }

    fn value(&mut self, id: Id, clock: usize) -> Value {
        let (netlist, sound) = (self.netlist, self.sound_value(id, clock));
        let flaw = netlist
            .flaws
            .get(&self.fault)
            .filter(|it| clock >= self.fault_from && it.nodes.contains(&id));
        let (Some(flaw), Value::Bits(bits)) = (flaw, &sound) else {
            return sound;
        };
        let mask =
            BV::from_u64(1, bits.get_size()).bvshl(BV::from_u64(flaw.bit.into(), bits.get_size()));
        let flawed = flaw.effect.map_or(bits ^ &mask, |is_set| {
            if is_set { bits | &mask } else { bits & !&mask }
        });
        Value::Bits(match (flaw.address, &netlist.nodes[&id].operation) {
            (Some(address), Operation::Apply(_, arguments)) => self
                .bits(arguments[1], clock)
                .eq(address as u64)
                .ite(&flawed, bits),
            _ => flawed,
        })
    }

    fn sound_value(&mut self, id: Id, clock: usize) -> Value {
        let netlist = self.netlist;
        let node = &netlist.nodes[&id];
        let fault = if clock >= self.fault_from {
            self.fault
        } else {
            0
        };
        let (key, selects_fault) = match node.operation {
            Operation::Apply(..) => ((id, clock, fault), false),
            Operation::Input if netlist.wires.get(FAULT_SELECTOR) == Some(&id) => {
                ((id, clock, fault), true)
            }
            Operation::State if clock > self.fault_from && netlist.next.contains_key(&id) => {
                ((id, clock, fault), false)
            }
            _ => ((id, clock, 0), false),
        };
        if let Some(value) = self.values.get(&key) {
            return value.clone();
        }
        let value = match (&node.operation, node.sort) {
            (_, Sort::Bits(width)) if selects_fault => {
                Value::Bits(BV::from_u64(fault as u64, width))
            }
            (Operation::Input, sort) => unknown(sort),
            (Operation::State, sort) => self.state(id, clock).unwrap_or_else(|| unknown(sort)),
            (Operation::Constant(digits), _) => Value::Bits(operators::constant(digits)),
            (Operation::Apply(operator, arguments), _) => self.apply(operator, arguments, clock),
        };
        self.values.insert(key, value.clone());
        value
    }

    fn state(&mut self, id: Id, clock: usize) -> Option<Value> {
        let netlist = self.netlist;
        // A ROM has its initial contents even when the run starts from an arbitrary state.
        if let Sort::Memory { address, word } = netlist.nodes[&id].sort
            && clock == 0
            && (self.start == Start::PowerOn || netlist.next.get(&id) == Some(&id))
        {
            let contents = netlist.contents(id)?;
            let words = (0..1 << address).map(|address| match contents.get(&address) {
                Some(&given) => self.bits(given, 0),
                None => BV::fresh_const("word", word),
            });
            return Some(Value::Memory(Memory::listed(words.collect())));
        }
        match (clock, self.start) {
            (0, Start::AnyState) => None,
            (0, Start::PowerOn) => Some(self.value(*self.netlist.initial.get(&id)?, 0)),
            _ => Some(self.value(*self.netlist.next.get(&id)?, clock - 1)),
        }
    }

    fn apply(&mut self, operator: &str, arguments: &[usize], clock: usize) -> Value {
        match (operator, arguments) {
            ("read", &[memory, address]) => {
                let (memory, address) = (self.memory(memory, clock), self.bits(address, clock));
                Value::Bits(memory.read(&address, &mut self.consistency))
            }
            ("write", &[memory, address, word]) => Value::Memory(Memory::written(
                self.memory(memory, clock),
                self.bits(address, clock),
                self.bits(word, clock),
            )),
            ("ite", &[condition, then, otherwise]) => {
                let condition = self.is_high(condition, clock);
                match self.value(then, clock) {
                    Value::Bits(then) => {
                        Value::Bits(condition.ite(&then, &self.bits(otherwise, clock)))
                    }
                    Value::Memory(then) => {
                        let otherwise = self.memory(otherwise, clock);
                        Value::Memory(Memory::either(condition, then, otherwise))
                    }
                }
            }
            _ => {
                let first = self.bits(arguments[0], clock);
                let binary =
                    || operators::binary(operator, &first, &self.bits(arguments[1], clock));
                Value::Bits(
                    operators::unary(operator, &first, &arguments[1..]).unwrap_or_else(binary),
                )
            }
        }
    }
}

fn unknown(sort: Sort) -> Value {
    match sort {
        Sort::Bits(width) => Value::Bits(BV::fresh_const("free", width)),
        Sort::Memory { word, .. } => Value::Memory(Memory::unknown(word)),
    }
}
