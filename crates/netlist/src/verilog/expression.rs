//! Prints an expression. Its operands have equal widths, so Verilog widens nothing.

use rust_hdl::prelude::clog2;

use crate::expr::{Expr, Kind, Op, UnaryOp};
use crate::{InstanceId, Netlist, SignalId, ones};

/// A spelling gives the Verilog text that a module uses for each of its signals.
pub trait Spelling {
    /// Returns exactly these bits of the signal itself, as the left of an assignment needs.
    fn bits(&self, signal: SignalId, low: usize, width: usize) -> String;

    /// Returns any text that has the value of these bits, such as a field's wire or a literal.
    fn value(&self, signal: SignalId, low: usize, width: usize) -> String {
        self.bits(signal, low, width)
    }
}

impl Spelling for (&Netlist, InstanceId) {
    fn bits(&self, signal: SignalId, low: usize, width: usize) -> String {
        let name = self.0.name_in(self.1, signal);
        match width {
            _ if width == self.0[signal].width => name,
            1 => format!("{name}[{low}]"),
            _ => format!("{name}[{}:{low}]", low + width - 1),
        }
    }
}

/// Prints `expr` with every signal under its own name, for an error message.
pub fn plain_text(netlist: &Netlist, module: InstanceId, expr: &Expr) -> String {
    text(expr, &(netlist, module))
}

pub fn text(expr: &Expr, names: &impl Spelling) -> String {
    let width = expr.width;
    match &expr.kind {
        Kind::Number(value) => format!("{width}'d{value}"),
        Kind::Select(signal, low) => names.value(*signal, *low, width),
        Kind::SoFar(signal, low) => names.bits(*signal, *low, width),
        Kind::Index(whole, bit) => {
            let bit = bit.clone().widened(clog2(whole.width));
            format!("{}[{}]", text(whole, names), text(&bit, names))
        }
        Kind::Paren(inner) => format!("({})", text(inner, names)),
        Kind::Cast(inner) if inner.width >= width => text(inner, names),
        Kind::Cast(inner) => format!("{{{}'d0, {}}}", width - inner.width, text(inner, names)),
        Kind::Unary(op, inner) => {
            let sign = match op {
                UnaryOp::Not if width == 1 => "!",
                UnaryOp::Not => "~",
                UnaryOp::All => "&",
                UnaryOp::Any => "|",
                UnaryOp::Parity => "^",
            };
            let is_compound = matches!(
                inner.kind,
                Kind::Binary(..) | Kind::Unary(..) | Kind::Replace(..)
            );
            format!("{sign}{}", bracketed_if(is_compound, inner, names))
        }
        Kind::Binary(a, op, b) => {
            let a = bracketed_if(needs_brackets(a, *op, true), a, names);
            let b = bracketed_if(needs_brackets(b, *op, false), b, names);
            format!("{a} {} {b}", op.in_verilog().0)
        }
        Kind::Replace(value, bit, level) => {
            let kept = ones(width) & !(1 << bit);
            let value = bracketed_if(needs_brackets(value, Op::And, true), value, names);
            let level = level.clone().widened(width);
            let level = bracketed_if(needs_brackets(&level, Op::Shl, true), &level, names);
            match bit {
                0 => format!("({value} & {width}'h{kept:x}) | {level}"),
                _ => format!("({value} & {width}'h{kept:x}) | ({level} << {bit})"),
            }
        }
    }
}

/// Prints `expr` for a position in which any binary operator would be hard to read without brackets.
pub fn operand_text(expr: &Expr, names: &impl Spelling) -> String {
    bracketed_if(needs_brackets(expr, Op::Shl, false), expr, names)
}

fn bracketed_if(wanted: bool, expr: &Expr, names: &impl Spelling) -> String {
    match text(expr, names) {
        text if wanted => format!("({text})"),
        text => text,
    }
}

/// Brackets are left out only where nobody has to look the precedence up.
fn needs_brackets(operand: &Expr, outer: Op, is_left: bool) -> bool {
    let is_sum = |op| matches!(op, Op::Add | Op::Sub);
    match operand.kind {
        Kind::Binary(_, inner, _) => {
            let chains =
                (inner == outer && !outer.is_comparison()) || (is_sum(inner) && is_sum(outer));
            let is_clause =
                inner.is_comparison() && matches!(outer, Op::LogicalAnd | Op::LogicalOr);
            !(is_clause || (chains && is_left))
        }
        Kind::Unary(op, _) => op != UnaryOp::Not,
        Kind::Replace(..) => true,
        _ => false,
    }
}
