//! Holds everything that a machine keeps between clocks, in one array of words.

use std::ops::Range;

use super::graph::{Graph, Node, NodeId};

/// A word holds this many flags, so that a mask fits an instruction's immediate operand.
pub const FLAGS_TO_A_WORD: usize = 31;

/// The state starts with a slot for each node, at the node's id. `in_step` comes next, then the flags,
/// and then the arrays.
pub struct Layout {
    /// This word is 1 if the last run met the conditions of the unrolled loop, and no input has changed since.
    pub in_step: usize,
    pub flags: Range<usize>,
    pub arrays: Vec<Range<usize>>,
    pub words: usize,
}

impl Layout {
    pub fn of(graph: &Graph) -> Self {
        let mut words = graph.ids().len();
        let mut take = |count: usize| {
            words += count;
            words - count..words
        };
        let in_step = take(1).start;
        // No schedule has more steps than there are nodes.
        let flags = take(graph.ids().len().div_ceil(FLAGS_TO_A_WORD));
        let arrays = graph.arrays.iter().map(|array| take(array.len())).collect();
        Self {
            in_step,
            flags,
            arrays,
            words,
        }
    }

    /// Returns the words that hold the first `count` flags.
    pub fn flag_words(&self, count: usize) -> Range<usize> {
        self.flags.start..self.flags.start + count.div_ceil(FLAGS_TO_A_WORD)
    }
}

pub struct State {
    words: Vec<u64>,
    in_step: usize,
    flags: Range<usize>,
}

impl State {
    pub fn at_power_on(graph: &Graph, layout: &Layout) -> Self {
        let slot = |id| match graph[id] {
            Node::Held(value) => value,
            _ => 0,
        };
        let mut words: Vec<_> = graph.ids().map(slot).collect();
        words.push(0);
        words.resize(layout.flags.end, u64::MAX);
        words.extend(graph.arrays.iter().flatten());
        Self {
            words,
            in_step: layout.in_step,
            flags: layout.flags.clone(),
        }
    }

    pub fn words(&mut self) -> &mut [u64] {
        &mut self.words
    }

    pub fn slots(&self) -> &[u64] {
        &self.words[..self.in_step]
    }

    pub fn set_input(&mut self, input: NodeId, value: u64) {
        if std::mem::replace(&mut self.words[input.0], value) != value {
            self.wake_all();
        }
    }

    pub fn wake_all(&mut self) {
        self.words[self.in_step] = 0;
        self.words[self.flags.clone()].fill(u64::MAX);
    }
}
