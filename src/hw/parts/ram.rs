//! Block RAM, or ROM, with initial contents.
//!
//! Latency: `read_data` shows the word one clock after `read`, and holds it until the next read.
//! It is undefined before the first. Addresses are taken modulo the depth, a power of two.

use rust_hdl::prelude::*;

use super::{Param, RamTemplate};
use crate::verilog::hierarchy::literal_value;

/// What happens when one clock has both a read and a write.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Sharing {
    /// The read is skipped.
    #[default]
    WriteWins,
    /// Both happen. The owner keeps the addresses apart: block RAM promises nothing otherwise.
    Apart,
    /// Both happen, and the read sees the old word. Synthesis adds logic to make it so.
    ReadOld,
}

#[derive(LogicBlock, Default)]
pub struct Ram<T: Synth, const A: usize> {
    pub clock: Signal<In, Clock>,

    pub read: Signal<In, Bit>,
    pub read_address: Signal<In, Bits<A>>,
    pub read_data: Signal<Out, T>,

    pub write: Signal<In, Bit>,
    pub write_address: Signal<In, Bits<A>>,
    pub write_data: Signal<In, T>,

    // The shape in block RAM, for budgets to find. The width is 0 if it needs none.
    block_words: Param<Bits<32>>,
    block_width: Param<Bits<32>>,
    _words: Vec<T>,
    _template: RamTemplate,
}

impl<T: Synth, const A: usize> Ram<T, A> {
    /// `writable` has a 1 in each bit that writes may change. Any other bit that is the same in
    /// all of `contents` is not stored, and is a constant to the logic that reads it.
    pub fn new(mut contents: Vec<T>, writable: T) -> Self {
        let padding = contents.first().copied().unwrap_or_default();
        contents.resize(contents.len().next_power_of_two().max(2), padding);
        let value = |word: &T| literal_value(&word.verilog());
        let template = RamTemplate::new(
            contents.iter().map(value).collect(),
            T::BITS,
            value(&writable),
        );
        Self {
            block_words: Param::of(contents.len()),
            block_width: Param::of(template.block_width()),
            _words: contents,
            _template: template,
            ..Self::default()
        }
    }

    /// A RAM that starts as `words` zeros.
    pub fn zeroed(words: usize, writable: T) -> Self {
        Self::new(vec![T::default(); words], writable)
    }

    /// A RAM that ignores its write port.
    pub fn rom(contents: Vec<T>) -> Self {
        Self::new(contents, T::default())
    }

    pub fn sharing(mut self, sharing: Sharing) -> Self {
        self._template.sharing = sharing;
        self
    }
}

impl<T: Synth, const A: usize> Logic for Ram<T, A> {
    fn update(&mut self) {
        if !self.clock.pos_edge() {
            return;
        }
        let last = self._words.len() - 1;
        let write = self.write.val() && self._template.is_writable();
        if self.read.val() && !(write && self._template.sharing == Sharing::WriteWins) {
            self.read_data.next = self._words[self.read_address.val().index() & last];
        }
        if write {
            self._words[self.write_address.val().index() & last] = self.write_data.val();
        }
    }

    fn connect(&mut self) {
        self.read_data.connect();
    }

    fn hdl(&self) -> Verilog {
        self._template.verilog()
    }
}
