//! Turns terms into z3's, as linear integer arithmetic. Each integer is counted in its own unit.

use std::collections::{BTreeMap, BTreeSet};

use num_integer::gcd;
use z3::ast::{Bool, Dynamic, Int};

use super::arithmetic::ONE;
use super::term::{Node, Term, Terms};

#[derive(Default)]
pub struct Formula {
    /// These stand for the unknowns, and `facts` keeps them in their ranges.
    pub variables: Vec<Dynamic>,
    pub facts: Vec<Bool>,
    free: BTreeSet<Term>,
    wholeness: BTreeMap<Term, Bool>,
    known: BTreeMap<Term, Dynamic>,
}

impl Formula {
    /// Returns a formula in which each of `free` may be anything, whatever it is made of.
    pub fn with_free(free: BTreeSet<Term>) -> Self {
        Self {
            free,
            ..Self::default()
        }
    }

    pub fn has(&self, term: Term) -> bool {
        self.known.contains_key(&term)
    }

    pub fn condition(&mut self, terms: &Terms, term: Term) -> Bool {
        self.of(terms, term).as_bool().expect("it is a condition")
    }

    /// Returns an integer term divided by `unit`, which must divide the term's own.
    pub fn counted_in(&mut self, terms: &Terms, term: Term, unit: i64) -> Int {
        if let Node::Number(number) = terms.node(term) {
            return Int::from_i64(number / unit);
        }
        let own = self.of(terms, term).as_int().expect("it is an integer");
        match terms.unit(term) / unit {
            1 => own,
            factor => own * factor,
        }
    }

    /// Returns a condition under which `term` is a whole number, judged by how it is made. An unknown has a flag of its own
    /// for that. z3 finds invariants about such flags at once, and about remainders hardly ever.
    pub fn is_whole(&mut self, terms: &Terms, term: Term) -> Bool {
        if let Some(known) = self.wholeness.get(&term) {
            return known.clone();
        }
        let made = match terms.node(term) {
            _ if terms.unit(term) % ONE == 0 => Bool::from_bool(true),
            node if matches!(node, Node::Unknown(..)) || self.free.contains(&term) => {
                let (flag, ones) = (Bool::fresh_const("whole"), Int::fresh_const("ones"));
                self.variables
                    .extend([flag.clone().into(), ones.clone().into()]);
                let value = self.counted_in(terms, term, 1);
                self.facts.push(flag.implies(value.eq(ones * ONE)));
                flag
            }
            Node::Sum(a, b) => self.is_whole(terms, a) & self.is_whole(terms, b),
            Node::Scaled(a, _) => self.is_whole(terms, a),
            Node::Choice(condition, a, b) => self
                .condition(terms, condition)
                .ite(&self.is_whole(terms, a), &self.is_whole(terms, b)),
            _ => Bool::from_bool(false),
        };
        self.wholeness.insert(term, made.clone());
        made
    }

    fn both(&mut self, terms: &Terms, pair: [Term; 2]) -> [Int; 2] {
        let unit = gcd(terms.unit(pair[0]), terms.unit(pair[1]));
        pair.map(|it| self.counted_in(terms, it, unit))
    }

    pub fn of(&mut self, terms: &Terms, term: Term) -> Dynamic {
        if let Some(known) = self.known.get(&term) {
            return known.clone();
        }
        let unit = terms.unit(term);
        let made: Dynamic = match terms.node(term) {
            Node::Number(number) => Int::from_i64(number.signum()).into(),
            Node::Unknown(_, range) => {
                let [low, high] = [range.low, range.high].map(|it| Int::from_i64(it / unit));
                if range.count() == 2 {
                    let is_high = Bool::fresh_const("unknown");
                    self.variables.push(is_high.clone().into());
                    is_high.ite(&high, &low).into()
                } else {
                    let variable = Int::fresh_const("unknown");
                    self.variables.push(variable.clone().into());
                    self.facts.extend([variable.ge(low), variable.le(high)]);
                    variable.into()
                }
            }
            node if self.free.contains(&term) => {
                let variable: Dynamic = match node.is_condition() {
                    true => Bool::fresh_const("free").into(),
                    false => Int::fresh_const("free").into(),
                };
                self.variables.push(variable.clone());
                variable
            }
            Node::Sum(a, b) => Int::add(&self.both(terms, [a, b])).into(),
            Node::Scaled(a, factor) => self
                .counted_in(terms, a, terms.unit(a) * factor.signum())
                .into(),
            node @ (Node::Quotient(a, divisor) | Node::Remainder(a, divisor)) => {
                let common = gcd(terms.unit(a), divisor);
                match node {
                    _ if common == divisor => self.of(terms, a),
                    Node::Quotient(..) => self
                        .counted_in(terms, a, common)
                        .div(divisor / common)
                        .into(),
                    _ => self
                        .counted_in(terms, a, common)
                        .modulo(divisor / common)
                        .into(),
                }
            }
            Node::Choice(condition, a, b) => {
                let [a, b] = self.both(terms, [a, b]);
                self.condition(terms, condition).ite(&a, &b).into()
            }
            Node::Truth(is_so) => Bool::from_bool(is_so).into(),
            Node::Less(a, b) => {
                let [a, b] = self.both(terms, [a, b]);
                a.lt(b).into()
            }
            Node::Equal(a, b) => {
                let [a, b] = self.both(terms, [a, b]);
                a.eq(b).into()
            }
            Node::Not(a) => self.condition(terms, a).not().into(),
            Node::And(a, b) => (self.condition(terms, a) & self.condition(terms, b)).into(),
        };
        self.known.insert(term, made.clone());
        made
    }
}
