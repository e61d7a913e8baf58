//! This is a block RAM or ROM with initial contents, one read port and one write port. It stores only the
//! bits that can vary, and the others read as constants.
//!
//! Addresses are taken modulo the depth, which is a power of two. By default, a read is skipped if the same
//! clock has a write. A RAM can also be built to do both.
//!
//! Latency: `read_data` is valid one clock after `read`, and holds until the next read. It is undefined
//! before the first.

use rust_hdl::prelude::*;

use super::{Memory, Packed, Sharing};

/// `W` is the type of the write enable. It is one bit for the whole word, or one for each equal lane of it.
#[derive(LogicBlock)]
pub struct Ram<T: Packed, const A: usize, W: Packed = Bit> {
    pub clock: Signal<In, Clock>,

    pub read: Signal<In, Bit>,
    pub read_address: Signal<In, Bits<A>>,
    pub read_data: Signal<Out, T>,

    pub write: Signal<In, W>,
    pub write_address: Signal<In, Bits<A>>,
    pub write_data: Signal<In, T>,

    _memory: Memory,
    _words: Vec<u128>,
}

impl<T: Packed, const A: usize, W: Packed> Ram<T, A, W> {
    /// `writable` has a 1 in each bit that writes may change. Any other bit that is the same in
    /// all of `contents` is not stored, and is a constant to the logic that reads it.
    pub fn new(contents: Vec<T>, writable: T) -> Self {
        let contents = contents.into_iter().map(T::pack).collect();
        let memory = Memory {
            lanes: W::BITS,
            ..Memory::new(contents, T::BITS, writable.pack())
        };
        Self {
            clock: Signal::default(),
            read: Signal::default(),
            read_address: Signal::default(),
            read_data: Signal::new_with_default(T::unpack(memory.fixed())),
            write: Signal::default(),
            write_address: Signal::default(),
            write_data: Signal::default(),
            _words: memory.contents.clone(),
            _memory: memory,
        }
    }

    /// Builds a RAM from `contents`. If they are writable, a host can change `bits` of each word.
    pub fn holding(contents: &cartridge::Contents<T>, bits: T) -> Self {
        Self::new(contents.words.clone(), contents.if_writable(bits))
    }

    /// Builds a RAM of `words` words that all start as zero.
    pub fn zeroed(words: usize, writable: T) -> Self {
        Self::new(vec![T::default(); words], writable)
    }

    /// Builds a RAM that stands in for a bank of SPRAM. It has exactly `words` words, which start undefined, and
    /// its lanes are always written `together`, that many at a time.
    pub fn uninitialised(words: usize, together: usize) -> Self {
        let mut ram = Self::zeroed(words, T::unpack(u128::MAX));
        (ram._memory.depth, ram._memory.tied_lanes) = (words, together);
        ram._memory.forget_contents();
        ram._words = ram._memory.contents.clone();
        ram
    }

    /// Builds a RAM that ignores its write port.
    pub fn rom(contents: Vec<T>) -> Self {
        Self::new(contents, T::default())
    }

    /// Lets writes carry anything in `bits`. In any other bit that is not stored, a write must carry that
    /// bit's constant value, and the proofs check this.
    pub fn dropping(mut self, bits: T) -> Self {
        self._memory.unwanted = bits.pack();
        self
    }

    /// Says what the RAM holds. Any RAM that can become a block RAM needs a [`label`](super::label).
    pub fn labelled(mut self, label: &'static str) -> Self {
        self._memory.label = Some(label);
        self
    }

    pub fn sparse(mut self) -> Self {
        self._memory.is_sparse = true;
        self
    }

    /// Moves the RAM to SPRAM, if `wanted`. Its contents then start undefined, and `read_data` is undefined
    /// after a write.
    pub fn banked(mut self, wanted: bool) -> Self {
        if wanted {
            self._memory.move_to_bank();
            self._words = self._memory.contents.clone();
        }
        self
    }

    pub fn sharing(mut self, sharing: Sharing) -> Self {
        self._memory.sharing = sharing;
        self
    }
}

/// The default RAM holds only zeros, and so makes no hardware.
impl<T: Packed, const A: usize, W: Packed> Default for Ram<T, A, W> {
    fn default() -> Self {
        Self::rom(Vec::new())
    }
}

impl<T: Packed, const A: usize, W: Packed> Logic for Ram<T, A, W> {
    fn update(&mut self) {
        if !self.clock.pos_edge() {
            return;
        }
        let (memory, last) = (&self._memory, self._words.len() - 1);
        let lanes = self.write.val().pack();
        let writes = memory.writable && lanes != 0;
        if self.read.val() && !(writes && memory.sharing == Sharing::WriteWins) {
            self.read_data.next = T::unpack(self._words[self.read_address.val().index() & last]);
        }
        if writes {
            let written = (0..W::BITS).filter(|lane| (lanes >> lane) & 1 == 1);
            let changing = written.fold(0, |bits, lane| bits | memory.lane(lane));
            let word = &mut self._words[self.write_address.val().index() & last];
            *word = (*word & !changing) | (self.write_data.val().pack() & changing);
        }
    }

    fn connect(&mut self) {
        self.read_data.connect();
    }

    fn hdl(&self) -> Verilog {
        self._memory.hdl()
    }
}
