//! This block sends DVI straight from an ECP5's pins, as three TMDS data lanes and a pixel clock lane.
//!
//! Each colour passes through an encoder, a 10:2 serialiser and a DDR output register. `reset` must end after
//! both clocks are steady, because its end aligns the lanes with the pixel clock.
//!
//! Latency: about three pixels, which is the same on every lane.

use super::Primitives;
use super::output_register::DdrOutput;
use super::video::Video;
use crate::parts::*;
use crate::video::{Serializer, TmdsEncoder};

/// The colour lanes are in the order of DVI's channels: blue, green, red. The clock lane follows them.
const COLOR_LANES: usize = 3;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct TmdsOutput {
    pub clock: Signal<In, Clock>,
    /// This must run at five times `clock`, and come from the same PLL.
    pub serial_clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub video: Signal<In, Video>,

    /// Each lane is the positive pin of a differential pair. The I/O cell drives the negative pin.
    pub blue_lane: Signal<Out, Bit>,
    pub green_lane: Signal<Out, Bit>,
    pub red_lane: Signal<Out, Bit>,
    pub clock_lane: Signal<Out, Bit>,

    blue: Signal<Local, Bits<8>>,
    green: Signal<Local, Bits<8>>,
    red: Signal<Local, Bits<8>>,
    syncs: Signal<Local, Bits<2>>,
    encoders: Vec<TmdsEncoder>,
    serializers: Vec<Serializer>,
    ddr_outputs: Vec<DdrOutput>,
}

impl TmdsOutput {
    pub fn new(primitives: &dyn Primitives) -> Self {
        let lanes = 0..=COLOR_LANES;
        Self {
            encoders: (0..COLOR_LANES).map(|_| TmdsEncoder::default()).collect(),
            serializers: lanes.clone().map(|_| Serializer::default()).collect(),
            ddr_outputs: lanes.map(|_| DdrOutput::new(primitives)).collect(),
            ..Self::default()
        }
    }
}

impl Logic for TmdsOutput {
    #[hdl_gen]
    fn update(&mut self) {
        self.blue.next = bit_cast::<8, 4>(self.video.val().blue);
        self.green.next = bit_cast::<8, 4>(self.video.val().green);
        self.red.next = bit_cast::<8, 4>(self.video.val().red);
        self.syncs.next = 0.into();
        self.syncs.next = self.syncs.val().replace_bit(0, self.video.val().hsync);
        self.syncs.next = self.syncs.val().replace_bit(1, self.video.val().vsync);

        for i in 0..self.encoders.len() {
            self.encoders[i].clock.next = self.clock.val();
            self.encoders[i].visible.next = self.video.val().visible;
            self.encoders[i].control.next = 0.into();
            self.serializers[i].symbol.next = self.encoders[i].symbol.val();
        }
        // Repeating the four bits makes 0xF full brightness.
        self.encoders[0].data.next = (self.blue.val() << 4) | self.blue.val();
        self.encoders[1].data.next = (self.green.val() << 4) | self.green.val();
        self.encoders[2].data.next = (self.red.val() << 4) | self.red.val();
        self.encoders[0].control.next = self.syncs.val();
        // Five ones and then five zeros are one cycle of the pixel clock.
        self.serializers[3].symbol.next = 0x1f.into();

        for i in 0..self.serializers.len() {
            self.serializers[i].clock.next = self.serial_clock.val();
            self.serializers[i].reset.next = self.reset.val();
            self.ddr_outputs[i].clock.next = self.serial_clock.val();
            self.ddr_outputs[i].pair.next = self.serializers[i].pair.val();
        }
        self.blue_lane.next = self.ddr_outputs[0].pin.val();
        self.green_lane.next = self.ddr_outputs[1].pin.val();
        self.red_lane.next = self.ddr_outputs[2].pin.val();
        self.clock_lane.next = self.ddr_outputs[3].pin.val();
    }
}
