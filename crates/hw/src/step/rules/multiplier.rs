//! This serial shift-and-add multiplier serves the rule unit's processor. It multiplies `operand` by
//! `factor`, one bit in each clock. If `random` is high, it takes the bits from an LFSR instead, and so
//! multiplies by a random fraction below 1.
//!
//! Numbers are signed counts of sixteenths. A product is rounded down to a sixteenth, and saturates. A
//! random product is rounded down to a whole number.
//!
//! Latency: `done` comes 23 clocks (`timing::MULTIPLY`) after `start`, and `product` is valid only in that
//! clock. Hold `operand` and `random` steady until then.

use super::lfsr::Lfsr;
use crate::parts::*;

const SUM_BITS: usize = NUMBER_BITS + 1;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Multiplier {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub operand: Signal<In, Number>,
    /// The factor is sampled at `start`.
    pub factor: Signal<In, Number>,
    pub random: Signal<In, Bit>,
    pub reseed: Signal<In, Bit>,
    pub done: Signal<Out, Bit>,
    pub product: Signal<Out, Number>,

    lfsr: Lfsr,
    /// This counts down, and `done` is high when it is 1.
    clocks_left: DFF<Bits<5>>,
    /// This is the product's upper half. The lower half shifts into `low` as the factor shifts out.
    high: DFF<Number>,
    low: DFF<Number>,
    working: Signal<Local, Bit>,
    subtracts: Signal<Local, Bit>,
    addend: Signal<Local, Bits<SUM_BITS>>,
    sum: Signal<Local, Bits<SUM_BITS>>,
    overflow_bits: Signal<Local, Bits<19>>,
}

impl Multiplier {
    pub fn new() -> Self {
        Self {
            lfsr: Lfsr::new(),
            ..Self::default()
        }
    }
}

impl Logic for Multiplier {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, clocks_left, high, low);
        clock!(self, clock, lfsr);
        self.working.next = self.clocks_left.q.val().get_bits::<4>(1).any();
        self.done.next = self.clocks_left.q.val() == 1;
        self.lfsr.shift.next = self.working.val() && self.random.val();
        self.lfsr.reseed.next = self.reseed.val();

        self.addend.next = 0.into();
        if (self.random.val() && self.lfsr.random_bit.val())
            || (!self.random.val() && self.low.q.val().get_bit(0))
        {
            self.addend.next = bit_cast::<SUM_BITS, NUMBER_BITS>(self.operand.val())
                .replace_bit(22, self.operand.val().get_bit(21));
        }
        // The factor's last bit is its sign, which has a negative weight, so that step subtracts.
        self.subtracts.next = !self.random.val() && self.clocks_left.q.val() == 2;
        if self.subtracts.val() {
            self.addend.next = !self.addend.val();
        }
        self.sum.next = bit_cast::<SUM_BITS, NUMBER_BITS>(self.high.q.val())
            .replace_bit(22, self.high.q.val().get_bit(21))
            + self.addend.val()
            + self.subtracts.val();

        if self.start.val() {
            self.clocks_left.d.next = 23.into();
            self.high.d.next = 0.into();
            self.low.d.next = self.factor.val();
        } else if self.clocks_left.q.val().any() {
            self.clocks_left.d.next = self.clocks_left.q.val() - 1;
            self.high.d.next = self.sum.val().get_bits::<NUMBER_BITS>(1);
            self.low.d.next = (self.low.q.val() >> 1).replace_bit(21, self.sum.val().get_bit(0));
        }

        // The product fits if the bits above it all equal its sign.
        self.overflow_bits.next = self.high.q.val().get_bits::<19>(3);
        if self.random.val() {
            self.product.next = self.high.q.val() & 0x3f_fff0;
        } else if self.overflow_bits.val().all() || !self.overflow_bits.val().any() {
            self.product.next = (self.high.q.val() << 18) | (self.low.q.val() >> 4);
        } else if self.high.q.val().get_bit(21) {
            self.product.next = 0x20_0000.into();
        } else {
            self.product.next = 0x1f_ffff.into();
        }
    }
}
