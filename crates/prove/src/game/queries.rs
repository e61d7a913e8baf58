//! Asks z3 what ranges cannot show, because it depends on how two values are related.

use z3::ast::{Bool, Int};
use z3::{SatResult, Solver};

use super::arithmetic::Value;
use super::formula::Formula;
use super::machine::Machine;
use super::state::State;
use super::term::Term;
use crate::deadline::check_by;

impl Machine<'_> {
    /// Returns whether `condition` is false whenever the program is in `state`.
    pub fn is_ruled_out(&self, condition: Term, state: &State) -> bool {
        let mut formula = Formula::default();
        let condition = formula.condition(&self.math.terms, condition);
        self.denies(&self.solver(formula, state), condition)
    }

    /// Returns the most that `value` can be in `state`, if it is sure to be from 0 to below `limit`.
    pub fn greatest(&self, value: Value, limit: usize, state: &State) -> Option<usize> {
        let mut formula = Formula::default();
        let value: Int = formula.counted_in(&self.math.terms, value.term, 1);
        let solver = self.solver(formula, state);
        let is_below = |limit: usize| self.denies(&solver, value.ge(limit as i64));
        if !self.denies(&solver, value.lt(0)) || !is_below(limit) {
            return None;
        }
        let limits = Vec::from_iter(1..=limit);
        Some(limits.partition_point(|&it| !is_below(it)))
    }

    /// Returns a solver that knows the unknowns of `formula`, and the ranges to which branches have narrowed its terms.
    fn solver(&self, mut formula: Formula, state: &State) -> Solver {
        let solver = Solver::new();
        for value in &state.cells {
            if formula.has(value.term) {
                let number = formula.counted_in(&self.math.terms, value.term, 1);
                solver.assert(number.ge(value.range.low) & number.le(value.range.high));
            }
        }
        formula.facts.iter().for_each(|fact| solver.assert(fact));
        solver
    }

    fn denies(&self, solver: &Solver, claim: Bool) -> bool {
        check_by(self.deadline, solver, &[claim]) == SatResult::Unsat
    }
}
