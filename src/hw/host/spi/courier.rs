//! Reads a burst's header from its half words, and writes each of its words to the engine.
//!
//! Latency: a word is offered in the clock after its last half is taken. `outcome` is known within
//! three clocks of the engine's taking the last, or one that it refuses, and holds until `clear`.

use super::listener::Half;
use super::{HALVES_FLAG, SPRITES_FLAG};
use crate::hw::host::port::{BusPort, HostAddress, Word};
use crate::hw::host::register_map::position;
use crate::hw::parts::*;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Errand {
    Flags,
    Offset,
    Count,
    /// Decides whether another word follows.
    Next,
    HighHalf,
    LowHalf,
    Ask,
    Collect,
    Done,
    Refused,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Outcome {
    pub is_known: Bit,
    pub refused: Bit,
}

#[derive(LogicBlock, Default)]
pub struct Courier {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,

    // The backlog.
    pub waiting: Signal<In, Bit>,
    pub half: Signal<In, Half>,
    pub take: Signal<Out, Bit>,
    pub cut_off: Signal<In, Bit>,

    pub port: BusPort,
    pub outcome: Signal<Out, Outcome>,

    sprites_flag: Param<Half>,
    halves_flag: Param<Half>,
    sprite_words: Param<HostAddress>,
    errand: DFF<Errand>,
    /// The first byte: flags, and the offset's highest bits.
    flags: DFF<Half>,
    is_misaligned: DFF<Bit>,
    address: DFF<HostAddress>,
    words_left: DFF<Half>,
    data: DFF<Word>,
    stride: Signal<Local, HostAddress>,
    needs_a_half: Signal<Local, Bit>,
}

impl Courier {
    pub fn new() -> Self {
        Self {
            sprites_flag: Param::of(SPRITES_FLAG >> 16),
            halves_flag: Param::of(HALVES_FLAG >> 16),
            sprite_words: Param::of(position::REGISTER.stride / 4),
            ..Self::default()
        }
    }
}

impl Logic for Courier {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self,
            clock,
            errand,
            flags,
            is_misaligned,
            address,
            words_left,
            data
        );
        self.stride.next = 1.into();
        if (self.flags.q.val() & self.sprites_flag.val()).any() {
            self.stride.next = self.sprite_words.val();
        }

        self.needs_a_half.next = true;
        match self.errand.q.val() {
            Errand::Flags => {
                self.flags.d.next = self.half.val() & 0x3f;
                self.errand.d.next = Errand::Offset;
            }
            Errand::Offset => {
                self.is_misaligned.d.next = self.half.val().get_bits::<2>(0).any();
                self.address.d.next = (bit_cast::<18, 16>(self.flags.q.val()) << 14)
                    | bit_cast::<18, 16>(self.half.val() >> 2);
                self.errand.d.next = Errand::Count;
            }
            Errand::Count => {
                self.words_left.d.next = self.half.val();
                self.errand.d.next = Errand::Next;
            }
            Errand::Next => {
                self.needs_a_half.next = false;
                self.data.d.next = 0.into();
                self.errand.d.next = Errand::HighHalf;
                if !self.words_left.q.val().any() {
                    self.errand.d.next = Errand::Done;
                } else if (self.flags.q.val() & self.halves_flag.val()).any() {
                    self.errand.d.next = Errand::LowHalf;
                }
            }
            Errand::HighHalf => {
                self.data.d.next = bit_cast::<32, 16>(self.half.val()) << 16;
                self.errand.d.next = Errand::LowHalf;
            }
            Errand::LowHalf => {
                self.data.d.next =
                    ((self.data.q.val() >> 16) << 16) | bit_cast::<32, 16>(self.half.val());
                self.errand.d.next = Errand::Ask;
            }
            Errand::Ask => {
                self.needs_a_half.next = false;
                if self.port.ready.val() {
                    self.errand.d.next = Errand::Collect;
                }
            }
            Errand::Collect => {
                self.needs_a_half.next = false;
                self.words_left.d.next = self.words_left.q.val() - 1;
                self.address.d.next = self.address.q.val() + self.stride.val();
                self.errand.d.next = Errand::Next;
                if self.port.reply.val().refused {
                    self.errand.d.next = Errand::Refused;
                }
            }
            _ => self.needs_a_half.next = false,
        }
        self.take.next = self.needs_a_half.val() && self.waiting.val();
        if self.clear.val() {
            self.errand.d.next = Errand::Flags;
        } else if self.needs_a_half.val() && self.cut_off.val() {
            self.errand.d.next = Errand::Refused;
        } else if self.needs_a_half.val() && !self.waiting.val() {
            self.errand.d.next = self.errand.q.val();
        }

        self.port.request.next.valid = self.errand.q.val() == Errand::Ask;
        self.port.request.next.write = true;
        self.port.request.next.malformed = self.is_misaligned.q.val();
        self.port.request.next.spares = 0.into();
        self.port.request.next.address = self.address.q.val();
        self.port.request.next.data = self.data.q.val();
        self.outcome.next.refused = self.errand.q.val() == Errand::Refused;
        self.outcome.next.is_known =
            self.errand.q.val() == Errand::Done || self.errand.q.val() == Errand::Refused;
    }
}
