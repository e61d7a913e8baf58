//! This block joins some of the four banks into one single-port memory, which is addressed in nibbles. The banks
//! are a UP5K's SPRAM, or else block RAM. The flash loader fills them over `dma`, and takes the port for each word
//! that it writes.
//!
//! A bank is 16 bits wide, so a 32-bit value takes either two banks side by side or two clocks. With two
//! clocks, the client runs at half speed: it may change `address` and sample `value` only while `tick` is
//! high. Otherwise `tick` is always high.
//!
//! Latency: `value` is valid one tick after `address`. It is undefined after a write.

use super::*;

/// The flash loader broadcasts this to every bank, and to the rule unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct DmaWrite {
    pub write: Bit,
    pub bank: Bits<2>,
    pub row: Bits<14>,
    pub word: Bits<16>,
    /// The banks' contents are not ready to be displayed.
    pub pending: Bit,
    /// The last load ended with a wrong checksum.
    pub failed: Bit,
    /// A load is due or under way.
    pub is_due: Bit,
    /// This pulse runs the program once before the first step, if it keeps variables in the flash.
    pub boots: Bit,
    /// This is the flash's own output, for the rule unit.
    pub miso: Bit,
}

#[derive(LogicBlock, Default)]
pub struct Spram {
    pub clock: Signal<In, Clock>,
    pub dma: Signal<In, DmaWrite>,
    /// This must be high in every other clock, if the memory runs at half speed.
    pub odd_clock: Signal<In, Bit>,
    pub tick: Signal<Out, Bit>,

    pub address: Signal<In, NibbleAddress>,
    pub value: Signal<Out, Bits<32>>,
    /// This stores `new_value` at `address`. A write takes one clock, whether or not `tick` is high.
    pub write: Signal<In, Bit>,
    pub new_value: Signal<In, Bits<16>>,

    is_wide: Param<Bit>,
    is_halved: Param<Bit>,
    bank_mask: Param<Bits<2>>,
    /// If banks are read in pairs, this masks the bit of a bank's index that differs within a pair.
    pairing: Param<Bits<2>>,
    offset_mask: Param<Bits<3>>,
    /// This mask has a bit for each nibble of a written value.
    written: Param<Bits<4>>,
    // These give each bank's index in this memory, and its number in the chip.
    indices: Vec<Param<Bits<2>>>,
    numbers: Vec<Param<Bits<2>>>,
    banks: Vec<Ram<Bits<16>, 14, Bits<4>>>,
    mux: NibbleMux,

    read_bank: DFF<Bits<2>>,
    offset: DFF<Bits<3>>,
    first_half: DFF<Bits<16>>,
    second_half: DFF<Bits<16>>,
    bank: Signal<Local, Bits<2>>,
    row: Signal<Local, Bits<14>>,
    lanes: Signal<Local, Bits<4>>,
    new_word: Signal<Local, Bits<16>>,
    low: Signal<Local, Bits<16>>,
    high: Signal<Local, Bits<16>>,
}

impl Spram {
    /// Builds a memory whose writes are `nibbles` wide: 1, 2 or 4. Its `label` says what it holds.
    pub fn new(allocation: BankAllocation, nibbles: usize, label: &'static str) -> Self {
        let bank = |index| match allocation.block_ram_depth(index) {
            Some(words) => Ram::uninitialised(words, nibbles).labelled(label),
            None => Ram::zeroed(BANK_WORDS, Bits::mask()).banked(true),
        };
        Self {
            is_wide: Param::new(allocation.access == Access::Wide),
            is_halved: Param::new(allocation.access == Access::Halved),
            bank_mask: index_mask(allocation.banks),
            pairing: Param::of((allocation.access == Access::Wide).into()),
            offset_mask: Param::of(if allocation.access == Access::Narrow {
                3
            } else {
                7
            }),
            written: index_mask(1 << nibbles),
            indices: (0..allocation.banks).map(Param::of).collect(),
            numbers: (allocation.first_bank..)
                .take(allocation.banks)
                .map(Param::of)
                .collect(),
            banks: (0..allocation.banks).map(bank).collect(),
            ..Self::default()
        }
    }
}

impl Logic for Spram {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, read_bank, offset, first_half, second_half);
        self.tick.next = !self.is_halved.val() || self.odd_clock.val();
        self.row.next = self.address.val().get_bits::<14>(2);
        self.bank.next = self.address.val().get_bits::<2>(16) & self.bank_mask.val();
        if self.is_wide.val() {
            self.row.next = self.address.val().get_bits::<14>(3);
            self.bank.next = self
                .bank
                .val()
                .replace_bit(0, self.address.val().get_bit(2));
        } else if self.is_halved.val() && !self.write.val() {
            self.row.next = self.row.val().replace_bit(0, self.odd_clock.val());
        }
        // A narrow value is repeated across the word, and the write mask selects its nibbles.
        self.lanes.next = self.written.val() << self.address.val().get_bits::<2>(0);
        self.new_word.next = self.new_value.val();
        if !self.written.val().get_bit(1) {
            self.new_word.next = (self.new_word.val() & 0xf) | ((self.new_word.val() & 0xf) << 4);
        }
        if !self.written.val().get_bit(2) {
            self.new_word.next = (self.new_word.val() & 0xff) | (self.new_word.val() << 8);
        }
        if self.dma.val().write {
            self.row.next = self.dma.val().row;
            self.new_word.next = self.dma.val().word;
        }

        self.low.next = 0.into();
        self.high.next = 0.into();
        for i in 0..self.banks.len() {
            self.banks[i].clock.next = self.clock.val();
            self.banks[i].read.next = true;
            self.banks[i].read_address.next = self.row.val();
            self.banks[i].write_address.next = self.row.val();
            self.banks[i].write_data.next = self.new_word.val();
            self.banks[i].write.next = 0.into();
            if self.dma.val().write && self.dma.val().bank == self.numbers[i].val() {
                self.banks[i].write.next = 15.into();
            } else if self.write.val() && self.bank.val() == self.indices[i].val() {
                self.banks[i].write.next = self.lanes.val();
            }
            if self.read_bank.q.val() == self.indices[i].val() {
                self.low.next = self.banks[i].read_data.val();
            } else if (self.read_bank.q.val() | self.pairing.val()) == self.indices[i].val() {
                self.high.next = self.banks[i].read_data.val();
            }
        }
        self.read_bank.d.next = self.bank.val() & !self.pairing.val();

        if self.tick.val() {
            self.offset.d.next = self.address.val().get_bits::<3>(0) & self.offset_mask.val();
            self.first_half.d.next = self.low.val();
        } else {
            self.second_half.d.next = self.low.val();
        }
        self.mux.offset.next = self.offset.q.val();
        self.mux.low.next = self.low.val();
        self.mux.high.next = self.high.val();
        if self.is_halved.val() {
            self.mux.low.next = self.first_half.q.val();
            self.mux.high.next = self.second_half.q.val();
        }
        self.value.next = self.mux.value.val();
    }
}
