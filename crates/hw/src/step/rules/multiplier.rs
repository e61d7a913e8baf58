//! This block sequences a shift-and-add multiplication on the rule unit's ALU, at one bit in each clock.
//!
//! The factor is the accumulator, and the ALU is supplied with the multiplicand. For each bit of the factor, lowest
//! first, the ALU adds the multiplicand or nothing, and shifts right. The product's upper half builds up in the
//! accumulator, and its lower half shifts into this block as the factor shifts out. If `random` is high, the bits
//! come from an LFSR instead, which multiplies by a random fraction below 1.
//!
//! Latency: `step.done` comes 23 clocks (`timing::MULTIPLY`) after `start`. Hold `random` and the multiplicand
//! steady until then.

use super::lfsr::Lfsr;
use crate::parts::*;

/// These signals tell the ALU what to do in one clock of a multiplication.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct MultiplyStep {
    /// The ALU loads its operand. That is what it is supplied with, unless it `skips` for a bit that is 0.
    pub takes: Bit,
    pub skips: Bit,
    /// The accumulator takes half of the sum.
    pub shifts: Bit,
    /// The factor's last bit is its sign, which has a negative weight. Inverting the accumulator before and
    /// after that addition makes it a subtraction.
    pub inverts: Bit,
    /// A random number loses its fraction.
    pub truncates: Bit,
    pub done: Bit,
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Multiplier {
    pub clock: Signal<In, Clock>,
    /// This samples the factor from `accumulator`. It must come before `start`.
    pub load: Signal<In, Bit>,
    pub start: Signal<In, Bit>,
    pub random: Signal<In, Bit>,
    pub reseed: Signal<In, Bit>,
    pub accumulator: Signal<In, Number>,
    pub shifted_out: Signal<In, Bit>,
    pub step: Signal<Out, MultiplyStep>,
    /// With `step.done`, this is the product, rounded down to a sixteenth. Otherwise it is 0.
    pub product: Signal<Out, Number>,

    /// Without this, the program needs only random numbers, which stay in the accumulator.
    has_factors: Param<Bit>,
    lfsr: Lfsr,
    clocks_left: DFF<Bits<5>>,
    low: DFF<Number>,
    /// The ALU takes the operand for a bit one clock before it adds it.
    takes_bit: Signal<Local, Bit>,
    next_bit: Signal<Local, Bit>,
    is_last: Signal<Local, Bit>,
}

impl Multiplier {
    pub fn new(has_factors: bool) -> Self {
        Self {
            has_factors: Param::new(has_factors),
            lfsr: Lfsr::new(),
            ..Self::default()
        }
    }
}

impl Logic for Multiplier {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, clocks_left, low);
        clock!(self, clock, lfsr);
        if self.start.val() {
            self.clocks_left.d.next = 23.into();
        } else if self.clocks_left.q.val().any() {
            self.clocks_left.d.next = self.clocks_left.q.val() - 1;
        }
        self.is_last.next = self.clocks_left.q.val() == 2;
        self.takes_bit.next = self.start.val() || self.clocks_left.q.val() > 2;
        self.lfsr.shift.next = self.takes_bit.val() && self.random.val();
        self.lfsr.reseed.next = self.reseed.val();
        self.next_bit.next = self.low.q.val().get_bit(0);
        if self.random.val() {
            self.next_bit.next = self.lfsr.random_bit.val();
        }

        self.step.next.done = self.clocks_left.q.val() == 1;
        self.step.next.takes = self.takes_bit.val() || self.clocks_left.q.val() == 1;
        self.step.next.skips = self.takes_bit.val() && !self.next_bit.val();
        self.step.next.shifts = self.clocks_left.q.val() > 1;
        self.step.next.inverts =
            !self.random.val() && (self.is_last.val() || self.clocks_left.q.val() == 3);
        self.step.next.truncates = self.random.val() && self.is_last.val();

        if self.load.val() {
            self.low.d.next = self.accumulator.val();
        } else if self.takes_bit.val() || self.is_last.val() {
            self.low.d.next = (self.low.q.val() >> 1)
                .replace_bit(21, self.shifted_out.val() ^ self.is_last.val());
        }
        self.product.next = 0.into();
        if self.clocks_left.q.val() == 1 && self.has_factors.val() {
            self.product.next = (self.accumulator.val() << 18) | (self.low.q.val() >> 4);
        }
    }
}
