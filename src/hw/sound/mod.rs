//! What the engine sounds: a cue for each new contact, with its LED, and the scene's own sounds.
//!
//! Timing is that of the [`ContactCue`] and of the [`Synthesiser`].

mod choir;
mod conductor;
mod contact_cue;
mod oscillator;
mod synthesiser;
mod voice;
mod wave;

pub use contact_cue::BLINK_FRAMES;
pub use synthesiser::VOICES;

use super::config::Music;
use super::parts::*;
use contact_cue::ContactCue;
use synthesiser::Synthesiser;

#[derive(LogicBlock, Default)]
pub struct Sound {
    pub clock: Signal<In, Clock>,
    pub new_contact: Signal<In, Bit>,
    pub order: Signal<In, SoundOrder>,
    /// A step's results go on show. It comes in the first eight clocks of a line.
    pub publish: Signal<In, Bit>,
    pub x: Signal<In, Bits<12>>,
    pub line_end: Signal<In, Bit>,

    pub collisions: Signal<Out, Bits<16>>,
    pub led: Signal<Out, Bit>,
    pub audio: Signal<Out, Bit>,
    pub tone: Signal<Out, Bit>,
    pub sample: Signal<Out, Sample>,
    pub speaker: Signal<Out, Bit>,

    cue: Dozing<ContactCue>,
    synthesiser: Vec<Synthesiser>,
}

impl Sound {
    pub fn new(music: Option<&Music>) -> Self {
        Self {
            cue: Dozing::new(ContactCue::new()),
            synthesiser: music.into_iter().map(Synthesiser::new).collect(),
            ..Self::default()
        }
    }
}

impl Logic for Sound {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, cue);
        self.cue.new_contact.next = self.new_contact.val();
        self.cue.publish.next = self.publish.val();
        self.cue.line_end.next = self.line_end.val();
        self.collisions.next = self.cue.collisions.val();
        self.led.next = self.cue.led.val();
        self.audio.next = self.cue.audio.val();
        self.tone.next = self.cue.tone.val();

        self.sample.next = 0.into();
        self.speaker.next = false;
        for i in 0..self.synthesiser.len() {
            self.synthesiser[i].clock.next = self.clock.val();
            self.synthesiser[i].order.next = self.order.val();
            self.synthesiser[i].publish.next = self.publish.val();
            self.synthesiser[i].line.next = self.x.val() == 8;
            self.sample.next = self.synthesiser[i].sample.val();
            self.speaker.next = self.synthesiser[i].pulses.val();
        }
    }
}
