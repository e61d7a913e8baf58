//! The voice allocator holds the synthesiser's voices in a ring, and assigns each new sound to one of them.
//!
//! A sound goes to the voice that is already playing it, or else to the first idle voice, or else to the
//! first voice that does not loop. If every voice is looping another sound, the new one is dropped.
//!
//! Latency: the voices change one clock after `rotate` or `apply`. As for a [`Voice`], `dispatched` must be
//! steady for two clocks before `apply`.

use super::voice::{Voice, VoiceState};
use crate::parts::*;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct VoiceAllocator {
    pub clock: Signal<In, Clock>,
    pub head: Signal<Out, VoiceState>,
    /// The ring rotates by one voice. The head leaves, and `new_voice` enters at the back in its place.
    pub rotate: Signal<In, Bit>,
    /// This command takes effect at `apply`. A sound that it plays starts in the state `new_voice`.
    pub dispatched: Signal<In, SoundCommand>,
    pub apply: Signal<In, Bit>,
    pub new_voice: Signal<In, VoiceState>,

    voices: Vec<Voice>,
    any_has_sound: Signal<Local, Bit>,
    any_idle: Signal<Local, Bit>,
}

impl VoiceAllocator {
    pub fn new(voices: usize) -> Self {
        Self {
            voices: (0..voices).map(|_| Voice::default()).collect(),
            ..Self::default()
        }
    }
}

impl Logic for VoiceAllocator {
    #[hdl_gen]
    fn update(&mut self) {
        self.head.next = self.voices[0].current.val();
        self.any_has_sound.next = false;
        self.any_idle.next = false;
        for i in 0..self.voices.len() {
            self.any_has_sound.next = self.any_has_sound.val() || self.voices[i].has_sound.val();
            self.any_idle.next = self.any_idle.val() || self.voices[i].idle.val();
        }
        for i in 0..self.voices.len() {
            self.voices[i].clock.next = self.clock.val();
            self.voices[i].rotate.next = self.rotate.val();
            self.voices[i].shift_in.next = self.new_voice.val();
            self.voices[i].dispatched.next = self.dispatched.val();
            self.voices[i].apply.next = self.apply.val();
            self.voices[i].any_has_sound.next = self.any_has_sound.val();
            self.voices[i].any_idle.next = self.any_idle.val();
            self.voices[i].offered.next = self.dispatched.val().play;
            self.voices[i].initial_state.next = self.new_voice.val();
        }
        for i in 1..self.voices.len() {
            self.voices[i - 1].shift_in.next = self.voices[i].current.val();
            self.voices[i].offered.next = self.voices[i - 1].declined.val();
        }
    }
}
