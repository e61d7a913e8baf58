//! Either kind of engine behind one set of ports: the one that buttons steer, or the one that a
//! host controls over SPI. The inputs of the other kind are ignored, and its outputs stay low.

use super::console::Console;
use super::controls::{ControlPins, Controls};
use super::pad_reader::PadReader;
use super::video::Video;
use crate::hw::flash::FlashPort;
use crate::hw::parts::*;
use crate::hw::shells::{Engine, SpiEngine};

#[derive(LogicBlock, Default)]
pub struct Core {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub pins: ControlPins,

    pub spi_sck: Signal<In, Bit>,
    pub spi_cs_n: Signal<In, Bit>,
    pub spi_mosi: Signal<In, Bit>,
    pub spi_miso: Signal<Out, Bit>,
    pub irq: Signal<Out, Bit>,

    pub video: Signal<Out, Video>,
    pub led: Signal<Out, Bit>,
    pub overflow: Signal<Out, Bit>,
    pub audio: Signal<Out, Bit>,
    pub tone: Signal<Out, Bit>,
    pub flash: Vec<FlashPort>,

    no_video: Param<Video>,
    controls: Controls,
    console: Vec<Console>,
    engine: Vec<Engine>,
    spi_engine: Vec<SpiEngine>,
}

impl From<Engine> for Core {
    fn from(engine: Engine) -> Self {
        let mut core = Self {
            flash: optional(!engine.flash.is_empty(), FlashPort::default),
            ..Self::default()
        };
        match engine.pads.is_empty() && engine.flash.is_empty() {
            true => core.engine.push(engine),
            false => core.console.push(engine.into()),
        }
        core
    }
}

impl From<SpiEngine> for Core {
    fn from(engine: SpiEngine) -> Self {
        Self {
            spi_engine: vec![engine],
            ..Self::default()
        }
    }
}

impl Core {
    pub fn with_pads(self, pads: Option<PadReader>) -> Self {
        Self {
            controls: Controls::new(pads),
            ..self
        }
    }
}

impl Logic for Core {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, controls);
        ControlPins::link(&mut self.pins, &mut self.controls.pins);
        self.controls.frame_start.next = false;
        self.video.next = self.no_video.val();
        self.led.next = false;
        self.overflow.next = false;
        self.audio.next = false;
        self.tone.next = false;
        self.spi_miso.next = false;
        self.irq.next = false;
        for i in 0..self.engine.len() {
            self.engine[i].clock.next = self.clock.val();
            self.engine[i].reset.next = self.reset.val();
            self.engine[i].buttons.next = self.controls.buttons.val();
            self.video.next.red = self.engine[i].red.val();
            self.video.next.green = self.engine[i].green.val();
            self.video.next.blue = self.engine[i].blue.val();
            self.video.next.hsync = self.engine[i].hsync.val();
            self.video.next.vsync = self.engine[i].vsync.val();
            self.video.next.visible = self.engine[i].visible.val();
            self.controls.frame_start.next = self.engine[i].frame_start.val();
            self.led.next = self.engine[i].led.val();
            self.overflow.next = self.engine[i].overflow.val();
            self.audio.next = self.engine[i].audio.val();
            self.tone.next = self.engine[i].tone.val();
        }
        for i in 0..self.console.len() {
            self.console[i].clock.next = self.clock.val();
            self.console[i].reset.next = self.reset.val();
            self.console[i].flash.miso.next = false;
            self.console[i].keys.next = self.controls.keys.val();
            self.video.next = self.console[i].video.val();
            self.controls.frame_start.next = self.console[i].frame_start.val();
            self.led.next = self.console[i].led.val();
            self.overflow.next = self.console[i].overflow.val();
            self.audio.next = self.console[i].audio.val();
            self.tone.next = self.console[i].tone.val();
        }
        for i in 0..self.flash.len() {
            self.flash[i].cs_n.next = self.console[i].flash.cs_n.val();
            self.flash[i].sck.next = self.console[i].flash.sck.val();
            self.flash[i].mosi.next = self.console[i].flash.mosi.val();
            self.console[i].flash.miso.next = self.flash[i].miso.val();
        }
        for i in 0..self.spi_engine.len() {
            self.spi_engine[i].clock.next = self.clock.val();
            self.spi_engine[i].reset.next = self.reset.val();
            self.spi_engine[i].spi_sck.next = self.spi_sck.val();
            self.spi_engine[i].spi_cs_n.next = self.spi_cs_n.val();
            self.spi_engine[i].spi_mosi.next = self.spi_mosi.val();
            self.spi_miso.next = self.spi_engine[i].spi_miso.val();
            self.irq.next = self.spi_engine[i].irq.val();
            self.video.next.red = self.spi_engine[i].red.val();
            self.video.next.green = self.spi_engine[i].green.val();
            self.video.next.blue = self.spi_engine[i].blue.val();
            self.video.next.hsync = self.spi_engine[i].hsync.val();
            self.video.next.vsync = self.spi_engine[i].vsync.val();
            self.video.next.visible = self.spi_engine[i].visible.val();
            self.led.next = self.spi_engine[i].led.val();
            self.audio.next = self.spi_engine[i].audio.val();
            self.tone.next = self.spi_engine[i].tone.val();
        }
    }
}
