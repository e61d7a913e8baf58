//! This block polls two NES or SNES pads once a frame. The pads share their latch and clock lines.
//!
//! A pad is a shift register, in which low means pressed. The reader pulses `latch`, and then clocks in
//! sixteen bits. An NES pad holds its line low after its eight bits, while a SNES pad sends four high bits
//! after its twelve, which tells them apart.
//!
//! Latency: `keys` changes once a frame, about twenty lines before the vertical blanking in which a step
//! samples it. Power-on state: nothing is pressed.

use super::pad_buttons::PadButtons;
use crate::parts::*;

/// A tick lasts six microseconds, which is half a period of the pads' clock.
const TICK_CLOCKS: usize = 151;
/// This many ticks pass between the top of the picture and the latch pulse.
const WAITING_TICKS: usize = 2400;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct PadReader {
    pub clock: Signal<In, Clock>,
    pub frame_start: Signal<In, Bit>,
    pub latch: Signal<Out, Bit>,
    pub pad_clock: Signal<Out, Bit>,
    /// Bit 0 is the first pad's data line, and bit 1 the second's. Both are asynchronous.
    pub data: Signal<In, Bits<2>>,
    pub keys: Signal<Out, Keys>,

    last_clock: Param<Bits<8>>,
    /// Each frame's tick count starts at this negative value, so that the latch pulse comes at 0.
    first_tick: Param<Bits<12>>,

    clocks: DFF<Bits<8>>,
    /// From 0, this counts two ticks of latch, one idle tick, and a low and a high tick for each of sixteen
    /// bits.
    ticks: DFF<Bits<12>>,
    armed: DFF<Bit>,
    latching: DFF<Bit>,
    pulsing: DFF<Bit>,
    seen: DFF<Bits<2>>,
    settled: DFF<Bits<2>>,
    tick: Signal<Local, Bit>,
    falls: Signal<Local, Bit>,
    first: PadButtons,
    second: PadButtons,
}

impl PadReader {
    pub fn new() -> Self {
        Self::waiting(WAITING_TICKS)
    }

    pub fn waiting(ticks: usize) -> Self {
        Self {
            last_clock: Param::of(TICK_CLOCKS - 1),
            first_tick: Param::of(ticks.wrapping_neg()),
            ..Self::default()
        }
    }
}

impl Logic for PadReader {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, clocks, ticks, armed, latching, pulsing);
        dff_setup!(self, clock, seen, settled);
        clock!(self, clock, first, second);
        self.seen.d.next = self.data.val();
        self.settled.d.next = self.seen.q.val();

        self.tick.next = self.armed.q.val() && self.clocks.q.val() == self.last_clock.val();
        self.falls.next = self.tick.val()
            && self.ticks.q.val().get_bit(0)
            && (self.ticks.q.val() >= 3 && self.ticks.q.val() < 35);
        self.clocks.d.next = self.clocks.q.val() + 1;
        if self.frame_start.val() && !self.armed.q.val() {
            self.armed.d.next = true;
            self.clocks.d.next = 0.into();
            self.ticks.d.next = self.first_tick.val();
        } else if self.tick.val() {
            self.armed.d.next = self.ticks.q.val() != 35;
            self.clocks.d.next = 0.into();
            self.ticks.d.next = self.ticks.q.val() + 1;
            self.latching.d.next = !self.ticks.q.val().get_bits::<11>(1).any();
            self.pulsing.d.next = self.falls.val();
        }
        self.latch.next = self.latching.q.val();
        self.pad_clock.next = !self.pulsing.q.val();

        self.first.take.next = self.falls.val();
        self.first.pressed.next = !self.settled.q.val().get_bit(0);
        self.first.finish.next = self.tick.val() && self.ticks.q.val() == 35;
        self.second.take.next = self.falls.val();
        self.second.pressed.next = !self.settled.q.val().get_bit(1);
        self.second.finish.next = self.tick.val() && self.ticks.q.val() == 35;
        self.keys.next = bit_cast::<16, 8>(self.first.buttons.val())
            | (bit_cast::<16, 8>(self.second.buttons.val()) << 8);
    }
}
