//! The projector works out where the next scanline starts on the floor, and how far it goes with each pixel.
//!
//! It takes the floor's five terms in turn, with one adder and one divider. A RAM holds four words for each term: the
//! three that the rules set through `effect`, and the term's value on the next line. The first term is the divisor,
//! and each of the others is divided by it. A term takes 32 clocks:
//!
//! | Clock | |
//! |---|---|
//! | 0, 1 | The term is read into the accumulator |
//! | 2 | Its value for the line after is stored, and the division starts |
//! | 3 to 30 | The dividend's bits shift out of the accumulator, and the quotient's shift in |
//! | 31 | The centre is added, which gives `projected` |
//!
//! The division is non-restoring. A negative remainder is left as it is, and the next step adds the divisor instead
//! of subtracting it. A negative dividend is only such a remainder, so signs need no logic of their own.
//!
//! Latency: the terms take the 160 clocks from 32 before the end of the picture's line. The first is not output.

use crate::parts::*;
use cartridge::{FLOOR_BITS, HORIZON, VideoMode};

pub type FloorNumber = Bits<FLOOR_BITS>;

/// This is the result for one term.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Projected {
    pub valid: Bit,
    /// This numbers a [`FloorTerm`](cartridge::FloorTerm).
    pub term: Bits<3>,
    pub value: FloorNumber,
    /// The line is at the horizon or above it.
    pub is_sky: Bit,
}

#[derive(LogicBlock, Default)]
pub struct Projector {
    pub clock: Signal<In, Clock>,
    pub x: Signal<In, ScreenCoordinate>,
    pub y: Signal<In, ScreenCoordinate>,
    pub effect: Signal<In, EffectWrite>,
    pub projected: Signal<Out, Projected>,

    start_x: Param<ScreenCoordinate>,
    last_shown_y: Param<ScreenCoordinate>,
    last_y: Param<ScreenCoordinate>,
    /// Scanlines that differ only in these bits show the same line.
    repeats: Param<ScreenCoordinate>,
    horizon: Param<FloorNumber>,
    words: Ram<FloorNumber, 5>,

    running: DFF<Bit>,
    /// The upper three bits count the terms, and the lower five the clocks of each.
    count: DFF<Bits<8>>,
    is_first_line: DFF<Bit>,
    /// The line after the next is another line of the view, and not a repeat.
    advances: DFF<Bit>,
    accumulator: DFF<FloorNumber>,
    remainder: DFF<Bits<18>>,
    divisor: DFF<Bits<17>>,
    is_sky: DFF<Bit>,

    phase: Signal<Local, Bits<5>>,
    term_base: Signal<Local, Bits<5>>,
    next_y: Signal<Local, ScreenCoordinate>,
    sum: Signal<Local, FloorNumber>,
    subtracts: Signal<Local, Bit>,
    doubled: Signal<Local, Bits<18>>,
    addend: Signal<Local, Bits<18>>,
}

impl Projector {
    pub fn new(mode: VideoMode, scale: usize) -> Self {
        Self {
            start_x: Param::of(mode.horizontal.active - 33),
            last_shown_y: Param::of(mode.vertical.active - 1),
            last_y: Param::of(mode.vertical.total() - 1),
            repeats: index_mask(scale),
            horizon: Param::of(!(HORIZON - 1)),
            words: Ram::zeroed(32, Bits::mask()).labelled(label::FLOOR),
            ..Self::default()
        }
    }
}

impl Logic for Projector {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, running, count, is_first_line, advances);
        dff_setup!(self, clock, accumulator, remainder, divisor, is_sky);
        clock!(self, clock, words);
        self.is_first_line.d.next = self.y.val() == self.last_y.val();
        self.next_y.next = self.y.val() + 1;
        if self.is_first_line.q.val() {
            self.next_y.next = 0.into();
        }
        self.advances.d.next = (self.next_y.val() & self.repeats.val()) == self.repeats.val();
        if self.running.q.val() {
            self.count.d.next = self.count.q.val() + 1;
            self.running.d.next = self.count.q.val() != 159;
        } else {
            self.count.d.next = 0.into();
            self.running.d.next = self.x.val() == self.start_x.val()
                && (self.is_first_line.q.val() || self.y.val() < self.last_shown_y.val());
        }
        self.phase.next = self.count.q.val().get_bits::<5>(0);
        self.term_base.next = bit_cast::<5, 3>(self.count.q.val().get_bits::<3>(5)) << 2;

        // A term's words are its first value, its change per line, its centre and its current value. A line that
        // repeats the one before adds word 28 in place of the change, and nothing ever writes that.
        self.words.read.next = true;
        if self.phase.val() == 0 && self.is_first_line.q.val() {
            self.words.read_address.next = self.term_base.val();
        } else if self.phase.val() == 0 {
            self.words.read_address.next = self.term_base.val() | 3;
        } else if self.phase.val() == 1 && self.advances.q.val() {
            self.words.read_address.next = self.term_base.val() | 1;
        } else if self.phase.val() == 1 {
            self.words.read_address.next = 28.into();
        } else {
            self.words.read_address.next = self.term_base.val() | 2;
        }
        self.sum.next = self.accumulator.q.val() + self.words.read_data.val();
        if self.running.q.val() {
            self.words.write.next = self.phase.val() == 2;
            self.words.write_address.next = self.term_base.val() | 3;
            self.words.write_data.next = self.sum.val();
        } else {
            self.words.write.next = self.effect.val().write;
            self.words.write_address.next = self.effect.val().register;
            self.words.write_data.next = self.effect.val().value;
        }

        // The dividend is the term times 2¹³. Its upper bits start in the remainder, and its next 14 follow.
        self.subtracts.next = !self.remainder.q.val().get_bit(17);
        self.doubled.next = (self.remainder.q.val() << 1).replace_bit(
            0,
            self.accumulator.q.val().get_bit(13) && self.phase.val() <= 16,
        );
        self.addend.next = bit_cast::<18, 17>(self.divisor.q.val());
        if self.subtracts.val() {
            self.addend.next = !self.addend.val();
        }
        self.remainder.d.next = self.doubled.val() + self.addend.val() + self.subtracts.val();
        if self.phase.val() == 0 {
            self.accumulator.d.next = 0.into();
        } else if self.phase.val() == 1 {
            self.accumulator.d.next = self.sum.val();
        } else if self.phase.val() == 2 {
            self.remainder.d.next = bit_cast::<18, 14>(self.accumulator.q.val().get_bits::<14>(14));
            if self.accumulator.q.val().get_bit(27) {
                self.remainder.d.next =
                    bit_cast::<18, 14>(self.accumulator.q.val().get_bits::<14>(14)) | 0x3c000;
            }
        } else {
            // The quotient's first bit is its sign.
            self.accumulator.d.next = (self.accumulator.q.val() << 1)
                .replace_bit(0, self.subtracts.val() ^ (self.phase.val() == 3));
        }
        if self.count.q.val() == 2 {
            self.divisor.d.next = self.accumulator.q.val().get_bits::<17>(0);
            self.is_sky.d.next = self.accumulator.q.val().get_bit(27)
                || !(self.accumulator.q.val() & self.horizon.val()).any();
        }

        self.projected.next.valid = self.phase.val().all();
        self.projected.next.term = self.count.q.val().get_bits::<3>(5);
        self.projected.next.value = self.sum.val();
        self.projected.next.is_sky = self.is_sky.q.val();
    }
}
