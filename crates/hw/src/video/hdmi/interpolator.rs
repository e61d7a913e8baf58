//! The interpolator draws a straight line from each of the engine's samples to the next, so that HDMI can take its
//! own at another rate. Repeating samples instead would add tones that were never played.
//!
//! It adds the difference between two samples in each of a scanline's 800 clocks, so `line_begins` must pulse exactly
//! that often. The sum is then 800 times the sample, and `level` is 25 times, with no multiplier.
//!
//! Latency: `level` reaches a sample one scanline after it is read.

use crate::parts::*;

const SUM_BITS: usize = 21;

#[derive(LogicBlock, Default)]
pub struct Interpolator {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub line_begins: Signal<In, Bit>,
    // These two are in two's complement.
    pub sample: Signal<In, Sample>,
    pub level: Signal<Out, Bits<16>>,

    target: DFF<Bits<SUM_BITS>>,
    slope: DFF<Bits<SUM_BITS>>,
    sum: DFF<Bits<SUM_BITS>>,
    widened: Signal<Local, Bits<SUM_BITS>>,
}

impl Logic for Interpolator {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, target, slope, sum);
        self.widened.next = bit_cast::<SUM_BITS, SAMPLE_BITS>(self.sample.val());
        if self.sample.val().get_bit(10) {
            self.widened.next = self.widened.val() | 0x1f_f800;
        }
        self.sum.d.next = self.sum.q.val() + self.slope.q.val();
        if self.reset.val() {
            self.target.d.next = 0.into();
            self.slope.d.next = 0.into();
            self.sum.d.next = 0.into();
        } else if self.line_begins.val() {
            self.target.d.next = self.widened.val();
            self.slope.d.next = self.widened.val() - self.target.q.val();
        }
        self.level.next = self.sum.q.val().get_bits::<16>(5);
    }
}
