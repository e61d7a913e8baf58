//! This block computes one voice's output level, for the oscillator. The waveform is a square, a triangle
//! or noise, and its value is an odd number from −15 to 15. `level` is that value times the loudness.
//!
//! The loudness is the tune's volume, but a tune that fades caps it at the frames left in the note. It is 0
//! for a rest or an idle voice.
//!
//! Latency: the loudness is sampled at `takes_note`. `level` follows the phase in `word` by two clocks.

use super::oscillator::Status;
use crate::parts::*;
use cartridge::Tune;

#[derive(LogicBlock, Default)]
pub struct Wave {
    pub clock: Signal<In, Clock>,
    pub status: Signal<In, Status>,
    pub tune: Signal<In, Tune>,
    /// This is a word of the sound RAM: the note, with `takes_note`, and later the phase.
    pub word: Signal<In, Bits<16>>,
    pub takes_note: Signal<In, Bit>,
    pub last_frame: Signal<In, Bits<8>>,
    pub level: Signal<Out, Sample>,

    frames_left: Signal<Local, Bits<8>>,
    /// This is the waveform's value from 0 to 15, before it is centred on zero.
    height: DFF<Bits<4>>,
    loudness: DFF<Bits<4>>,
    centred: Signal<Local, Sample>,
    scaled: Signal<Local, Sample>,
    product: DFF<Sample>,
}

impl Logic for Wave {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, height, loudness, product);
        self.height.d.next = 0.into();
        if self.tune.val().triangle && self.word.val().get_bit(15) {
            self.height.d.next = !self.word.val().get_bits::<4>(11);
        } else if self.tune.val().triangle {
            self.height.d.next = self.word.val().get_bits::<4>(11);
        } else if (self.tune.val().noise && self.status.val().noise_bit)
            || (!self.tune.val().noise && !self.word.val().get_bit(15))
        {
            self.height.d.next = 15.into();
        }

        self.frames_left.next = self.last_frame.val() - self.status.val().frames;
        if self.takes_note.val() {
            self.loudness.d.next = self.tune.val().volume;
            if !self.status.val().playing || !self.word.val().get_bits::<7>(0).any() {
                self.loudness.d.next = 0.into();
            } else if self.tune.val().fades
                && self.frames_left.val() < bit_cast::<8, 4>(self.tune.val().volume)
            {
                self.loudness.d.next = self.frames_left.val().get_bits::<4>(0) + 1;
            }
        }

        self.centred.next = (bit_cast::<SAMPLE_BITS, 4>(self.height.q.val()) << 1) - 15;
        // Shifts and adds multiply the centred value by the loudness.
        self.scaled.next = 0.into();
        if self.loudness.q.val().get_bit(0) {
            self.scaled.next = self.scaled.val() + self.centred.val();
        }
        if self.loudness.q.val().get_bit(1) {
            self.scaled.next = self.scaled.val() + (self.centred.val() << 1);
        }
        if self.loudness.q.val().get_bit(2) {
            self.scaled.next = self.scaled.val() + (self.centred.val() << 2);
        }
        if self.loudness.q.val().get_bit(3) {
            self.scaled.next = self.scaled.val() + (self.centred.val() << 3);
        }
        self.product.d.next = self.scaled.val();
        self.level.next = self.product.q.val();
    }
}
