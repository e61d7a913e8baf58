//! This block drives the board's video connector, through parallel pins or TMDS lanes.
//!
//! The board determines which outputs are used: a VGA resistor DAC, a DVI transmitter chip, or DVI or HDMI
//! straight from the FPGA.
//!
//! Latency: none for VGA, and one clock for a DVI transmitter, whose signals leave from I/O registers. TMDS
//! takes a few pixels.

use super::output_register::{DdrOutput, OutputRegister};
use super::tmds_output::TmdsOutput;
use super::wiring::{VideoKind, Wiring};
use crate::parts::*;
use crate::video::Video;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct VideoPins {
    pub clock: Signal<In, Clock>,
    pub serial_clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub video: Signal<In, Video>,
    pub sample: Signal<In, Sample>,

    // Each colour keeps as many of its top bits as the board has pins for, shifted down to bit 0.
    pub red: Signal<Out, Bits<4>>,
    pub green: Signal<Out, Bits<4>>,
    pub blue: Signal<Out, Bits<4>>,
    pub hsync: Signal<Out, Bit>,
    pub vsync: Signal<Out, Bit>,
    pub dvi_clock: Signal<Out, Bit>,
    pub dvi_enable: Signal<Out, Bit>,

    // From bit 0 up, these are the pins of the blue, green, red and clock lanes.
    pub tmds_positive: Signal<Out, Bits<4>>,
    pub tmds_negative: Signal<Out, Bits<4>>,

    missing_color_bits: Param<Bits<2>>,
    dvi_data_registers: Vec<OutputRegister<Video>>,
    dvi_clock_register: Vec<DdrOutput>,
    dvi_lanes: Vec<TmdsOutput>,
    parallel: Signal<Local, Video>,
}

impl VideoPins {
    pub fn new(wiring: &Wiring) -> Self {
        let has_transmitter = wiring.video == VideoKind::DviPmod;
        Self {
            missing_color_bits: Param::of(4 - wiring.color_bits),
            dvi_data_registers: optional(has_transmitter, || {
                OutputRegister::new(wiring.primitives)
            }),
            dvi_clock_register: optional(has_transmitter, || DdrOutput::new(wiring.primitives)),
            dvi_lanes: optional(wiring.video == VideoKind::Tmds, || TmdsOutput::new(wiring)),
            ..Self::default()
        }
    }
}

impl Logic for VideoPins {
    #[hdl_gen]
    fn update(&mut self) {
        self.parallel.next = self.video.val();
        self.dvi_clock.next = false;
        for i in 0..self.dvi_data_registers.len() {
            self.dvi_data_registers[i].clock.next = self.clock.val();
            self.dvi_data_registers[i].levels.next = self.video.val();
            self.parallel.next = self.dvi_data_registers[i].pins.val();
            self.dvi_clock_register[i].clock.next = self.clock.val();
            // The clock is low and then high, so it rises in the middle of each pixel.
            self.dvi_clock_register[i].pair.next = 2.into();
            self.dvi_clock.next = self.dvi_clock_register[i].pin.val();
        }
        self.red.next = self.parallel.val().red >> self.missing_color_bits.val();
        self.green.next = self.parallel.val().green >> self.missing_color_bits.val();
        self.blue.next = self.parallel.val().blue >> self.missing_color_bits.val();
        self.hsync.next = self.parallel.val().hsync;
        self.vsync.next = self.parallel.val().vsync;
        self.dvi_enable.next = self.parallel.val().visible;

        self.tmds_positive.next = 0.into();
        self.tmds_negative.next = 0.into();
        for i in 0..self.dvi_lanes.len() {
            self.dvi_lanes[i].clock.next = self.clock.val();
            self.dvi_lanes[i].serial_clock.next = self.serial_clock.val();
            self.dvi_lanes[i].reset.next = self.reset.val();
            self.dvi_lanes[i].video.next = self.video.val();
            self.dvi_lanes[i].sample.next = self.sample.val();
            self.tmds_positive.next = self.dvi_lanes[i].positive.val();
            self.tmds_negative.next = self.dvi_lanes[i].negative.val();
        }
    }
}
