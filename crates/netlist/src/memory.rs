//! Describes a RAM or ROM, whatever its ports. The simulators, the Verilog, the proofs and the block RAM
//! count all use this one description.

use std::cell::RefCell;

use rust_hdl::prelude::{Block, Verilog, Wrapper};

use super::{ones, ram_template};

/// A ROM of up to this many bits is cheaper as logic than as a block RAM.
const LARGEST_LOGIC_ROM: usize = 640;

/// This says what happens when one clock has both a read and a write.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Sharing {
    /// The read is skipped.
    #[default]
    WriteWins,
    /// Both happen. The owner must keep the two addresses different, because block RAM's result is undefined
    /// otherwise.
    Apart,
    /// Both happen, and the read sees the old word. Synthesis adds logic to make it so.
    ReadOld,
}

#[derive(Clone)]
pub struct Memory {
    /// These are the words at power-on. Their number is a power of two, and at least two.
    pub contents: Vec<u128>,
    /// The hardware has only this many of the words. A read beyond them is undefined.
    pub depth: usize,
    pub is_initialised: bool,
    pub width: usize,
    pub writable: bool,
    /// These bits of a word can vary. The rest are not stored, and no write changes them.
    pub stored: u128,
    /// A write may carry any value in these bits although they are not stored, since no reader uses them.
    pub unwanted: u128,
    pub sharing: Sharing,
    /// `write` has a bit for each of this many equal parts of a word.
    pub lanes: usize,
    /// This many neighbouring lanes are always written together, so the hardware has one enable for them.
    pub tied_lanes: usize,
    /// If this is set, the memory is built from logic, whatever its size.
    pub is_sparse: bool,
    /// If this is set, what would be a block RAM is made of LUTs, which some families can use as RAM.
    pub is_distributed: bool,
    /// If this is set, the memory is in a UP5K's SPRAM. It then has one address port, and a bitstream cannot
    /// initialise it.
    pub is_bank: bool,
    /// This says what the memory holds, for reports. It does not affect the circuit.
    pub label: Option<&'static str>,
}

thread_local! {
    /// rust-hdl exposes a block only as `&dyn Block`, whose `hdl` can return only Verilog. While this is
    /// `Some`, a RAM's `hdl` leaves its description here instead.
    static ANSWER: RefCell<Option<Option<Memory>>> = const { RefCell::new(None) };
}

impl Memory {
    /// `writable` has a 1 in each bit that writes may change.
    pub fn new(mut contents: Vec<u128>, width: usize, writable: u128) -> Self {
        let first = contents.first().copied().unwrap_or_default();
        contents.resize(contents.len().next_power_of_two().max(2), first);
        Self {
            stored: (contents.iter()).fold(writable, |bits, word| bits | (word ^ first)),
            depth: contents.len(),
            is_initialised: true,
            contents,
            width,
            writable: writable != 0,
            unwanted: 0,
            sharing: Sharing::default(),
            lanes: 1,
            tied_lanes: 1,
            is_sparse: false,
            is_distributed: false,
            is_bank: false,
            label: None,
        }
    }

    /// Moves the memory to SPRAM.
    pub fn move_to_bank(&mut self) {
        self.is_bank = true;
        self.forget_contents();
    }

    /// Leaves the initial contents undefined. Simulators start with noise, so that nothing can come to rely on
    /// them.
    pub fn forget_contents(&mut self) {
        self.is_initialised = false;
        for (row, word) in (1_u128..).zip(&mut self.contents) {
            *word ^= row.wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_9e37) & self.stored;
        }
    }

    /// Returns how many SPRAM banks the memory takes.
    pub fn banks(&self) -> usize {
        usize::from(self.is_bank) * self.columns().len().div_ceil(16)
    }

    /// Returns the description of `block` if it is a memory, or else its code as the error.
    pub fn of(block: &dyn Block) -> Result<Self, Verilog> {
        ANSWER.set(Some(None));
        let code = block.hdl();
        ANSWER.take().flatten().ok_or(code)
    }

    /// Returns the code for a RAM's `hdl` method. During [`Self::of`], it hands over the description instead.
    pub fn hdl(&self) -> Verilog {
        ANSWER.with_borrow_mut(|answer| match answer {
            Some(answer) => {
                *answer = Some(self.clone());
                Verilog::Empty
            }
            None => Verilog::Wrapper(Wrapper {
                code: ram_template::body(self),
                cores: String::new(),
            }),
        })
    }

    /// Returns the values of the bits that are not stored. They are the same in every word, from power-on.
    pub fn fixed(&self) -> u128 {
        self.contents[0] & !self.stored
    }

    pub fn address_width(&self) -> usize {
        self.contents.len().ilog2() as usize
    }

    pub fn is_block_ram(&self) -> bool {
        let bits = self.contents.len() * self.stored.count_ones() as usize;
        !self.is_bank && !self.is_sparse && (self.writable || bits > LARGEST_LOGIC_ROM)
    }

    /// Returns, for each bit that the hardware holds, lowest first, its index in the full word.
    ///
    /// One bit is repeated as padding, until a word fills a whole number of iCE40 block RAMs. Yosys 0.71
    /// spoils the initial contents of a block that is only partly defined. The padding is in the Verilog
    /// because users run their own synthesis scripts.
    pub fn columns(&self) -> Vec<usize> {
        let is_stored = |bit: &usize| (self.stored >> bit) & 1 == 1;
        let mut columns: Vec<_> = (0..self.width).filter(is_stored).collect();
        let block = (4096 / self.contents.len()).min(16);
        let has_contents = self.is_initialised && self.contents.iter().any(|&word| word != 0);
        if self.is_block_ram() && block > 1 && has_contents {
            columns.resize(columns.len().next_multiple_of(block), columns[0]);
        }
        columns
    }

    /// Returns the bits of a word that bit `lane` of `write` changes.
    pub fn lane(&self, lane: usize) -> u128 {
        let size = self.width / self.lanes;
        (ones(size) << (lane * size)) & self.stored
    }
}
