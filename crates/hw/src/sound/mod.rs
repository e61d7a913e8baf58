//! This block plays the scene's sounds, on commands from the rules or a host. It wraps the [`Synthesiser`],
//! and starts it once in each scanline, when `x` is 8. If the scene has no sounds, there is no synthesiser,
//! `sample` and `speaker` are 0, and `flash` is `saving`.
//!
//! Latency: `sample` changes a few clocks after that start, to the value that the scanline before has mixed.

mod hit_indicator;
mod mixer;
mod sound_processor;
mod sound_ram;
mod sound_scheduler;
mod synthesiser;

pub use hit_indicator::{BLINK_FRAMES, HitIndicator};
pub use mixer::Mixer;

use super::parts::*;
use cartridge::Music;
use synthesiser::Synthesiser;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Sound {
    pub clock: Signal<In, Clock>,
    pub command: Signal<In, SoundCommand>,
    /// This pulses when a step is committed.
    pub commit: Signal<In, Bit>,
    pub x: Signal<In, Bits<12>>,
    /// This is high while a level loads. The voices then do not advance, and the output keeps its level.
    pub pause: Signal<In, Bit>,

    pub sample: Signal<Out, Sample>,
    pub speaker: Signal<Out, Bit>,

    // The rule unit's lines to the flash pass through, and samples are read while it leaves them idle.
    pub saving: Signal<In, FlashLines>,
    pub flash: Signal<Out, FlashLines>,
    pub miso: Signal<In, Bit>,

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
        self.flash.next = self.saving.val();
        for i in 0..self.synthesiser.len() {
            self.synthesiser[i].clock.next = self.clock.val();
            self.synthesiser[i].command.next = self.command.val();
            self.synthesiser[i].commit.next = self.commit.val();
            self.synthesiser[i].line.next = self.x.val() == 8 && !self.pause.val();
            // A load begins in the first clocks of a scanline.
            self.synthesiser[i].may_load.next = self.x.val() < 8 || self.pause.val();
            self.synthesiser[i].saving.next = self.saving.val();
            self.synthesiser[i].miso.next = self.miso.val();
            self.sample.next = self.synthesiser[i].sample.val();
            self.speaker.next = self.synthesiser[i].pulses.val();
            self.flash.next = self.synthesiser[i].flash.val();
        }
    }
}
