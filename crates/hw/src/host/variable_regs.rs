//! This block holds the host's shadow copy of the rules' variables, in RAM.
//!
//! The registers count in sixteenths. A write saturates to 28 bits of them, and marks it as dirty. A read is sign-extended. At
//! `start`, between two steps, one pass copies each dirty variable into the engine, and refreshes all the
//! others from it.
//!
//! Latency: `data` follows `request` by one clock. The pass takes two clocks for each variable.

use super::port::{Request, Word};
use crate::parts::*;

const COUNT_BITS: usize = DATA_BITS + 1;

#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct ShadowVariable {
    value: Number,
    /// The host has written the variable, and the engine has not yet seen the new value.
    dirty: Bit,
}

#[derive(LogicBlock, Default)]
pub struct VariableRegs {
    pub clock: Signal<In, Clock>,
    pub request: Signal<In, Request>,
    /// A write is ignored while `busy` is high.
    pub write: Signal<In, Bit>,
    pub data: Signal<Out, Word>,
    pub pending: Signal<Out, Bit>,

    /// `start` is ignored while `busy` is high. If `hold` is high with it, dirty words wait for a later
    /// frame.
    pub start: Signal<In, Bit>,
    pub hold: Signal<In, Bit>,
    pub busy: Signal<Out, Bit>,
    pub access: Signal<Out, VariableAccess>,
    /// This is the engine's value of the variable that `access` addressed a clock earlier.
    pub stored: Signal<In, Number>,

    last_count: Param<Bits<COUNT_BITS>>,
    count_mask: Param<Bits<COUNT_BITS>>,
    words: Ram<ShadowVariable, DATA_BITS>,
    running: DFF<Bit>,
    held: DFF<Bit>,
    /// The upper bits select the variable. Bit 0 is low while both copies are read, and high for the write.
    count: DFF<Bits<COUNT_BITS>>,
    any_dirty: DFF<Bit>,
    written: Signal<Local, Word>,
    address: Signal<Local, Bits<DATA_BITS>>,
    old: Signal<Local, Number>,
}

impl VariableRegs {
    pub fn new(initial: &[Number], precision: Precision) -> Self {
        let clean = |&value: &Number| ShadowVariable {
            value,
            dirty: false,
        };
        Self {
            last_count: Param::of(2 * initial.len() - 1),
            count_mask: index_mask(2 * initial.len()),
            words: Ram::new(
                initial.iter().map(clean).collect(),
                ShadowVariable {
                    value: bits_of(precision.mask()),
                    dirty: true,
                },
            )
            .labelled(label::HOST),
            ..Self::default()
        }
    }
}

impl Logic for VariableRegs {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, running, held, count, any_dirty);
        clock!(self, clock, words);
        self.busy.next = self.running.q.val();
        self.pending.next = self.any_dirty.q.val();
        self.old.next = self.words.read_data.val().value;
        self.data.next = self.old.val() >> 4;
        if self.old.val().get_bit(31) {
            self.data.next = self.data.val() | 0xf000_0000_u64;
        }

        self.written.next = self.request.val().data;
        self.words.write_data.next.value = self.written.val() << 4;
        if self.written.val().get_bit(31) && !self.written.val().get_bits::<4>(27).all() {
            self.words.write_data.next.value = 0x8000_0000_u64.into();
        } else if !self.written.val().get_bit(31) && self.written.val().get_bits::<4>(27).any() {
            self.words.write_data.next.value = 0x7fff_fff0.into();
        }

        if self.running.q.val() {
            self.running.d.next = self.count.q.val() != self.last_count.val();
            self.count.d.next = (self.count.q.val() + 1) & self.count_mask.val();
            self.any_dirty.d.next = self.any_dirty.q.val() && self.held.q.val();
            self.address.next = self.count.q.val().get_bits::<DATA_BITS>(1);
            self.words.write.next = self.count.q.val().get_bit(0);
            self.words.write_data.next.dirty =
                self.words.read_data.val().dirty && self.held.q.val();
            self.words.write_data.next.value = self.stored.val();
            if self.words.read_data.val().dirty {
                self.words.write_data.next.value = self.old.val();
            }
        } else {
            self.running.d.next = self.start.val();
            self.held.d.next = self.hold.val();
            self.count.d.next = 0.into();
            self.any_dirty.d.next = self.any_dirty.q.val() || self.write.val();
            self.address.next = bit_cast::<DATA_BITS, 18>(self.request.val().address);
            self.words.write.next = self.write.val();
            self.words.write_data.next.dirty = true;
        }
        self.words.read.next = true;
        self.words.read_address.next = self.address.val();
        self.words.write_address.next = self.address.val();

        self.access.next.read = self.running.q.val();
        self.access.next.write = (self.count.q.val().get_bit(0) && !self.held.q.val())
            && self.words.read_data.val().dirty;
        self.access.next.address = self.count.q.val().get_bits::<DATA_BITS>(1);
        self.access.next.value = self.old.val();
    }
}
