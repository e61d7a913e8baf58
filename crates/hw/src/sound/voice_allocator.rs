//! The voice allocator chooses the voice for a dispatched command, as each voice's status is read in turn.
//!
//! A sound goes to the voice that is already playing it, or else to the first idle voice, or else to the first
//! voice that does not loop. If every voice is looping another sound, the new one is dropped. A stop command goes
//! only to a voice that is playing that sound.
//!
//! Latency: `status` must be that of voices 0 to 3 in steps 1 to 4. The outputs are valid in steps 5 to 7.

use super::oscillator::Status;
use crate::parts::*;

#[derive(LogicBlock, Default)]
pub struct VoiceAllocator {
    pub clock: Signal<In, Clock>,
    pub step: Signal<In, Bits<3>>,
    pub dispatched: Signal<In, SoundCommand>,
    pub status: Signal<In, Status>,
    /// The command is carried out on `voice`, if it is `accepted`.
    pub accepted: Signal<Out, Bit>,
    pub voice: Signal<Out, Bits<2>>,

    /// A voice ranks 3 if it has the sound, 2 if it is idle, 1 if it does not loop, and otherwise 0.
    rank: Signal<Local, Bits<2>>,
    best_rank: DFF<Bits<2>>,
    best_voice: DFF<Bits<2>>,
}

impl Logic for VoiceAllocator {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, best_rank, best_voice);
        self.rank.next = 0.into();
        if !self.status.val().playing {
            self.rank.next = 2.into();
        } else if self.status.val().sound == self.dispatched.val().sound {
            self.rank.next = 3.into();
        } else if !self.status.val().loops {
            self.rank.next = 1.into();
        }
        if !self.step.val().any() {
            self.best_rank.d.next = 0.into();
        } else if self.step.val() <= 4 && self.rank.val() > self.best_rank.q.val() {
            self.best_rank.d.next = self.rank.val();
            self.best_voice.d.next = self.step.val().get_bits::<2>(0) - 1;
        }
        self.voice.next = self.best_voice.q.val();
        self.accepted.next = (self.dispatched.val().play && self.best_rank.q.val().any())
            || (self.dispatched.val().stop && self.best_rank.q.val().all());
    }
}
