//! Reads a kernel's expressions: resolves their names, and infers their widths.

use anyhow::{Context as _, Result, bail, ensure};
use rust_hdl::prelude::ast::{VerilogExpression as Source, VerilogOp, VerilogOpUnary};

use super::scope::literal_value;
use super::symbols::Context;
use crate::expr::{Expr, Kind, Op, UnaryOp};
use crate::{SignalId, ones};

/// A literal has this width until the other operand or the assignment's target gives it one.
const UNSIZED: usize = 128;

pub struct Reader<'a> {
    pub context: Context<'a>,
    /// This holds the variable and the current index of each loop that is being unrolled, outermost first.
    pub loops: Vec<(String, usize)>,
}

impl<'a> Reader<'a> {
    pub fn new(context: Context<'a>) -> Self {
        let loops = Vec::new();
        Self { context, loops }
    }

    pub fn expr(&self, source: &Source) -> Result<Expr> {
        let boxed = |source: &Source| self.expr(source).map(Box::new);
        let (width, kind) = match source {
            Source::Signal(name) => return self.signal(name),
            Source::Literal(literal) => {
                let is_bool = literal.to_string().starts_with("1'");
                let width = if is_bool { 1 } else { UNSIZED };
                (width, Kind::Number(literal_value(literal)))
            }
            Source::Slice(base, width, low) => return self.select(base, self.fixed(low)?, *width),
            Source::Index(base, index) => return self.index(base, self.expr(index)?),
            Source::IndexReplace(value, bit, level) => {
                let (value, bit) = (boxed(value)?, self.fixed(bit)?);
                ensure!(value.width <= 32, "`replace_bit` is wrong above 32 bits");
                ensure!(
                    bit < value.width,
                    "bit {bit} of `{}` is out of range",
                    self.context.text(&value)
                );
                (value.width, Kind::Replace(value, bit, boxed(level)?))
            }
            Source::Paren(inner) => {
                let inner = boxed(inner)?;
                (inner.width, Kind::Paren(inner))
            }
            Source::Cast(inner, width) => {
                let inner = self.sized(self.expr(inner)?, *width)?;
                ensure!(
                    inner.width <= *width || matches!(inner.kind, Kind::Select(..)),
                    "put `{}` in a Local before narrowing it",
                    self.context.text(&inner)
                );
                (*width, Kind::Cast(Box::new(inner)))
            }
            Source::Unary(op, inner) => {
                let (op, inner) = (unary_operator(op)?, boxed(inner)?);
                let width = if op == UnaryOp::Not { inner.width } else { 1 };
                (width, Kind::Unary(op, inner))
            }
            Source::Binary(a, op, b) => return self.binary(self.expr(a)?, op, self.expr(b)?),
            Source::Signed(_) | Source::Unsigned(_) => bail!("avoid `Signed`: use `Bits`"),
        };
        Ok(Expr { kind, width })
    }

    pub fn whole_signal(&self, source: &Source) -> Result<SignalId> {
        let expr = self.expr(source)?;
        match (source, &expr.kind) {
            (Source::Signal(_), Kind::Select(signal, _)) => Ok(*signal),
            _ => bail!(
                "Verilog cannot select bits of `{}`: put it in a Local first",
                self.context.text(&expr)
            ),
        }
    }

    pub fn fixed(&self, source: &Source) -> Result<usize> {
        let expr = self.expr(source)?;
        let value = self.constant(&expr).and_then(|value| value.try_into().ok());
        value.with_context(|| {
            let position = self.context.text(&expr);
            format!("the bit position `{position}` must be fixed: shift instead")
        })
    }

    /// Reads the pattern of a match arm.
    pub fn label(&self, pattern: &str, width: usize) -> Result<Expr> {
        let label = self.sized(self.signal(pattern)?, width)?;
        ensure!(
            self.constant(&label).is_some(),
            "`{pattern}` is not constant"
        );
        Ok(label)
    }

    /// Gives a literal the width that Rust's types give it.
    pub fn sized(&self, expr: Expr, width: usize) -> Result<Expr> {
        if expr.width != UNSIZED || width == UNSIZED {
            return Ok(expr);
        }
        match self.constant(&expr) {
            Some(value) if value <= ones(width) => Ok(Expr::number(value, width)),
            _ => bail!("`{}` does not fit {width} bits", self.context.text(&expr)),
        }
    }

    fn constant(&self, expr: &Expr) -> Option<u128> {
        self.context.netlist.constant(expr)
    }

    /// Returns the value of a number or a loop variable.
    fn term(&self, text: &str) -> Option<usize> {
        let variable = self.loops.iter().rev().find(|(name, _)| name == text);
        variable.map(|&(_, pass)| pass).or(text.parse().ok())
    }

    fn array_index(&self, text: &str) -> Option<usize> {
        if let Some((a, b)) = text.split_once('+') {
            Some(self.term(a)? + self.term(b)?)
        } else if let Some((a, b)) = text.split_once('-') {
            self.term(a)?.checked_sub(self.term(b)?)
        } else {
            self.term(text)
        }
    }

    fn signal(&self, name: &str) -> Result<Expr> {
        if let Some(value) = self.term(name) {
            return Ok(Expr::number(value as u128, UNSIZED));
        }
        let mut name = name.trim_end_matches("$next").replace('\n', "");
        if let Some((before, rest)) = name.split_once('[')
            && let Some((index, after)) = rest.split_once(']')
        {
            let index = (self.array_index(index))
                .with_context(|| format!("`{name}`: index with `i`, `i + n` or `i - n`"))?;
            name = format!("{before}${index}{after}");
        }
        let signal = self.context.symbols.get(&name)?;
        Ok(Expr::select(signal, 0, self.context.netlist[signal].width))
    }

    fn select(&self, base: &Source, low: usize, width: usize) -> Result<Expr> {
        let signal = self.whole_signal(base)?;
        ensure!(
            low + width <= self.context.netlist[signal].width,
            "bit {} of `{}` is out of range",
            low + width - 1,
            self.context.name(signal)
        );
        Ok(Expr::select(signal, low, width))
    }

    fn index(&self, base: &Source, index: Expr) -> Result<Expr> {
        if let Some(bit) = self.constant(&index) {
            return self.select(base, bit as usize, 1);
        }
        let signal = self.whole_signal(base)?;
        let width = self.context.netlist[signal].width;
        ensure!(
            ones(index.width) < width as u128,
            "`{}` can be out of range for `{}`",
            self.context.text(&index),
            self.context.name(signal)
        );
        let kind = Kind::Index(Box::new(Expr::select(signal, 0, width)), Box::new(index));
        Ok(Expr { kind, width: 1 })
    }

    fn binary(&self, a: Expr, op: &VerilogOp, b: Expr) -> Result<Expr> {
        let Some(op) = binary_operator(op) else {
            let factor = |expr: &Expr| self.constant(expr).filter(|_| expr.width == UNSIZED);
            let (a, b) = (factor(&a).zip(factor(&b)))
                .context("rust-hdl's product is wider than Verilog's: shift and add instead")?;
            return Ok(Expr::number(a.wrapping_mul(b), UNSIZED));
        };
        let (a, b) = if op.is_shift() {
            (a, self.sized(b, 8)?)
        } else {
            let a = self.sized(a, b.width)?;
            let b = self.sized(b, a.width)?;
            (a, b)
        };
        let width = if op.is_comparison() { 1 } else { a.width };
        let kind = Kind::Binary(Box::new(a), op, Box::new(b));
        Ok(Expr { kind, width })
    }
}

fn unary_operator(op: &VerilogOpUnary) -> Result<UnaryOp> {
    Ok(match op {
        VerilogOpUnary::Not => UnaryOp::Not,
        VerilogOpUnary::All => UnaryOp::All,
        VerilogOpUnary::Any => UnaryOp::Any,
        VerilogOpUnary::Xor => UnaryOp::Parity,
        VerilogOpUnary::Neg => bail!("avoid `Signed`: use `Bits`, and negate with `!x + 1`"),
    })
}

/// Returns `None` for multiplication, which a netlist does not have.
fn binary_operator(op: &VerilogOp) -> Option<Op> {
    Some(match op {
        VerilogOp::Mul => return None,
        VerilogOp::Add => Op::Add,
        VerilogOp::Sub => Op::Sub,
        VerilogOp::LogicalAnd => Op::LogicalAnd,
        VerilogOp::LogicalOr => Op::LogicalOr,
        VerilogOp::BitXor => Op::Xor,
        VerilogOp::BitAnd => Op::And,
        VerilogOp::BitOr => Op::Or,
        VerilogOp::Shl => Op::Shl,
        VerilogOp::Shr => Op::Shr,
        VerilogOp::Eq => Op::Eq,
        VerilogOp::Lt => Op::Lt,
        VerilogOp::Le => Op::Le,
        VerilogOp::Ne => Op::Ne,
        VerilogOp::Ge => Op::Ge,
        VerilogOp::Gt => Op::Gt,
    })
}
