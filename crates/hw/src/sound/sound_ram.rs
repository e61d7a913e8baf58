//! This memory holds all that the sound processor has: its commands, variables, program, notes and samples.
//! The first part is a RAM, and anything that does not fit there is in a ROM.
//!
//! Latency: `data` is valid one clock after `read`, and holds until the next read. A clock that writes does not read.

use crate::parts::*;
use cartridge::{Music, SOUND_ADDRESS_BITS};

#[derive(LogicBlock, Default)]
pub struct SoundRam {
    pub clock: Signal<In, Clock>,
    pub address: Signal<In, Bits<SOUND_ADDRESS_BITS>>,
    pub read: Signal<In, Bit>,
    pub data: Signal<Out, Bits<16>>,
    /// Only the variables may be written.
    pub write: Signal<In, Bit>,
    pub write_data: Signal<In, Bits<16>>,

    /// This bit of the address selects the ROM, which is shorter than the RAM. It is 0 if there is no ROM.
    rom_bit: Param<Bits<SOUND_ADDRESS_BITS>>,
    words: Ram<Bits<16>, SOUND_ADDRESS_BITS>,
    more_words: Rom<Bits<16>, SOUND_ADDRESS_BITS>,
    was_beyond: DFF<Bit>,
}

impl SoundRam {
    pub fn new(music: &Music) -> Self {
        let mut words: Vec<_> = music.words.iter().map(|&it| bits_of(it.into())).collect();
        let rounded = words.len().next_multiple_of(BLOCK_RAM_WORDS);
        let length = (1 << rounded.ilog2()).max(music.variables.next_power_of_two());
        let rest = words.split_off(length.min(words.len()));
        Self {
            rom_bit: Param::of(usize::from(!rest.is_empty()) * length),
            more_words: Rom::new(rest).labelled(label::SOUNDS),
            words: Ram::new(words, Bits::mask()).labelled(label::SOUNDS),
            ..Self::default()
        }
    }
}

impl Logic for SoundRam {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, was_beyond);
        clock!(self, clock, words, more_words);
        self.words.read.next = self.read.val();
        self.words.read_address.next = self.address.val();
        self.words.write.next = self.write.val();
        self.words.write_address.next = self.address.val();
        self.words.write_data.next = self.write_data.val();
        self.more_words.read.next = self.read.val() && !self.write.val();
        self.more_words.address.next = self.address.val();
        if self.read.val() && !self.write.val() {
            self.was_beyond.d.next = (self.address.val() & self.rom_bit.val()).any();
        }
        self.data.next = self.words.read_data.val();
        if self.was_beyond.q.val() {
            self.data.next = self.more_words.data.val();
        }
    }
}
