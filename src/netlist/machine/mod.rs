//! Runs a netlist as machine code, exactly, clock by clock.
//!
//! ```text
//! netlist ─► flatten ─► graph ─► partition ─► merge ─► schedule ─► emit ─► Cranelift ─► code
//!                                    ▲                                                   │
//!                                    └───────────────────── activity ◄───────────────────┘
//! ```
//!
//! Most of a circuit is idle in most clocks, and the [`schedule`] skips logic whose inputs have
//! not changed. To learn what is busy together, a machine first runs a while with nothing skipped.

mod activity;
mod cost;
mod cranelift;
mod dependencies;
mod emit;
mod flatten;
mod graph;
mod merge;
mod partition;
mod schedule;
mod state;
#[cfg(test)]
mod tests;
mod value;

use std::collections::HashMap;

use anyhow::Result;

use super::{Netlist, Part, SignalId};
use activity::{Activity, SAMPLES};
use cranelift::Code;
use flatten::{Flat, flatten};
use graph::{Graph, NodeId};
use schedule::Schedule;
use state::{Layout, State};
use value::{word_of, words};

/// The clocks in a row that make one sample of activity.
const SAMPLE_CLOCKS: usize = 3;

/// A circuit with one clock, from power-on.
pub struct Machine {
    graph: Graph,
    /// The width of each input that matters, and its words.
    inputs: HashMap<SignalId, (usize, Vec<NodeId>)>,
    layout: Layout,
    state: State,
    code: Code,
    lesson: Option<Lesson>,
}

/// The run from which activity is learnt.
struct Lesson {
    clocks: usize,
    /// From one sample to the next.
    stride: usize,
    /// The slots after each clock so far of the sample in hand.
    slots: Vec<Vec<u64>>,
    activity: Activity,
}

impl Machine {
    /// Each of the `outputs` is the concatenation of its parts, lowest first, and has at most 64
    /// bits. The first `typical_clocks` should be like the rest of the run; only speed depends on it.
    pub fn new(netlist: &Netlist, outputs: &[Vec<Part>], typical_clocks: usize) -> Result<Self> {
        let Flat { graph, inputs } = flatten(netlist, outputs)?;
        let layout = Layout::of(&graph);
        let inputs = inputs
            .into_iter()
            .map(|(signal, words)| (signal, (netlist[signal].width, words)));
        Ok(Self {
            inputs: inputs.collect(),
            state: State::at_power_on(&graph, &layout),
            code: Code::compile(&graph, &Schedule::watchful(&graph), &layout)?,
            lesson: Some(Lesson {
                clocks: 0,
                // An odd stride does not keep step with a counter.
                stride: (typical_clocks / SAMPLES).max(SAMPLE_CLOCKS) | 1,
                slots: Vec::new(),
                activity: Activity::none(&graph),
            }),
            graph,
            layout,
        })
    }

    pub fn set(&mut self, input: SignalId, value: u128) {
        if let Some((width, nodes)) = self.inputs.get(&input) {
            for (&node, (low, width)) in nodes.iter().zip(words(*width)) {
                self.state.set_input(node, word_of(value, low, width));
            }
        }
    }

    /// Runs a clock for each row, which gets the outputs as they are just before the rising edge.
    pub fn run(&mut self, mut rows: &mut [u64]) -> Result<()> {
        while !rows.is_empty()
            && let Some(lesson) = &mut self.lesson
        {
            let unsampled =
                (lesson.stride - SAMPLE_CLOCKS).saturating_sub(lesson.clocks % lesson.stride);
            let clocks = unsampled.clamp(1, rows.len() / self.graph.outputs.len());
            let (now, later) = rows.split_at_mut(clocks * self.graph.outputs.len());
            self.code.run(&mut self.state, now);
            rows = later;
            lesson.clocks += clocks;
            if unsampled == 0 {
                lesson.slots.push(self.state.slots().to_vec());
            }
            if let [first, second, third] = &lesson.slots[..] {
                let sample = lesson.clocks / lesson.stride - 1;
                lesson
                    .activity
                    .record(&self.graph, sample, [first, second, third]);
                lesson.slots.clear();
            }
            if lesson.clocks == SAMPLES * lesson.stride {
                let schedule = Schedule::for_activity(&self.graph, &lesson.activity);
                self.follow(&schedule)?;
            }
        }
        self.code.run(&mut self.state, rows);
        Ok(())
    }

    fn follow(&mut self, schedule: &Schedule) -> Result<()> {
        self.code = Code::compile(&self.graph, schedule, &self.layout)?;
        self.state.wake_all();
        self.lesson = None;
        Ok(())
    }
}
