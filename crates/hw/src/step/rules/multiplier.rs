//! This block sequences a shift-and-add multiplication on the rule unit's ALU, at one bit in each clock.
//!
//! The factor is the accumulator, and the ALU is supplied with the multiplicand. For each bit of the factor, lowest
//! first, the ALU adds the multiplicand or nothing, and shifts right. The product's upper half builds up in the
//! accumulator, and its lower half shifts into this block as the factor shifts out. If `random` is high, the bits
//! come from an LFSR instead, which multiplies by a random fraction below 1.
//!
//! Latency: `step.done` comes a clock for each bit after `start`, and one more (`timing::MULTIPLY`). Hold `random` and the multiplicand
//! steady until then.

use super::lfsr::Lfsr;
use crate::parts::*;

const RANDOM_BITS: usize = 22;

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
    /// From `done` until the next `load`, this says that the product has lost bits in rounding.
    pub is_inexact: Bit,
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Multiplier {
    pub clock: Signal<In, Clock>,
    /// This samples the factor from `accumulator`. It must come before `start`.
    pub load: Signal<In, Bit>,
    pub start: Signal<In, Bit>,
    pub random: Signal<In, Bit>,
    pub accumulator: Signal<In, Number>,
    pub shifted_out: Signal<In, Bit>,
    pub step: Signal<Out, MultiplyStep>,
    /// With `step.done`, this is the product, rounded down. Otherwise it is 0.
    pub product: Signal<Out, Number>,

    /// Without this, the program needs only random numbers, which stay in the accumulator.
    has_factors: Param<Bit>,
    product_clocks: Param<Bits<6>>,
    random_clocks: Param<Bits<6>>,
    fraction_bits: Param<Bits<4>>,
    number_mask: Param<Number>,
    resolution: Param<Number>,
    lfsr: Lfsr,
    clocks_left: DFF<Bits<6>>,
    low: DFF<Number>,
    /// The ALU takes the operand for a bit one clock before it adds it.
    takes_bit: Signal<Local, Bit>,
    next_bit: Signal<Local, Bit>,
    is_last: Signal<Local, Bit>,
}

impl Multiplier {
    pub fn new(has_factors: bool, precision: Precision) -> Self {
        Self {
            product_clocks: Param::of(NUMBER_BITS - precision.unused_bits() + 1),
            random_clocks: Param::of(RANDOM_BITS + 1),
            fraction_bits: Param::of(FRACTION_BITS - precision.unused_bits()),
            number_mask: Param::of(precision.mask()),
            resolution: Param::of(precision.resolution()),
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
        if self.start.val() && self.has_factors.val() && !self.random.val() {
            self.clocks_left.d.next = self.product_clocks.val();
        } else if self.start.val() {
            self.clocks_left.d.next = self.random_clocks.val();
        } else if self.clocks_left.q.val().any() {
            self.clocks_left.d.next = self.clocks_left.q.val() - 1;
        }
        self.is_last.next = self.clocks_left.q.val() == 2;
        self.takes_bit.next = self.start.val() || self.clocks_left.q.val() > 2;
        self.lfsr.shift.next = self.takes_bit.val() && self.random.val();
        self.next_bit.next = (self.low.q.val() & self.resolution.val()).any();
        if self.random.val() {
            self.next_bit.next = self.lfsr.random_bit.val();
        }

        self.step.next.done = self.clocks_left.q.val() == 1;
        self.step.next.takes = self.takes_bit.val() || self.clocks_left.q.val() == 1;
        self.step.next.skips = self.takes_bit.val() && !self.next_bit.val();
        self.step.next.shifts = self.clocks_left.q.val() > 1;
        self.step.next.inverts =
            !self.random.val() && (self.is_last.val() || self.clocks_left.q.val() == 3);
        self.step.next.is_inexact = self.low.q.val().get_bits::<FRACTION_BITS>(0).any();
        self.step.next.truncates = self.random.val() && self.is_last.val();

        if self.load.val() {
            self.low.d.next = self.accumulator.val();
        } else if self.takes_bit.val() || self.is_last.val() {
            self.low.d.next = ((self.low.q.val() >> 1) & self.number_mask.val())
                .replace_bit(31, self.shifted_out.val() ^ self.is_last.val());
        }
        self.product.next = 0.into();
        if self.clocks_left.q.val() == 1 && self.has_factors.val() {
            self.product.next =
                (self.accumulator.val() << 24) | (self.low.q.val() >> self.fraction_bits.val());
        }
    }
}
