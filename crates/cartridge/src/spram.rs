//! These types say how memories are spread over four banks, which the flash loader fills. The banks are an iCE40
//! UP5K's SPRAM. Any other FPGA makes them of block RAM, and only as large as they need to be.

pub const BANKS: usize = 4;
pub const BANK_WORDS: usize = 1 << 14;

/// This says how a memory's words are laid out in its banks, and how they are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Narrow,
    /// Even words are in one bank and odd words in the next, so one clock reads 32 bits.
    Wide,
    /// The layout is that of `Narrow`, but two words are read in turn, so 32 bits take two clocks.
    Halved,
}

/// These are the banks that one memory occupies.
#[derive(Clone, Copy, Debug)]
pub struct BankAllocation {
    pub first_bank: usize,
    pub banks: usize,
    pub access: Access,
    /// If the banks are made of block RAM, they hold this many words between them.
    pub block_ram_words: Option<usize>,
}

impl BankAllocation {
    /// Returns how many words one of the memory's banks holds, if it is made of block RAM.
    pub fn block_ram_depth(&self, bank: usize) -> Option<usize> {
        let abreast = 1 + usize::from(self.access == Access::Wide);
        let rows = self.block_ram_words?.div_ceil(abreast);
        Some((rows - bank / abreast * BANK_WORDS).min(BANK_WORDS))
    }
}
