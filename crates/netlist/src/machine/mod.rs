//! Runs a netlist as machine code, exactly, clock by clock, or writes it out as WebAssembly.
//!
//! ```text
//!                                                                      ┌─► WebAssembly
//! netlist ─► flatten ─► graph ─► partition ─► merge ─► schedule ─► program ─► Cranelift ─► code
//!                                    ▲                                                      │
//!                                    └────────────────────── activity ◄─────────────────────┘
//! ```
//!
//! Most of a circuit is idle in most clocks, and the [`schedule`] skips logic whose inputs have not changed.
//! To learn which logic is busy at the same time, a machine starts with a training run, in which nothing is
//! skipped. The logic that remains is specialised for each of eight [`phases`] of the circuit's counters.

pub mod activity;
mod assembler;
mod cost;
#[cfg(not(target_family = "wasm"))]
mod cranelift;
pub mod dependencies;
mod emit;
mod flatten;
pub mod graph;
#[cfg_attr(target_family = "wasm", path = "jit_wasm.rs")]
mod jit;
mod lag_monitor;
mod merge;
pub mod partition;
pub mod phases;
pub mod program;
pub mod schedule;
mod split;
pub mod state;
mod ternary;
pub mod value;
mod wasm;
pub mod wasm_module;
pub mod wasm_split;

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Netlist, Part, SignalId};
use activity::{Activity, SAMPLES};
pub use flatten::Column;
use flatten::{Flat, flatten};
use graph::{Graph, NodeId};
use jit::Code;
use lag_monitor::LagMonitor;
use phases::{PHASES, Phases};
use program::Program;
use schedule::{Pace, Schedule};
pub use split::split;
use state::{Layout, State};
use value::{word_of, words};

/// One sample of activity covers this many consecutive clocks.
const SAMPLE_CLOCKS: usize = 3;
/// A seldom-run step has at most this many nodes. Logic that was idle in every training run would otherwise be
/// one step, and all of it would run whenever any of it woke.
const LONGEST_IDLE_STEP: usize = 100;
/// Safari stops optimising a WebAssembly function at 100,000 bytes, and it is then three times slower.
const MOST_FUNCTION_BYTES: usize = 60_000;

/// Simulates a circuit that has one clock, starting from power-on.
pub struct Machine {
    pub graph: Graph,
    /// Each input that the circuit reads has its width here, and the nodes that hold its words.
    inputs: HashMap<SignalId, (usize, Vec<NodeId>)>,
    pub layout: Layout,
    state: State,
    /// This is the code for the learnt schedule, or `None` until the first training run has ended.
    code: Option<Code>,
    /// This code skips nothing, so that a training run sees every change.
    unskipped: Code,
    /// These are the slots at the start of the last run of whole rounds in the first training run.
    round_start: Option<Vec<u64>>,
    typical_clocks: usize,
    /// Activity accumulates over all the training runs so far.
    activity: Activity,
    training_runs: u32,
    training_run: Option<TrainingRun>,
    /// This decides when to retrain. It is `None` if training runs start only on request.
    lag_monitor: Option<LagMonitor>,
}

/// Tracks the progress of a training run, which samples the circuit's activity.
#[derive(Default)]
struct TrainingRun {
    /// A glance samples only so many clocks. It is forgotten once it has sped up the full run that follows.
    glance: Option<usize>,
    clocks: usize,
    /// These are snapshots of the slots, one after each clock so far of the current sample.
    slots: Vec<Vec<u64>>,
    spent: Duration,
}

impl Machine {
    /// Each of the `outputs` is the concatenation of its parts, lowest first, and has at most 64
    /// bits. The circuit should do much the same every `typical_clocks`; only speed depends on it.
    pub fn new(netlist: &Netlist, outputs: &[Vec<Part>], typical_clocks: usize) -> Result<Self> {
        let columns: Vec<_> = outputs.iter().cloned().map(Column::Output).collect();
        Self::with_columns(netlist, &columns, typical_clocks)
    }

    /// Works like [`Self::new`], but the rows may bring inputs too.
    pub fn with_columns(
        netlist: &Netlist,
        columns: &[Column],
        typical_clocks: usize,
    ) -> Result<Self> {
        let Flat { graph, inputs } = flatten(netlist, columns)?;
        let layout = Layout::of(&graph);
        let inputs = inputs
            .into_iter()
            .map(|(signal, words)| (signal, (netlist[signal].width, words)));
        let unskipped = Schedule::unskipped(&graph, Code::LONGEST_STEP);
        let mut state = State::at_power_on(&graph, &layout);
        Ok(Self {
            inputs: inputs.collect(),
            round_start: None,
            code: None,
            unskipped: Code::compile(
                &Program::new(&graph, &layout, &unskipped, None, 0),
                &mut state,
            )?,
            state,
            typical_clocks,
            activity: Activity::none(&graph),
            training_runs: 0,
            training_run: Some(TrainingRun::default()),
            lag_monitor: cfg!(not(target_family = "wasm"))
                .then(|| LagMonitor::new(0, Duration::MAX)),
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

    /// Runs a clock for each row, which gets the outputs as they are just before the rising edge. Runs are
    /// quickest if each is a multiple of [`PHASES`] clocks.
    pub fn run(&mut self, mut rows: &mut [u64]) -> Result<()> {
        if self.training_runs == 0 && rows.len().is_multiple_of(PHASES * self.graph.row.len()) {
            self.round_start = Some(self.state.slots().to_vec());
        }
        while let Some(training_run) = self.training_run.take_if(|_| !rows.is_empty()) {
            rows = self.train(training_run, rows)?;
        }
        if let (Some(code), None) = (&self.code, &self.training_run) {
            let began = self.now();
            code.run(&mut self.state, rows);
            let clocks = rows.len() / self.graph.row.len();
            if (self.lag_monitor.as_mut()).is_some_and(|it| it.is_lagging(clocks, since(began))) {
                self.training_run = Some(TrainingRun::default());
            }
        }
        Ok(())
    }

    /// Reads the time only if the lag monitor needs it, since WebAssembly has no clock.
    fn now(&self) -> Option<Instant> {
        self.lag_monitor.as_ref().map(|_| Instant::now())
    }

    /// Starts a training run. It also turns off automatic retraining, so that no timer affects what is
    /// learnt.
    pub fn learn(&mut self) {
        self.training_run.get_or_insert_default();
        self.lag_monitor = None;
    }

    /// Works like [`Self::learn`], but glances at the next `clocks` first. The training run then need not be
    /// wholly unskipped, which saves time.
    pub fn learn_after_glance(&mut self, clocks: usize) {
        self.lag_monitor = None;
        self.training_run = Some(TrainingRun {
            glance: Some(clocks),
            ..TrainingRun::default()
        });
    }

    /// Returns a WebAssembly module of the circuit at power-on. It uses the activity learnt so far, and its
    /// output buffer has room for `rows` rows.
    pub fn to_wasm(&self, rows: usize) -> Vec<u8> {
        self.to_wasm_within(MOST_FUNCTION_BYTES, rows).0
    }

    /// Returns a module whose functions have at most `most_bytes` each, and the size of the largest.
    pub fn to_wasm_within(&self, most_bytes: usize, rows: usize) -> (Vec<u8>, usize) {
        // A node takes about this many bytes.
        let mut longest = most_bytes / 16;
        loop {
            let schedule = self.schedule(longest, false);
            let phases = self.phases(&schedule);
            let program = Program::new(
                &self.graph,
                &self.layout,
                &schedule,
                phases.as_ref(),
                longest,
            );
            let clock = wasm_split::functions(&program, most_bytes);
            let largest = clock.iter().map(|it| it.byte_len()).fold(0, usize::max);
            // A step cannot span two functions, so one that is too large has to be cut up.
            longest /= 2;
            if longest == 0 || largest <= most_bytes {
                return (wasm_module::encode(&program, &clock, rows), largest);
            }
        }
    }

    /// Returns a schedule for the activity learnt so far, whose steps have at most `longest` nodes.
    fn schedule(&self, longest: usize, is_rough: bool) -> Schedule {
        Schedule::for_activity(&self.graph, &self.activity, is_rough, |pace| match pace {
            Pace::Seldom | Pace::Rarely => longest.min(LONGEST_IDLE_STEP),
            Pace::Often | Pace::Always => longest,
        })
    }

    /// Analyses the circuit's phases, if it has been run in whole rounds. A one-bit input that busy logic reads,
    /// such as a reset, is expected to stay as it was then.
    pub fn phases(&self, schedule: &Schedule) -> Option<Phases> {
        let busy = (schedule.steps.iter()).filter(|step| step.pace == Pace::Always);
        let read = (busy.flat_map(|step| &step.nodes)).flat_map(|&id| self.graph[id].operands());
        let is_bit = |id: &NodeId| self.inputs.values().any(|input| *input == (1, vec![*id]));
        let fixed: Vec<_> = read.filter(is_bit).collect();
        Some(Phases::of(&self.graph, self.round_start.as_ref()?, &fixed))
    }

    /// Returns the slots in which the WebAssembly module keeps an input's words, lowest first. An input that
    /// is never read has none.
    pub fn slots_of(&self, input: SignalId) -> impl Iterator<Item = usize> {
        let nodes = self.inputs.get(&input).into_iter();
        nodes.flat_map(|(_, nodes)| nodes).map(|node| node.0)
    }

    /// Returns the slot that holds the low bits of a memory's first word. The other words follow.
    pub fn first_slot_of_memory(&self, memory: crate::InstanceId) -> Option<usize> {
        let (_, array) = self.graph.memories.iter().find(|it| it.0 == memory)?;
        Some(self.layout.arrays[*array].start)
    }

    /// Continues the training run as far as its next sampled clock, and returns the rows that are left.
    fn train<'a>(
        &mut self,
        mut training_run: TrainingRun,
        rows: &'a mut [u64],
    ) -> Result<&'a mut [u64]> {
        let began = self.now();
        // The stride is odd so that the samples do not lock to the phase of a binary counter.
        let span = training_run.glance.unwrap_or(self.typical_clocks);
        let stride = (span / SAMPLES).max(SAMPLE_CLOCKS) | 1;
        let unsampled = (stride - SAMPLE_CLOCKS).saturating_sub(training_run.clocks % stride);
        let clocks = unsampled.clamp(1, rows.len() / self.graph.row.len());
        let (now, later) = rows.split_at_mut(clocks * self.graph.row.len());
        // Only the sampled clocks need every value, so the others can use what has been learnt already.
        match self.code.as_ref().filter(|_| unsampled > 0) {
            Some(code) => code.run(&mut self.state, now),
            None => {
                self.unskipped.run(&mut self.state, now);
                self.state.wake_all();
            }
        }
        training_run.clocks += clocks;
        if unsampled == 0 {
            training_run.slots.push(self.state.slots().to_vec());
        }
        if let [first, second, third] = &training_run.slots[..] {
            let sample = training_run.clocks / stride - 1;
            (self.activity).record(&self.graph, sample, [first, second, third]);
            training_run.slots.clear();
        }
        if training_run.clocks < SAMPLES * stride {
            training_run.spent += since(began);
            self.training_run = Some(training_run);
            return Ok(later);
        }
        let spent = training_run.spent;
        self.follow(&self.schedule(Code::LONGEST_STEP, training_run.glance.is_some()))?;
        if training_run.glance.is_some() {
            self.activity = Activity::none(&self.graph);
            self.learn();
            return Ok(later);
        }
        // Each retraining needs more lost time to trigger it, so that training cannot dominate the run.
        let allowance = (spent + since(began)) / 2 * 3_u32.saturating_pow(self.training_runs);
        if let Some(lag_monitor) = &mut self.lag_monitor {
            *lag_monitor = LagMonitor::new(self.typical_clocks, allowance);
        }
        self.training_runs += 1;
        Ok(later)
    }

    pub fn follow(&mut self, schedule: &Schedule) -> Result<()> {
        let phases = self.phases(schedule);
        let program = Program::new(
            &self.graph,
            &self.layout,
            schedule,
            phases.as_ref(),
            Code::LONGEST_STEP,
        );
        self.code = Some(Code::compile(&program, &mut self.state)?);
        self.state.wake_all();
        self.training_run = None;
        Ok(())
    }
}

fn since(began: Option<Instant>) -> Duration {
    began.map_or(Duration::ZERO, |it| it.elapsed())
}
