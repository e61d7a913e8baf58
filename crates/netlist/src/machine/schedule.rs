//! A schedule lists the work of one clock, for a back end to turn into code.
//!
//! A clock goes through the steps in order. A step with a flag runs only if that is set, and
//! clears it. Whenever a node changes its slot, a register or a memory, it sets the flag of every
//! step that reads that. So a skipped step is one whose inputs are all as they were when it last
//! ran, and running it would change nothing. That holds however the nodes are divided.

use super::activity::Activity;
use super::cost::Costs;
use super::dependencies::Dependencies;
use super::graph::{Graph, NodeId, RowWord};
use super::merge::merge;
use super::partition::partition;

/// A step that runs in less than this fraction of the clocks is moved off the hot path.
const SELDOM_RUN: f32 = 0.15;
/// A step that runs in less than this fraction of the clocks shares a function with its neighbours.
const RARELY_RUN: f32 = 0.015;
/// If a value changes in less than this fraction of the clocks, it pays to branch round the code that wakes
/// its readers.
const SELDOM_CHANGED: f32 = 0.03;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Pace {
    /// The step has no flag, because testing one would cost more than it saved.
    Always,
    Often,
    Seldom,
    Rarely,
}

pub struct Step {
    /// Each node comes after its operands.
    pub nodes: Vec<NodeId>,
    pub pace: Pace,
    pub flag: Option<usize>,
}

/// Describes what happens to a node's result, besides its use within its own step.
#[derive(Clone, Default)]
pub struct Effect {
    /// The result is written to the node's slot.
    pub is_kept: bool,
    /// These flags are set when the result changes. They are sorted.
    pub wakes: Vec<usize>,
    /// The result seldom changes, although its step runs often.
    pub is_quiet: bool,
}

pub struct Schedule {
    pub steps: Vec<Step>,
    /// There is one effect for each node.
    pub effects: Vec<Effect>,
    pub flags: usize,
}

impl Schedule {
    /// Returns a schedule that skips nothing and keeps every value, so that [`Activity`] can be recorded.
    /// Its steps have at most `longest` nodes.
    pub fn unskipped(graph: &Graph, longest: usize) -> Self {
        let dependencies = Dependencies::of(graph);
        let nodes = partition(&dependencies, &Activity::none(graph).0).concat();
        let parts = nodes.chunks(longest).map(|it| (it.to_vec(), Pace::Always));
        let mut schedule = Self::assemble(graph, &dependencies, parts.collect(), |_| false);
        schedule
            .effects
            .iter_mut()
            .for_each(|effect| effect.is_kept = true);
        schedule
    }

    /// Builds a schedule that suits `activity`. `longest` gives the most nodes that a step of each pace may
    /// have. A schedule that `is_rough` is several times quicker to make, and somewhat slower to run.
    pub fn for_activity(
        graph: &Graph,
        activity: &Activity,
        is_rough: bool,
        longest: impl Fn(Pace) -> usize,
    ) -> Self {
        let dependencies = &Dependencies::of(graph);
        let needs = activity.needs(graph);
        let costs = Costs {
            graph,
            dependencies,
            needs,
        };
        let paced = |nodes: Vec<NodeId>| match costs.of(&nodes) {
            cost if !cost.is_worth_skipping() => (nodes, Pace::Always),
            cost if cost.share < RARELY_RUN => (nodes, Pace::Rarely),
            cost if cost.share < SELDOM_RUN => (nodes, Pace::Seldom),
            _ => (nodes, Pace::Often),
        };
        let parts = partition(dependencies, &costs.needs);
        let parts = if is_rough {
            parts
        } else {
            merge(parts, &costs)
        };
        let cut_up = |(nodes, pace): (Vec<NodeId>, Pace)| {
            let pieces = nodes
                .chunks(longest(pace))
                .map(|piece| (piece.to_vec(), pace));
            pieces.collect::<Vec<_>>()
        };
        let changes_seldom = |id: NodeId| activity.0[id.0].share() < SELDOM_CHANGED;
        Self::assemble(
            graph,
            dependencies,
            parts.into_iter().map(paced).flat_map(cut_up).collect(),
            changes_seldom,
        )
    }

    /// Makes a step of each part. `parts` must cover all the work, with every node before its successors.
    pub fn assemble(
        graph: &Graph,
        dependencies: &Dependencies,
        parts: Vec<(Vec<NodeId>, Pace)>,
        changes_seldom: impl Fn(NodeId) -> bool,
    ) -> Self {
        // The steps that run often get the first flags, which are the quickest to reach.
        let often = parts.iter().filter(|part| part.1 == Pace::Often).count();
        let (mut steps, mut first_flags, mut flags) = (Vec::new(), 0..often, often..);
        let mut step_of = vec![0; graph.ids().len()];
        for (nodes, pace) in parts {
            nodes.iter().for_each(|node| step_of[node.0] = steps.len());
            let flag = match pace {
                Pace::Always => None,
                Pace::Often => first_flags.next(),
                Pace::Seldom | Pace::Rarely => flags.next(),
            };
            steps.push(Step { nodes, pace, flag });
        }
        let mut effects = vec![Effect::default(); step_of.len()];
        for &id in &dependencies.work {
            // New state is for the next clock, and so wakes the writer's own step too.
            let readers = dependencies.dependents[id.0]
                .iter()
                .map(|reader| step_of[reader.0]);
            let readers: Vec<_> = readers
                .filter(|&step| graph[id].is_state() || step != step_of[id.0])
                .collect();
            let mut wakes: Vec<_> = readers
                .iter()
                .filter_map(|&step| steps[step].flag)
                .collect();
            wakes.sort_unstable();
            wakes.dedup();
            effects[id.0] = Effect {
                is_kept: !readers.is_empty() || graph.row.contains(&RowWord::Output(id)),
                wakes,
                is_quiet: changes_seldom(id) && steps[step_of[id.0]].pace < Pace::Seldom,
            };
        }
        for (input, _) in graph.row_inputs() {
            let reads = |id: &NodeId| graph[*id].operands().any(|operand| operand == input);
            let readers = steps.iter().filter(|step| step.nodes.iter().any(reads));
            effects[input.0].wakes = readers.filter_map(|step| step.flag).collect();
            effects[input.0].wakes.sort_unstable();
        }
        Self {
            steps,
            effects,
            flags: flags.start,
        }
    }
}
