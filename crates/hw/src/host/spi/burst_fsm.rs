//! This FSM takes an SPI burst from the FIFO, parses its header, and writes each word to the register port.
//!
//! The half words are the flags, the offset, the word count and then the data. The burst fails at the first
//! word that the port refuses, or at data that the FIFO has lost. `clear` must be high between bursts.
//!
//! Latency: a word is offered to the port in the clock after its last half is taken. `outcome` is known
//! within three clocks of the port's accepting the last word or refusing any word, and holds until `clear`.

use super::{HALVES_FLAG, SPRITES_FLAG};
use crate::host::port::{BusPort, Half, HostAddress, Request, Word};
use crate::parts::*;
use cartridge::register_map::position;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Flags,
    Offset,
    Count,
    /// This state decides whether another word follows.
    Next,
    HighHalf,
    LowHalf,
    Request,
    LatchReply,
    Done,
    Refused,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Outcome {
    pub is_known: Bit,
    pub refused: Bit,
}

/// These are the FSM's commands for this clock. At most one is set, and the first five each load `half`.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct RegLoad {
    pub flags: Bit,
    pub offset: Bit,
    pub count: Bit,
    pub high_half: Bit,
    pub low_half: Bit,
    pub clear_word: Bit,
    pub advance: Bit,
}

#[derive(LogicBlock, Default)]
pub struct BurstFsm {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,

    // These ports connect to the read side of the FIFO.
    pub waiting: Signal<In, Bit>,
    pub half: Signal<In, Half>,
    pub take: Signal<Out, Bit>,
    pub cut_off: Signal<In, Bit>,

    pub port: BusPort,
    pub outcome: Signal<Out, Outcome>,

    state: DFF<State>,
    needs_a_half: Signal<Local, Bit>,

    load: Signal<Local, RegLoad>,
    has_more: Signal<Local, Bit>,
    /// The burst sends only the low half of each word. The high half is written as 0.
    in_halves: Signal<Local, Bit>,
    /// `request.valid` is always low here, because the FSM drives it.
    request: Signal<Local, Request>,
    sprites_flag: Param<Half>,
    halves_flag: Param<Half>,
    sprite_words: Param<HostAddress>,
    /// This holds the header's first byte, which has the flags and the highest bits of the offset.
    flags: DFF<Half>,
    is_misaligned: DFF<Bit>,
    address: DFF<HostAddress>,
    words_left: DFF<Half>,
    data: DFF<Word>,
    stride: Signal<Local, HostAddress>,
}

impl BurstFsm {
    pub fn new() -> Self {
        Self {
            sprites_flag: Param::of(SPRITES_FLAG >> 16),
            halves_flag: Param::of(HALVES_FLAG >> 16),
            sprite_words: Param::of(position::REGISTER.stride / 4),
            ..Self::default()
        }
    }
}

impl Logic for BurstFsm {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, flags, is_misaligned, address);
        dff_setup!(self, clock, words_left, data);
        self.load.next.flags = self.state.q.val() == State::Flags;
        self.load.next.offset = self.state.q.val() == State::Offset;
        self.load.next.count = self.state.q.val() == State::Count;
        self.load.next.high_half = self.state.q.val() == State::HighHalf;
        self.load.next.low_half = self.state.q.val() == State::LowHalf;
        self.load.next.clear_word = self.state.q.val() == State::Next;
        self.load.next.advance = self.state.q.val() == State::LatchReply;

        // These registers hold the burst's header and its current word. After each word, the address
        // advances by one word, or by one sprite if the header asks for that.
        self.stride.next = 1.into();
        if (self.flags.q.val() & self.sprites_flag.val()).any() {
            self.stride.next = self.sprite_words.val();
        }
        self.in_halves.next = (self.flags.q.val() & self.halves_flag.val()).any();
        self.has_more.next = self.words_left.q.val().any();

        if self.load.val().flags {
            self.flags.d.next = self.half.val() & 0x3f;
        }
        if self.load.val().offset {
            self.is_misaligned.d.next = self.half.val().get_bits::<2>(0).any();
            self.address.d.next = (bit_cast::<18, 16>(self.flags.q.val()) << 14)
                | bit_cast::<18, 16>(self.half.val() >> 2);
        }
        if self.load.val().count {
            self.words_left.d.next = self.half.val();
        }
        if self.load.val().advance {
            self.words_left.d.next = self.words_left.q.val() - 1;
            self.address.d.next = self.address.q.val() + self.stride.val();
        }
        if self.load.val().clear_word {
            self.data.d.next = 0.into();
        } else if self.load.val().high_half {
            self.data.d.next = bit_cast::<32, 16>(self.half.val()) << 16;
        } else if self.load.val().low_half {
            self.data.d.next =
                ((self.data.q.val() >> 16) << 16) | bit_cast::<32, 16>(self.half.val());
        }

        self.request.next.valid = false;
        self.request.next.write = true;
        self.request.next.malformed = self.is_misaligned.q.val();
        self.request.next.keep_mask = 0.into();
        self.request.next.address = self.address.q.val();
        self.request.next.data = self.data.q.val();

        self.needs_a_half.next = true;
        match self.state.q.val() {
            State::Flags => self.state.d.next = State::Offset,
            State::Offset => self.state.d.next = State::Count,
            State::Count => self.state.d.next = State::Next,
            State::Next => {
                self.needs_a_half.next = false;
                self.state.d.next = State::HighHalf;
                if !self.has_more.val() {
                    self.state.d.next = State::Done;
                } else if self.in_halves.val() {
                    self.state.d.next = State::LowHalf;
                }
            }
            State::HighHalf => self.state.d.next = State::LowHalf,
            State::LowHalf => self.state.d.next = State::Request,
            State::Request => {
                self.needs_a_half.next = false;
                if self.port.ready.val() {
                    self.state.d.next = State::LatchReply;
                }
            }
            State::LatchReply => {
                self.needs_a_half.next = false;
                self.state.d.next = State::Next;
                if self.port.reply.val().refused {
                    self.state.d.next = State::Refused;
                }
            }
            _ => self.needs_a_half.next = false,
        }
        self.take.next = self.needs_a_half.val() && self.waiting.val();
        if self.clear.val() {
            self.state.d.next = State::Flags;
        } else if self.needs_a_half.val() && self.cut_off.val() {
            self.state.d.next = State::Refused;
        } else if self.needs_a_half.val() && !self.waiting.val() {
            self.state.d.next = self.state.q.val();
        }

        self.port.request.next = self.request.val();
        self.port.request.next.valid = self.state.q.val() == State::Request;
        self.outcome.next.refused = self.state.q.val() == State::Refused;
        self.outcome.next.is_known =
            self.state.q.val() == State::Done || self.state.q.val() == State::Refused;
    }
}
