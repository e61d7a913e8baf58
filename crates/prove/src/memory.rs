//! Models memories as plain bit-vector terms.
//!
//! A memory is its history of writes, and a read looks back through it. The cost grows with the
//! accesses and not with the words, so a proof is as quick for 1,024 sprites as for 64. It also
//! keeps z3 in its SAT solver, which is far faster here than its theory of arrays.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, DefaultHasher};
use std::rc::Rc;

use z3::ast::{BV, Bool};

use super::operators::is_high;

/// This keeps the reads of a memory with unknown contents consistent: equal addresses give equal words.
#[derive(Default)]
pub struct Consistency {
    /// The solver must be given these constraints.
    pub facts: Vec<Bool>,
    /// This is set once the solver has answered. A later read cannot add constraints, so its term must agree
    /// with the earlier reads by construction.
    pub settled: bool,
}

pub struct Memory {
    origin: Origin,
    /// This caches the reads so far, by address. An unseeded hash keeps runs repeatable.
    reads: RefCell<HashMap<BV, BV, BuildHasherDefault<DefaultHasher>>>,
}

enum Origin {
    /// The memory may hold anything. This has the word width, and each address read so far with a variable
    /// for its word, oldest first.
    Unknown(u32, RefCell<Vec<(BV, BV)>>),
    /// Every word is given, and their number is a power of two.
    Listed(Vec<BV>),
    Written(Rc<Memory>, BV, BV),
    Either(Bool, Rc<Memory>, Rc<Memory>),
}

impl Memory {
    fn new(origin: Origin) -> Rc<Self> {
        let reads = RefCell::default();
        Rc::new(Self { origin, reads })
    }

    pub fn unknown(width: u32) -> Rc<Self> {
        Self::new(Origin::Unknown(width, RefCell::default()))
    }

    pub fn listed(words: Vec<BV>) -> Rc<Self> {
        Self::new(Origin::Listed(words))
    }

    pub fn written(before: Rc<Self>, address: BV, word: BV) -> Rc<Self> {
        Self::new(Origin::Written(before, address, word))
    }

    pub fn either(condition: Bool, then: Rc<Self>, otherwise: Rc<Self>) -> Rc<Self> {
        Self::new(Origin::Either(condition, then, otherwise))
    }

    /// Returns each address and word, from before any write, that is given or has been read.
    pub fn known_words(&self) -> Vec<(BV, BV)> {
        match &self.origin {
            Origin::Unknown(_, asked) => asked.borrow().clone(),
            Origin::Listed(words) => (0..)
                .map(|it| BV::from_u64(it, 32))
                .zip(words.clone())
                .collect(),
            Origin::Written(before, ..) | Origin::Either(_, before, _) => before.known_words(),
        }
    }

    pub fn read(&self, address: &BV, consistency: &mut Consistency) -> BV {
        if let Some(word) = self.reads.borrow().get(address) {
            return word.clone();
        }
        let word = match &self.origin {
            Origin::Unknown(width, asked) => {
                let mut word = BV::fresh_const("word", *width);
                for (at, known) in asked.borrow().iter() {
                    if consistency.settled {
                        word = address.eq(at).ite(known, &word);
                    } else {
                        consistency
                            .facts
                            .push(address.eq(at).implies(word.eq(known)));
                    }
                }
                asked.borrow_mut().push((address.clone(), word.clone()));
                word
            }
            Origin::Listed(words) => choose(words, address),
            Origin::Written(before, at, word) => {
                address.eq(at).ite(word, &before.read(address, consistency))
            }
            Origin::Either(condition, then, otherwise) => {
                let then = then.read(address, consistency);
                condition.ite(&then, &otherwise.read(address, consistency))
            }
        };
        self.reads
            .borrow_mut()
            .insert(address.clone(), word.clone());
        word
    }
}

fn choose(words: &[BV], address: &BV) -> BV {
    if words.iter().all(|word| *word == words[0]) {
        return words[0].clone();
    }
    let (low, high) = words.split_at(words.len() / 2);
    let bit = low.len().ilog2();
    is_high(&address.extract(bit, bit)).ite(&choose(high, address), &choose(low, address))
}

#[cfg(test)]
mod tests {
    use z3::ast::Array;
    use z3::{SatResult, Solver, Sort};

    use super::*;

    fn is_possible(consistency: &Consistency, claims: &[Bool]) -> bool {
        let solver = Solver::new();
        solver.assert(Bool::and(claims) & Bool::and(&consistency.facts));
        solver.check() == SatResult::Sat
    }

    #[test]
    fn unknown_words_agree_exactly_when_their_addresses_must() {
        let mut ties = Consistency::default();
        let memory = Memory::unknown(8);
        let [a, b, c] = ["a", "b", "c"].map(|name| BV::new_const(name, 4));
        let [at_a, at_b, at_c] = [&a, &b, &c].map(|address| memory.read(address, &mut ties));
        assert!(is_possible(
            &ties,
            &[at_a.ne(&at_b), at_b.ne(&at_c), at_a.ne(&at_c)]
        ));
        assert!(!is_possible(&ties, &[b.eq(&c), at_b.ne(&at_c)]));
        assert!(!is_possible(&ties, &[a.eq(&c), at_a.ne(&at_c)]));
    }

    #[test]
    fn a_conditional_write_agrees_with_z3s_own_arrays() {
        let [read, write, word] = ["r", "w", "d"].map(|name| BV::new_const(name, 4));
        let enable = Bool::new_const("enable");
        let mut ties = Consistency::default();
        let memory = Memory::unknown(4);
        let array = Array::new_const("array", &Sort::bitvector(4), &Sort::bitvector(4));
        let select = |array: &Array| array.select(&read).as_bv().unwrap();

        let same_before = memory.read(&read, &mut ties).eq(select(&array));
        let array = enable.ite(&array.store(&write, &word), &array);
        let written = Memory::written(memory.clone(), write, word);
        let memory = Memory::either(enable, written, memory);
        let differs_after = memory.read(&read, &mut ties).ne(select(&array));
        assert!(!is_possible(&ties, &[same_before, differs_after]));
    }
}
