//! Reads a `#[hdl_gen]` kernel: unrolls loops, resolves names and infers widths.

use anyhow::{Context, Result, bail, ensure};
use rust_hdl::prelude::ast::{
    VerilogBlockOrConditional as Else, VerilogExpression as Source, VerilogOp as Op,
    VerilogOpUnary as UnaryOp, VerilogStatement,
};

use super::expr::{Expr, Kind, is_comparison, ones};
use super::hierarchy::literal_value;
use super::names::{Symbol, Symbols};

/// The width of a literal until its neighbour gives it one.
const UNSIZED: usize = 128;

#[derive(Clone)]
pub enum Statement {
    /// `value.width` bits of `target`, from bit `low` up.
    Assign {
        target: Symbol,
        low: usize,
        value: Expr,
    },
    If(Expr, Vec<Statement>, Vec<Statement>),
    /// The subject, the labelled arms, and the default arm.
    Match(Expr, Vec<(Expr, Vec<Statement>)>, Vec<Statement>),
}

pub fn read(source: &[VerilogStatement], symbols: &Symbols) -> Result<Vec<Statement>> {
    let loops = Vec::new();
    Reader { symbols, loops }.block(source)
}

struct Reader<'a> {
    symbols: &'a Symbols,
    loops: Vec<(String, usize)>,
}

impl Reader<'_> {
    fn block(&mut self, source: &[VerilogStatement]) -> Result<Vec<Statement>> {
        let mut block = Vec::new();
        for statement in source {
            self.statement(statement, &mut block)?;
        }
        Ok(block)
    }

    fn statement(&mut self, source: &VerilogStatement, block: &mut Vec<Statement>) -> Result<()> {
        match source {
            VerilogStatement::Assignment(target, value) => {
                let target = self.whole_signal(target)?;
                let width = target.width;
                block.push(self.assign(target, 0, width, value)?);
            }
            VerilogStatement::SliceAssignment {
                base,
                width,
                offset,
                replacement,
            } => {
                let low = self.fixed(offset)?;
                block.push(self.assign(self.whole_signal(base)?, low, *width, replacement)?);
            }
            VerilogStatement::If(branch) => {
                let otherwise = match &branch.otherwise {
                    Else::Block(body) => self.block(body)?,
                    Else::Conditional(next) => self.block(std::slice::from_ref(next))?,
                    Else::None => Vec::new(),
                };
                let test = self.expr(&branch.test)?;
                block.push(Statement::If(test, self.block(&branch.then)?, otherwise));
            }
            VerilogStatement::Match(choice) => {
                let subject = self.expr(&choice.test)?;
                let (mut arms, mut default) = (Vec::new(), Vec::new());
                for case in &choice.cases {
                    let body = self.block(&case.block)?;
                    if case.condition == "default" {
                        default = body;
                    } else if let Ok(value) = case.condition.parse() {
                        arms.push((Expr::number(value, subject.width), body));
                    } else {
                        let label = self.signal(&case.condition);
                        arms.push((label.context("match on variants or decimals only")?, body));
                    }
                }
                block.push(Statement::Match(subject, arms, default));
            }
            VerilogStatement::Loop(repeat) => {
                for pass in repeat.from.as_usize()..repeat.to.as_usize() {
                    self.loops.push((repeat.index.clone(), pass));
                    block.extend(self.block(&repeat.block)?);
                    self.loops.pop();
                }
            }
            VerilogStatement::Macro(body) => block.extend(self.block(body)?),
            VerilogStatement::Comment(_) => {}
            VerilogStatement::Link(_) => bail!("assign each signal instead of `link` or `join`"),
        }
        Ok(())
    }

    fn assign(
        &self,
        target: Symbol,
        low: usize,
        width: usize,
        value: &Source,
    ) -> Result<Statement> {
        ensure!(target.driven, "`{}` is an input", target.printed);
        let value = sized(self.expr(value)?, width)?;
        ensure!(value.width == width, "`{value}` is not {width} bits wide");
        Ok(Statement::Assign { target, low, value })
    }

    /// The value of a number or a loop variable.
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
        let symbol = self.symbols.get(&name)?.clone();
        let width = symbol.width;
        let kind = Kind::Select(symbol, 0);
        Ok(Expr { kind, width })
    }

    fn whole_signal(&self, source: &Source) -> Result<Symbol> {
        let expr = self.expr(source)?;
        match (source, &expr.kind) {
            (Source::Signal(_), Kind::Select(symbol, _)) => Ok(symbol.clone()),
            _ => bail!("Verilog cannot select bits of `{expr}`: put it in a Local first"),
        }
    }

    fn fixed(&self, source: &Source) -> Result<usize> {
        let expr = self.expr(source)?;
        let value = expr.constant().and_then(|value| value.try_into().ok());
        value.with_context(|| format!("the bit position `{expr}` must be fixed: shift instead"))
    }

    fn select(&self, base: &Source, low: usize, width: usize) -> Result<Expr> {
        let symbol = self.whole_signal(base)?;
        ensure!(
            low + width <= symbol.width,
            "bit {} of `{}` is out of range",
            low + width - 1,
            symbol.printed
        );
        let kind = Kind::Select(symbol, low);
        Ok(Expr { kind, width })
    }

    fn expr(&self, source: &Source) -> Result<Expr> {
        let boxed = |source: &Source| self.expr(source).map(Box::new);
        let (width, kind) = match source {
            Source::Signal(name) => return self.signal(name),
            Source::Literal(literal) => {
                let is_bool = literal.to_string().starts_with("1'");
                let width = if is_bool { 1 } else { UNSIZED };
                (width, Kind::Number(literal_value(literal)))
            }
            Source::Slice(base, width, low) => return self.select(base, self.fixed(low)?, *width),
            Source::Index(base, index) => {
                let index = boxed(index)?;
                if let Some(bit) = index.constant() {
                    return self.select(base, bit as usize, 1);
                }
                let symbol = self.whole_signal(base)?;
                ensure!(
                    ones(index.width) < symbol.width as u128,
                    "`{index}` can be out of range for `{}`",
                    symbol.printed
                );
                (1, Kind::Index(symbol, index))
            }
            Source::IndexReplace(value, bit, level) => {
                let value = boxed(value)?;
                ensure!(value.width <= 32, "`replace_bit` is wrong above 32 bits");
                let width = value.width;
                (width, Kind::Replace(value, self.fixed(bit)?, boxed(level)?))
            }
            Source::Paren(inner) => {
                let inner = boxed(inner)?;
                (inner.width, Kind::Paren(inner))
            }
            Source::Cast(inner, width) => {
                let inner = sized(self.expr(inner)?, *width)?;
                ensure!(
                    inner.width <= *width || matches!(inner.kind, Kind::Select(..)),
                    "put `{inner}` in a Local before narrowing it"
                );
                (*width, Kind::Cast(Box::new(inner)))
            }
            Source::Unary(op, inner) => {
                let inner = boxed(inner)?;
                let reduces = !matches!(op, UnaryOp::Not | UnaryOp::Neg);
                let width = if reduces { 1 } else { inner.width };
                (width, Kind::Unary(op.clone(), inner))
            }
            Source::Binary(a, op, b) => return binary(self.expr(a)?, op, self.expr(b)?),
            Source::Signed(_) | Source::Unsigned(_) => bail!("avoid `Signed`: use `Bits`"),
        };
        Ok(Expr { kind, width })
    }
}

fn binary(a: Expr, op: &Op, b: Expr) -> Result<Expr> {
    let (a, b) = if matches!(op, Op::Shl | Op::Shr) {
        (a, sized(b, 8)?)
    } else {
        let a = sized(a, b.width)?;
        let b = sized(b, a.width)?;
        (a, b)
    };
    ensure!(
        !matches!(op, Op::Mul) || a.width == UNSIZED,
        "rust-hdl's product is wider than Verilog's: shift and add instead"
    );
    let width = if is_comparison(op) { 1 } else { a.width };
    let kind = Kind::Binary(Box::new(a), op.clone(), Box::new(b));
    Ok(Expr { kind, width })
}

/// Gives a literal the width that Rust's types give it.
fn sized(expr: Expr, width: usize) -> Result<Expr> {
    if expr.width != UNSIZED || width == UNSIZED {
        return Ok(expr);
    }
    match expr.constant() {
        Some(value) if value <= ones(width) => Ok(Expr::number(value, width)),
        _ => bail!("`{expr}` does not fit {width} bits"),
    }
}
