//! Ternary simulation evaluates a graph with every bit as 0, 1 or unknown. A bit that comes out known has that
//! value whatever the unknown bits are.

use super::graph::{Graph, Node};
use crate::expr::Op;

/// A word of which only the bits in `mask` are known. `value` is 0 in all others.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Ternary {
    pub mask: u64,
    pub value: u64,
}

impl Ternary {
    pub fn new(mask: u64, value: u64) -> Self {
        let value = value & mask;
        Self { mask, value }
    }

    pub fn exactly(value: u64) -> Self {
        Self::new(u64::MAX, value)
    }

    pub fn constant(self) -> Option<u64> {
        (self.mask == u64::MAX).then_some(self.value)
    }

    /// Keeps only what is true of both words.
    pub fn join(self, other: Self) -> Self {
        let agreed = self.mask & other.mask & !(self.value ^ other.value);
        Self::new(agreed, self.value)
    }

    /// Returns the greatest number that the word can be. The least is `value`.
    pub fn most(self) -> u64 {
        self.value | !self.mask
    }

    /// Returns a mask of the known bits below the lowest unknown one.
    pub fn low_run(self) -> u64 {
        self.mask & !self.mask.wrapping_add(1)
    }

    fn binary(op: Op, a: Self, b: Self) -> Self {
        let exact = op.apply(a.value.into(), b.value.into()) as u64;
        let both = a.mask & b.mask;
        let only_if = |is_known: bool| Self::new(if is_known { u64::MAX } else { 0 }, exact);
        match (op, b.constant()) {
            _ if both == u64::MAX => Self::exactly(exact),
            (Op::And, _) => Self::new(both | !a.most() | !b.most(), exact),
            (Op::Or, _) => Self::new(both | a.value | b.value, exact),
            (Op::Xor, _) => Self::new(both, exact),
            (Op::Add | Op::Sub, _) => Self::new(a.low_run() & b.low_run(), exact),
            (Op::Shl, Some(places)) => Self::new(!(!a.mask << places), exact),
            (Op::Shr, Some(places)) => Self::new(!(!a.mask >> places), exact),
            (Op::Eq | Op::Ne, _) => only_if(both & (a.value ^ b.value) != 0),
            _ if op.is_comparison() => only_if(a.most() < b.value || b.most() < a.value),
            _ => Self::default(),
        }
    }
}

/// Evaluates one clock. `words` has an entry for each node, and must come with those of the held nodes filled
/// in. A commit's entry becomes the register's next value.
pub fn evaluate(graph: &Graph, words: &mut [Ternary]) {
    for id in graph.ids() {
        let word = match graph[id] {
            Node::Held(_) | Node::Store { .. } => continue,
            Node::Commit { value, .. } | Node::Copy(value) => {
                words[id.0] = words[value.0];
                continue;
            }
            Node::Constant(value) => Ternary::exactly(value),
            Node::Binary(op, a, b) => Ternary::binary(op, words[a.0], words[b.0]),
            Node::Choice(test, then, otherwise) => match words[test.0].constant() {
                Some(0) => words[otherwise.0],
                Some(_) => words[then.0],
                None => words[then.0].join(words[otherwise.0]),
            },
            Node::Load { array, address } => (words[address.0].constant())
                .and_then(|address| graph.constant_word(array, address))
                .map_or(Ternary::default(), Ternary::exactly),
            Node::Parity(_) => Ternary::default(),
        };
        words[id.0] = Ternary::new(word.mask | !graph.possible(id), word.value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_known_bit_is_right_for_every_value_of_the_unknown_ones() {
        use Op::*;
        let words = (0..8).flat_map(|mask| (0..8).map(move |it| Ternary::new(mask | !7, it)));
        let values = |word: Ternary| (0..8).filter(move |it| it & word.mask == word.value);
        for op in [Add, Sub, Shl, Shr, Lt, Le, Gt, Ge, Eq, Ne, And, Xor, Or] {
            for (a, b) in words
                .clone()
                .flat_map(|a| words.clone().map(move |b| (a, b)))
            {
                let known = Ternary::binary(op, a, b);
                for (a, b) in values(a).flat_map(|a| values(b).map(move |b| (a, b))) {
                    let exact = op.apply(a.into(), b.into()) as u64;
                    assert_eq!(exact & known.mask, known.value, "{a} {op:?} {b}");
                }
            }
        }
    }
}
