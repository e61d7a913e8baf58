//! Checks that a kernel is plain combinational logic, whose signals can be worked out one by one.

use std::collections::HashSet;

use anyhow::{Result, bail, ensure};

use super::symbols::Context;
use crate::expr::{Expr, Kind};
use crate::statement::{BitSets, Statement, on_both_paths};
use crate::{Role, SignalId, ones};

/// Fails on a latch, on a read before a write, and on a write after another signal's read.
pub fn check(kernel: &[Statement], context: Context) -> Result<()> {
    let used = HashSet::new();
    let assigned = Checker { context, used }.block(kernel, BitSets::new())?;
    for signal in context.driven() {
        ensure!(
            assigned.get(&signal) == Some(&ones(context.netlist[signal].width)),
            "`{}` is not assigned on every path, so it would be a latch",
            context.name(signal)
        );
    }
    Ok(())
}

struct Checker<'a> {
    context: Context<'a>,
    used: HashSet<SignalId>,
}

impl Checker<'_> {
    /// Takes and returns the bits that are assigned on every path so far.
    fn block(&mut self, block: &[Statement], mut assigned: BitSets) -> Result<BitSets> {
        for statement in block {
            match statement {
                Statement::Assign { target, low, value } => {
                    self.reads(value, &assigned)?;
                    let name = self.context.name(*target);
                    ensure!(
                        !self.used.contains(target),
                        "`{name}` changes after it was used"
                    );
                    // In rust-hdl, `val` of a child's input returns what the simulator's last pass left, not
                    // what this pass has assigned.
                    ensure!(
                        self.context.netlist[*target].role != Role::Input
                            || !value.reads_its_target(),
                        "`{name}` is made from itself: work it out in a Local"
                    );
                    *assigned.entry(*target).or_default() |= ones(value.width) << low;
                }
                Statement::If(test, ..) | Statement::Match(test, ..) => {
                    self.reads(test, &assigned)?;
                    let branches = statement.branches().into_iter();
                    let outcomes = branches.map(|branch| self.block(branch, assigned.clone()));
                    let outcomes = outcomes.collect::<Result<Vec<_>>>()?;
                    assigned = outcomes
                        .into_iter()
                        .reduce(on_both_paths)
                        .unwrap_or_default();
                }
            }
        }
        Ok(assigned)
    }

    fn reads(&mut self, expr: &Expr, assigned: &BitSets) -> Result<()> {
        let mut too_early = None;
        expr.for_each_leaf(&mut |leaf| {
            let (Kind::Select(signal, low) | Kind::SoFar(signal, low)) = leaf.kind else {
                return;
            };
            let bits = ones(leaf.width) << low;
            if self.context.drives(signal) && assigned.get(&signal).unwrap_or(&0) & bits != bits {
                too_early = Some(signal);
            }
            if !leaf.reads_its_target() {
                self.used.insert(signal);
            }
        });
        match too_early {
            Some(signal) => bail!(
                "`{}` is read before it is assigned",
                self.context.name(signal)
            ),
            None => Ok(()),
        }
    }
}
