//! A state is all that the rule unit can remember, along one path through its program.

use std::collections::BTreeMap;

use super::arithmetic::{Arithmetic, Value};
use super::clocks::Meter;
use super::range::Range;
use super::term::{Node, Term, Terms};
use cartridge::Port;

pub const BUTTONS: usize = 16;
const REGISTERS: usize = 12;

#[derive(Clone, Copy)]
pub enum Register {
    Accumulator,
    /// A pointer holds a slot's index, and so counts in ones. So do the next two, and a sprite's group.
    FirstPointer,
    SecondPointer,
    Index,
    ArrayLength,
    Quotient,
    Remainder,
    IsSwapped,
    /// This counts the halts so far in the step.
    Halts,
    /// While clocks are counted, these say whether each kind of walk has just given an item.
    InASet,
    InTheQueue,
    InAnArea,
}

/// A cell is an index into [`State::cells`].
pub type Cell = usize;

impl From<Register> for Cell {
    fn from(register: Register) -> Self {
        register as Self
    }
}

/// The layout says which cell holds what. The registers come first, and then the buttons, the slots and the data.
#[derive(Clone, Copy)]
pub struct Layout {
    pub slots: usize,
    /// This is a power of two, at which addresses wrap.
    pub words: usize,
}

impl Layout {
    pub fn button(self, bit: usize) -> Cell {
        REGISTERS + bit
    }

    pub fn earlier_button(self, bit: usize) -> Cell {
        self.button(BUTTONS + bit)
    }

    pub fn absent(self, slot: usize) -> Cell {
        self.earlier_button(BUTTONS) + slot
    }

    pub fn group(self, slot: usize) -> Cell {
        self.absent(self.slots) + slot
    }

    pub fn word(self, address: usize) -> Cell {
        self.group(self.slots) + address % self.words
    }

    pub fn cells(self) -> usize {
        self.word(0) + self.words
    }

    /// Returns whether the cell can hold any number. The others have few values.
    pub fn is_wide(self, cell: Cell) -> bool {
        let pointers = [Register::FirstPointer, Register::SecondPointer].map(Cell::from);
        cell >= self.word(0) || (cell < REGISTERS && !pointers.contains(&cell))
    }
}

#[derive(Clone)]
pub struct State {
    pub cells: Vec<Value>,
    /// These are the fields that have been read or written since the engine last had the sprites. Each is found by
    /// its slot, its port and its axis.
    pub fields: BTreeMap<(usize, Port, usize), Value>,
    /// This is set while clocks are counted.
    pub meter: Option<Meter>,
}

impl<C: Into<Cell>> std::ops::Index<C> for State {
    type Output = Value;

    fn index(&self, cell: C) -> &Value {
        &self.cells[cell.into()]
    }
}

impl<C: Into<Cell>> std::ops::IndexMut<C> for State {
    fn index_mut(&mut self, cell: C) -> &mut Value {
        &mut self.cells[cell.into()]
    }
}

impl State {
    pub fn charge(&mut self, clocks: usize) {
        self.meter.iter_mut().for_each(|it| it.clocks += clocks);
    }

    /// Makes this the state where two paths join. The `other` path is taken if `condition` holds.
    pub fn join(&mut self, math: &mut Arithmetic, condition: Term, other: &Self) {
        for (own, &other) in self.cells.iter_mut().zip(&other.cells) {
            if *own != other {
                *own = math.choice(condition, other, *own);
            }
        }
        if let (Some(own), Some(other)) = (&mut self.meter, other.meter) {
            own.join(other);
        }
        self.fields.retain(|key, own| {
            let joined = other
                .fields
                .get(key)
                .map(|&it| math.choice(condition, it, *own));
            joined.inspect(|joined| *own = *joined).is_some()
        });
    }

    /// Narrows the ranges to a path on which `value` is true or, if `truth` is false, 0. Returns `None` if there is no
    /// such path.
    pub fn given(mut self, math: &mut Arithmetic, value: Value, truth: bool) -> Option<Self> {
        let narrow = |range: Range| {
            if truth {
                range.without(0)
            } else {
                range.within(0, 0)
            }
        };
        narrow(value.range)?;
        self.narrow(value.term, narrow)?;
        let condition = math.is_true(value);
        self.assume(&math.terms, condition, truth)?;
        Some(self)
    }

    fn assume(&mut self, terms: &Terms, condition: Term, truth: bool) -> Option<()> {
        let mut limit = |term, low, high| self.narrow(term, |it| it.within(low, high));
        match (terms.node(condition), truth) {
            (Node::Truth(is_so), _) => (is_so == truth).then_some(()),
            (Node::Not(opposite), _) => self.assume(terms, opposite, !truth),
            (Node::And(a, b), true) => self.assume(terms, a, true).and(self.assume(terms, b, true)),
            (Node::Less(a, b), _) => match (terms.node(a), terms.node(b), truth) {
                (_, Node::Number(b), true) => limit(a, i64::MIN, b - 1),
                (_, Node::Number(b), false) => limit(a, b, i64::MAX),
                (Node::Number(a), _, true) => limit(b, a + 1, i64::MAX),
                (Node::Number(a), _, false) => limit(b, i64::MIN, a),
                _ => Some(()),
            },
            (Node::Equal(a, b), _) => match (terms.node(b), truth) {
                (Node::Number(b), true) => limit(a, b, b),
                (Node::Number(b), false) => self.narrow(a, |it| it.without(b)),
                _ => Some(()),
            },
            _ => Some(()),
        }
    }

    /// The term stays as it is even if only one number is left, so that the cell is seen not to have changed.
    fn narrow(&mut self, term: Term, narrow: impl Fn(Range) -> Option<Range>) -> Option<()> {
        for value in self.cells.iter_mut().chain(self.fields.values_mut()) {
            if value.term == term {
                value.range = narrow(value.range)?;
            }
        }
        Some(())
    }
}
