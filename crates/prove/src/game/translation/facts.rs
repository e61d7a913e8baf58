//! Keeps what is known of some terms, and asks z3 about them. Each query gets only the facts that bear on it.

use std::collections::BTreeSet;
use std::time::Instant;

use anyhow::{Result, ensure};
use z3::{Params, SatResult, Tactic};

use crate::deadline::check_by;
use crate::game::formula::Formula;
use crate::game::machine::OutOfTime;
use crate::game::term::{Term, Terms};

pub struct Fact {
    pub condition: Term,
    /// The fact bears on a query that depends on all of these.
    pub subjects: Vec<Term>,
    pub is_definition: bool,
}

/// Returns whether `event` can happen, given those of `facts` that bear on it.
pub fn is_possible<'f>(
    terms: &Terms,
    facts: impl Iterator<Item = &'f Fact>,
    event: Term,
    deadline: Instant,
) -> Result<bool> {
    let (mut others, mut parts) = (Vec::from_iter(facts), BTreeSet::new());
    let (mut query, mut waiting) = (vec![event], vec![event]);
    while !waiting.is_empty() {
        while let Some(term) = waiting.pop() {
            if parts.insert(term) {
                waiting.extend(terms.node(term).parts());
            }
        }
        let is_there = |term: &Term| parts.contains(term) || terms.node(*term).is_constant();
        waiting.extend(
            others
                .extract_if(.., |it| it.subjects.iter().all(is_there))
                .map(|it| it.condition),
        );
        query.extend(&waiting);
    }

    // z3's older simplex is about twice as quick on these queries.
    let mut params = Params::new();
    params.set_u32("arith.solver", 2);
    let solver = Tactic::new("simplify")
        .and_then(&Tactic::new("smt"))
        .solver();
    solver.set_params(&params);
    let mut formula = Formula::default();
    query
        .into_iter()
        .for_each(|it| solver.assert(formula.condition(terms, it)));
    formula.facts.iter().for_each(|it| solver.assert(it));
    let outcome = check_by(deadline, &solver, &[]);
    ensure!(outcome != SatResult::Unknown, OutOfTime);
    Ok(outcome == SatResult::Sat)
}
