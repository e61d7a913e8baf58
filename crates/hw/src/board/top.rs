//! This is the top module for any board. It holds the clocks, the reset, an engine and the video outputs.
//!
//! It has a port for each pin that the board assigns to a signal, and inverts the pins that are active low. A
//! signal can have no pin, one or several, so one description serves every board. The module contains vendor
//! primitives, so it runs only as Verilog.

use super::clocking::Clocking;
use super::core::Core;
use super::flash_clock::FlashClock;
use super::video_pins::VideoPins;
use super::wiring::Wiring;
use crate::parts::*;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Top {
    /// This is the board's oscillator.
    pub clock: Signal<In, Clock>,

    /// The colour pins carry the most significant bits of each colour, with the lowest of those first.
    pub red: Vec<Signal<Out, Bit>>,
    pub green: Vec<Signal<Out, Bit>>,
    pub blue: Vec<Signal<Out, Bit>>,
    pub hsync: Vec<Signal<Out, Bit>>,
    pub vsync: Vec<Signal<Out, Bit>>,
    /// This clock for a DVI transmitter rises in the middle of each pixel.
    pub dvi_clock: Vec<Signal<Out, Bit>>,
    pub dvi_enable: Vec<Signal<Out, Bit>>,
    pub tmds_red: Vec<Signal<Out, Bit>>,
    pub tmds_green: Vec<Signal<Out, Bit>>,
    pub tmds_blue: Vec<Signal<Out, Bit>>,
    pub tmds_clock: Vec<Signal<Out, Bit>>,
    // Some families need a port for the negative pin of each pair too.
    pub tmds_red_n: Vec<Signal<Out, Bit>>,
    pub tmds_green_n: Vec<Signal<Out, Bit>>,
    pub tmds_blue_n: Vec<Signal<Out, Bit>>,
    pub tmds_clock_n: Vec<Signal<Out, Bit>>,

    // The buttons, `led`, `overflow` and `audio` are inverted where the board's pin is active low.
    pub button_up: Vec<Signal<In, Bit>>,
    pub button_down: Vec<Signal<In, Bit>>,
    pub button_left: Vec<Signal<In, Bit>>,
    pub button_right: Vec<Signal<In, Bit>>,
    pub led: Vec<Signal<Out, Bit>>,
    pub overflow: Vec<Signal<Out, Bit>>,
    pub audio: Vec<Signal<Out, Bit>>,
    pub tone: Vec<Signal<Out, Bit>>,

    pub spi_sck: Vec<Signal<In, Bit>>,
    pub spi_cs_n: Vec<Signal<In, Bit>>,
    pub spi_mosi: Vec<Signal<In, Bit>>,
    pub spi_miso: Vec<Signal<Out, Bit>>,
    pub irq: Vec<Signal<Out, Bit>>,

    /// The board needs these pins held at a fixed level.
    pub high: Vec<Signal<Out, Bit>>,
    pub low: Vec<Signal<Out, Bit>>,
    /// These pins exist only so that the pin file can pull them up or down.
    pub unused: Vec<Signal<In, Bit>>,

    // These further buttons are also inverted where the board's pin is active low.
    pub button_a: Vec<Signal<In, Bit>>,
    pub button_b: Vec<Signal<In, Bit>>,
    pub button_start: Vec<Signal<In, Bit>>,
    pub button_select: Vec<Signal<In, Bit>>,

    // These pins connect NES or SNES pads.
    pub pad_latch: Vec<Signal<Out, Bit>>,
    pub pad_clock: Vec<Signal<Out, Bit>>,
    pub pad_data: Vec<Signal<In, Bit>>,
    pub pad2_data: Vec<Signal<In, Bit>>,

    // These pins connect the board's flash, and hold its WP# and HOLD# pins high.
    pub flash_cs_n: Vec<Signal<Out, Bit>>,
    pub flash_sck: Vec<Signal<Out, Bit>>,
    pub flash_mosi: Vec<Signal<Out, Bit>>,
    pub flash_miso: Vec<Signal<In, Bit>>,
    pub flash_high: Vec<Signal<Out, Bit>>,

    // These parameters give each pin's level when it is inactive.
    buttons_inactive: Param<Bits<8>>,
    led_inactive: Param<Bit>,
    overflow_inactive: Param<Bit>,
    audio_inactive: Param<Bit>,

    clocks: Clocking,
    core: Core,
    video_pins: VideoPins,
    flash_clock: Vec<FlashClock>,
    levels: Signal<Local, Bits<8>>,
    data: Signal<Local, Bits<2>>,
}

impl Top {
    pub fn new(wiring: &Wiring, core: Core) -> Self {
        let inputs = |signal| {
            (0..wiring.pins_of(signal))
                .map(|_| Signal::default())
                .collect()
        };
        let outputs = |signal| {
            (0..wiring.pins_of(signal))
                .map(|_| Signal::default())
                .collect()
        };
        let inactive = |port| Param::new(wiring.is_active_low(port));
        let buttons_inactive = Wiring::buttons().into_iter().rev().fold(0, |higher, port| {
            higher * 2 + usize::from(wiring.is_active_low(port) && wiring.pins_of(port) > 0)
        });
        let uses_flash = core.uses_flash();
        let flash_clock = wiring.primitives.flash_clock().filter(|_| uses_flash);
        Self {
            red: outputs("red"),
            green: outputs("green"),
            blue: outputs("blue"),
            hsync: outputs("hsync"),
            vsync: outputs("vsync"),
            dvi_clock: outputs("dvi_clock"),
            dvi_enable: outputs("dvi_enable"),
            tmds_red: outputs("tmds_red"),
            tmds_green: outputs("tmds_green"),
            tmds_blue: outputs("tmds_blue"),
            tmds_clock: outputs("tmds_clock"),
            tmds_red_n: outputs("tmds_red_n"),
            tmds_green_n: outputs("tmds_green_n"),
            tmds_blue_n: outputs("tmds_blue_n"),
            tmds_clock_n: outputs("tmds_clock_n"),
            button_up: inputs("button_up"),
            button_down: inputs("button_down"),
            button_left: inputs("button_left"),
            button_right: inputs("button_right"),
            led: outputs("led"),
            overflow: outputs("overflow"),
            audio: outputs("audio"),
            tone: outputs("tone"),
            spi_sck: inputs("spi_sck"),
            spi_cs_n: inputs("spi_cs_n"),
            spi_mosi: inputs("spi_mosi"),
            spi_miso: outputs("spi_miso"),
            irq: outputs("irq"),
            high: outputs("high"),
            low: outputs("low"),
            unused: inputs("unused"),
            button_a: inputs("button_a"),
            button_b: inputs("button_b"),
            button_start: inputs("button_start"),
            button_select: inputs("button_select"),
            pad_latch: outputs("pad_latch"),
            pad_clock: outputs("pad_clock"),
            pad_data: inputs("pad_data"),
            pad2_data: inputs("pad2_data"),
            flash_cs_n: optional(uses_flash, Signal::default),
            flash_sck: optional(uses_flash && flash_clock.is_none(), Signal::default),
            flash_mosi: optional(uses_flash, Signal::default),
            flash_miso: optional(uses_flash, Signal::default),
            flash_high: (0..wiring.flash_high * usize::from(uses_flash))
                .map(|_| Signal::default())
                .collect(),
            flash_clock: flash_clock.into_iter().map(FlashClock::new).collect(),
            buttons_inactive: Param::of(buttons_inactive),
            led_inactive: inactive("led"),
            overflow_inactive: inactive("overflow"),
            audio_inactive: inactive("audio"),
            clocks: Clocking::new(wiring),
            core,
            video_pins: VideoPins::new(wiring),
            ..Self::default()
        }
    }
}

impl Logic for Top {
    #[rustfmt::skip]
    #[hdl_gen]
    fn update(&mut self) {
        self.clocks.oscillator.next = self.clock.val();
        self.core.clock.next = self.clocks.pixel_clock.val();
        self.core.reset.next = self.clocks.reset.val();
        self.video_pins.clock.next = self.clocks.pixel_clock.val();
        self.video_pins.serial_clock.next = self.clocks.serial_clock.val();
        self.video_pins.reset.next = self.clocks.reset.val();
        self.video_pins.video.next = self.core.video.val();
        self.video_pins.sample.next = self.core.sample.val();
        self.levels.next = 0.into();
        for i in 0..self.button_up.len() {
            self.levels.next = self.levels.val().replace_bit(0, self.button_up[i].val());
            self.levels.next = self.levels.val().replace_bit(1, self.button_down[i].val());
            self.levels.next = self.levels.val().replace_bit(2, self.button_left[i].val());
            self.levels.next = self.levels.val().replace_bit(3, self.button_right[i].val());
        }
        for i in 0..self.button_a.len() { self.levels.next = self.levels.val().replace_bit(4, self.button_a[i].val()); }
        for i in 0..self.button_b.len() { self.levels.next = self.levels.val().replace_bit(5, self.button_b[i].val()); }
        for i in 0..self.button_start.len() { self.levels.next = self.levels.val().replace_bit(6, self.button_start[i].val()); }
        for i in 0..self.button_select.len() { self.levels.next = self.levels.val().replace_bit(7, self.button_select[i].val()); }
        self.core.pins.raw_buttons.next = self.levels.val() ^ self.buttons_inactive.val();
        self.data.next = 3.into();
        for i in 0..self.pad_data.len() { self.data.next = self.data.val().replace_bit(0, self.pad_data[i].val()); }
        for i in 0..self.pad2_data.len() { self.data.next = self.data.val().replace_bit(1, self.pad2_data[i].val()); }
        self.core.pins.data.next = self.data.val();
        for i in 0..self.pad_latch.len() { self.pad_latch[i].next = self.core.pins.latch.val(); }
        for i in 0..self.pad_clock.len() { self.pad_clock[i].next = self.core.pins.pulse.val(); }
        self.core.spi.next.sck = false;
        self.core.spi.next.cs_n = true;
        self.core.spi.next.mosi = false;
        for i in 0..self.spi_sck.len() {
            self.core.spi.next.sck = self.spi_sck[i].val();
            self.core.spi.next.cs_n = self.spi_cs_n[i].val();
            self.core.spi.next.mosi = self.spi_mosi[i].val();
            self.spi_miso[i].next = self.core.spi_miso.val();
            self.irq[i].next = self.core.irq.val();
        }
        for i in 0..self.red.len() {
            self.red[i].next = self.video_pins.red.val().get_bit(i);
            self.green[i].next = self.video_pins.green.val().get_bit(i);
            self.blue[i].next = self.video_pins.blue.val().get_bit(i);
        }
        for i in 0..self.hsync.len() { self.hsync[i].next = self.video_pins.hsync.val(); }
        for i in 0..self.hsync.len() { self.vsync[i].next = self.video_pins.vsync.val(); }
        for i in 0..self.dvi_clock.len() { self.dvi_clock[i].next = self.video_pins.dvi_clock.val(); }
        for i in 0..self.dvi_clock.len() { self.dvi_enable[i].next = self.video_pins.dvi_enable.val(); }
        for i in 0..self.tmds_clock.len() {
            self.tmds_blue[i].next = self.video_pins.tmds_positive.val().get_bit(0);
            self.tmds_green[i].next = self.video_pins.tmds_positive.val().get_bit(1);
            self.tmds_red[i].next = self.video_pins.tmds_positive.val().get_bit(2);
            self.tmds_clock[i].next = self.video_pins.tmds_positive.val().get_bit(3);
        }
        for i in 0..self.tmds_clock_n.len() {
            self.tmds_blue_n[i].next = self.video_pins.tmds_negative.val().get_bit(0);
            self.tmds_green_n[i].next = self.video_pins.tmds_negative.val().get_bit(1);
            self.tmds_red_n[i].next = self.video_pins.tmds_negative.val().get_bit(2);
            self.tmds_clock_n[i].next = self.video_pins.tmds_negative.val().get_bit(3);
        }
        for i in 0..self.led.len() { self.led[i].next = self.core.led.val() ^ self.led_inactive.val(); }
        for i in 0..self.overflow.len() { self.overflow[i].next = self.core.overflow.val() ^ self.overflow_inactive.val(); }
        for i in 0..self.audio.len() { self.audio[i].next = self.core.audio.val() ^ self.audio_inactive.val(); }
        for i in 0..self.tone.len() { self.tone[i].next = self.core.tone.val(); }
        for i in 0..self.high.len() { self.high[i].next = true; }
        for i in 0..self.low.len() { self.low[i].next = false; }
        self.core.flash.miso.next = false;
        for i in 0..self.flash_cs_n.len() {
            self.flash_cs_n[i].next = self.core.flash.cs_n.val();
            self.flash_mosi[i].next = self.core.flash.mosi.val();
            self.core.flash.miso.next = self.flash_miso[i].val();
        }
        for i in 0..self.flash_sck.len() { self.flash_sck[i].next = self.core.flash.sck.val(); }
        for i in 0..self.flash_clock.len() {
            self.flash_clock[i].sck.next = self.core.flash.sck.val();
            self.flash_clock[i].cs_n.next = self.core.flash.cs_n.val();
            self.flash_cs_n[i].next = self.flash_clock[i].cs_n_pin.val();
        }
        for i in 0..self.flash_high.len() { self.flash_high[i].next = true; }
    }
}
