//! This block sends DVI or HDMI straight from the FPGA's pins, as three TMDS data lanes and a pixel clock lane.
//!
//! Latency: that of the encoder and then of a lane.

use super::tmds_lane::TmdsLane;
use super::wiring::Wiring;
use crate::parts::*;
use crate::video::hdmi::HdmiEncoder;
use crate::video::{DviEncoder, Symbols, Video};

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct TmdsOutput {
    pub clock: Signal<In, Clock>,
    /// This must run at five times `clock`, and come from the same PLL.
    pub serial_clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub video: Signal<In, Video>,
    /// Only HDMI carries this.
    pub sample: Signal<In, Sample>,

    // From bit 0 up, these are the pins of the blue, green, red and clock lanes.
    pub positive: Signal<Out, Bits<4>>,
    pub negative: Signal<Out, Bits<4>>,

    dvi: Vec<DviEncoder>,
    hdmi: Vec<HdmiEncoder>,
    symbols: Signal<Local, Symbols>,
    lanes: Vec<TmdsLane>,
}

impl TmdsOutput {
    pub fn new(wiring: &Wiring) -> Self {
        let pixel_khz = (wiring.pll).map_or(0, |pll| (pll.pixel_mhz() * 1e3).round() as usize);
        Self {
            dvi: optional(!wiring.is_hdmi, DviEncoder::default),
            hdmi: optional(wiring.is_hdmi, || HdmiEncoder::new(pixel_khz)),
            lanes: (0..4).map(|_| TmdsLane::new(wiring)).collect(),
            ..Self::default()
        }
    }
}

impl Logic for TmdsOutput {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..self.dvi.len() {
            self.dvi[i].clock.next = self.clock.val();
            self.dvi[i].video.next = self.video.val();
            self.dvi[i].ctl0.next = false;
            self.dvi[i].ctl2.next = false;
            self.symbols.next = self.dvi[i].symbols.val();
        }
        for i in 0..self.hdmi.len() {
            self.hdmi[i].clock.next = self.clock.val();
            self.hdmi[i].reset.next = self.reset.val();
            self.hdmi[i].video.next = self.video.val();
            self.hdmi[i].sample.next = self.sample.val();
            self.symbols.next = self.hdmi[i].symbols.val();
        }
        self.lanes[0].symbol.next = self.symbols.val().blue;
        self.lanes[1].symbol.next = self.symbols.val().green;
        self.lanes[2].symbol.next = self.symbols.val().red;
        // Five ones and then five zeros are one cycle of the pixel clock.
        self.lanes[3].symbol.next = 0x1f.into();

        self.positive.next = 0.into();
        self.negative.next = 0.into();
        for i in 0..self.lanes.len() {
            self.lanes[i].clock.next = self.clock.val();
            self.lanes[i].serial_clock.next = self.serial_clock.val();
            self.lanes[i].reset.next = self.reset.val();
            self.positive.next = self
                .positive
                .val()
                .replace_bit(i, self.lanes[i].positive.val());
            self.negative.next = self
                .negative
                .val()
                .replace_bit(i, self.lanes[i].negative.val());
        }
    }
}
