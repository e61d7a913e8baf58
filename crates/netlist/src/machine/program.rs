//! A program is the layout of a machine's code, which is the same for every back end.
//!
//! It has two loops. The *plain* loop runs any clock. The *unrolled* loop runs a round of clocks, each
//! specialised for its [phase](super::phases). Steps that would gain little from that are in shared functions,
//! which both loops call.

use super::assembler::{Assembler, Place};
use super::emit::{self, if_flagged};
use super::graph::Graph;
use super::phases::{Fact, PHASES, Phases};
use super::schedule::{Pace, Schedule, Step};
use super::state::{FLAGS_TO_A_WORD, Layout};
use crate::expr::Op;

/// A step is specialised if that leaves less than this fraction of its nodes. Eight copies of any other would
/// only crowd the CPU's cache of decoded instructions.
const WORTH_SPECIALISING: f32 = 0.8;
/// A step with fewer nodes than this is cheaper to copy than to call.
const WORTH_CALLING: usize = 8;

pub struct Program<'a> {
    pub graph: &'a Graph,
    pub layout: &'a Layout,
    pub schedule: &'a Schedule,
    /// Without these, there is no unrolled loop.
    pub phases: Option<&'a Phases>,
    pub sections: Vec<Section<'a>>,
}

/// A section is one step, or several seldom-run steps whose flags share a word, so that one test skips them all.
pub struct Section<'a> {
    steps: &'a [Step],
    pieces: Vec<Piece<'a>>,
}

/// A piece of a section is one step that is written out in place, or steps that are in a shared function.
struct Piece<'a> {
    steps: &'a [Step],
    function: Option<usize>,
}

impl<'a> Program<'a> {
    /// Steps are put in one section only while it has at most `most_nodes`.
    pub fn new(
        graph: &'a Graph,
        layout: &'a Layout,
        schedule: &'a Schedule,
        phases: Option<&'a Phases>,
        most_nodes: usize,
    ) -> Self {
        let word = |step: &Step| step.flag.map(|flag| flag / FLAGS_TO_A_WORD);
        let mut nodes = 0;
        let together = |a: &Step, b: &Step| {
            nodes += a.nodes.len();
            let joins = a.pace >= Pace::Seldom
                && b.pace >= Pace::Seldom
                && word(a) == word(b)
                && nodes + b.nodes.len() <= most_nodes;
            nodes *= usize::from(joins);
            joins
        };
        let gains = |step: &Step, phases: &Phases| {
            let needed = |facts: &Vec<Fact>| emit::needed(graph, schedule, step, facts).len();
            let left: usize = phases.facts.iter().map(needed).sum();
            (left as f32) < WORTH_SPECIALISING * (PHASES * step.nodes.len()) as f32
        };
        let mut functions = 0..;
        let mut piece = |steps: &'a [Step]| {
            let is_shared = match steps[0].pace {
                Pace::Rarely => true,
                _ if steps[0].nodes.len() < WORTH_CALLING => false,
                _ => phases.is_some_and(|phases| !gains(&steps[0], phases)),
            };
            let function = is_shared.then(|| functions.next()).flatten();
            Piece { steps, function }
        };
        let are_rare = |a: &Step, b: &Step| [a.pace, b.pace] == [Pace::Rarely; 2];
        let section = |steps: &'a [Step]| Section {
            steps,
            pieces: steps.chunk_by(are_rare).map(&mut piece).collect(),
        };
        Self {
            sections: schedule.steps.chunk_by(together).map(section).collect(),
            graph,
            layout,
            schedule,
            phases,
        }
    }

    /// Returns the steps of each shared function, in order.
    pub fn functions(&self) -> impl Iterator<Item = &[Step]> {
        let pieces = self.sections.iter().flat_map(|section| &section.pieces);
        pieces.filter_map(|piece| piece.function.map(|_| piece.steps))
    }

    /// Emits the body of a shared function. Its caller has found that the flag of at least one step is set.
    /// Many steps are tested in groups first.
    pub fn function(&self, code: &mut impl Assembler, steps: &[Step]) {
        if let [step] = steps {
            return emit::work(code, self, step, &[]);
        }
        for group in steps.chunks(steps.len().isqrt()) {
            if_flagged(code, self.layout, group, |code| self.function(code, group));
        }
    }

    /// Emits a section's part of a clock, in the plain loop or in one phase of the unrolled one.
    pub fn section(&self, code: &mut impl Assembler, section: &Section, phase: Option<usize>) {
        let facts = (self.phases.zip(phase)).map_or(&[][..], |(all, phase)| &all.facts[phase]);
        let is_idle = |step| emit::needed(self.graph, self.schedule, step, facts).is_empty();
        let mut pieces: Vec<_> = section.pieces.iter().collect();
        pieces.retain(|piece| !piece.steps.iter().all(is_idle));
        let shared_test = if pieces.len() > 1 { section.steps } else { &[] };
        if_flagged(code, self.layout, shared_test, |code| {
            for piece in pieces {
                if_flagged(code, self.layout, piece.steps, |code| {
                    match piece.function {
                        Some(function) => code.call(function),
                        None => emit::work(code, self, &piece.steps[0], facts),
                    }
                });
            }
        });
    }

    /// Emits the start of a clock, which takes any inputs from its row.
    pub fn inputs(&self, code: &mut impl Assembler, phase: Option<usize>) {
        let row = phase.unwrap_or(0) * self.graph.row.len();
        for (input, column) in self.graph.row_inputs() {
            let value = code.load(Place::Row(row + column));
            let (slot, wakes) = (Place::State(input.0), &self.schedule.effects[input.0].wakes);
            emit::store_and_wake(code, self.layout, slot, value, wakes);
        }
    }

    /// Emits the end of a clock, which copies the outputs into its row.
    pub fn outputs(&self, code: &mut impl Assembler, phase: Option<usize>) {
        let row = phase.unwrap_or(0) * self.graph.row.len();
        for (output, column) in self.graph.outputs() {
            let value = code.load(Place::State(output.0));
            code.store(Place::Row(row + column), value);
        }
    }

    /// Emits the test of whether a run may use the unrolled loop. `is_whole` says that it is of whole rounds.
    pub fn may_unroll<A: Assembler>(&self, code: &mut A, is_whole: A::Value) -> A::Value {
        let mut holds = is_whole;
        for (held, bits) in self.phases.iter().flat_map(|phases| &phases.conditions) {
            let word = code.load(Place::State(held.0));
            let word = code.with_constant(Op::And, word, bits.mask);
            let matches = code.with_constant(Op::Eq, word, bits.value);
            holds = code.binary(Op::And, holds, matches);
        }
        let held_before = code.load(Place::State(self.layout.in_step));
        code.store(Place::State(self.layout.in_step), holds);
        code.binary(Op::And, holds, held_before)
    }
}
