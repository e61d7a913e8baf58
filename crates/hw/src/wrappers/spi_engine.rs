//! This is the engine as an SPI target in mode 0. A host reads and writes its registers over the bus, and
//! the engine drives 640×480 video and sound.
//!
//! [`SpiBus`] defines the protocol and its timing, and [`HostedEngine`] defines when an access takes
//! effect.

use crate::flash::FlashPort;
use crate::host::{BusPort, HostedEngine, SpiBus};
use crate::parts::*;
use cartridge::Cartridge;

/// This is the engine with its registers on an SPI bus in mode 0.
#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct SpiEngine {
    /// This is the 25.175 MHz pixel clock.
    pub clock: Signal<In, Clock>,
    /// Reset clears the registers and the event queue, and restarts the picture. Memories keep their
    /// contents.
    pub reset: Signal<In, Bit>,

    /// The SPI clock may be asynchronous to `clock`, and may run at up to a sixth of its frequency.
    pub spi_sck: Signal<In, Bit>,
    pub spi_cs_n: Signal<In, Bit>,
    pub spi_mosi: Signal<In, Bit>,
    /// This output never floats. On a shared bus, drive the pin only while `spi_cs_n` is low.
    pub spi_miso: Signal<Out, Bit>,
    /// The interrupt is high while an enabled `STATUS` bit is set.
    pub irq: Signal<Out, Bit>,

    /// This is zero during blanking, as are `green` and `blue`.
    pub red: Signal<Out, Bits<4>>,
    pub green: Signal<Out, Bits<4>>,
    pub blue: Signal<Out, Bits<4>>,
    pub hsync: Signal<Out, Bit>,
    pub vsync: Signal<Out, Bit>,
    /// The pins carry a pixel of the picture.
    pub visible: Signal<Out, Bit>,
    /// The pins carry pixel (0, 0).
    pub frame_start: Signal<Out, Bit>,
    /// The LED is lit for eight frames after a new contact.
    pub led: Signal<Out, Bit>,
    /// This is high for the one frame that shows a new contact.
    pub audio: Signal<Out, Bit>,
    /// This is a square wave while `led` is lit.
    pub tone: Signal<Out, Bit>,

    /// This port exists only for a scene that has pads. The buttons are up, down, left, right, A, B, Start
    /// and Select from bit 0, and a second pad's start at bit 8. They must already be debounced, and
    /// synchronous to `clock`.
    pub pads: Vec<Signal<In, Bits<16>>>,
    /// This port exists only for a scene with sounds. The sample is in two's complement, and changes once
    /// in each scanline.
    pub sample: Vec<Signal<Out, Bits<11>>>,
    /// This is `sample` in pulse-density modulation, for a pin with a low-pass filter.
    pub speaker: Vec<Signal<Out, Bit>>,
    /// The flash port exists only on a board that keeps part of the scene in SPRAM.
    pub flash: Vec<FlashPort>,

    bus: SpiBus,
    hosted: HostedEngine,
}

impl SpiEngine {
    pub fn from_config(config: &Cartridge) -> Self {
        Self {
            bus: SpiBus::new(!config.is_frugal),
            pads: optional(config.key_aliases.is_some(), Signal::default),
            sample: optional(config.music.is_some(), Signal::default),
            speaker: optional(config.music.is_some(), Signal::default),
            flash: optional(config.uses_flash(), FlashPort::default),
            hosted: HostedEngine::behind_spi(config),
            ..Self::default()
        }
    }
}

impl Logic for SpiEngine {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, bus, hosted);
        self.bus.reset.next = self.reset.val();
        self.bus.spi_sck.next = self.spi_sck.val();
        self.bus.spi_cs_n.next = self.spi_cs_n.val();
        self.bus.spi_mosi.next = self.spi_mosi.val();
        self.spi_miso.next = self.bus.spi_miso.val();
        BusPort::join(&mut self.bus.port, &mut self.hosted.port);

        self.hosted.reset.next = self.reset.val();
        self.hosted.pads.next = 0.into();
        for i in 0..self.pads.len() {
            self.hosted.pads.next = self.pads[i].val();
        }
        for i in 0..self.sample.len() {
            self.sample[i].next = self.hosted.sample.val();
            self.speaker[i].next = self.hosted.speaker.val();
        }
        self.hosted.flash.miso.next = false;
        for i in 0..self.flash.len() {
            self.flash[i].cs_n.next = self.hosted.flash.cs_n.val();
            self.flash[i].sck.next = self.hosted.flash.sck.val();
            self.flash[i].mosi.next = self.hosted.flash.mosi.val();
            self.hosted.flash.miso.next = self.flash[i].miso.val();
        }

        self.red.next = self.hosted.outputs.val().red;
        self.green.next = self.hosted.outputs.val().green;
        self.blue.next = self.hosted.outputs.val().blue;
        self.hsync.next = self.hosted.outputs.val().hsync;
        self.vsync.next = self.hosted.outputs.val().vsync;
        self.visible.next = self.hosted.outputs.val().visible;
        self.frame_start.next = self.hosted.outputs.val().frame_start;
        self.led.next = self.hosted.outputs.val().led;
        self.audio.next = self.hosted.outputs.val().audio;
        self.tone.next = self.hosted.outputs.val().tone;
        self.irq.next = self.hosted.irq.val();
    }
}
