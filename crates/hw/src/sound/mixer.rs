//! The mixer turns each voice's phase into a level, and sums the levels into a sample.
//!
//! The waveform is a square, a triangle or noise, and its value is an odd number from −15 to 15. The mixer adds that
//! value once for each step of loudness, so it needs no multiplier. A sum beyond the output's range is clipped.
//!
//! Latency: a voice keeps `busy` high for as many clocks as its loudness. `sample` follows `begins_line` by one.

use crate::parts::*;
use cartridge::Music;

/// Six voices and two samples, all at their loudest, need this many bits.
const SUM_BITS: usize = 13;

#[derive(LogicBlock, Default)]
pub struct Mixer {
    pub clock: Signal<In, Clock>,
    /// This pulse outputs the sum so far, and clears it.
    pub begins_line: Signal<In, Bit>,
    /// This pulse sets the sum to `phase`.
    pub presets: Signal<In, Bit>,

    // A pulse of `start` adds a voice. Like the two above, it may come only while `busy` is low.
    pub start: Signal<In, Bit>,
    /// This has the loudness from bit 7, the duty from bit 11, and the triangle's and the noise's flags at the top.
    pub voice: Signal<In, Bits<16>>,
    pub phase: Signal<In, Bits<16>>,
    /// The phase has just entered another eighth of its period, so noise takes a new level.
    pub enters_eighth: Signal<In, Bit>,
    /// With `start`, this is the new top bit of the phase. It differs from the old one only for noise.
    pub top_of_phase: Signal<Out, Bit>,
    pub busy: Signal<Out, Bit>,
    pub sample: Signal<Out, Sample>,

    has_triangles: Param<Bit>,
    has_noise: Param<Bit>,
    has_duty: Param<Bit>,
    may_clip: Param<Bit>,
    /// This LFSR shifts whenever a bit is taken from it. Its feedback is the XNOR of its top two bits.
    noise: DFF<Bits<15>>,
    /// This is the waveform's value from 0 to 15, before it is centred on zero.
    height: DFF<Bits<4>>,
    additions_left: DFF<Bits<4>>,
    sum: DFF<Bits<SUM_BITS>>,
    mixed: DFF<Sample>,
    takes_noise: Signal<Local, Bit>,
    eighth: Signal<Local, Bits<3>>,
    duty: Signal<Local, Bits<3>>,
    centred: Signal<Local, Bits<SUM_BITS>>,
    excess: Signal<Local, Bits<3>>,
}

impl Mixer {
    pub fn new(music: &Music) -> Self {
        Self {
            has_triangles: Param::new(music.has_triangles),
            has_noise: Param::new(music.has_noise),
            has_duty: Param::new(music.has_duty),
            may_clip: Param::new(music.may_clip),
            ..Self::default()
        }
    }
}

impl Logic for Mixer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, noise, height, additions_left, sum, mixed);
        self.busy.next = self.additions_left.q.val().any();
        self.takes_noise.next =
            self.has_noise.val() && self.voice.val().get_bit(15) && self.enters_eighth.val();
        self.top_of_phase.next = self.phase.val().get_bit(15);
        if self.takes_noise.val() {
            self.top_of_phase.next = self.noise.q.val().get_bit(14);
        }
        if self.start.val() && self.takes_noise.val() {
            self.noise.d.next = (self.noise.q.val() << 1).replace_bit(
                0,
                self.noise.q.val().get_bit(14) == self.noise.q.val().get_bit(13),
            );
        }

        self.eighth.next = self.phase.val().get_bits::<3>(13);
        self.eighth.next = self.eighth.val().replace_bit(2, self.top_of_phase.val());
        self.duty.next = 4.into();
        if self.has_duty.val() {
            self.duty.next = self.voice.val().get_bits::<3>(11);
        }
        if self.start.val() {
            self.additions_left.d.next = self.voice.val().get_bits::<4>(7);
            self.height.d.next = 0.into();
            if self.has_triangles.val() && self.voice.val().get_bit(14) {
                self.height.d.next = self.phase.val().get_bits::<4>(11);
                if self.phase.val().get_bit(15) {
                    self.height.d.next = !self.phase.val().get_bits::<4>(11);
                }
            } else if self.eighth.val() < self.duty.val() {
                self.height.d.next = 15.into();
            }
        } else if self.busy.val() {
            self.additions_left.d.next = self.additions_left.q.val() - 1;
        }

        // This is twice the height, less 15, in two's complement.
        self.centred.next =
            (bit_cast::<SUM_BITS, 3>(self.height.q.val().get_bits::<3>(0)) << 1) | 1;
        if !self.height.q.val().get_bit(3) {
            self.centred.next = self.centred.val() | 0x1ff0;
        }
        self.excess.next = self.sum.q.val().get_bits::<3>(10);
        if self.begins_line.val() {
            self.sum.d.next = 0.into();
            self.mixed.d.next = self.sum.q.val().get_bits::<SAMPLE_BITS>(0);
            if self.may_clip.val() && self.excess.val().any() && !self.excess.val().all() {
                self.mixed.d.next = 0x3ff.into();
                if self.excess.val().get_bit(2) {
                    self.mixed.d.next = 0x400.into();
                }
            }
        } else if self.presets.val() {
            self.sum.d.next = self.phase.val().get_bits::<SUM_BITS>(0);
        } else if self.busy.val() {
            self.sum.d.next = self.sum.q.val() + self.centred.val();
        }
        self.sample.next = self.mixed.q.val();
    }
}
