//! Divides a clock's work into parts that can each be run or skipped as a whole. This is a first division,
//! which `merge` then improves.
//!
//! A part costs a test in every clock, and a comparison for each value that leaves it. So nodes
//! that are needed in much the same clocks belong together.

use super::activity::Clocks;
use super::dependencies::Dependencies;
use super::graph::NodeId;

/// A part may take a node that makes it run up to this many times as often as its first node needs to.
const GROWTH: f32 = 1.3;
/// A node may join a part that runs up to this many times as often as the node needs to.
const WASTE: f32 = 3.0;
/// A difference below this share of the clocks is not worth a separate part.
const NEGLIGIBLE: f32 = 0.001;

/// Returns the parts in an order in which they can run, since a node is taken only after all its
/// predecessors.
pub fn partition(dependencies: &Dependencies, needs: &[Clocks]) -> Vec<Vec<NodeId>> {
    let mut queue = Queue::new(dependencies);
    let shares: Vec<_> = needs.iter().map(Clocks::share).collect();
    let mut parts = Vec::new();
    while !queue.ready.is_empty() {
        // Each round goes from the least active nodes to the most active. A busy part is then formed as late
        // as possible, when the most nodes are ready for it, so there are few busy parts.
        let mut floor = 0.0;
        while let Some(seed) = (queue.ready.iter().copied())
            .filter(|node| shares[node.0] >= floor)
            .min_by(|a, b| shares[a.0].total_cmp(&shares[b.0]))
        {
            let most = shares[seed.0] * GROWTH + NEGLIGIBLE;
            let (mut part, mut clocks) = (Vec::new(), needs[seed.0]);
            queue.take_all(|node| {
                let together = clocks | needs[node.0];
                let fits = together.share() <= most.min(shares[node.0] * WASTE + NEGLIGIBLE);
                if fits {
                    part.push(node);
                    clocks = together;
                }
                fits
            });
            floor = shares[seed.0] + f32::EPSILON;
            parts.push(part);
        }
    }
    assert!(
        queue.waiting_for.iter().all(|&count| count == 0),
        "the graph has no cycle"
    );
    parts
}

/// This is the queue of a topological sort. A node is ready once all its predecessors have been taken.
struct Queue<'a> {
    ready: Vec<NodeId>,
    successors: &'a [Vec<NodeId>],
    waiting_for: Vec<usize>,
}

impl<'a> Queue<'a> {
    fn new(dependencies: &'a Dependencies) -> Self {
        let mut waiting_for = vec![0; dependencies.successors.len()];
        for successor in dependencies.successors.iter().flatten() {
            waiting_for[successor.0] += 1;
        }
        let work = dependencies.work.iter().rev().copied();
        Self {
            ready: work.filter(|node| waiting_for[node.0] == 0).collect(),
            successors: &dependencies.successors,
            waiting_for,
        }
    }

    /// Offers `takes` each node that is ready, or that becomes ready as others are taken.
    fn take_all(&mut self, mut takes: impl FnMut(NodeId) -> bool) {
        let mut offered = std::mem::take(&mut self.ready);
        while let Some(node) = offered.pop() {
            if !takes(node) {
                self.ready.push(node);
                continue;
            }
            for &successor in &self.successors[node.0] {
                self.waiting_for[successor.0] -= 1;
                if self.waiting_for[successor.0] == 0 {
                    offered.push(successor);
                }
            }
        }
        self.ready.reverse();
    }
}
