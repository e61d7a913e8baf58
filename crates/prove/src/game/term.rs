//! A term is an integer or a condition that depends on unknowns. Equal terms are stored once.
//!
//! These are kept apart from z3's, so that a query can leave out whatever a promise does not depend on.

use indexmap::IndexMap;
use num_integer::gcd;

use super::range::Range;

/// A term is greater than all that were made before it, and so than all its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term(usize);

pub const FALSE: Term = Term(0);
pub const TRUE: Term = Term(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Number(i64),
    /// The term is the unknown's own, which makes it differ from every other.
    Unknown(Term, Range),
    Sum(Term, Term),
    Scaled(Term, i64),
    /// These two have a positive divisor, and round down.
    Quotient(Term, i64),
    Remainder(Term, i64),
    Choice(Term, Term, Term),

    Truth(bool),
    Less(Term, Term),
    Equal(Term, Term),
    Not(Term),
    And(Term, Term),
}

impl Node {
    pub fn parts(self) -> Vec<Term> {
        match self {
            Self::Number(_) | Self::Unknown(..) | Self::Truth(_) => Vec::new(),
            Self::Scaled(a, _) | Self::Quotient(a, _) | Self::Remainder(a, _) | Self::Not(a) => {
                vec![a]
            }
            Self::Sum(a, b) | Self::Less(a, b) | Self::Equal(a, b) | Self::And(a, b) => vec![a, b],
            Self::Choice(condition, a, b) => vec![condition, a, b],
        }
    }

    pub fn is_condition(self) -> bool {
        matches!(
            self,
            Self::Truth(_) | Self::Less(..) | Self::Equal(..) | Self::Not(_) | Self::And(..)
        )
    }

    pub fn is_constant(self) -> bool {
        matches!(self, Self::Number(_) | Self::Truth(_))
    }
}

/// Each node is stored with its unit.
pub struct Terms(IndexMap<Node, i64>);

impl Default for Terms {
    fn default() -> Self {
        Self(
            [false, true]
                .into_iter()
                .map(|it| (Node::Truth(it), 0))
                .collect(),
        )
    }
}

impl Terms {
    pub fn node(&self, term: Term) -> Node {
        *self.0.get_index(term.0).expect("it has been made").0
    }

    /// Returns a number that divides the term, whatever its unknowns are. The solver counts in these, and so need not
    /// find out that a value is whole.
    pub fn unit(&self, term: Term) -> i64 {
        self.0[term.0]
    }

    /// Returns the term that will be made next.
    pub fn next(&self) -> Term {
        Term(self.0.len())
    }

    /// Returns every term, in the order in which they were made.
    pub fn all(&self) -> impl Iterator<Item = Term> {
        (0..self.0.len()).map(Term)
    }

    pub fn made_since(&self, first: Term) -> usize {
        self.0.len() - first.0
    }

    pub fn forget_since(&mut self, first: Term) {
        self.0.truncate(first.0);
    }

    fn make(&mut self, node: Node) -> Term {
        let unit = match node {
            Node::Number(number) => number.abs(),
            Node::Unknown(_, range) => range.unit(),
            Node::Sum(a, b) | Node::Choice(_, a, b) => gcd(self.unit(a), self.unit(b)),
            Node::Scaled(a, factor) => self.unit(a) * factor.abs(),
            Node::Quotient(a, divisor) if self.unit(a) % divisor == 0 => self.unit(a) / divisor,
            Node::Remainder(a, divisor) => gcd(self.unit(a), divisor),
            _ => 1,
        };
        Term(self.0.insert_full(node, unit).0)
    }

    pub fn number(&mut self, number: i64) -> Term {
        self.make(Node::Number(number))
    }

    pub fn unknown(&mut self, range: Range) -> Term {
        let node = range
            .only()
            .map_or(Node::Unknown(self.next(), range), Node::Number);
        self.make(node)
    }

    pub fn sum(&mut self, a: Term, b: Term) -> Term {
        match (self.node(a), self.node(b)) {
            (Node::Number(a), Node::Number(b)) => self.number(a + b),
            (_, Node::Number(0)) => a,
            (Node::Number(0), _) => b,
            _ => self.make(Node::Sum(a.min(b), a.max(b))),
        }
    }

    pub fn scaled(&mut self, term: Term, factor: i64) -> Term {
        match (self.node(term), factor) {
            (_, 0) => self.number(0),
            (_, 1) => term,
            (Node::Number(number), _) => self.number(number * factor),
            (Node::Scaled(inner, first), _) => self.scaled(inner, first * factor),
            _ => self.make(Node::Scaled(term, factor)),
        }
    }

    pub fn quotient(&mut self, term: Term, divisor: i64) -> Term {
        match self.node(term) {
            _ if divisor == 1 => term,
            Node::Number(number) => self.number(number.div_euclid(divisor)),
            Node::Scaled(inner, factor) if factor % divisor == 0 => {
                self.scaled(inner, factor / divisor)
            }
            _ => self.make(Node::Quotient(term, divisor)),
        }
    }

    pub fn remainder(&mut self, term: Term, divisor: i64) -> Term {
        match self.node(term) {
            Node::Number(number) => self.number(number.rem_euclid(divisor)),
            _ if self.unit(term) % divisor == 0 => self.number(0),
            _ => self.make(Node::Remainder(term, divisor)),
        }
    }

    pub fn choice(&mut self, condition: Term, a: Term, b: Term) -> Term {
        match self.node(condition) {
            _ if a == b => a,
            Node::Truth(true) => a,
            Node::Truth(false) => b,
            Node::Not(opposite) => self.choice(opposite, b, a),
            _ => self.make(Node::Choice(condition, a, b)),
        }
    }

    pub fn less(&mut self, a: Term, b: Term) -> Term {
        match (self.node(a), self.node(b)) {
            (Node::Number(a), Node::Number(b)) => self.make(Node::Truth(a < b)),
            _ if a == b => FALSE,
            _ => self.make(Node::Less(a, b)),
        }
    }

    pub fn equal(&mut self, a: Term, b: Term) -> Term {
        match (self.node(a), self.node(b)) {
            _ if a == b => TRUE,
            (Node::Number(_), Node::Number(_)) => FALSE,
            (Node::Number(_), _) => self.equal(b, a),
            // A comparison leaves one of two numbers. Testing that gives back the comparison.
            (Node::Choice(condition, then, otherwise), Node::Number(_))
                if self.node(then).is_constant() && self.node(otherwise).is_constant() =>
            {
                match (then == b, otherwise == b) {
                    (true, _) => condition,
                    (_, true) => self.not(condition),
                    _ => FALSE,
                }
            }
            _ => self.make(Node::Equal(a, b)),
        }
    }

    pub fn not(&mut self, condition: Term) -> Term {
        match self.node(condition) {
            Node::Truth(is_so) => self.make(Node::Truth(!is_so)),
            Node::Not(opposite) => opposite,
            _ => self.make(Node::Not(condition)),
        }
    }

    pub fn and(&mut self, a: Term, b: Term) -> Term {
        match (a.min(b), a.max(b)) {
            (FALSE, _) => FALSE,
            (TRUE, other) => other,
            (a, b) if a == b => a,
            (a, b) => self.make(Node::And(a, b)),
        }
    }

    pub fn or(&mut self, a: Term, b: Term) -> Term {
        let [a, b] = [a, b].map(|it| self.not(it));
        let neither = self.and(a, b);
        self.not(neither)
    }
}
