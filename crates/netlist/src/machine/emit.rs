//! Writes the steps of a schedule out as instructions, for any back end.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::assembler::{Assembler, Place};
use super::graph::{Graph, Node, NodeId};
use super::phases::Fact;
use super::program::Program;
use super::schedule::{Pace, Schedule, Step};
use super::state::{FLAGS_TO_A_WORD, Layout};
use crate::expr::Op;

fn fact_of(facts: &[Fact], id: NodeId) -> Fact {
    facts.get(id.0).copied().unwrap_or_default()
}

/// Returns the nodes of a step that must be evaluated, in order, given the `facts` of a phase or none.
pub fn needed(graph: &Graph, schedule: &Schedule, step: &Step, facts: &[Fact]) -> Vec<NodeId> {
    let (mut needed, mut read) = (Vec::new(), HashSet::new());
    for &id in step.nodes.iter().rev() {
        let fact = fact_of(facts, id);
        let is_needed = match graph[id].is_state() || schedule.effects[id.0].is_kept {
            true => !fact.is_unchanged,
            false => read.contains(&id) && fact.constant.is_none(),
        };
        if is_needed {
            needed.push(id);
            let is_read = |&operand: &NodeId| fact.copies.is_none_or(|only| only == operand);
            read.extend((graph[id].operands()).filter(|it| fact.constant.is_none() && is_read(it)));
        }
    }
    needed.reverse();
    needed
}

/// Emits the body of a step, which clears its flag and evaluates its nodes. Steps share values only through
/// the state, so the body can be in any function.
pub fn work(code: &mut impl Assembler, program: &Program, step: &Step, facts: &[Fact]) {
    let Program {
        graph,
        schedule,
        layout,
        ..
    } = *program;
    for (word, mask) in masks(step.flag.as_slice()) {
        let flags = read_flags(code, layout, word);
        let cleared = code.with_constant(Op::And, flags, !mask);
        write_flags(code, layout, word, cleared);
    }
    let mut emitter = Emitter {
        code,
        graph,
        schedule,
        layout,
        facts,
        values: HashMap::new(),
        changes: BTreeMap::new(),
    };
    (needed(graph, schedule, step, facts).into_iter()).for_each(|node| emitter.node(node));
    for (flags, change) in std::mem::take(&mut emitter.changes) {
        wake(emitter.code, layout, flags, Some(change));
    }
}

/// Emits `body`, to run only if a flag of `steps` is set. If they have no flags, it always runs.
pub fn if_flagged<A: Assembler>(
    code: &mut A,
    layout: &Layout,
    steps: &[Step],
    body: impl FnOnce(&mut A),
) {
    let flags: Vec<_> = steps.iter().filter_map(|step| step.flag).collect();
    let Some((word, mask)) = masks(&flags).next() else {
        return body(code);
    };
    let flags = read_flags(code, layout, word);
    let is_flagged = code.with_constant(Op::And, flags, mask);
    let branch = code.begin_if(is_flagged, steps[0].pace >= Pace::Seldom);
    body(code);
    code.end_if(branch);
}

/// Emits a store of a value that seldom changes. If it does, the sorted `flags` are set.
pub fn store_and_wake<A: Assembler>(
    code: &mut A,
    layout: &Layout,
    place: Place<A::Value>,
    value: A::Value,
    flags: &[usize],
) {
    let old = code.load(place);
    let differs = code.binary(Op::Ne, value, old);
    let branch = code.begin_if(differs, true);
    code.store(place, value);
    wake(code, layout, flags, None);
    code.end_if(branch);
}

/// Sets the sorted `flags`, unless `change` is zero.
fn wake<A: Assembler>(code: &mut A, layout: &Layout, flags: &[usize], change: Option<A::Value>) {
    for (word, mask) in masks(flags) {
        let before = read_flags(code, layout, word);
        let mut after = code.with_constant(Op::Or, before, mask);
        if let Some(change) = change {
            after = code.select(change, after, before);
        }
        write_flags(code, layout, word, after);
    }
}

fn read_flags<A: Assembler>(code: &mut A, layout: &Layout, word: usize) -> A::Value {
    match word {
        0 => code.flags(),
        _ => code.load(Place::State(layout.flags.start + word)),
    }
}

fn write_flags<A: Assembler>(code: &mut A, layout: &Layout, word: usize, value: A::Value) {
    match word {
        0 => code.set_flags(value),
        _ => code.store(Place::State(layout.flags.start + word), value),
    }
}

/// Groups sorted flags by the word that holds them, and returns each word's index and mask.
fn masks(flags: &[usize]) -> impl Iterator<Item = (usize, u64)> {
    let words = flags.chunk_by(|a, b| a / FLAGS_TO_A_WORD == b / FLAGS_TO_A_WORD);
    words.map(|flags| {
        let bits = flags.iter().map(|flag| 1 << (flag % FLAGS_TO_A_WORD));
        (flags[0] / FLAGS_TO_A_WORD, bits.sum::<u64>())
    })
}

struct Emitter<'a, A: Assembler> {
    code: &'a mut A,
    graph: &'a Graph,
    schedule: &'a Schedule,
    layout: &'a Layout,
    facts: &'a [Fact],
    /// These are the values that the current step has already computed or loaded.
    values: HashMap<NodeId, A::Value>,
    /// Each set of flags maps to a value that is non-zero if the current step must set them.
    changes: BTreeMap<&'a [usize], A::Value>,
}

impl<A: Assembler> Emitter<'_, A> {
    fn operand(&mut self, id: NodeId) -> A::Value {
        if let Some(constant) = (self.graph.value_of(id)).or(fact_of(self.facts, id).constant) {
            return self.code.constant(constant);
        }
        let load = || self.code.load(Place::State(id.0));
        *self.values.entry(id).or_insert_with(load)
    }

    fn element(&mut self, array: usize, address: NodeId) -> Place<A::Value> {
        let (words, mut index) = (&self.layout.arrays[array], self.operand(address));
        if !self.graph.is_below(address, words.len()) {
            index = (self.code).with_constant(Op::And, index, words.len() as u64 - 1);
        }
        Place::Element(words.start, index)
    }

    fn node(&mut self, id: NodeId) {
        let fact = fact_of(self.facts, id);
        let value = match self.graph[id] {
            _ if let Some(constant) = fact.constant => self.code.constant(constant),
            _ if let Some(operand) = fact.copies => self.operand(operand),
            Node::Constant(_) | Node::Held(_) => return,
            Node::Copy(value) => self.operand(value),
            Node::Binary(op, a, b) => {
                let (a, b) = (self.operand(a), self.operand(b));
                self.code.binary(op, a, b)
            }
            Node::Parity(a) => {
                let a = self.operand(a);
                let count = self.code.count_ones(a);
                self.code.with_constant(Op::And, count, 1)
            }
            Node::Choice(test, then, otherwise) => {
                let [test, then, otherwise] = [test, then, otherwise].map(|id| self.operand(id));
                self.code.select(test, then, otherwise)
            }
            Node::Load { array, address } => {
                let place = self.element(array, address);
                self.code.load(place)
            }
            Node::Commit { register, value } => {
                let value = self.operand(value);
                return self.write(id, value, Place::State(register.0));
            }
            Node::Store {
                array,
                address,
                data,
                mask,
            } => {
                let (data, mask) = (self.operand(data), self.operand(mask));
                let place = self.element(array, address);
                let old = self.code.load(place);
                let differences = self.code.binary(Op::Xor, old, data);
                let flips = self.code.binary(Op::And, differences, mask);
                let value = self.code.binary(Op::Xor, old, flips);
                return self.write(id, value, place);
            }
        };
        self.values.insert(id, value);
        if self.schedule.effects[id.0].is_kept {
            self.write(id, value, Place::State(id.0));
        }
    }

    /// Stores the result of node `id`, and wakes its readers if that changes anything.
    fn write(&mut self, id: NodeId, value: A::Value, place: Place<A::Value>) {
        let effect = &self.schedule.effects[id.0];
        if !effect.wakes.is_empty() {
            if effect.is_quiet {
                return store_and_wake(self.code, self.layout, place, value, &effect.wakes);
            }
            let old = self.code.load(place);
            let mut change = self.code.binary(Op::Xor, old, value);
            if let Some(&others) = self.changes.get(effect.wakes.as_slice()) {
                change = self.code.binary(Op::Or, others, change);
            }
            self.changes.insert(&effect.wakes, change);
        }
        self.code.store(place, value);
    }
}
