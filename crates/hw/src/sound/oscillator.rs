//! The oscillator computes the next state of one voice, and the current level of its wave. The synthesiser
//! shares it between all voices, and `control` selects what it does.
//!
//! In a scanline's pass it advances the voice's phase. In a frame's pass it counts the note's frames, and
//! then moves to the next note; after the last note the voice loops or stops. While commands are
//! dispatched, it gives the initial state of the sound in `dispatched`.
//!
//! Latency: the outputs are valid once `voice` has been steady for three clocks. During dispatch,
//! `new_voice` is combinational.

use super::sound_fsm::SoundControl;
use super::voice::VoiceState;
use super::wave::Wave;
use crate::parts::*;
use cartridge::{Music, Note, Tune};

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Oscillator {
    pub clock: Signal<In, Clock>,
    pub line: Signal<In, Bit>,
    pub control: Signal<In, SoundControl>,
    pub dispatched: Signal<In, SoundCommand>,
    pub voice: Signal<In, VoiceState>,
    /// This is the voice's next state. During dispatch, it is the initial state of the dispatched sound.
    pub new_voice: Signal<Out, VoiceState>,
    pub level: Signal<Out, Sample>,

    silent: Param<VoiceState>,
    sound_mask: Param<Bits<SOUND_BITS>>,
    note_mask: Param<Bits<NOTE_BITS>>,
    frame_mask: Param<Bits<8>>,
    tunes: Lookup<Tune, SOUND_BITS>,
    notes: Rom<Note, NOTE_BITS>,
    phase_increments: Lookup<Bits<16>, 7>,
    wave: Wave,

    increment: DFF<Bits<16>>,
    /// This LFSR shifts once in each scanline. Its feedback is the XNOR of its top two bits.
    noise: DFF<Bits<15>>,
    phase: Signal<Local, Bits<16>>,
}

impl Oscillator {
    pub fn new(music: &Music) -> Self {
        let longest = music.notes.iter().map(|note| note.last_frame.index()).max();
        Self {
            sound_mask: index_mask(music.tunes.len()),
            note_mask: index_mask(music.notes.len()),
            frame_mask: index_mask(longest.unwrap_or(0) + 1),
            tunes: Lookup::listing(music.tunes.iter().copied()),
            notes: Rom::new(music.notes.clone()).labelled(label::SOUNDS),
            phase_increments: Lookup::listing(music.phase_increments.iter().copied()),
            ..Self::default()
        }
    }
}

impl Logic for Oscillator {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, increment, noise);
        clock!(self, clock, notes, wave);
        if self.line.val() {
            self.noise.d.next = (self.noise.q.val() << 1).replace_bit(
                0,
                self.noise.q.val().get_bit(14) == self.noise.q.val().get_bit(13),
            );
        }
        self.tunes.key.next = self.voice.val().sound;
        if self.control.val().dispatching {
            self.tunes.key.next = self.dispatched.val().sound;
        }
        self.notes.read.next = true;
        self.notes.address.next = self.voice.val().note;
        self.phase_increments.key.next = self.notes.data.val().pitch;
        self.increment.d.next = self.phase_increments.value.val();
        self.phase.next = self.voice.val().phase + self.increment.q.val();

        self.wave.voice.next = self.voice.val();
        self.wave.tune.next = self.tunes.value.val();
        self.wave.note.next = self.notes.data.val();
        self.level.next = self.wave.level.val();

        self.new_voice.next = self.voice.val();
        if self.control.val().dispatching {
            self.new_voice.next = self.silent.val();
            self.new_voice.next.playing = true;
            self.new_voice.next.loops = self.tunes.value.val().loops;
            self.new_voice.next.sound = self.dispatched.val().sound & self.sound_mask.val();
            self.new_voice.next.note = self.tunes.value.val().start;
        } else if !self.control.val().new_frame {
            self.new_voice.next.phase = self.phase.val();
            // Noise takes a new level eight times in a period.
            if ((self.phase.val() ^ self.voice.val().phase) & 0xe000).any() {
                self.new_voice.next.noise_bit = self.noise.q.val().get_bit(0);
            }
        } else if self.voice.val().frames != self.notes.data.val().last_frame {
            self.new_voice.next.frames = (self.voice.val().frames + 1) & self.frame_mask.val();
        } else {
            self.new_voice.next.frames = 0.into();
            self.new_voice.next.note = (self.voice.val().note + 1) & self.note_mask.val();
            if self.notes.data.val().ends_tune {
                self.new_voice.next.note = self.tunes.value.val().start;
                self.new_voice.next.playing = self.voice.val().playing && self.voice.val().loops;
            }
        }
    }
}
