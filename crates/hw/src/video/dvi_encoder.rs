//! This block encodes the three channels of DVI, from a pixel and its syncs.
//!
//! Latency: two clocks. Throughput: one pixel a clock.

use super::{Symbols, TmdsEncoder, Video};
use crate::parts::*;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct DviEncoder {
    pub clock: Signal<In, Clock>,
    pub video: Signal<In, Video>,
    // HDMI sets these control bits of the green and red channels in a preamble. Plain DVI keeps them low.
    pub ctl0: Signal<In, Bit>,
    pub ctl2: Signal<In, Bit>,
    pub symbols: Signal<Out, Symbols>,

    blue: TmdsEncoder,
    green: TmdsEncoder,
    red: TmdsEncoder,
    blue_level: Signal<Local, Bits<8>>,
    green_level: Signal<Local, Bits<8>>,
    red_level: Signal<Local, Bits<8>>,
    syncs: Signal<Local, Bits<2>>,
    no_control: Signal<Local, Bits<2>>,
}

impl Logic for DviEncoder {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, blue, green, red);
        self.blue.visible.next = self.video.val().visible;
        self.green.visible.next = self.video.val().visible;
        self.red.visible.next = self.video.val().visible;

        // Repeating the four bits makes 0xF full brightness.
        self.blue_level.next = bit_cast::<8, 4>(self.video.val().blue);
        self.green_level.next = bit_cast::<8, 4>(self.video.val().green);
        self.red_level.next = bit_cast::<8, 4>(self.video.val().red);
        self.blue.data.next = (self.blue_level.val() << 4) | self.blue_level.val();
        self.green.data.next = (self.green_level.val() << 4) | self.green_level.val();
        self.red.data.next = (self.red_level.val() << 4) | self.red_level.val();

        self.no_control.next = 0.into();
        self.syncs.next = self.no_control.val().replace_bit(0, self.video.val().hsync);
        self.blue.control.next = self.syncs.val().replace_bit(1, self.video.val().vsync);
        self.green.control.next = self.no_control.val().replace_bit(0, self.ctl0.val());
        self.red.control.next = self.no_control.val().replace_bit(0, self.ctl2.val());

        self.symbols.next.blue = self.blue.symbol.val();
        self.symbols.next.green = self.green.symbol.val();
        self.symbols.next.red = self.red.symbol.val();
    }
}
