//! This is the engine as a Wishbone B4 classic target. A host reads and writes its registers over the bus,
//! and the engine drives 640×480 video and sound.
//!
//! [`WishboneTarget`] defines the bus timing, and [`HostedEngine`] defines when an access takes effect.

use crate::host::{BusPort, HostedEngine, WishboneTarget};
use crate::parts::*;
use cartridge::Cartridge;
use cartridge::register_map::features;

/// This is the engine with its registers on a Wishbone B4 classic bus.
#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct WishboneEngine {
    /// This is the 25.175 MHz pixel clock.
    pub clock: Signal<In, Clock>,
    /// Reset clears the registers and the event queue, and restarts the picture. Memories keep their
    /// contents.
    pub reset: Signal<In, Bit>,

    pub wb_cyc_i: Signal<In, Bit>,
    pub wb_stb_i: Signal<In, Bit>,
    pub wb_we_i: Signal<In, Bit>,
    /// The address counts words, so it is bits 19 to 2 of a byte address.
    pub wb_adr_i: Signal<In, Bits<18>>,
    /// This selects the bytes to write, and must select at least one. A read ignores it.
    pub wb_sel_i: Signal<In, Bits<4>>,
    pub wb_dat_i: Signal<In, Bits<32>>,
    pub wb_dat_o: Signal<Out, Bits<32>>,
    pub wb_ack_o: Signal<Out, Bit>,
    /// This ends an access that was refused. For a master without this input, OR it into the acknowledge.
    pub wb_err_o: Signal<Out, Bit>,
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

    bus: WishboneTarget,
    hosted: HostedEngine,
}

impl WishboneEngine {
    pub fn from_config(config: &Cartridge) -> Self {
        Self {
            pads: optional(config.key_aliases.is_some(), Signal::default),
            sample: optional(config.music.is_some(), Signal::default),
            speaker: optional(config.music.is_some(), Signal::default),
            hosted: HostedEngine::new(config, features::PART_WRITES.mask()),
            ..Self::default()
        }
    }
}

impl Logic for WishboneEngine {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, bus, hosted);
        self.bus.reset.next = self.reset.val();
        self.bus.wb_cyc_i.next = self.wb_cyc_i.val();
        self.bus.wb_stb_i.next = self.wb_stb_i.val();
        self.bus.wb_we_i.next = self.wb_we_i.val();
        self.bus.wb_adr_i.next = self.wb_adr_i.val();
        self.bus.wb_sel_i.next = self.wb_sel_i.val();
        self.bus.wb_dat_i.next = self.wb_dat_i.val();
        self.wb_dat_o.next = self.bus.wb_dat_o.val();
        self.wb_ack_o.next = self.bus.wb_ack_o.val();
        self.wb_err_o.next = self.bus.wb_err_o.val();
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
