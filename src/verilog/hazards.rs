//! Refuses expressions that mean one thing natively and another in rust-hdl's own Verilog.
//!
//! Verilog evaluates an expression at the width of its widest part, and rust-hdl writes every
//! literal with 32 bits. A sum or a NOT then has *spill*: bits above the width that Rust keeps.
//! Spill is harmless if an assignment cuts it off, and wrong if anything looks at it.

use anyhow::{Result, ensure};
use rust_hdl::prelude::ast::{VerilogOp as Op, VerilogOpUnary as UnaryOp};

use super::expr::{Expr, Kind, is_comparison, operator};
use super::kernel::Statement;

pub fn check(block: &[Statement]) -> Result<()> {
    for statement in block {
        match statement {
            Statement::Assign { value, .. } => {
                spills(value, verilog_width(value))?;
            }
            Statement::If(test, then, otherwise) => {
                exact(test, verilog_width(test))?;
                check(then)?;
                check(otherwise)?;
            }
            Statement::Match(subject, arms, default) => {
                exact(subject, 32)?;
                arms.iter().try_for_each(|(_, body)| check(body))?;
                check(default)?;
            }
        }
    }
    Ok(())
}

/// The width of `expr` as rust-hdl prints it.
fn verilog_width(expr: &Expr) -> usize {
    match &expr.kind {
        Kind::Number(_) if expr.width == 1 => 1,
        Kind::Number(_) | Kind::Replace(..) => expr.width.max(32),
        Kind::Paren(inner)
        | Kind::Cast(inner)
        | Kind::Unary(UnaryOp::Not | UnaryOp::Neg, inner)
        | Kind::Binary(inner, Op::Shl | Op::Shr, _) => verilog_width(inner).max(expr.width),
        Kind::Binary(_, Op::LogicalAnd | Op::LogicalOr, _) => 1,
        Kind::Binary(a, op, b) if !is_comparison(op) => verilog_width(a).max(verilog_width(b)),
        _ => expr.width,
    }
}

fn exact(expr: &Expr, context: usize) -> Result<()> {
    ensure!(
        !spills(expr, context.max(verilog_width(expr)))?,
        "Verilog would keep more than {} bits of `{expr}`: put it in a Local first",
        expr.width
    );
    Ok(())
}

/// Whether `expr` can spill when Verilog evaluates it at `context` bits.
fn spills(expr: &Expr, context: usize) -> Result<bool> {
    let widened = context > expr.width;
    Ok(match &expr.kind {
        Kind::Number(_) | Kind::Select(..) => false,
        Kind::Index(_, index) => exact(index, 0).map(|()| false)?,
        Kind::Paren(inner) => spills(inner, context)?,
        Kind::Cast(inner) => exact(inner, context).map(|()| false)?,
        Kind::Replace(value, _, level) => {
            exact(level, context)?;
            spills(value, context)?
        }
        Kind::Unary(UnaryOp::Not | UnaryOp::Neg, inner) => spills(inner, context)? || widened,
        Kind::Unary(op, inner) => {
            ensure!(
                !matches!(op, UnaryOp::All) || verilog_width(inner) == inner.width,
                "Verilog would pad `{inner}` with zeros: put it in a Local first"
            );
            exact(inner, 0).map(|()| false)?
        }
        Kind::Binary(a, op, b) => {
            check_precedence(expr, a, op, b)?;
            match op {
                Op::Shl => exact(b, 0).and(spills(a, context))? || widened,
                Op::Shr => exact(b, 0).and(exact(a, context)).map(|()| false)?,
                Op::LogicalAnd | Op::LogicalOr => exact(a, 0).and(exact(b, 0)).map(|()| false)?,
                Op::BitAnd => spills(a, context)? & spills(b, context)?,
                Op::BitOr | Op::BitXor => spills(a, context)? | spills(b, context)?,
                Op::Add | Op::Sub | Op::Mul => {
                    // `Bits + bool` is the one sum of unlike widths.
                    if b.width < a.width {
                        exact(b, context)?;
                    }
                    spills(a, context)? | spills(b, context)? | widened
                }
                _ => {
                    let context = verilog_width(a).max(verilog_width(b));
                    exact(a, context).and(exact(b, context)).map(|()| false)?
                }
            }
        }
    })
}

fn check_precedence(whole: &Expr, a: &Expr, op: &Op, b: &Expr) -> Result<()> {
    for side in [a, b] {
        if let Kind::Binary(_, inner, _) = &side.kind {
            ensure!(
                operator(inner).1 >= operator(op).1,
                "Verilog groups `{whole}` differently: add parentheses"
            );
        }
    }
    Ok(())
}
