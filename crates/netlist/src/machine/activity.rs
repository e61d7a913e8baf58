//! Profiles the circuit over a sample of clocks. It records the clocks in which each node had to be evaluated
//! because an operand had changed.
//!
//! The profile decides only how nodes are grouped, so it affects speed and never results.

use std::ops::BitOr;

use super::graph::{Graph, Node, NodeId, RowWord};

pub const SAMPLES: usize = 1024;

/// This is a set of the sampled clocks, with one bit for each.
#[derive(Clone, Copy, Default)]
pub struct Clocks([u64; SAMPLES / 64]);

impl Clocks {
    pub fn insert(&mut self, sample: usize) {
        self.0[sample / 64] |= 1 << (sample % 64);
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Returns the set's size as a fraction of all the samples.
    pub fn share(&self) -> f32 {
        self.count() as f32 / SAMPLES as f32
    }
}

impl BitOr for Clocks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

/// This holds, for each node, the clocks in which its value changed.
pub struct Activity(pub Vec<Clocks>);

impl Activity {
    pub fn none(graph: &Graph) -> Self {
        Self(vec![Clocks::default(); graph.ids().len()])
    }

    /// Records one sample. The three slices hold every node's slot after each of three clocks in a row, and
    /// the last clock is the one that is sampled.
    pub fn record(&mut self, graph: &Graph, sample: usize, [first, second, third]: [&[u64]; 3]) {
        for id in graph.ids() {
            let has_changed = match graph[id] {
                // A register's slot is written a clock before the logic sees it.
                Node::Held(_) if !graph.row.contains(&RowWord::Input(id)) => {
                    first[id.0] != second[id.0]
                }
                Node::Commit { register, .. } => second[register.0] != third[register.0],
                _ => second[id.0] != third[id.0],
            };
            if has_changed {
                self.0[id.0].insert(sample);
            }
        }
    }

    /// Returns, for each node, the clocks in which it could not have been skipped.
    pub fn needs(&self, graph: &Graph) -> Vec<Clocks> {
        let needed = |id: NodeId| {
            let operands = graph[id].operands();
            operands.fold(self.0[id.0], |clocks, operand| clocks | self.0[operand.0])
        };
        graph.ids().map(needed).collect()
    }
}
