//! Splits a kernel into one process for each signal, having checked that this is sound.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail, ensure};

use super::expr::{Expr, ones};
use super::kernel::Statement;
use super::names::{Symbol, Symbols};

/// For each signal, the bits that are assigned on every path so far.
type Assigned = HashMap<String, u128>;

/// Fails on a latch, on a read before a write, and on a write after another signal's read.
pub fn check(block: &[Statement], symbols: &Symbols) -> Result<()> {
    let mut assigned = Assigned::new();
    check_block(block, &mut assigned, &mut HashSet::new())?;
    for symbol in symbols.iter().filter(|symbol| symbol.driven) {
        ensure!(
            assigned.get(&symbol.printed) == Some(&ones(symbol.width)),
            "`{}` is not assigned on every path, so it would be a latch",
            symbol.printed
        );
    }
    Ok(())
}

fn check_block(
    block: &[Statement],
    assigned: &mut Assigned,
    used: &mut HashSet<String>,
) -> Result<()> {
    for statement in block {
        let (test, branches) = match statement {
            Statement::Assign { target, low, value } => {
                check_reads(value, Some(target), assigned, used)?;
                let name = &target.printed;
                ensure!(!used.contains(name), "`{name}` changes after it was used");
                *assigned.entry(name.clone()).or_default() |= ones(value.width) << low;
                continue;
            }
            Statement::If(test, then, otherwise) => (test, vec![then, otherwise]),
            Statement::Match(subject, arms, default) => {
                let bodies = arms.iter().map(|(_, body)| body);
                (subject, bodies.chain([default]).collect())
            }
        };
        check_reads(test, None, assigned, used)?;
        let mut outcomes = Vec::new();
        for branch in branches {
            let mut outcome = assigned.clone();
            check_block(branch, &mut outcome, used)?;
            outcomes.push(outcome);
        }
        *assigned = outcomes.pop().unwrap_or_default();
        for (name, bits) in assigned.iter_mut() {
            for outcome in &outcomes {
                *bits &= outcome.get(name).unwrap_or(&0);
            }
        }
    }
    Ok(())
}

fn check_reads(
    expr: &Expr,
    target: Option<&Symbol>,
    assigned: &Assigned,
    used: &mut HashSet<String>,
) -> Result<()> {
    let mut too_early = None;
    expr.for_each_read(&mut |symbol, bits| {
        let name = &symbol.printed;
        if symbol.driven && assigned.get(name).unwrap_or(&0) & bits != bits {
            too_early = Some(name.clone());
        }
        if target.is_none_or(|target| target.printed != *name) {
            used.insert(name.clone());
        }
    });
    match too_early {
        Some(name) => bail!("`{name}` is read before it is assigned"),
        None => Ok(()),
    }
}

/// The statements that decide `signal`, without the branches that constants rule out.
pub fn process_for(signal: &Symbol, block: &[Statement]) -> Vec<Statement> {
    let mut kept = Vec::new();
    collect(signal, block, &mut kept);
    kept
}

fn collect(signal: &Symbol, block: &[Statement], kept: &mut Vec<Statement>) {
    for statement in block {
        match statement {
            Statement::Assign { target, value, .. } if target.printed == signal.printed => {
                if value.width == signal.width && !reads(value, signal) {
                    kept.clear();
                }
                kept.push(statement.clone());
            }
            Statement::Assign { .. } => {}
            Statement::If(test, then, otherwise) => match test.constant() {
                Some(0) => collect(signal, otherwise, kept),
                Some(_) => collect(signal, then, kept),
                None => {
                    let (then, otherwise) =
                        (process_for(signal, then), process_for(signal, otherwise));
                    if !then.is_empty() || !otherwise.is_empty() {
                        kept.push(Statement::If(test.clone(), then, otherwise));
                    }
                }
            },
            Statement::Match(subject, arms, default) => {
                if let Some(value) = subject.constant() {
                    let arm = arms.iter().find(|arm| arm.0.constant() == Some(value));
                    collect(signal, arm.map_or(default, |arm| &arm.1), kept);
                    continue;
                }
                let default = process_for(signal, default);
                let arms: Vec<_> = (arms.iter())
                    .map(|(label, body)| (label.clone(), process_for(signal, body)))
                    .filter(|(_, body)| !body.is_empty() || !default.is_empty())
                    .collect();
                if !arms.is_empty() || !default.is_empty() {
                    kept.push(Statement::Match(subject.clone(), arms, default));
                }
            }
        }
    }
}

fn reads(expr: &Expr, signal: &Symbol) -> bool {
    let mut found = false;
    expr.for_each_read(&mut |symbol, _| found |= symbol.printed == signal.printed);
    found
}

/// Whether each bit of `signal` is assigned once, unconditionally, so that `assign` will do.
pub fn is_continuous(signal: &Symbol, process: &[Statement]) -> bool {
    let mut total = 0;
    process.iter().all(|statement| match statement {
        Statement::Assign { value, .. } => {
            total += value.width;
            total <= signal.width && !reads(value, signal)
        }
        _ => false,
    })
}

/// The value of a process that reads only constants. As an `always`, it would never run.
pub fn constant_result(signal: &Symbol, process: &[Statement]) -> Option<u128> {
    process.iter().try_fold(0, |so_far, statement| {
        let Statement::Assign { low, value, .. } = statement else {
            return None;
        };
        let itself = |symbol: &Symbol| (symbol.printed == signal.printed).then_some(so_far);
        let bits = value.evaluate(&|symbol| symbol.constant.or(itself(symbol)))?;
        Some((so_far & !(ones(value.width) << low)) | (bits << low))
    })
}
