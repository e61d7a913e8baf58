//! The transmitter sends the picture as DVI does, and puts HDMI's preambles, guard bands and packets in its blanking.
//!
//! `slot` asks for a packet's `bits`, which must come in the same clock. Each lane carries four bits a clock of an
//! island, as a TERC4 symbol.
//!
//! Latency: four clocks from `video`, and three from `bits`.

use super::packet_encoder::PacketBits;
use super::period_timer::{PacketSlot, Period, PeriodTimer};
use crate::parts::*;
use crate::video::{DviEncoder, Symbols, Video};

const TERC4: [usize; 16] = [
    0x29c, 0x263, 0x2e4, 0x2e2, 0x171, 0x11e, 0x18e, 0x13c, 0x2cc, 0x139, 0x19c, 0x2c6, 0x28e,
    0x271, 0x163, 0x2c3,
];

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Transmitter {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub video: Signal<In, Video>,
    pub slot: Signal<Out, PacketSlot>,
    pub bits: Signal<In, PacketBits>,
    pub symbols: Signal<Out, Symbols>,

    timer: PeriodTimer,
    dvi: DviEncoder,

    // Stage 1 holds each lane's four bits.
    nibble: Signal<Local, Bits<4>>,
    blue_nibble: DFF<Bits<4>>,
    green_nibble: DFF<Bits<4>>,
    red_nibble: DFF<Bits<4>>,
    period: DFF<Period>,
    is_packet: DFF<Bit>,

    // Stage 2 holds the symbols that replace the DVI encoder's.
    blue_terc4: Lookup<Bits<10>, 4>,
    green_terc4: Lookup<Bits<10>, 4>,
    red_terc4: Lookup<Bits<10>, 4>,
    replacement: DFF<Symbols>,
    replaces: DFF<Bit>,

    chosen: DFF<Symbols>,
}

impl Transmitter {
    pub fn new() -> Self {
        let terc4 = || Lookup::listing(TERC4.map(bits_of));
        Self {
            timer: PeriodTimer::new(),
            blue_terc4: terc4(),
            green_terc4: terc4(),
            red_terc4: terc4(),
            ..Self::default()
        }
    }
}

impl Logic for Transmitter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, blue_nibble, green_nibble, red_nibble);
        dff_setup!(
            self,
            clock,
            period,
            is_packet,
            replacement,
            replaces,
            chosen
        );
        clock!(self, clock, timer, dvi);
        self.timer.reset.next = self.reset.val();
        self.timer.video.next = self.video.val();
        self.slot.next = self.timer.slot.val();
        self.dvi.video.next = self.timer.retimed.val();
        self.dvi.ctl0.next =
            self.timer.period.val().island_preamble || self.timer.period.val().video_preamble;
        self.dvi.ctl2.next = self.timer.period.val().island_preamble;

        // Above the syncs, lane 0 has two ones in a guard band. In a packet it has the header's bit, and a bit
        // that is low only in the first clock.
        self.nibble.next = 12.into();
        self.nibble.next = self
            .nibble
            .val()
            .replace_bit(0, self.timer.retimed.val().hsync);
        self.nibble.next = self
            .nibble
            .val()
            .replace_bit(1, self.timer.retimed.val().vsync);
        if self.slot.val().is_sending {
            self.nibble.next = self.nibble.val().replace_bit(2, self.bits.val().header);
            self.nibble.next = self
                .nibble
                .val()
                .replace_bit(3, self.slot.val().position != 0);
        }
        self.blue_nibble.d.next = self.nibble.val();
        self.green_nibble.d.next = self.bits.val().even;
        self.red_nibble.d.next = self.bits.val().odd;
        self.period.d.next = self.timer.period.val();
        self.is_packet.d.next = self.slot.val().is_sending;

        self.blue_terc4.key.next = self.blue_nibble.q.val();
        self.green_terc4.key.next = self.green_nibble.q.val();
        self.red_terc4.key.next = self.red_nibble.q.val();
        self.replacement.d.next.blue = self.blue_terc4.value.val();
        self.replacement.d.next.green = 0x133.into();
        self.replacement.d.next.red = 0x133.into();
        if self.is_packet.q.val() {
            self.replacement.d.next.green = self.green_terc4.value.val();
            self.replacement.d.next.red = self.red_terc4.value.val();
        } else if self.period.q.val().video_guard {
            self.replacement.d.next.blue = 0x2cc.into();
            self.replacement.d.next.red = 0x2cc.into();
        }
        self.replaces.d.next = self.is_packet.q.val()
            || self.period.q.val().island_guard
            || self.period.q.val().video_guard;

        self.chosen.d.next = self.dvi.symbols.val();
        if self.replaces.q.val() {
            self.chosen.d.next = self.replacement.q.val();
        }
        self.symbols.next = self.chosen.q.val();
    }
}
