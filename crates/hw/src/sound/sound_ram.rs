//! This memory holds the state of the synthesiser's voices, and the scene's pitches and notes. Together they fill
//! one block RAM, which takes far less logic than registers and tables would. Any notes that do not fit are in a ROM.
//!
//! | Address | Word |
//! |---|---|
//! | 4 × voice + 1, 2, 3 | A voice's note pointer, status and phase. Word 0 is always 0, and serves as the pitch of a rest. |
//! | From 16 | Each pitch's phase increment |
//! | After those | The notes. A note has its pitch's address from bit 0, its last frame from bit 7, and in bit 15 whether it ends its tune. |
//!
//! Latency: `data` is valid one clock after `read`, and holds until the next. A clock may not both read and write.

use super::VOICES;
use crate::parts::*;
use cartridge::{Music, Note};

pub const SOUND_ADDRESS_BITS: usize = NOTE_BITS + 1;
const FIRST_PITCH: usize = 4 * VOICES;

/// Returns the address of the first note.
pub fn first_note(music: &Music) -> usize {
    FIRST_PITCH + music.phase_increments.len()
}

#[derive(LogicBlock, Default)]
pub struct SoundRam {
    pub clock: Signal<In, Clock>,
    pub read: Signal<In, Bit>,
    pub address: Signal<In, Bits<SOUND_ADDRESS_BITS>>,
    pub data: Signal<Out, Bits<16>>,
    /// Only the voices' words can be written.
    pub write: Signal<In, Bit>,
    pub write_address: Signal<In, Bits<4>>,
    pub write_data: Signal<In, Bits<16>>,

    address_mask: Param<Bits<SOUND_ADDRESS_BITS>>,
    words: Ram<Bits<16>, 8>,
    more_notes: Rom<Bits<16>, SOUND_ADDRESS_BITS>,
    wrapped: Signal<Local, Bits<SOUND_ADDRESS_BITS>>,
    is_beyond: Signal<Local, Bit>,
    was_beyond: DFF<Bit>,
}

impl SoundRam {
    pub fn new(music: &Music) -> Self {
        let note = |&note: &Note| {
            let pitch = note.pitch.index();
            let pitch = bits_of(if pitch == 0 { 0 } else { FIRST_PITCH + pitch });
            bits_of(Note { pitch, ..note }.pack() as usize)
        };
        let mut words = vec![Bits::default(); FIRST_PITCH];
        words.extend(&music.phase_increments);
        words.extend(music.notes.iter().map(note));
        Self {
            address_mask: index_mask(words.len()),
            more_notes: Rom::new(words.split_off(BLOCK_RAM_WORDS.min(words.len())))
                .labelled(label::SOUNDS),
            words: Ram::new(words, Bits::mask()).labelled(label::SOUNDS),
            ..Self::default()
        }
    }
}

impl Logic for SoundRam {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, was_beyond);
        clock!(self, clock, words, more_notes);
        self.wrapped.next = self.address.val() & self.address_mask.val();
        self.is_beyond.next = self.wrapped.val().get_bits::<5>(8).any();
        self.words.read.next = self.read.val();
        self.words.read_address.next = self.wrapped.val().get_bits::<8>(0);
        self.words.write.next = self.write.val();
        self.words.write_address.next = bit_cast::<8, 4>(self.write_address.val());
        self.words.write_data.next = self.write_data.val();
        self.more_notes.read.next = self.read.val() && self.is_beyond.val();
        self.more_notes.address.next = self.wrapped.val() - 256;
        if self.read.val() {
            self.was_beyond.d.next = self.is_beyond.val();
        }
        self.data.next = self.words.read_data.val();
        if self.was_beyond.q.val() {
            self.data.next = self.more_notes.data.val();
        }
    }
}
