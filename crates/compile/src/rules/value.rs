//! Defines the compiler's intermediate form, which is trees of the rule unit's operations and operands.

use std::ops::{Add, BitAnd, Neg, Not, Sub};

use super::listing::Label;
use cartridge::{NUMBER_BITS, Op, Port, Source};
use scene::ONE;

/// A pointer identifies a sprite by how the rule unit reaches it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pointer {
    First,
    /// This is whichever sprite the second pointer already holds. The variants below load the second pointer.
    Second,
    Slot(usize),
    /// The slot's index is in the data word at this address.
    Saved(usize),
    /// This is the first living member of a set. Finding it overwrites the accumulator.
    Found(usize),
}

/// A field is an instruction's operand. The bit that selects the pointer is added when it is emitted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field {
    pub pointer: Pointer,
    pub source: Option<Source>,
    pub port: Option<Port>,
    pub operand: usize,
}

impl Field {
    pub fn plain(operand: usize) -> Self {
        Pointer::First.with(None, operand)
    }

    pub fn word(address: usize) -> Self {
        Pointer::First.with(Some(Source::Data), address)
    }

    pub fn peripheral(port: Port, operand: usize) -> Self {
        Self {
            port: Some(port),
            ..Pointer::First.with(Some(Source::Peripheral), operand)
        }
    }
}

/// Returns a port that takes no sprite and no axis.
pub fn peripheral(port: Port) -> Field {
    Field::peripheral(port, 0)
}

impl Pointer {
    pub fn with(self, source: Option<Source>, operand: usize) -> Field {
        Field {
            pointer: self,
            source,
            port: None,
            operand,
        }
    }

    pub fn along(self, axis: usize, port: Port) -> Field {
        Field {
            pointer: self,
            ..Field::peripheral(port, 2 * axis)
        }
    }

    pub fn port(self, port: Port) -> Field {
        self.along(0, port)
    }

    pub fn position(self, axis: usize) -> Field {
        self.along(axis, Port::Position)
    }

    pub fn velocity(self, axis: usize) -> Field {
        self.along(axis, Port::Velocity)
    }

    /// Returns the hit box's first pixel along `axis`, and the first pixel beyond it.
    pub fn span(self, axis: usize) -> [Field; 2] {
        [Port::Near, Port::Far].map(|port| self.along(axis, port))
    }

    /// Returns the hit box's span as it was before this step's move.
    pub fn span_at_start(self, axis: usize) -> [Field; 2] {
        self.span(axis).map(|field| Field {
            operand: field.operand | 4,
            ..field
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// The number is in 256ths.
    Number(i32),
    Read(Field),
    /// This is whatever the last instruction left, so it must be used at once.
    Accumulator,
    /// This is the result that one instruction leaves in the accumulator.
    Query(Op, Field),
    Apply(Op, Box<Value>, Box<Value>),
    Random(Box<Value>),
    Abs(Box<Value>),
    /// This asks the tile unit about a place. X is stored to the first port, and the second is loaded with Y.
    Probe([Port; 2], Box<[Value; 2]>),
    Element(Array, Box<Value>),
    /// This calls a routine, once each of its words has been given its value.
    Call(Label, Vec<(Field, Value)>),
    Not(Box<Value>),
    And(Box<Value>, Box<Value>),
    Or(Box<Value>, Box<Value>),
}

/// This is a run of words in the data memory.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Array {
    pub base: usize,
    pub length: usize,
}

impl Array {
    pub fn at(self, index: impl Into<Value>) -> Value {
        match index.into() {
            Value::Number(index) => self.word(index).map_or(FALSE, Value::from),
            index => Value::Element(self, index.into()),
        }
    }

    /// Returns the word at a constant index, if that is inside the array.
    pub fn word(self, index: i32) -> Option<Field> {
        let index = usize::try_from(index.div_euclid(ONE)).ok()?;
        (index < self.length).then(|| Field::word(self.base + index))
    }
}

impl Value {
    /// Returns whether working the value out runs a routine, which may change any other value.
    pub fn has_call(&self) -> bool {
        match self {
            Self::Call(..) => true,
            Self::Number(_) | Self::Read(_) | Self::Accumulator | Self::Query(..) => false,
            Self::Random(a) | Self::Abs(a) | Self::Not(a) | Self::Element(_, a) => a.has_call(),
            Self::Apply(_, a, b) | Self::And(a, b) | Self::Or(a, b) => a.has_call() || b.has_call(),
            Self::Probe(_, place) => place.iter().any(Self::has_call),
        }
    }
}

pub const FALSE: Value = Value::Number(0);
pub const TRUE: Value = Value::Number(ONE);

impl From<Field> for Value {
    fn from(field: Field) -> Self {
        Self::Read(field)
    }
}

/// Converts a whole number to 256ths.
impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Number(number * ONE)
    }
}

impl From<usize> for Value {
    fn from(number: usize) -> Self {
        (number as i32).into()
    }
}

/// This trait supplies the operations that Rust has no operator for.
pub trait Arithmetic: Into<Value> {
    fn apply(self, op: Op, other: impl Into<Value>) -> Value {
        // The hardware's sums saturate, so constants are folded only if they are too small to reach the
        // limits.
        let is_small = |number: i32| number.unsigned_abs() < 1 << (NUMBER_BITS - 2);
        match (op, self.into(), other.into()) {
            (Op::Add | Op::Subtract, left, FALSE) => left,
            (Op::Add | Op::Subtract, Value::Number(a), Value::Number(b))
                if is_small(a) && is_small(b) =>
            {
                Value::Number(if op == Op::Add { a + b } else { a - b })
            }
            (_, left, right) => Value::Apply(op, left.into(), right.into()),
        }
    }

    fn below(self, other: impl Into<Value>) -> Value {
        self.apply(Op::Less, other)
    }

    fn above(self, other: impl Into<Value>) -> Value {
        self.apply(Op::Greater, other)
    }

    fn equals(self, other: impl Into<Value>) -> Value {
        match other.into() {
            FALSE => !self.into(),
            other => self.apply(Op::Equal, other),
        }
    }

    fn at_most(self, other: impl Into<Value>) -> Value {
        self.apply(Op::Min, other)
    }

    fn at_least(self, other: impl Into<Value>) -> Value {
        self.apply(Op::Max, other)
    }

    fn times(self, factor: i32) -> Value {
        self.apply(Op::Multiply, Value::Number(factor))
    }

    /// Rounds down to a multiple of `step`, which must be a power of two.
    fn floor_to(self, step: usize) -> Value {
        self.into() & -(step as i32)
    }

    /// Use this and [`Self::or`] only for conditions, because a true result may be any value other than 0.
    fn and(self, other: impl Into<Value>) -> Value {
        match (self.into(), other.into()) {
            (FALSE, _) | (_, FALSE) => FALSE,
            (TRUE, only) | (only, TRUE) => only,
            (a, b) => Value::And(a.into(), b.into()),
        }
    }

    fn or(self, other: impl Into<Value>) -> Value {
        match (self.into(), other.into()) {
            (TRUE, _) | (_, TRUE) => TRUE,
            (FALSE, only) | (only, FALSE) => only,
            (a, b) => Value::Or(a.into(), b.into()),
        }
    }
}

impl Arithmetic for Value {}
impl Arithmetic for Field {}

macro_rules! operators {
    ($($type:ty),*) => {$(
        impl<T: Into<Value>> Add<T> for $type {
            type Output = Value;
            fn add(self, other: T) -> Value {
                self.apply(Op::Add, other)
            }
        }

        impl<T: Into<Value>> Sub<T> for $type {
            type Output = Value;
            fn sub(self, other: T) -> Value {
                self.apply(Op::Subtract, other)
            }
        }

        impl<T: Into<Value>> BitAnd<T> for $type {
            type Output = Value;
            fn bitand(self, other: T) -> Value {
                self.apply(Op::Mask, other)
            }
        }

        impl Neg for $type {
            type Output = Value;
            fn neg(self) -> Value {
                self.apply(Op::SubtractFrom, 0)
            }
        }

        impl Not for $type {
            type Output = Value;
            fn not(self) -> Value {
                match self.into() {
                    Value::Number(number) => i32::from(number == 0).into(),
                    value => Value::Not(value.into()),
                }
            }
        }
    )*};
}

operators!(Value, Field);
