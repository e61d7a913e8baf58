//! This VGA timing generator outputs a pixel's coordinates, takes its colour, and drives the video pins.
//!
//! Latency: `color` is sampled `latency` clocks after the pixel is on `x` and `y`. It reaches the pins one
//! clock later, together with that pixel's syncs. Power-on state: the beam is at (0, 0).

use super::VideoMode;
use super::raster_counter::RasterCounter;
use crate::parts::*;

/// These timing signals are delayed so that they reach the pins with their pixel's colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Beam {
    visible: Bit,
    hsync: Bit,
    vsync: Bit,
    first: Bit,
}

/// This block generates sync, blanking and colour for any [`VideoMode`]. All of them leave from registers, in
/// the same clock.
#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Vga {
    pub clock: Signal<In, Clock>,
    /// Reset blanks the picture, and holds the beam at the start of vertical blanking.
    pub reset: Signal<In, Bit>,

    /// `x` and `y` give the pixel whose colour is wanted. They keep counting through blanking.
    pub x: Signal<Out, Bits<12>>,
    pub y: Signal<Out, Bits<12>>,
    /// `x` is at its last value.
    pub line_end: Signal<Out, Bit>,
    /// Red is in the top four bits, and blue in the bottom four.
    pub color: Signal<In, Color>,

    /// `red`, `green` and `blue` are zero in blanking.
    pub red: Signal<Out, Bits<4>>,
    pub green: Signal<Out, Bits<4>>,
    pub blue: Signal<Out, Bits<4>>,
    pub hsync: Signal<Out, Bit>,
    pub vsync: Signal<Out, Bit>,
    /// The pins carry a pixel of the picture.
    pub visible: Signal<Out, Bit>,
    /// The pins carry pixel (0, 0).
    pub frame_start: Signal<Out, Bit>,

    hsync_rest: Param<Bit>,
    vsync_rest: Param<Bit>,
    black: Param<Color>,
    across: RasterCounter,
    down: SkipWhenIdle<RasterCounter>,
    /// The beam has left (0, 0).
    started: DFF<Bit>,
    beam: Signal<Local, Beam>,
    delay: Vec<DFF<Beam>>,
    delayed: Signal<Local, Beam>,
    pins: DFF<Beam>,
    pin_color: DFF<Color>,
}

impl Vga {
    /// Builds a generator for a pixel source that needs `latency` clocks to find a colour.
    ///
    /// # Panics
    ///
    /// Panics if `mode` breaks the limits of [`SyncTiming`](super::SyncTiming).
    pub fn new(mode: VideoMode, latency: usize) -> Self {
        Self {
            hsync_rest: Param::new(!mode.horizontal.sync_level),
            vsync_rest: Param::new(!mode.vertical.sync_level),
            across: RasterCounter::new(mode.horizontal, false),
            down: SkipWhenIdle::new(RasterCounter::new(mode.vertical, true)),
            delay: (0..latency).map(|_| DFF::default()).collect(),
            ..Self::default()
        }
    }
}

impl Logic for Vga {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, started, pins, pin_color);
        clock!(self, clock, across, down);

        self.across.reset.next = self.reset.val();
        self.across.advance.next = true;
        self.down.reset.next = self.reset.val();
        self.down.advance.next = self.across.at_end.val();
        self.started.d.next =
            self.reset.val() || !(self.across.at_end.val() && self.down.at_end.val());
        self.x.next = self.across.position.val();
        self.y.next = self.down.position.val();
        self.line_end.next = self.across.at_end.val();

        self.beam.next.visible =
            !self.across.blank.val() && !self.down.blank.val() && !self.reset.val();
        self.beam.next.hsync = self.across.sync.val();
        self.beam.next.vsync = self.down.sync.val();
        self.beam.next.first = !self.started.q.val() && !self.reset.val();
        self.delayed.next = self.beam.val();
        for i in 0..self.delay.len() {
            self.delay[i].clock.next = self.clock.val();
            self.delay[i].d.next = self.beam.val();
            self.delayed.next = self.delay[i].q.val();
        }
        for i in 1..self.delay.len() {
            self.delay[i].d.next = self.delay[i - 1].q.val();
        }

        self.pins.d.next = self.delayed.val();
        self.pins.d.next.hsync = self.delayed.val().hsync ^ self.hsync_rest.val();
        self.pins.d.next.vsync = self.delayed.val().vsync ^ self.vsync_rest.val();
        self.pin_color.d.next = self.black.val();
        if self.delayed.val().visible {
            self.pin_color.d.next = self.color.val();
        }

        self.red.next = self.pin_color.q.val().red;
        self.green.next = self.pin_color.q.val().green;
        self.blue.next = self.pin_color.q.val().blue;
        self.hsync.next = self.pins.q.val().hsync;
        self.vsync.next = self.pins.q.val().vsync;
        self.visible.next = self.pins.q.val().visible;
        self.frame_start.next = self.pins.q.val().first;
    }
}
