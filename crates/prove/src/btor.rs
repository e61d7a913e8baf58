//! Reads BTOR2, the word-level transition system that yosys writes.
//!
//! Each line is `id operator sort arguments… [name]`, and refers only to earlier lines.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, bail};

/// A node is identified by the number of the line that defines it.
pub type Id = usize;
/// This is a node, and the index of one of its bits.
pub type Bit = (Id, u32);

#[derive(Clone, Copy)]
pub enum Sort {
    Bits(u32),
    Memory { address: u32, word: u32 },
}

pub enum Operation {
    Input,
    State,
    /// A constant is a string of binary digits, highest first.
    Constant(String),
    /// This applies a named operator to its arguments. Those of `slice`, `uext` and `sext` end with plain
    /// numbers, which are not node ids.
    Apply(String, Vec<usize>),
}

pub struct Node {
    pub sort: Sort,
    pub operation: Operation,
}

/// A bit is tied to this value or, with `None`, inverted.
pub type Effect = Option<bool>;

/// A flaw is a planted fault, which changes one bit of some nodes.
pub struct Flaw {
    pub nodes: Vec<Id>,
    pub bit: u32,
    pub effect: Effect,
    /// The nodes read a memory, and only the word at this address is wrong.
    pub address: Option<usize>,
}

/// A goal is a labelled assertion or cover. Its node is high when the assertion is violated or the cover is
/// reached.
pub struct Goal {
    pub label: String,
    pub location: String,
    pub node: Id,
}

#[derive(Default)]
pub struct Netlist {
    pub nodes: HashMap<Id, Node>,
    /// This gives the power-on value of each state that has one.
    pub initial: HashMap<Id, Id>,
    /// This gives each state's value in the next clock. A state that is not listed is free in every clock.
    pub next: BTreeMap<Id, Id>,
    pub assumptions: Vec<Id>,
    pub goals: Vec<Goal>,
    pub outputs: Vec<Id>,
    pub wires: BTreeMap<String, Id>,
    pub memories: BTreeMap<String, Id>,
    /// Each of these is there only in a timeline that has its number as its fault.
    pub flaws: BTreeMap<usize, Flaw>,
    sorts: HashMap<Id, Sort>,
}

impl Netlist {
    pub fn parse(text: &str) -> Result<Self> {
        let mut netlist = Self::default();
        for line in text.lines() {
            let (code, comment) = line.split_once(';').unwrap_or((line, ""));
            let words: Vec<_> = code.split_whitespace().collect();
            if let [id, operator, rest @ ..] = &words[..] {
                netlist
                    .add(id.parse()?, operator, rest, comment.trim())
                    .with_context(|| format!("cannot read yosys's line `{line}`"))?;
            }
        }
        Ok(netlist)
    }

    /// Finds a wire or a memory.
    pub fn wire(&self, name: &str) -> Result<Id> {
        let wire = self.wires.get(name).or(self.memories.get(name)).copied();
        wire.with_context(|| format!("there is no wire `{name}`"))
    }

    /// Returns the node of each word that a memory starts with, by address, or `None` if it has no initial
    /// contents.
    pub fn contents(&self, memory: Id) -> Option<BTreeMap<usize, Id>> {
        let (mut id, mut words) = (*self.initial.get(&memory)?, BTreeMap::new());
        while let Operation::Apply(_, arguments) = &self.nodes[&id].operation
            && let [before, address, word] = arguments[..]
            && let Operation::Constant(digits) = &self.nodes[&address].operation
        {
            words.insert(usize::from_str_radix(digits, 2).ok()?, word);
            id = before;
        }
        // If all the words are equal, yosys gives a single word in place of a series of writes.
        if let (Sort::Bits(_), Sort::Memory { address, .. }) =
            (self.nodes[&id].sort, self.nodes[&memory].sort)
        {
            words.extend((0..1 << address).map(|address| (address, id)));
        }
        Some(words)
    }

    /// Returns the node that a named wire is a copy of.
    pub fn unaliased(&self, wire: Id) -> Id {
        match &self.nodes[&wire].operation {
            Operation::Apply(operator, arguments) if operator == "uext" && arguments[1] == 0 => {
                self.unaliased(arguments[0])
            }
            _ => wire,
        }
    }

    /// Follows a bit back through plain wiring, to the node that makes it. Returns `None` for a constant.
    pub fn source_of(&self, (id, index): Bit) -> Option<Bit> {
        let width = |id: Id| match self.nodes[&id].sort {
            Sort::Bits(width) | Sort::Memory { word: width, .. } => width,
        };
        let (operator, arguments) = match &self.nodes[&id].operation {
            Operation::Constant(_) => return None,
            Operation::Input | Operation::State => return Some((id, index)),
            Operation::Apply(operator, arguments) => (operator.as_str(), &arguments[..]),
        };
        match (operator, arguments) {
            ("uext", &[a, _]) if index >= width(a) => None,
            ("uext", &[a, _]) => self.source_of((a, index)),
            ("sext", &[a, _]) => self.source_of((a, index.min(width(a) - 1))),
            ("slice", &[a, _, low]) => self.source_of((a, index + low as u32)),
            ("concat", &[_, low]) if index < width(low) => self.source_of((low, index)),
            ("concat", &[high, low]) => self.source_of((high, index - width(low))),
            _ => Some((id, index)),
        }
    }

    /// Returns the nodes that read a memory as it is at the start of a clock.
    pub fn reads_of(&self, memory: Id) -> Vec<Id> {
        let reads = |node: &Node| matches!(&node.operation, Operation::Apply(operator, arguments) if operator == "read" && arguments[0] == memory);
        self.nodes
            .iter()
            .filter(|it| reads(it.1))
            .map(|it| *it.0)
            .collect()
    }

    /// Returns the registers and inputs, with their widths.
    pub fn unknowns(&self) -> BTreeMap<Id, u32> {
        let width = |(&id, node): (&Id, &Node)| match (&node.operation, node.sort) {
            (Operation::Input | Operation::State, Sort::Bits(width)) => Some((id, width)),
            _ => None,
        };
        self.nodes.iter().filter_map(width).collect()
    }

    /// Returns every bit of each register that has a power-on value, keyed by node and bit index.
    pub fn power_on_bits(&self) -> BTreeMap<(Id, u32), bool> {
        let mut bits = BTreeMap::new();
        for (&state, value) in &self.initial {
            if let (Sort::Bits(_), Operation::Constant(digits)) =
                (self.nodes[&state].sort, &self.nodes[value].operation)
            {
                let each = (0..).zip(digits.chars().rev());
                bits.extend(each.map(|(bit_index, digit)| ((state, bit_index), digit == '1')));
            }
        }
        bits
    }

    fn add(&mut self, id: Id, operator: &str, words: &[&str], comment: &str) -> Result<()> {
        let word = |index: usize| words.get(index).copied().context("it is too short");
        let number = |index: usize| Ok::<usize, anyhow::Error>(word(index)?.parse()?);
        let (operation, arguments) = match operator {
            "sort" => {
                let sort = match word(0)? {
                    "bitvec" => Sort::Bits(word(1)?.parse()?),
                    _ => match (self.sort(number(1)?)?, self.sort(number(2)?)?) {
                        (Sort::Bits(address), Sort::Bits(word)) => Sort::Memory { address, word },
                        _ => bail!("it is a memory of memories"),
                    },
                };
                self.sorts.insert(id, sort);
                return Ok(());
            }
            "init" => {
                self.initial.insert(number(1)?, number(2)?);
                return Ok(());
            }
            "next" => {
                self.next.insert(number(1)?, number(2)?);
                return Ok(());
            }
            "constraint" => {
                self.assumptions.push(number(0)?);
                return Ok(());
            }
            "bad" => {
                // Yosys gives a range, `file:line.column-line.column`.
                let range = comment.split('|').next().unwrap_or_default();
                let location = range.rsplitn(3, '.').last().unwrap_or_default();
                self.goals.push(Goal {
                    label: word(1).context("it needs a label")?.to_owned(),
                    location: location.to_owned(),
                    node: number(0)?,
                });
                return Ok(());
            }
            "output" => {
                self.outputs.push(number(0)?);
                if let Ok(name) = word(1) {
                    self.wires.insert(name.to_owned(), number(0)?);
                }
                return Ok(());
            }
            "input" => (Operation::Input, 0),
            "state" => (Operation::State, 0),
            "const" => (Operation::Constant(word(1)?.to_owned()), 1),
            _ => {
                let count = argument_count(operator)?;
                let arguments = (1..=count).map(number).collect::<Result<_>>()?;
                (Operation::Apply(operator.to_owned(), arguments), count)
            }
        };
        let sort = self.sort(number(0)?)?;
        if let Ok(name) = word(1 + arguments)
            && !name.contains('$')
        {
            match sort {
                Sort::Bits(_) => self.wires.insert(name.to_owned(), id),
                Sort::Memory { .. } => self.memories.insert(name.to_owned(), id),
            };
        }
        self.nodes.insert(id, Node { sort, operation });
        Ok(())
    }

    fn sort(&self, id: Id) -> Result<Sort> {
        self.sorts.get(&id).copied().context("its sort is unknown")
    }
}

fn argument_count(operator: &str) -> Result<usize> {
    Ok(match operator {
        "not" | "neg" | "redor" | "redand" | "redxor" => 1,
        "and" | "or" | "xor" | "xnor" | "nand" | "nor" | "add" | "sub" | "mul" | "udiv"
        | "urem" | "sdiv" | "srem" | "sll" | "srl" | "sra" | "eq" | "neq" | "ult" | "ulte"
        | "ugt" | "ugte" | "slt" | "slte" | "sgt" | "sgte" | "concat" | "uext" | "sext"
        | "read" => 2,
        "ite" | "slice" | "write" => 3,
        _ => bail!("the operator `{operator}` is not supported"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_goal_keeps_its_label_and_line() {
        let text = "1 sort bitvec 1\n2 input 1 a\n3 bad 2 holds ; proofs/x.svh:20.3-21.80\n";
        let goal = &Netlist::parse(text).unwrap().goals[0];
        assert_eq!(
            (&*goal.label, &*goal.location),
            ("holds", "proofs/x.svh:20")
        );
    }

    #[test]
    fn an_unknown_operator_is_refused_rather_than_skipped() {
        let error = Netlist::parse("1 sort bitvec 1\n2 justice 1 1\n").err();
        assert!(format!("{:#}", error.unwrap()).contains("`justice` is not supported"));
    }
}
