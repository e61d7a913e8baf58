//! The oscillator reads one voice from the sound RAM, works out its next state and its level, and writes it back.
//! The synthesiser shares it between all voices. Each turn takes eight steps, and `control` says what it is for:
//!
//! | Step | To mix a sample | To advance by a frame | To dispatch a command |
//! |---|---|---|---|
//! | 0 | Read the status | Read the status | Read each voice's status for |
//! | 1 | Read the note pointer | Read the note pointer | the allocator, up to step 3 |
//! | 2 | Read the note | Read the note | |
//! | 3 | Read its pitch | Count its frames, and read the pointer | |
//! | 4 | Read the phase | | |
//! | 5 | | Write the pointer | Write the pointer |
//! | 6 | Write the status | Write the status | Write the status |
//! | 7 | Write the phase | | Write the phase |
//!
//! Latency: `level` is valid in step 7 of a turn that mixes.

use super::sound_fsm::SoundControl;
use super::sound_ram::{SOUND_ADDRESS_BITS, SoundRam, first_note};
use super::voice_allocator::VoiceAllocator;
use super::wave::Wave;
use crate::parts::*;
use cartridge::{Music, Tune};

/// This is one of a voice's three words in the sound RAM. Its fields are packed from bit 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Status {
    pub sound: Bits<SOUND_BITS>,
    /// The current note has played for this many frames.
    pub frames: Bits<8>,
    pub playing: Bit,
    pub loops: Bit,
    /// This is the current level of the voice's noise.
    pub noise_bit: Bit,
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Oscillator {
    pub clock: Signal<In, Clock>,
    pub line: Signal<In, Bit>,
    pub control: Signal<In, SoundControl>,
    pub dispatched: Signal<In, SoundCommand>,
    pub level: Signal<Out, Sample>,

    sound_mask: Param<Bits<SOUND_BITS>>,
    frame_mask: Param<Bits<8>>,
    has_noise: Param<Bit>,
    /// No status of this scene uses these bits, so they may hold anything, which saves a multiplexer.
    unused_status: Param<Bits<16>>,
    tunes: Lookup<Tune, SOUND_BITS>,
    starts: Lookup<Bits<16>, SOUND_BITS>,
    ram: SoundRam,
    allocator: VoiceAllocator,
    wave: Wave,

    status: DFF<Status>,
    /// This is added to the pointer or the phase, or takes its place if it `replaces`.
    operand: DFF<Bits<16>>,
    replaces: DFF<Bit>,
    /// This LFSR shifts once in each scanline. Its feedback is the XNOR of its top two bits.
    noise: DFF<Bits<15>>,
    step: Signal<Local, Bits<3>>,
    word: Signal<Local, Bits<16>>,
    read_status: Signal<Local, Status>,
    last_frame: Signal<Local, Bits<8>>,
    ends_note: Signal<Local, Bit>,
    ends_tune: Signal<Local, Bit>,
    updated: Signal<Local, Bits<16>>,
    voice: Signal<Local, Bits<2>>,
    field: Signal<Local, Bits<2>>,
}

impl Oscillator {
    pub fn new(music: &Music) -> Self {
        let longest = music.notes.iter().map(|note| note.last_frame.index()).max();
        let start = |tune: &Tune| bits_of(first_note(music) + tune.start.index());
        let sound_mask = index_mask(music.tunes.len());
        let frame_mask = index_mask(longest.unwrap_or(0) + 1);
        Self {
            unused_status: Param::of(!(sound_mask.val().index() | (frame_mask.val().index() << 5))),
            sound_mask,
            frame_mask,
            has_noise: Param::new(music.tunes.iter().any(|tune| tune.noise)),
            tunes: Lookup::listing(music.tunes.iter().copied()),
            starts: Lookup::listing(music.tunes.iter().map(start)),
            ram: SoundRam::new(music),
            ..Self::default()
        }
    }
}

impl Logic for Oscillator {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, status, operand, replaces, noise);
        clock!(self, clock, ram, allocator, wave);
        if self.line.val() {
            self.noise.d.next = (self.noise.q.val() << 1).replace_bit(
                0,
                self.noise.q.val().get_bit(14) == self.noise.q.val().get_bit(13),
            );
        }
        self.step.next = self.control.val().step;
        self.tunes.key.next = self.status.q.val().sound;
        self.starts.key.next = self.status.q.val().sound;

        // The word that has just been read is decoded both as a status and as a note.
        self.word.next = self.ram.data.val();
        self.read_status.next.sound =
            self.word.val().get_bits::<SOUND_BITS>(0) & self.sound_mask.val();
        self.read_status.next.frames = self.word.val().get_bits::<8>(5) & self.frame_mask.val();
        self.read_status.next.playing = self.word.val().get_bit(13);
        self.read_status.next.loops = self.word.val().get_bit(14);
        self.read_status.next.noise_bit = self.word.val().get_bit(15) && self.has_noise.val();
        self.last_frame.next = self.word.val().get_bits::<8>(7) & self.frame_mask.val();
        self.ends_note.next =
            self.status.q.val().playing && self.status.q.val().frames == self.last_frame.val();
        self.ends_tune.next = self.ends_note.val() && self.word.val().get_bit(15);

        self.allocator.step.next = self.step.val();
        self.allocator.dispatched.next = self.dispatched.val();
        self.allocator.status.next = self.read_status.val();
        self.wave.takes_note.next = self.step.val() == 3;
        self.wave.word.next = self.word.val();
        self.wave.last_frame.next = self.last_frame.val();
        self.wave.status.next = self.status.q.val();
        self.wave.tune.next = self.tunes.value.val();
        self.level.next = self.wave.level.val();

        self.voice.next = self.control.val().voice;
        self.field.next = 1.into();
        if self.control.val().dispatching {
            self.voice.next = self.step.val().get_bits::<2>(0);
            self.field.next = 2.into();
        } else if !self.step.val().get_bits::<2>(0).any() {
            self.field.next = self.field.val().replace_bit(0, self.step.val().get_bit(2)) | 2;
        }
        self.ram.read.next = self.control.val().busy
            && (!self.step.val().get_bit(2) || (self.step.val() == 4 && self.control.val().mixing));
        self.ram.address.next = (bit_cast::<SOUND_ADDRESS_BITS, 2>(self.voice.val()) << 2)
            | bit_cast::<SOUND_ADDRESS_BITS, 2>(self.field.val());
        if self.step.val() == 2 && !self.control.val().dispatching {
            self.ram.address.next = self.word.val().get_bits::<SOUND_ADDRESS_BITS>(0);
        } else if self.step.val() == 3 && self.control.val().mixing {
            self.ram.address.next = self.word.val().get_bits::<SOUND_ADDRESS_BITS>(0) & 0x7f;
        }

        self.updated.next = self.word.val() + self.operand.q.val();
        if self.replaces.q.val() {
            self.updated.next = self.operand.q.val();
        }
        if self.step.val() == 1 && self.control.val().dispatching {
            self.status.d.next.sound = self.dispatched.val().sound & self.sound_mask.val();
            self.status.d.next.frames = 0.into();
            self.status.d.next.playing = self.dispatched.val().play;
            self.status.d.next.noise_bit = false;
        } else if self.step.val() == 1 {
            self.status.d.next = self.read_status.val();
        } else if self.step.val() == 3 && self.control.val().advancing {
            self.status.d.next.frames = (self.status.q.val().frames + 1) & self.frame_mask.val();
            if self.ends_note.val() {
                self.status.d.next.frames = 0.into();
            }
            if self.ends_tune.val() && !self.tunes.value.val().loops {
                self.status.d.next.playing = false;
            }
        } else if (self.step.val() == 5 && self.control.val().mixing)
            && ((self.updated.val() ^ self.word.val()) & 0xe000).any()
        {
            // Noise takes a new level eight times in a period.
            self.status.d.next.noise_bit = self.noise.q.val().get_bit(0) && self.has_noise.val();
        }

        if self.step.val() == 3 {
            self.replaces.d.next = self.control.val().dispatching
                || (self.control.val().advancing && self.ends_tune.val());
            self.operand.d.next = self.starts.value.val();
            if !self.control.val().dispatching && !self.ends_tune.val() {
                self.operand.d.next = 0.into();
                if self.ends_note.val() {
                    self.operand.d.next = 1.into();
                }
            }
        } else if self.step.val() == 4 && self.control.val().mixing {
            self.operand.d.next = self.word.val();
        } else if self.step.val() == 6 && self.control.val().dispatching {
            self.operand.d.next = 0.into();
        }

        // The steps that write are numbered so that their low bits select the field.
        self.ram.write.next = (self.step.val() == 6
            || (self.step.val() == 5 && !self.control.val().mixing)
            || (self.step.val() == 7 && !self.control.val().advancing))
            && (!self.control.val().dispatching || self.allocator.accepted.val());
        self.ram.write_address.next = (bit_cast::<4, 2>(self.control.val().voice) << 2)
            | bit_cast::<4, 2>(self.step.val().get_bits::<2>(0));
        if self.control.val().dispatching {
            self.ram.write_address.next = (bit_cast::<4, 2>(self.allocator.voice.val()) << 2)
                | bit_cast::<4, 2>(self.step.val().get_bits::<2>(0));
        }
        self.ram.write_data.next = self.updated.val();
        if !self.step.val().get_bit(0) {
            self.ram.write_data.next = (((self.updated.val() & self.unused_status.val())
                | bit_cast::<16, SOUND_BITS>(self.status.q.val().sound))
                | (bit_cast::<16, 8>(self.status.q.val().frames) << 5))
                .replace_bit(13, self.status.q.val().playing)
                .replace_bit(14, self.tunes.value.val().loops)
                .replace_bit(15, self.status.q.val().noise_bit);
        }
    }
}
