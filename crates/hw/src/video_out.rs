//! This block generates the video timing and drives the engine's output pins. It gives the raster position
//! to the renderer on `x` and `y`, and takes that pixel's `color` a fixed number of clocks later. `led`,
//! `audio` and `tone` pass straight through to `outputs`.
//!
//! Latency: `color` reaches the pins as it does in [`Vga`]. `blanking_begins` pulses one clock after the
//! raster reaches the start of the first blank line.

use super::parts::*;
use super::video::{Vga, VideoMode};

/// These signals go to a monitor, an LED and a speaker.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Outputs {
    pub red: Bits<4>,
    pub green: Bits<4>,
    pub blue: Bits<4>,
    pub hsync: Bit,
    pub vsync: Bit,
    pub visible: Bit,
    pub frame_start: Bit,
    pub led: Bit,
    pub audio: Bit,
    pub tone: Bit,
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct VideoOut {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub x: Signal<Out, Bits<12>>,
    pub y: Signal<Out, Bits<12>>,
    pub line_end: Signal<Out, Bit>,
    pub blanking_begins: Signal<Out, Bit>,

    pub color: Signal<In, Color>,
    pub led: Signal<In, Bit>,
    pub audio: Signal<In, Bit>,
    pub tone: Signal<In, Bit>,
    pub outputs: Signal<Out, Outputs>,

    first_blank_line: Param<Bits<12>>,
    vga: Vga,
    at_blanking: DFF<Bit>,
}

impl VideoOut {
    /// `color` must come `latency` clocks after `x` and `y`.
    pub fn new(mode: VideoMode, latency: usize) -> Self {
        Self {
            first_blank_line: Param::of(mode.vertical.active),
            vga: Vga::new(mode, latency),
            ..Self::default()
        }
    }
}

impl Logic for VideoOut {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, at_blanking);
        clock!(self, clock, vga);
        self.vga.reset.next = self.reset.val();
        self.vga.color.next = self.color.val();
        self.x.next = self.vga.x.val();
        self.y.next = self.vga.y.val();
        self.line_end.next = self.vga.line_end.val();
        self.at_blanking.d.next =
            !self.reset.val() && !self.x.val().any() && self.y.val() == self.first_blank_line.val();
        self.blanking_begins.next = self.at_blanking.q.val();

        self.outputs.next.red = self.vga.red.val();
        self.outputs.next.green = self.vga.green.val();
        self.outputs.next.blue = self.vga.blue.val();
        self.outputs.next.hsync = self.vga.hsync.val();
        self.outputs.next.vsync = self.vga.vsync.val();
        self.outputs.next.visible = self.vga.visible.val();
        self.outputs.next.frame_start = self.vga.frame_start.val();
        self.outputs.next.led = self.led.val();
        self.outputs.next.audio = self.audio.val();
        self.outputs.next.tone = self.tone.val();
    }
}
