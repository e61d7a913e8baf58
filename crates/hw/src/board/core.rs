//! This block gives the top module one set of ports for either kind of engine.
//!
//! It holds the board's controls, and either a stand-alone engine that buttons steer, or an engine that a
//! host controls over SPI. Inputs that only the other kind uses are ignored, and such outputs stay low. It adds
//! no latency.

use super::controls::{ControlPins, Controls};
use super::pad_reader::PadReader;
use super::standalone_engine::StandaloneEngine;
use crate::flash::FlashPort;
use crate::host::{BusPort, HostedEngine, SpiBus};
use crate::parts::*;
use crate::video::Video;
use crate::video_out::Outputs;
use cartridge::Cartridge;

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct SpiInputs {
    pub sck: Bit,
    pub cs_n: Bit,
    pub mosi: Bit,
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Core {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub pins: ControlPins,

    pub spi: Signal<In, SpiInputs>,
    pub spi_miso: Signal<Out, Bit>,
    pub irq: Signal<Out, Bit>,

    pub video: Signal<Out, Video>,
    pub led: Signal<Out, Bit>,
    pub overflow: Signal<Out, Bit>,
    /// If the scene has sounds, `audio` and `tone` both carry them, in place of the hit indicator's signals.
    pub audio: Signal<Out, Bit>,
    pub tone: Signal<Out, Bit>,
    /// This is what `tone` carries, as a number.
    pub sample: Signal<Out, Sample>,
    /// Connect this port only if the engine reads a flash.
    pub flash: FlashPort,

    has_sounds: Param<Bit>,
    controls: Controls,
    engine: Vec<StandaloneEngine>,
    bus: Vec<SpiBus>,
    hosted: Vec<HostedEngine>,
    outputs: Signal<Local, Outputs>,
    speaker: Signal<Local, Bit>,
    mixed: Signal<Local, Sample>,
    _uses_flash: bool,
}

impl Core {
    pub fn new(config: &Cartridge, pads: Option<PadReader>) -> Self {
        Self {
            has_sounds: Param::new(config.music.is_some()),
            controls: Controls::new(pads),
            engine: optional(!config.has_host, || StandaloneEngine::new(config)),
            bus: optional(config.has_host, || SpiBus::new(!config.is_frugal)),
            hosted: optional(config.has_host, || HostedEngine::behind_spi(config)),
            _uses_flash: config.uses_flash(),
            ..Self::default()
        }
    }

    pub fn uses_flash(&self) -> bool {
        self._uses_flash
    }
}

impl Logic for Core {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, controls);
        ControlPins::link(&mut self.pins, &mut self.controls.pins);
        self.overflow.next = false;
        self.spi_miso.next = false;
        self.irq.next = false;
        for i in 0..self.engine.len() {
            FlashPort::link(&mut self.flash, &mut self.engine[i].flash);
            self.engine[i].clock.next = self.clock.val();
            self.engine[i].reset.next = self.reset.val();
            self.engine[i].keys.next = self.controls.keys.val();
            self.outputs.next = self.engine[i].outputs.val();
            self.speaker.next = self.engine[i].speaker.val();
            self.mixed.next = self.engine[i].sample.val();
            self.overflow.next = self.engine[i].overflow.val();
        }
        for i in 0..self.hosted.len() {
            FlashPort::link(&mut self.flash, &mut self.hosted[i].flash);
            BusPort::join(&mut self.bus[i].port, &mut self.hosted[i].port);
            self.bus[i].clock.next = self.clock.val();
            self.bus[i].reset.next = self.reset.val();
            self.bus[i].spi_sck.next = self.spi.val().sck;
            self.bus[i].spi_cs_n.next = self.spi.val().cs_n;
            self.bus[i].spi_mosi.next = self.spi.val().mosi;
            self.spi_miso.next = self.bus[i].spi_miso.val();
            self.hosted[i].clock.next = self.clock.val();
            self.hosted[i].reset.next = self.reset.val();
            self.hosted[i].pads.next = self.controls.keys.val();
            self.outputs.next = self.hosted[i].outputs.val();
            self.speaker.next = self.hosted[i].speaker.val();
            self.mixed.next = self.hosted[i].sample.val();
            self.irq.next = self.hosted[i].irq.val();
        }

        self.controls.frame_start.next = self.outputs.val().frame_start;
        self.video.next.red = self.outputs.val().red;
        self.video.next.green = self.outputs.val().green;
        self.video.next.blue = self.outputs.val().blue;
        self.video.next.hsync = self.outputs.val().hsync;
        self.video.next.vsync = self.outputs.val().vsync;
        self.video.next.visible = self.outputs.val().visible;
        self.led.next = self.outputs.val().led;
        self.audio.next = self.outputs.val().audio;
        self.tone.next = self.outputs.val().tone;
        self.sample.next = 0.into();
        if self.has_sounds.val() {
            self.sample.next = self.mixed.val();
            self.audio.next = self.speaker.val();
            self.tone.next = self.speaker.val();
        } else if self.outputs.val().tone {
            // The blip is as loud as in a simulation's sound.
            self.sample.next = 375.into();
        }
    }
}
