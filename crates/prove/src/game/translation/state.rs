//! A path is all that a game holds at one point of a rule, with the condition that the rule gets there.
//!
//! The program and the parsed rule each have paths of their own. They must agree on the game's state, but not on what
//! either uses for its work.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::logic::{Condition, Number};
use crate::game::term::Term;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Register {
    // These are the game's.
    /// This is the word of the data memory at an address.
    Variable(usize),
    /// These four stand for all that has been done to the map, the random numbers, the sound and the placer's time.
    Map,
    Random,
    Sound,
    Placer,
    Overflow,

    /// This stands for the cell that a tile rule is about, and the area in which it lies.
    Cursor,

    // These are the rule unit's.
    Scratch(usize),
    Accumulator,
    Pointer(usize),
    Index,
    ArrayLength,
    Quotient,
    Remainder,
    IsSwapped,
    /// These hold the X that a question about a place, and a way out of a wall, have been given so far.
    Probe,
    Aim,
    /// This is one axis of the cell that was last asked about.
    LastCell(usize),
    /// These are the area's first pixel along an axis, and the first beyond it.
    AreaStart(usize),
    AreaEnd(usize),

    // These are the parsed rule's.
    Local(usize),
    /// This says why statements are being skipped, or is 0.
    Exit,
    Result,
    /// The block at this depth has yet to place the sprite in this slot. With −1 there is none.
    Unplaced(usize),
    /// This is one more than the most that has been done to one of the sprites that are to be placed, or 0.
    Change(usize),
}

/// A table has an entry for each element of an array, or for each slot. Some have an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Table {
    Array(usize),
    /// These are words of the data memory, of which slot 0's is at this address.
    Own(usize),

    Absent,
    Group,
    /// This stands for the attributes that no rule sets one by one, such as the size.
    Look,
    Flipped(usize),
    Hidden,
    Image,
    Animation,
    Tick,
    Style(usize),
    Transparency,
    Pose,

    /// This is the corner of the hit box. `Start` is where that was before the step's move.
    Position(usize),
    Start(usize),
    Velocity(usize),
    Stop(usize),
    ByTile(usize),
    SameStop(usize),
    Crushed,
    IsNew(usize),
    IsPlaced,
    FirstMove,
}

impl Table {
    /// A sprite takes these from the kind that it becomes.
    pub const OF_LOOK: [Self; 14] = [
        Self::Absent,
        Self::Group,
        Self::Look,
        Self::Flipped(0),
        Self::Flipped(1),
        Self::Hidden,
        Self::Image,
        Self::Animation,
        Self::Tick,
        Self::Style(0),
        Self::Style(1),
        Self::Style(2),
        Self::Transparency,
        Self::Pose,
    ];
    pub const OF_MOTION: [Self; 17] = [
        Self::Position(0),
        Self::Position(1),
        Self::Start(0),
        Self::Start(1),
        Self::Velocity(0),
        Self::Velocity(1),
        Self::Stop(0),
        Self::Stop(1),
        Self::ByTile(0),
        Self::ByTile(1),
        Self::SameStop(0),
        Self::SameStop(1),
        Self::Crushed,
        Self::IsNew(0),
        Self::IsNew(1),
        Self::IsPlaced,
        Self::FirstMove,
    ];
}

/// A scope is a part of the game's state.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Nothing,
    /// This is which sprites are alive, and their groups.
    Presence,
    Motion,
    Game,
}

impl Scope {
    pub fn has_register(self, register: Register) -> bool {
        match self {
            Self::Nothing | Self::Presence => false,
            Self::Motion => register == Register::Placer,
            Self::Game => register <= Register::Overflow,
        }
    }

    pub fn has_table(self, table: Table) -> bool {
        match self {
            Self::Nothing => false,
            Self::Presence => matches!(table, Table::Absent | Table::Group),
            Self::Motion => Table::OF_MOTION.contains(&table),
            Self::Game => true,
        }
    }
}

/// A table's contents are its history of writes, and a read looks back through that.
pub struct Contents<'l> {
    pub history: History<'l>,
    /// This caches the reads so far, by their indices.
    pub reads: RefCell<BTreeMap<Term, Number<'l>>>,
}

pub enum History<'l> {
    /// The number sets these unknown contents apart from all others.
    Unknown(usize),
    /// The numbers are an index and its new entry.
    Written(Rc<Contents<'l>>, [Number<'l>; 2]),
    Either(Condition<'l>, [Rc<Contents<'l>>; 2]),
}

impl<'l> History<'l> {
    pub fn contents(self) -> Rc<Contents<'l>> {
        Rc::new(Contents {
            history: self,
            reads: RefCell::default(),
        })
    }
}

#[derive(Clone)]
pub struct Path<'l> {
    pub guard: Condition<'l>,
    pub registers: BTreeMap<Register, Number<'l>>,
    pub tables: BTreeMap<Table, Rc<Contents<'l>>>,
}

impl<'l> std::ops::Index<Register> for Path<'l> {
    type Output = Number<'l>;

    fn index(&self, register: Register) -> &Number<'l> {
        &self.registers[&register]
    }
}

impl<'l> Path<'l> {
    pub fn set(&mut self, register: Register, value: Number<'l>) {
        self.registers.insert(register, value);
    }

    pub fn write(&mut self, table: Table, index: Number<'l>, value: Number<'l>) {
        let written = History::Written(self.tables[&table].clone(), [index, value]);
        self.tables.insert(table, written.contents());
    }

    /// Returns the path that goes on from here if `condition` holds.
    pub fn given(&self, condition: Condition<'l>) -> Self {
        Self {
            guard: self.guard & condition,
            ..self.clone()
        }
    }

    /// Takes what `other` holds, if `condition` holds. The guard stays as it is.
    pub fn take_if(&mut self, condition: Condition<'l>, other: &Self) {
        for (register, own) in &mut self.registers {
            *own = condition.choose(other[*register], *own);
        }
        for (table, own) in &mut self.tables {
            let other = &other.tables[table];
            if condition.is_certain() {
                *own = other.clone();
            } else if !Rc::ptr_eq(own, other) {
                *own = History::Either(condition, [other.clone(), own.clone()]).contents();
            }
        }
    }

    /// Takes the part of `other` that is in `scope`.
    pub fn take(&mut self, scope: Scope, other: &Self) {
        let registers = other
            .registers
            .iter()
            .filter(|it| scope.has_register(*it.0));
        self.registers.extend(registers);
        let tables = other.tables.iter().filter(|it| scope.has_table(*it.0));
        self.tables.extend(tables.map(|it| (*it.0, it.1.clone())));
    }

    /// Makes this the place where it and `other` come together.
    pub fn join(&mut self, other: Self) {
        if self.guard.is_ruled_out() {
            *self = other;
        } else if !other.guard.is_ruled_out() {
            self.take_if(other.guard, &other);
            self.guard = self.guard | other.guard;
        }
    }

    /// Runs `then` if `condition` holds.
    pub fn when<E>(
        &mut self,
        condition: Condition<'l>,
        then: impl FnOnce(&mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut taken = self.given(condition);
        let guard = taken.guard;
        if !guard.is_ruled_out() {
            then(&mut taken)?;
            self.take_if(condition, &taken);
            // A path that goes round a loop again ends there.
            if taken.guard != guard {
                self.guard = (self.guard & !condition) | taken.guard;
            }
        }
        Ok(())
    }
}
