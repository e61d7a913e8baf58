//! This block plays the scene's sounds, on commands from the rules or a host. It wraps the [`Synthesiser`],
//! and starts it once in each scanline, when `x` is 8. If the scene has no sounds, there is no synthesiser
//! and both outputs are 0.
//!
//! Latency: `sample` changes within 330 clocks of that start.

mod hit_indicator;
mod oscillator;
mod sound_fsm;
mod sound_ram;
mod synthesiser;
mod voice_allocator;
mod wave;

pub use hit_indicator::{BLINK_FRAMES, HitIndicator};
pub use synthesiser::VOICES;

use super::parts::*;
use cartridge::Music;
use synthesiser::Synthesiser;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Sound {
    pub clock: Signal<In, Clock>,
    pub command: Signal<In, SoundCommand>,
    /// This pulses when a step is committed. It must come in the first eight clocks of a scanline.
    pub commit: Signal<In, Bit>,
    pub x: Signal<In, Bits<12>>,
    /// While this is high the voices do not advance, and the output keeps its level.
    pub pause: Signal<In, Bit>,

    pub sample: Signal<Out, Sample>,
    pub speaker: Signal<Out, Bit>,

    synthesiser: Vec<Synthesiser>,
}

impl Sound {
    pub fn new(music: Option<&Music>) -> Self {
        Self {
            synthesiser: music.into_iter().map(Synthesiser::new).collect(),
            ..Self::default()
        }
    }
}

impl Logic for Sound {
    #[hdl_gen]
    fn update(&mut self) {
        self.sample.next = 0.into();
        self.speaker.next = false;
        for i in 0..self.synthesiser.len() {
            self.synthesiser[i].clock.next = self.clock.val();
            self.synthesiser[i].command.next = self.command.val();
            self.synthesiser[i].commit.next = self.commit.val();
            self.synthesiser[i].line.next = self.x.val() == 8 && !self.pause.val();
            self.sample.next = self.synthesiser[i].sample.val();
            self.speaker.next = self.synthesiser[i].pulses.val();
        }
    }
}
