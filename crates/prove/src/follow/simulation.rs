//! Runs a netlist on plain numbers, a clock at a time. It can go on for thousands of clocks, where z3 manages tens.
//!
//! No proof rests on it. A node is evaluated only if something asks for its value.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::rc::Rc;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::numbers::{self, Operator};
use crate::btor::{Flaw, Id, Netlist, Operation, Sort};
use crate::timeline::FAULT_SELECTOR;

/// This is a memory and an address.
pub type Word = (Id, UBig);
/// These are a memory's words, by address. One that is missing is 0, or noise.
type Words = BTreeMap<UBig, UBig>;

#[derive(Clone)]
enum Step {
    /// A register, an input or a constant has its value already.
    Given,
    Choose([Id; 3]),
    Read([Id; 2]),
    Write([Id; 3]),
    Binary(Operator, [Id; 2]),
    Unary(Operator, Id, usize),
}

#[derive(Clone)]
pub struct Simulation<'a> {
    netlist: &'a Netlist,
    /// These four are indexed by node.
    steps: Rc<[Step]>,
    widths: Rc<[usize]>,
    given: Vec<UBig>,
    /// A value counts only if its mark is the current one.
    values: Vec<(u64, UBig)>,
    mark: u64,
    memories: BTreeMap<Id, Words>,
    /// These memories' missing words are noise, which this seeds.
    noisy: (BTreeSet<Id>, u64),
    flaw: Option<&'a Flaw>,
    /// These are the words that have been read since `words_behind` began.
    reads: Option<Vec<Word>>,
}

impl<'a> Simulation<'a> {
    /// Every register, input and word starts at 0.
    pub fn new(netlist: &'a Netlist) -> Self {
        let count = netlist.nodes.keys().max().map_or(0, |it| it + 1);
        let (mut steps, mut widths, mut given) = (
            vec![Step::Given; count],
            vec![0; count],
            vec![UBig::ZERO; count],
        );
        for (&id, node) in &netlist.nodes {
            let (Sort::Bits(width) | Sort::Memory { word: width, .. }) = node.sort;
            widths[id] = width as usize;
            match &node.operation {
                Operation::Input | Operation::State => {}
                Operation::Constant(digits) => given[id] = numbers::from_digits(digits),
                Operation::Apply(name, arguments) => {
                    steps[id] = match (name.as_str(), &arguments[..]) {
                        ("ite", &[a, b, c]) => Step::Choose([a, b, c]),
                        ("write", &[a, b, c]) => Step::Write([a, b, c]),
                        ("read", &[a, b]) => Step::Read([a, b]),
                        ("slice" | "uext" | "sext", &[a, .., number]) => {
                            Step::Unary(numbers::operator(name), a, number)
                        }
                        (_, &[a, b]) => Step::Binary(numbers::operator(name), [a, b]),
                        _ => Step::Unary(numbers::operator(name), arguments[0], 0),
                    }
                }
            }
        }
        Self {
            netlist,
            steps: steps.into(),
            widths: widths.into(),
            given,
            values: vec![(0, UBig::ZERO); count],
            mark: 1,
            memories: BTreeMap::new(),
            noisy: Default::default(),
            flaw: None,
            reads: None,
        }
    }

    /// Switches on the planted fault of this number.
    pub fn plant(&mut self, fault: usize) {
        self.flaw = self.netlist.flaws.get(&fault);
        if let Some(&selector) = self.netlist.wires.get(FAULT_SELECTOR) {
            self.given[selector] = fault.into();
        }
        self.mark += 1;
    }

    /// Sets a register or an input.
    pub fn set(&mut self, node: Id, value: UBig) {
        self.given[node] = value;
        self.mark += 1;
    }

    pub fn set_word(&mut self, (memory, address): Word, word: UBig) {
        self.memories
            .entry(memory)
            .or_default()
            .insert(address, word);
        self.mark += 1;
    }

    pub fn given(&self, node: Id) -> &UBig {
        &self.given[node]
    }

    /// Returns the words of a memory that have been set or written, by address.
    pub fn words(&self, memory: Id) -> impl Iterator<Item = (&UBig, &UBig)> {
        self.memories.get(&memory).into_iter().flatten()
    }

    pub fn fill_with_noise(&mut self, memories: BTreeSet<Id>, seed: u64) {
        self.noisy = (memories, seed);
        self.mark += 1;
    }

    fn missing_word(&self, memory: Id, address: &UBig) -> UBig {
        let (noisy, seed) = &self.noisy;
        if !noisy.contains(&memory) {
            return UBig::ZERO;
        }
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one((seed, memory, address));
        numbers::random(&mut fastrand::Rng::with_seed(hash), self.widths[memory])
    }

    pub fn width(&self, node: Id) -> usize {
        self.widths[node]
    }

    /// Returns the memories' words on which a node depends in this clock.
    pub fn words_behind(&mut self, node: Id) -> Vec<Word> {
        (self.mark, self.reads) = (self.mark + 1, Some(Vec::new()));
        self.value(node);
        self.reads.take().unwrap_or_default()
    }

    pub fn is_high(&mut self, node: Id) -> bool {
        !self.value(node).is_zero()
    }

    pub fn tick(&mut self) {
        let (mut registers, mut writes) = (Vec::new(), Vec::new());
        for (&state, &next) in &self.netlist.next {
            match self.netlist.nodes[&state].sort {
                Sort::Bits(_) => registers.push((state, self.value(next))),
                Sort::Memory { .. } => writes.push((state, self.writes(next).1)),
            }
        }
        for (state, value) in registers {
            self.given[state] = value;
        }
        for (state, words) in writes {
            self.memories.entry(state).or_default().extend(words);
        }
        self.mark += 1;
    }

    fn chosen(&mut self, [condition, then, otherwise]: [Id; 3]) -> Id {
        if self.is_high(condition) {
            then
        } else {
            otherwise
        }
    }

    /// Returns the memory that a node starts from, and the writes that it makes to that, in order.
    fn writes(&mut self, node: Id) -> (Id, Vec<(UBig, UBig)>) {
        match self.steps[node] {
            Step::Choose(operands) => {
                let chosen = self.chosen(operands);
                self.writes(chosen)
            }
            Step::Write([before, address, word]) => {
                let (memory, mut writes) = self.writes(before);
                writes.push((self.value(address), self.value(word)));
                (memory, writes)
            }
            _ => (node, Vec::new()),
        }
    }

    pub fn value(&mut self, node: Id) -> UBig {
        if self.values[node].0 == self.mark {
            return self.values[node].1.clone();
        }
        let (width, mut address) = (self.widths[node], None);
        let mut value = match self.steps[node] {
            Step::Given => self.given[node].clone(),
            Step::Choose(operands) => {
                let chosen = self.chosen(operands);
                self.value(chosen)
            }
            Step::Read([memory, at]) => {
                let ((memory, writes), at) =
                    (self.writes(memory), &*address.insert(self.value(at)));
                if let Some(reads) = &mut self.reads {
                    reads.push((memory, at.clone()));
                }
                let written = writes.iter().rfind(|it| it.0 == *at).map(|it| &it.1);
                let word = written.or_else(|| self.memories.get(&memory)?.get(at));
                word.cloned()
                    .unwrap_or_else(|| self.missing_word(memory, at))
            }
            Step::Binary(operator, [a, b]) => {
                let values = [self.value(a), self.value(b)];
                operator(
                    (&values[0], self.widths[a]),
                    (&values[1], self.widths[b]),
                    width,
                )
            }
            Step::Unary(operator, a, number) => {
                operator((&self.value(a), self.widths[a]), (&number.into(), 0), width)
            }
            Step::Write(_) => unreachable!("BTOR2 is well sorted"),
        };
        if let Some(flaw) = self.flaw.filter(|it| it.nodes.contains(&node))
            && flaw.address.is_none_or(|it| address == Some(it.into()))
        {
            let bit = flaw.bit as usize;
            match flaw.effect.unwrap_or(!value.bit(bit)) {
                true => value.set_bit(bit),
                false => value.clear_bit(bit),
            }
        }
        self.values[node] = (self.mark, value.clone());
        value
    }
}
