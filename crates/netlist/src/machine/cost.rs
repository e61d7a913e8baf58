//! Estimates what a group of nodes costs, in instructions per clock, if it becomes one step of the schedule.
//! A step can run in every clock, or be skipped while its inputs do not change.
//!
//! The weights were tuned on the built-in scenes. Halving or doubling one changes little.

use fixedbitset::FixedBitSet;

use super::activity::{Clocks, SAMPLES};
use super::dependencies::Dependencies;
use super::graph::{Graph, Node, NodeId};

/// An instruction of straight-line code is cheap, since the CPU runs several at once.
const WORK: f32 = 0.5;
/// This is the cost of testing a step's flag.
const TEST: f32 = 1.0;
/// Steps that seldom run share one test, so each costs only this much.
const SHARED_TEST: f32 = 0.1;
/// Whenever a step runs, about this many of those that share its test are tested one by one.
const SHARING: f32 = 6.0;
/// This is the cost of branching to a step and back, which the CPU sometimes mispredicts.
const ENTRY: f32 = 12.0;
/// This is the cost of comparing a value with its previous one, to decide whether to wake a step.
const WATCH: f32 = 3.0;

pub struct Costs<'a> {
    pub graph: &'a Graph,
    pub dependencies: &'a Dependencies,
    /// This holds, for each node, the clocks in which it cannot be skipped.
    pub needs: Vec<Clocks>,
}

#[derive(Clone, Copy)]
pub struct Cost {
    /// This is the share of the clocks in which the step is needed.
    pub share: f32,
    always: f32,
    skipping: f32,
}

impl Cost {
    pub fn least(self) -> f32 {
        self.always.min(self.skipping)
    }

    pub fn is_worth_skipping(self) -> bool {
        self.skipping < self.always
    }
}

impl Costs<'_> {
    pub fn of(&self, nodes: &[NodeId]) -> Cost {
        let [mut inside, mut loaded, mut watched] =
            [(); 3].map(|()| FixedBitSet::with_capacity(self.needs.len()));
        inside.extend(nodes.iter().map(|id| id.0));
        let (mut work, mut clocks) = (0, Clocks::default());
        for &id in nodes {
            clocks = clocks | self.needs[id.0];
            let operands = self.graph[id]
                .operands()
                .filter(|&id| self.graph.value_of(id).is_none());
            loaded.extend(operands.map(|id| id.0).filter(|&id| !inside[id]));
            let sources = self.dependencies.sources[id.0].iter();
            watched.extend(
                sources
                    .filter(|&&id| !inside[id.0] || self.graph[id].is_state())
                    .map(|id| id.0),
            );
            let is_kept = self.dependencies.dependents[id.0]
                .iter()
                .any(|id| !inside[id.0]);
            work += usize::from(is_kept) + instructions(self.graph[id]);
        }
        let (share, always) = (clocks.share(), (work + loaded.count_ones(..)) as f32 * WORK);
        let watching: usize = watched.ones().map(|id| self.needs[id].count()).sum();
        Cost {
            share,
            always,
            skipping: (SHARED_TEST + share * SHARING).min(TEST)
                + share * (always + ENTRY)
                + WATCH * watching as f32 / SAMPLES as f32,
        }
    }
}

fn instructions(node: Node) -> usize {
    match node {
        Node::Store { .. } => 6,
        Node::Choice(..) => 2,
        _ => 1,
    }
}
