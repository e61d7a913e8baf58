//! The synthesiser plays the scene's sounds on up to four voices, and makes one sample in each scanline.
//!
//! The voices share one [`Oscillator`]. In every scanline each voice has a turn, and their levels are summed. In
//! the first scanline after a `commit`, two things come before that: each voice advances by a frame, and then the
//! step's commands are dispatched to the voices.
//!
//! Latency: `sample` changes within 330 clocks of `line`.

use super::oscillator::Oscillator;
use super::sound_fsm::SoundFsm;
use crate::parts::*;
use cartridge::Music;

pub const VOICES: usize = 4;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Synthesiser {
    pub clock: Signal<In, Clock>,
    pub command: Signal<In, SoundCommand>,
    /// The commands received so far take effect from the next `line`. A command in this very clock is lost.
    pub commit: Signal<In, Bit>,
    /// This must pulse once in each scanline.
    pub line: Signal<In, Bit>,
    pub sample: Signal<Out, Sample>,
    /// This is the sample in pulse-density modulation, for a pin. Silence has a density of one half.
    pub pulses: Signal<Out, Bit>,

    sound_fsm: SoundFsm,
    oscillator: Oscillator,
    sum: DFF<Sample>,
    mixed: DFF<Sample>,
    /// This accumulator is a first-order sigma-delta modulator. It carries out at a rate proportional to
    /// its input.
    density: DFF<Bits<12>>,
}

impl Synthesiser {
    pub fn new(music: &Music) -> Self {
        Self {
            sound_fsm: SoundFsm::new(music.tunes.len()),
            oscillator: Oscillator::new(music),
            ..Self::default()
        }
    }
}

impl Logic for Synthesiser {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, sum, mixed, density);
        clock!(self, clock, sound_fsm, oscillator);
        self.sound_fsm.command.next = self.command.val();
        self.sound_fsm.commit.next = self.commit.val();
        self.sound_fsm.line.next = self.line.val();

        self.oscillator.line.next = self.line.val();
        self.oscillator.control.next = self.sound_fsm.control.val();
        self.oscillator.dispatched.next = self.sound_fsm.dispatched.val();

        if self.sound_fsm.control.val().ends {
            self.mixed.d.next = self.sum.q.val();
            self.sum.d.next = 0.into();
        } else if self.sound_fsm.control.val().mixing && self.sound_fsm.control.val().step.all() {
            self.sum.d.next = self.sum.q.val() + self.oscillator.level.val();
        }
        self.sample.next = self.mixed.q.val();

        // Inverting the sign bit turns the sample into offset binary.
        self.density.d.next = (self.density.q.val() & 0x7ff)
            + (bit_cast::<12, SAMPLE_BITS>(self.mixed.q.val()) ^ 0x400);
        self.pulses.next = self.density.q.val().get_bit(11);
    }
}
