//! Expressions that know their Rust width: how they print, and their value if constant.

use std::fmt;

use rust_hdl::prelude::ast::{VerilogOp as Op, VerilogOpUnary as UnaryOp};

use super::names::Symbol;

#[derive(Clone)]
pub struct Expr {
    pub kind: Kind,
    pub width: usize,
}

#[derive(Clone)]
pub enum Kind {
    Number(u128),
    /// `width` bits of a signal, from this bit up.
    Select(Symbol, usize),
    /// One bit of a signal, chosen at run time.
    Index(Symbol, Box<Expr>),
    Paren(Box<Expr>),
    Cast(Box<Expr>),
    Unary(UnaryOp, Box<Expr>),
    Binary(Box<Expr>, Op, Box<Expr>),
    /// A value, a bit position, and that bit's new level.
    Replace(Box<Expr>, usize, Box<Expr>),
}

pub fn ones(width: usize) -> u128 {
    u128::MAX >> (128 - width)
}

pub fn is_comparison(op: &Op) -> bool {
    matches!(op, Op::Eq | Op::Ne | Op::Lt | Op::Le | Op::Gt | Op::Ge)
}

impl Expr {
    pub fn number(value: u128, width: usize) -> Self {
        let kind = Kind::Number(value);
        Self { kind, width }
    }

    pub fn operands(&self) -> Vec<&Expr> {
        match &self.kind {
            Kind::Number(_) | Kind::Select(..) => vec![],
            Kind::Index(_, a) | Kind::Paren(a) | Kind::Cast(a) | Kind::Unary(_, a) => vec![a],
            Kind::Binary(a, _, b) | Kind::Replace(a, _, b) => vec![a, b],
        }
    }

    /// Calls `visit` with each signal that this reads, and a mask of the bits read.
    pub fn for_each_read(&self, visit: &mut impl FnMut(&Symbol, u128)) {
        match &self.kind {
            Kind::Select(symbol, low) => visit(symbol, ones(self.width) << low),
            Kind::Index(symbol, _) => visit(symbol, ones(symbol.width)),
            _ => {}
        }
        for operand in self.operands() {
            operand.for_each_read(visit);
        }
    }

    /// The value, if constants alone decide it.
    pub fn constant(&self) -> Option<u128> {
        self.evaluate(&|symbol| symbol.constant)
    }

    /// The value, if the signals that `known` knows decide it.
    pub fn evaluate(&self, known: &dyn Fn(&Symbol) -> Option<u128>) -> Option<u128> {
        let value = match &self.kind {
            Kind::Number(value) => *value,
            Kind::Select(symbol, low) => known(symbol)? >> low,
            Kind::Index(symbol, index) => known(symbol)? >> index.evaluate(known)?,
            Kind::Paren(inner) | Kind::Cast(inner) => inner.evaluate(known)?,
            Kind::Unary(op, inner) => {
                let value = inner.evaluate(known)?;
                match op {
                    UnaryOp::Not => !value,
                    UnaryOp::Neg => value.wrapping_neg(),
                    UnaryOp::All => (value == ones(inner.width)).into(),
                    UnaryOp::Any => (value != 0).into(),
                    UnaryOp::Xor => value.count_ones().into(),
                }
            }
            Kind::Binary(a, op, b) => {
                evaluate_binary(a.evaluate(known), op, b.evaluate(known), ones(a.width))?
            }
            Kind::Replace(value, bit, level) => {
                (value.evaluate(known)? & !(1 << bit)) | (level.evaluate(known)? << bit)
            }
        };
        Some(value & ones(self.width))
    }
}

fn evaluate_binary(a: Option<u128>, op: &Op, b: Option<u128>, max: u128) -> Option<u128> {
    // One side can settle the matter. Verilator warns about such comparisons if they are printed.
    let (a, b) = match (a, op, b) {
        (Some(a), _, Some(b)) => (a, b),
        (Some(0), Op::LogicalAnd | Op::Gt, _) | (_, Op::LogicalAnd | Op::Lt, Some(0)) => {
            return Some(0);
        }
        (Some(1), Op::LogicalOr, _) | (_, Op::LogicalOr, Some(1)) => return Some(1),
        (Some(0), Op::Le, _) | (_, Op::Ge, Some(0)) => return Some(1),
        (_, Op::Le, Some(limit)) | (Some(limit), Op::Ge, _) if limit == max => return Some(1),
        (_, Op::Gt, Some(limit)) | (Some(limit), Op::Lt, _) if limit == max => return Some(0),
        _ => return None,
    };
    let places = u32::try_from(b).unwrap_or(u32::MAX);
    Some(match op {
        Op::Add => a.wrapping_add(b),
        Op::Sub => a.wrapping_sub(b),
        Op::Mul => a.wrapping_mul(b),
        Op::LogicalAnd | Op::BitAnd => a & b,
        Op::LogicalOr | Op::BitOr => a | b,
        Op::BitXor => a ^ b,
        Op::Shl => a.checked_shl(places).unwrap_or(0),
        Op::Shr => a.checked_shr(places).unwrap_or(0),
        Op::Eq => (a == b).into(),
        Op::Ne => (a != b).into(),
        Op::Lt => (a < b).into(),
        Op::Le => (a <= b).into(),
        Op::Gt => (a > b).into(),
        Op::Ge => (a >= b).into(),
    })
}

/// An operator's Verilog spelling and precedence.
pub fn operator(op: &Op) -> (&'static str, u8) {
    match op {
        Op::Mul => ("*", 9),
        Op::Add => ("+", 8),
        Op::Sub => ("-", 8),
        Op::Shl => ("<<", 7),
        Op::Shr => (">>", 7),
        Op::Lt => ("<", 6),
        Op::Le => ("<=", 6),
        Op::Gt => (">", 6),
        Op::Ge => (">=", 6),
        Op::Eq => ("==", 5),
        Op::Ne => ("!=", 5),
        Op::BitAnd => ("&", 4),
        Op::BitXor => ("^", 3),
        Op::BitOr => ("|", 2),
        Op::LogicalAnd => ("&&", 1),
        Op::LogicalOr => ("||", 0),
    }
}

/// Prints `expr`, zero-extended to `width` bits.
fn widened(expr: &Expr, width: usize) -> String {
    match width.saturating_sub(expr.width) {
        0 => expr.to_string(),
        padding => format!("{{{padding}'d0, {expr}}}"),
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let width = self.width;
        match &self.kind {
            Kind::Number(value) => write!(f, "{width}'d{value}"),
            Kind::Select(symbol, _) if width == symbol.width => write!(f, "{}", symbol.printed),
            Kind::Select(symbol, low) if width == 1 => write!(f, "{}[{low}]", symbol.printed),
            Kind::Select(symbol, low) => write!(f, "{}[{}:{low}]", symbol.printed, low + width - 1),
            Kind::Index(symbol, index) => {
                let index_width = rust_hdl::prelude::clog2(symbol.width);
                write!(f, "{}[{}]", symbol.printed, widened(index, index_width))
            }
            Kind::Paren(inner) => write!(f, "({inner})"),
            Kind::Cast(inner) => match &inner.kind {
                Kind::Select(symbol, low) if width < inner.width => {
                    let kind = Kind::Select(symbol.clone(), *low);
                    write!(f, "{}", Expr { kind, width })
                }
                _ if width == inner.width => write!(f, "({inner})"),
                _ => write!(f, "{}", widened(inner, width)),
            },
            Kind::Unary(op, inner) => {
                let sign = match op {
                    UnaryOp::Not if width == 1 => "!",
                    UnaryOp::Not => "~",
                    UnaryOp::Neg => "-",
                    UnaryOp::All => return write!(f, "(&{inner})"),
                    UnaryOp::Any => return write!(f, "(|{inner})"),
                    UnaryOp::Xor => return write!(f, "(^{inner})"),
                };
                write!(f, "{sign}{inner}")
            }
            Kind::Binary(a, op, b) => match (self.constant(), op) {
                (Some(value), _) if is_comparison(op) => write!(f, "1'd{value}"),
                (_, Op::Shl | Op::Shr) => write!(f, "{a} {} {b}", operator(op).0),
                _ => write!(f, "{a} {} {}", operator(op).0, widened(b, a.width)),
            },
            Kind::Replace(value, bit, level) => {
                let keep = Expr::number(ones(width) & !(1 << bit), width);
                let level = widened(level, width);
                write!(f, "((({value}) & {keep}) | ({level} << {bit}))")
            }
        }
    }
}
