//! This peripheral of the rule unit does long division, at one bit in each clock.
//!
//! `divide` or `modulo` starts it. The dividend is the accumulator, which must not be negative, and the divisor is the
//! command's operand, which must be above 0. The dividend's bits shift from `quotient` into `remainder`, highest first.
//! Whenever the divisor fits into that, it is subtracted, and the bit that shifts into `quotient` is 1. `modulo` stops
//! when the dividend is used up, and `divide` goes on for the bits of the fraction.
//!
//! Latency: the reply is busy for at most `timing::DIVIDE` clocks. The results then hold until the next division.

use super::command::{Command, Reply};
use crate::parts::*;

/// A number that is not negative has this many bits.
const MAGNITUDE_BITS: usize = NUMBER_BITS - 1;
const TRIAL_BITS: usize = NUMBER_BITS + 1;

#[derive(LogicBlock, Default)]
pub struct Divider {
    pub clock: Signal<In, Clock>,
    pub command: Command,
    /// This must be valid from the second clock after `begins`.
    pub divisor: Signal<In, Number>,
    pub reply: Signal<Out, Reply>,

    whole_bits: Param<Bits<6>>,
    all_bits: Param<Bits<6>>,
    fraction_bits: Param<Bits<6>>,
    resolution: Param<Number>,
    greatest: Param<Number>,

    /// The divisor arrives in this clock.
    starting: DFF<Bit>,
    bits_left: DFF<Bits<6>>,
    quotient: DFF<Number>,
    /// This is stored inverted, so that adding the divisor subtracts it.
    remainder: DFF<Number>,
    is_too_large: DFF<Bit>,
    leaving_bit: Signal<Local, Bit>,
    shifted: Signal<Local, Number>,
    trial: Signal<Local, Bits<TRIAL_BITS>>,
}

impl Divider {
    pub fn new(precision: Precision) -> Self {
        let (whole_bits, fraction_bits) = (
            MAGNITUDE_BITS - precision.unused_bits(),
            FRACTION_BITS - precision.unused_bits(),
        );
        Self {
            whole_bits: Param::of(whole_bits),
            all_bits: Param::of(whole_bits + fraction_bits),
            fraction_bits: Param::of(fraction_bits),
            resolution: Param::of(precision.resolution()),
            greatest: Param::of(precision.mask() % (1 << MAGNITUDE_BITS)),
            ..Self::default()
        }
    }
}

impl Logic for Divider {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self,
            clock,
            starting,
            bits_left,
            quotient,
            remainder,
            is_too_large
        );
        self.leaving_bit.next = self.quotient.q.val().get_bit(30);
        self.shifted.next = self.remainder.q.val() << 1;
        if !self.leaving_bit.val() {
            self.shifted.next = self.shifted.val() | self.resolution.val();
        }
        // The sum carries if the divisor does not fit.
        self.trial.next = bit_cast::<TRIAL_BITS, NUMBER_BITS>(self.shifted.val())
            + bit_cast::<TRIAL_BITS, NUMBER_BITS>(self.divisor.val());

        self.starting.d.next = self.command.begins.val()
            && (self.command.op.val().divide || self.command.op.val().modulo);
        if self.starting.q.val() {
            self.quotient.d.next = self.command.accumulator.val() & self.greatest.val();
            self.remainder.d.next = self.greatest.val();
            self.is_too_large.d.next = false;
            self.bits_left.d.next = self.whole_bits.val();
            if self.command.op.val().divide {
                self.bits_left.d.next = self.all_bits.val();
            }
        } else if self.bits_left.q.val().any() {
            self.bits_left.d.next = self.bits_left.q.val() - 1;
            self.quotient.d.next = (self.quotient.q.val() << 1) & self.greatest.val();
            self.remainder.d.next = self.shifted.val() & self.greatest.val();
            if !self.trial.val().get_bit(32) {
                self.quotient.d.next =
                    ((self.quotient.q.val() << 1) | self.resolution.val()) & self.greatest.val();
                self.remainder.d.next =
                    self.trial.val().get_bits::<NUMBER_BITS>(0) & self.greatest.val();
            }
            // Once the dividend has gone, the bits that leave are the quotient's own.
            if self.leaving_bit.val() && self.bits_left.q.val() <= self.fraction_bits.val() {
                self.is_too_large.d.next = true;
            }
        }

        self.reply.next.busy = self.starting.q.val() || self.bits_left.q.val().any();
        self.reply.next.value = 0.into();
        if self.command.port.val().remainder {
            self.reply.next.value = self.remainder.q.val() ^ self.greatest.val();
        } else if self.command.port.val().quotient && self.is_too_large.q.val() {
            self.reply.next.value = self.greatest.val();
        } else if self.command.port.val().quotient {
            self.reply.next.value = self.quotient.q.val();
        }
    }
}
