//! Evaluates expressions over values of which only some bits are known. Constant folding is built on this.

use super::expr::{Expr, Kind, Op, UnaryOp};
use crate::ones;

/// This is what is known of a value's bits. Bits beyond the value's width are known to be 0.
#[derive(Clone, Copy, PartialEq)]
pub struct Known {
    /// These bits are certainly 1.
    least: u128,
    /// These bits may be 1.
    most: u128,
}

impl Known {
    pub fn exactly(value: u128) -> Self {
        Self::varying(value, 0)
    }

    pub fn nothing(width: usize) -> Self {
        Self::varying(0, ones(width))
    }

    /// Returns `value`, with the `unknown` bits marked as unknown.
    pub fn varying(value: u128, unknown: u128) -> Self {
        Self {
            least: value & !unknown,
            most: value | unknown,
        }
    }

    /// Returns the low `width` bits, if they are all known.
    pub fn constant(self, width: usize) -> Option<u128> {
        let Self { least, most } = self.cut_to(width);
        (least == most).then_some(least)
    }

    /// Returns the bits that may be 1.
    pub fn possible(self) -> u128 {
        self.most
    }

    /// Returns the bits that are certainly 1.
    pub fn certain(self) -> u128 {
        self.least
    }

    pub fn may_equal(self, other: Self) -> bool {
        self.least & !other.most == 0 && other.least & !self.most == 0
    }

    /// Returns what is known of a value that may be either `self` or `other`.
    pub fn or_else(self, other: Self) -> Self {
        Self {
            least: self.least & other.least,
            most: self.most | other.most,
        }
    }

    pub fn shifted_down(self, places: usize) -> Self {
        self.map(|bits| Op::Shr.apply(bits, places as u128))
    }

    /// Returns `self`, with `width` bits from `low` up taken from `part`.
    pub fn replacing(self, low: usize, width: usize, part: Self) -> Self {
        let kept = !(ones(width) << low);
        Self {
            least: (self.least & kept) | (part.least << low),
            most: (self.most & kept) | (part.most << low),
        }
    }

    /// Works out what is known of `expr`. `read` gives what is known of the whole signal that a `Select` or a
    /// `SoFar` reads.
    pub fn of(expr: &Expr, read: &mut impl FnMut(&Kind) -> Self) -> Self {
        let known = match &expr.kind {
            Kind::Number(value) => Self::exactly(*value),
            Kind::Select(_, low) | Kind::SoFar(_, low) => read(&expr.kind).shifted_down(*low),
            Kind::Paren(inner) | Kind::Cast(inner) => Self::of(inner, read),
            Kind::Index(whole, bit) => Self::of(whole, read).binary(Op::Shr, Self::of(bit, read)),
            Kind::Unary(op, inner) => Self::of(inner, read).unary(*op, inner.width),
            Kind::Binary(a, op, b) => Self::of(a, read).binary(*op, Self::of(b, read)),
            Kind::Replace(value, bit, level) => {
                Self::of(value, read).replacing(*bit, 1, Self::of(level, read))
            }
        };
        known.cut_to(expr.width)
    }

    fn map(self, change: impl Fn(u128) -> u128) -> Self {
        Self {
            least: change(self.least),
            most: change(self.most),
        }
    }

    fn cut_to(self, width: usize) -> Self {
        self.map(|bits| bits & ones(width))
    }

    fn truth(certainly: bool, possibly: bool) -> Self {
        Self {
            least: certainly.into(),
            most: possibly.into(),
        }
    }

    fn unary(self, op: UnaryOp, width: usize) -> Self {
        let Self { least, most } = self;
        match op {
            UnaryOp::Not => Self::varying(!least, least ^ most),
            UnaryOp::All => Self::truth(least == ones(width), most == ones(width)),
            UnaryOp::Any => Self::truth(least != 0, most != 0),
            UnaryOp::Parity if least == most => Self::exactly(least.count_ones().into()),
            UnaryOp::Parity => Self::nothing(1),
        }
    }

    fn binary(self, op: Op, other: Self) -> Self {
        let (a, b) = (self, other);
        let unknown = (a.least ^ a.most) | (b.least ^ b.most);
        match op {
            _ if unknown == 0 => Self::exactly(op.apply(a.least, b.least)),
            Op::And | Op::LogicalAnd | Op::Or | Op::LogicalOr => Self {
                least: op.apply(a.least, b.least),
                most: op.apply(a.most, b.most),
            },
            Op::Xor => Self::varying(a.least ^ b.least, unknown),
            Op::Shl | Op::Shr if b.least == b.most || a.most == 0 => {
                a.map(|bits| op.apply(bits, b.least))
            }
            Op::Shl | Op::Shr => Self::nothing(128),
            // Carries run upwards only, so the bits below the lowest unknown bit are known.
            Op::Add | Op::Sub => Self::varying(
                op.apply(a.least, b.least),
                !ones(unknown.trailing_zeros() as usize),
            ),
            Op::Lt => Self::truth(a.most < b.least, a.least < b.most),
            Op::Le => Self::truth(a.most <= b.least, a.least <= b.most),
            Op::Gt => b.binary(Op::Lt, a),
            Op::Ge => b.binary(Op::Le, a),
            Op::Eq => Self::truth(false, a.may_equal(b)),
            Op::Ne => Self::truth(!a.may_equal(b), true),
        }
    }
}
