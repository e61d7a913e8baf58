//! The period timer divides each scanline into HDMI's periods, and moves vsync to where a television expects it.
//!
//! It counts clocks from hsync's leading edge. Each line has two data islands, of one packet each. Transmitters
//! disagree on how a second packet in one island is marked, so there is none.
//!
//! | Clocks | Period |
//! |---|---|
//! | 6 to 13, and 70 to 77 | An island's preamble |
//! | 14 to 49, and 78 to 113 | A guard band of 2, the packet, and another guard band |
//! | 134 to 143, before a line of the picture | The video's preamble, and its guard band of 2 |
//!
//! A VGA generator changes vsync at the start of a line, but CEA-861 has it change with hsync, 144 clocks earlier.
//! The timer therefore counts the lines too, from the start of vertical blanking, where `reset` holds the beam.
//!
//! Latency: one clock from `video` to `retimed`, which all the other outputs describe.

use crate::parts::*;
use crate::video::raster_counter::RasterCounter;
use crate::video::{Video, VideoMode};

/// At most one of these is high. Outside them, a clock has a pixel, a packet or plain control symbols.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Period {
    pub island_preamble: Bit,
    pub island_guard: Bit,
    pub video_preamble: Bit,
    pub video_guard: Bit,
}

/// This tells the source of the packets when each is due.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct PacketSlot {
    /// This pulses as hsync begins, which is before the line's first packet.
    pub line_begins: Bit,
    pub is_in_vsync: Bit,
    pub is_second: Bit,
    /// A packet is being sent, and `position` counts its 32 clocks.
    pub is_sending: Bit,
    pub position: Bits<5>,
}

#[derive(LogicBlock, Default)]
pub struct PeriodTimer {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub video: Signal<In, Video>,
    pub retimed: Signal<Out, Video>,
    pub period: Signal<Out, Period>,
    pub slot: Signal<Out, PacketSlot>,

    delayed: DFF<Video>,
    /// This stops at 255, and waits there for the next hsync.
    clocks: DFF<Bits<8>>,
    /// This is at the line whose pixels come next.
    lines: RasterCounter,
    sync_begins: Signal<Local, Bit>,
    has_islands: Signal<Local, Bit>,
    /// This counts the 64 clocks that each island is given, in pairs, since every period has an even length.
    pair: Signal<Local, Bits<5>>,
    precedes_pixels: Signal<Local, Bit>,
}

impl PeriodTimer {
    pub fn new() -> Self {
        Self {
            lines: RasterCounter::new(VideoMode::VGA.vertical, true),
            ..Self::default()
        }
    }
}

impl Logic for PeriodTimer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, delayed, clocks);
        clock!(self, clock, lines);
        self.delayed.d.next = self.video.val();
        self.sync_begins.next = self.delayed.q.val().hsync && !self.video.val().hsync;
        self.lines.reset.next = self.reset.val();
        self.lines.advance.next = self.sync_begins.val();
        if self.reset.val() {
            self.clocks.d.next = 255.into();
        } else if self.sync_begins.val() {
            self.clocks.d.next = 0.into();
        } else if !self.clocks.q.val().all() {
            self.clocks.d.next = self.clocks.q.val() + 1;
        }
        self.retimed.next = self.delayed.q.val();
        self.retimed.next.vsync = !self.lines.sync.val();

        self.has_islands.next = !self.clocks.q.val().get_bit(7);
        self.pair.next = self.clocks.q.val().get_bits::<5>(1);
        self.precedes_pixels.next =
            self.clocks.q.val().get_bits::<2>(6) == 2 && !self.lines.blank.val();
        self.period.next.island_preamble =
            self.has_islands.val() && self.pair.val() >= 3 && self.pair.val() < 7;
        self.period.next.island_guard =
            self.has_islands.val() && (self.pair.val() == 7 || self.pair.val() == 24);
        self.period.next.video_preamble =
            self.precedes_pixels.val() && self.pair.val() >= 3 && self.pair.val() < 7;
        self.period.next.video_guard = self.precedes_pixels.val() && self.pair.val() == 7;

        self.slot.next.line_begins = !self.clocks.q.val().any();
        self.slot.next.is_in_vsync = self.lines.sync.val();
        self.slot.next.is_second = self.clocks.q.val().get_bit(6);
        self.slot.next.is_sending =
            self.has_islands.val() && self.pair.val() >= 8 && self.pair.val() < 24;
        self.slot.next.position = self.clocks.q.val().get_bits::<5>(0) ^ 16;
    }
}
