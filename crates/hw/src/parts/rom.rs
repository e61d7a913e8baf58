//! This is a ROM of any length. A [`Ram`] is always a power of two deep, so the ROM is split over several
//! banks to avoid padding.
//!
//! Latency: `data` is valid one clock after `read`, and holds until the next read.

use super::*;

#[derive(LogicBlock, Default)]
pub struct Rom<T: Packed, const A: usize> {
    pub clock: Signal<In, Clock>,
    pub read: Signal<In, Bit>,
    /// The address must be below the ROM's length.
    pub address: Signal<In, Bits<A>>,
    pub data: Signal<Out, T>,

    nothing: Param<T>,
    /// These are the banks' first addresses. Each bank is shorter than the one before, so an address lies
    /// in the last bank whose start has no bit that the address lacks.
    starts: Vec<Param<Bits<A>>>,
    banks: Vec<Ram<T, A>>,
    last_address: DFF<Bits<A>>,
}

impl<T: Packed, const A: usize> Rom<T, A> {
    pub fn new(words: Vec<T>) -> Self {
        let mut rom = Self::default();
        let mut start = 0;
        while start < words.len() {
            let left = words.len() - start;
            let length = (1 << left.next_multiple_of(BLOCK_RAM_WORDS).ilog2()).min(left);
            rom.starts.push(Param::of(start));
            rom.banks.push(Ram::rom(words[start..][..length].to_vec()));
            start += length;
        }
        rom
    }

    /// Builds a ROM of at most two banks, for a reader that has no time for a wider multiplexer.
    pub fn in_two_banks(mut words: Vec<T>) -> Self {
        let first = 1 << words.len().max(1).ilog2();
        if words.len() > first {
            words.resize(first + (words.len() - first).next_power_of_two(), words[0]);
        }
        Self::new(words)
    }

    pub fn labelled(mut self, label: &'static str) -> Self {
        self.banks = self
            .banks
            .into_iter()
            .map(|bank| bank.labelled(label))
            .collect();
        self
    }

    /// Builds the ROM in LUTs. This suits a table that is mostly zeros, which takes less logic than its
    /// size suggests.
    pub fn in_logic(words: Vec<T>) -> Self {
        Self {
            starts: vec![Param::default()],
            banks: vec![Ram::rom(words).sparse()],
            ..Self::default()
        }
    }
}

impl<T: Packed, const A: usize> Logic for Rom<T, A> {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, last_address);
        if self.read.val() {
            self.last_address.d.next = self.address.val();
        }
        self.data.next = self.nothing.val();
        for i in 0..self.banks.len() {
            self.banks[i].clock.next = self.clock.val();
            self.banks[i].read.next = self.read.val();
            self.banks[i].read_address.next = self.address.val();
            self.banks[i].write.next = false;
            self.banks[i].write_address.next = 0.into();
            self.banks[i].write_data.next = self.nothing.val();
            if (self.last_address.q.val() & self.starts[i].val()) == self.starts[i].val() {
                self.data.next = self.banks[i].read_data.val();
            }
        }
    }
}
