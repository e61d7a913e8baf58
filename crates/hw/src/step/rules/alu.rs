//! The ALU holds the rule unit's accumulator and its operand, and does all arithmetic with one adder.
//!
//! Numbers are signed counts of 256ths. Sums and products saturate, and a comparison gives 256, which is 1.0,
//! for true. To keep each bit small, the adder can only add the operand to the accumulator, and invert the sum or
//! shift it right. The operand is 0 when it is not needed, so an operation is spread over these clocks:
//!
//! | Clock | The accumulator |
//! |---|---|
//! | `begins` | It is inverted for a subtraction, because `a − b` is `!(!a + b)`. |
//! | `takes` | It is cleared for a load, in the last of these clocks. Meanwhile `supplied` becomes the operand. |
//! | `ends` | It takes the sum, whose sign and overflow are noted. A multiplication starts instead. |
//! | Test | It is cleared if the result is not that sum, but a limit, a truth or the operand. |
//! | Correct | It takes that result. A negative product that was rounded down goes up again, towards 0. |
//!
//! Latency: Test and Correct overlap the fetch of the next instruction, so `op` must hold for two clocks after
//! `ends` or `multiply.done`. The result is valid from the third. An operation that computes nothing leaves
//! `accumulator` steady throughout.

use super::control_fsm::Strobes;
use super::multiplier::MultiplyStep;
use crate::parts::*;
use cartridge::Ops;

const SUM_BITS: usize = NUMBER_BITS + 1;

#[derive(LogicBlock, Default)]
pub struct Alu {
    pub clock: Signal<In, Clock>,
    pub op: Signal<In, Ops>,
    pub strobes: Signal<In, Strobes>,
    /// A peripheral is busy, so `takes` goes on for another clock.
    pub waiting: Signal<In, Bit>,
    pub multiply: Signal<In, MultiplyStep>,
    pub supplied: Signal<In, Number>,
    pub accumulator: Signal<Out, Number>,
    pub is_zero: Signal<Out, Bit>,
    pub operand: Signal<Out, Number>,
    /// A multiplication shifts this bit out of the accumulator.
    pub shifted_out: Signal<Out, Bit>,

    // These ports let the text writer divide by repeated addition, while `print` takes its operand.
    pub accumulate: Signal<In, Bit>,
    /// The sum of the accumulator and the operand carries, taking both as unsigned.
    pub carries: Signal<Out, Bit>,

    unused_bits: Param<Bits<3>>,
    number_mask: Param<Number>,
    resolution: Param<Number>,
    total: DFF<Number>,
    addend: DFF<Number>,
    carry_in: DFF<Bit>,
    testing: DFF<Bit>,
    correcting: DFF<Bit>,
    /// The true result is negative, or the comparison holds.
    negative: DFF<Bit>,
    overflowed: DFF<Bit>,

    loads: Signal<Local, Bit>,
    sums: Signal<Local, Bit>,
    compares: Signal<Local, Bit>,
    selects: Signal<Local, Bit>,
    subtracts: Signal<Local, Bit>,
    /// The operation computes the operand less the accumulator, which is `!a + b + 1`.
    reverses: Signal<Local, Bit>,
    takes_operand: Signal<Local, Bit>,
    inverts: Signal<Local, Bit>,
    // The adder's inputs are shifted, so that the carry enters at the lowest bit in use.
    left: Signal<Local, Bits<SUM_BITS>>,
    right: Signal<Local, Bits<SUM_BITS>>,
    sum: Signal<Local, Bits<SUM_BITS>>,
    /// This is the sign of the true sum, even if that does not fit in a number.
    sign: Signal<Local, Bit>,
    result: Signal<Local, Number>,
    /// These bits of a product all equal its sign, if it fits in a number.
    excess: Signal<Local, Bits<25>>,
}

impl Alu {
    pub fn new(precision: Precision) -> Self {
        Self {
            unused_bits: Param::of(precision.unused_bits()),
            number_mask: Param::of(precision.mask()),
            resolution: Param::of(precision.resolution()),
            ..Self::default()
        }
    }
}

impl Logic for Alu {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, total, addend, testing, correcting);
        dff_setup!(self, clock, carry_in, negative, overflowed);
        self.accumulator.next = self.total.q.val();
        self.is_zero.next = !self.total.q.val().any();
        self.operand.next = self.addend.q.val();

        // The result of a search or a set test arrives as the operand, so those operations load it.
        self.loads.next = (self.op.val().load || self.op.val().count)
            || (self.op.val().first || self.op.val().following)
            || (self.op.val().find || self.op.val().find_free)
            || (self.op.val().among || self.op.val().alive);
        self.sums.next = self.op.val().add || self.op.val().subtract || self.op.val().subtract_from;
        self.compares.next = self.op.val().less || self.op.val().greater || self.op.val().equal;
        self.selects.next = self.op.val().min || self.op.val().max;
        self.reverses.next = self.op.val().subtract_from || self.op.val().greater;
        self.subtracts.next = (self.op.val().subtract || self.selects.val())
            || (self.op.val().less || self.op.val().equal);
        self.takes_operand.next = (self.op.val().min && !self.negative.q.val())
            || (self.op.val().max && self.negative.q.val())
            || (self.op.val().multiply && !self.overflowed.q.val());

        self.carry_in.d.next =
            (self.strobes.val().takes && !self.waiting.val() && self.reverses.val())
                || ((self.testing.q.val() && self.op.val().multiply && self.takes_operand.val())
                    && (self.negative.q.val() && self.multiply.val().is_inexact));
        self.left.next =
            bit_cast::<SUM_BITS, NUMBER_BITS>(self.total.q.val()) >> self.unused_bits.val();
        self.right.next =
            bit_cast::<SUM_BITS, NUMBER_BITS>(self.addend.q.val()) >> self.unused_bits.val();
        self.sum.next =
            (self.left.val() + self.right.val() + self.carry_in.q.val()) << self.unused_bits.val();
        self.carries.next = self.sum.val().get_bit(32);
        self.sign.next = self.sum.val().get_bit(32)
            ^ self.total.q.val().get_bit(31)
            ^ self.addend.q.val().get_bit(31);
        self.shifted_out.next =
            (self.sum.val().get_bits::<NUMBER_BITS>(0) & self.resolution.val()).any();

        self.result.next = self.sum.val().get_bits::<NUMBER_BITS>(0);
        if self.strobes.val().ends && self.op.val().mask {
            self.result.next = self.total.q.val() & self.addend.q.val();
        }
        if self.multiply.val().shifts {
            self.result.next = (self.result.val() >> 1).replace_bit(31, self.sign.val());
        }
        // To correct, this restores an accumulator that `min` or `max` keeps, or makes the upper limit.
        self.inverts.next = (self.strobes.val().begins || self.multiply.val().inverts)
            || (self.strobes.val().ends && self.subtracts.val())
            || (self.correcting.q.val()
                && ((self.selects.val() && !self.takes_operand.val())
                    || (self.overflowed.q.val() && !self.negative.q.val())));
        if self.inverts.val() {
            self.result.next = !self.result.val();
        }
        if self.correcting.q.val() && self.overflowed.q.val() {
            self.result.next = self.result.val().replace_bit(31, self.negative.q.val());
        }
        if self.correcting.q.val() && self.compares.val() {
            self.result.next = self.result.val().replace_bit(8, self.negative.q.val());
        }
        if self.multiply.val().truncates {
            self.result.next = self.result.val() & 0xffff_ff00_u64;
        }

        if (self.strobes.val().takes && !self.waiting.val() && self.loads.val())
            || self.strobes.val().multiplies
            || (self.testing.q.val()
                && (self.overflowed.q.val() || self.compares.val() || self.takes_operand.val()))
        {
            self.total.d.next = 0.into();
        } else if (self.strobes.val().begins
            && ((self.subtracts.val() || self.reverses.val())
                || (self.op.val().print && !self.total.q.val().get_bit(31))))
            || (self.strobes.val().ends
                && ((self.loads.val() || self.sums.val())
                    || (self.op.val().equal || self.op.val().mask)))
            || (self.accumulate.val() || self.multiply.val().shifts || self.correcting.q.val())
        {
            self.total.d.next = self.result.val() & self.number_mask.val();
        }

        if self.multiply.val().skips
            || self.correcting.q.val()
            || (self.testing.q.val() && !self.takes_operand.val())
        {
            self.addend.d.next = 0.into();
        } else if self.strobes.val().takes || self.multiply.val().takes {
            self.addend.d.next = self.supplied.val() & self.number_mask.val();
        }

        self.testing.d.next =
            (self.strobes.val().ends && !self.strobes.val().multiplies) || self.multiply.val().done;
        self.correcting.d.next = self.testing.q.val();
        self.excess.next = self.total.q.val().get_bits::<25>(7);
        if self.strobes.val().ends {
            self.negative.d.next = self.sign.val() ^ self.subtracts.val();
            self.overflowed.d.next =
                self.sums.val() && self.sign.val() != self.sum.val().get_bit(31);
        } else if self.multiply.val().done {
            self.negative.d.next = self.total.q.val().get_bit(31);
            self.overflowed.d.next =
                self.op.val().multiply && self.excess.val().any() && !self.excess.val().all();
        } else if self.testing.q.val() && self.op.val().equal {
            self.negative.d.next = self.is_zero.val();
        }
    }
}
