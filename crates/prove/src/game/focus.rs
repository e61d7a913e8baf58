//! A focus is the part of a game that one attempt at a proof follows. This is known as localisation.
//!
//! A cell outside the focus may hold anything in its range at the top of each loop. A comparison that depends on no
//! cell in the focus may come out either way. Both only add runs, so a proof still holds for the game.

use std::collections::{BTreeMap, BTreeSet};

use super::loops::{LoopVariable, Summary};
use super::state::Cell;
use super::term::{Node, Term, Terms};

pub struct Focus<'a> {
    pub terms: &'a Terms,
    /// The last of these is the loop over the steps.
    pub summaries: &'a [Summary],
    /// This maps the `top` of each loop variable in the focus to its loop, and to itself.
    pub tops: BTreeMap<Term, (usize, LoopVariable)>,
    /// These comparisons are left to the solver.
    pub free: BTreeSet<Term>,
}

impl<'a> Focus<'a> {
    fn on(terms: &'a Terms, summaries: &'a [Summary], is_followed: impl Fn(Cell) -> bool) -> Self {
        let mut tops = BTreeMap::new();
        for (number, summary) in summaries.iter().enumerate() {
            let followed = summary.variables.iter().filter(|it| is_followed(it.cell));
            tops.extend(followed.map(|it| (it.top, (number, *it))));
        }
        Self {
            terms,
            summaries,
            tops,
            free: BTreeSet::new(),
        }
    }

    /// Returns wider and wider focuses for a proof of `condition`. The last leaves nothing out. The others have what the
    /// condition reads, and more and more of the `named` cells, which are the author's own variables.
    pub fn widening(
        terms: &'a Terms,
        summaries: &'a [Summary],
        condition: Term,
        read: &BTreeSet<Cell>,
        named: &BTreeSet<Cell>,
    ) -> Vec<Self> {
        let whole = Self::on(terms, summaries, |_| true);
        let (mut cells, mut focuses) = (read.clone(), Vec::new());
        loop {
            let focus = Self::on(terms, summaries, |cell| cells.contains(&cell));
            let met = focus
                .cone(condition)
                .into_iter()
                .filter_map(|it| whole.tops.get(&it));
            let more: Vec<_> = met
                .map(|it| it.1.cell)
                .filter(|it| named.contains(it) && !cells.contains(it))
                .collect();
            focuses.push(focus.with_free_comparisons());
            if more.is_empty() {
                focuses.push(whole);
                return focuses;
            }
            cells.extend(more);
        }
    }

    fn with_free_comparisons(mut self) -> Self {
        let (terms, mut followed) = (self.terms, BTreeSet::new());
        for term in terms.all() {
            let parts = terms.node(term).parts();
            if self.tops.contains_key(&term) || parts.iter().any(|it| followed.contains(it)) {
                followed.insert(term);
            } else if let Node::Less(..) | Node::Equal(..) = terms.node(term)
                // A comparison of plain unknowns costs the solver nothing.
                && parts.iter().any(|&it| !terms.node(it).parts().is_empty())
            {
                self.free.insert(term);
            }
        }
        self
    }

    pub fn parts(&self, term: Term) -> Vec<Term> {
        match self.free.contains(&term) {
            true => Vec::new(),
            false => self.terms.node(term).parts(),
        }
    }

    /// Returns every term that `root` depends on, in any round of any loop.
    pub fn cone(&self, root: Term) -> BTreeSet<Term> {
        let (mut seen, mut waiting) = (BTreeSet::new(), vec![root]);
        while let Some(term) = waiting.pop() {
            if !seen.insert(term) {
                continue;
            }
            waiting.extend(self.parts(term));
            if let Some(&(number, variable)) = self.tops.get(&term) {
                waiting.extend([variable.entry, variable.next, self.summaries[number].again]);
            }
        }
        seen
    }
}
