//! This block holds a line of sprite pixels, in whichever of the two kinds of double line buffer the scene needs.
//!
//! Latency: two clocks from `x` to `pixel`.

use super::line_buffers::LineBuffers;
use super::row_blitter::LineWrite;
use super::simple_line_buffers::SimpleLineBuffers;
use crate::parts::*;
use cartridge::{Assets, VideoMode};

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct SpriteLineBuffer {
    pub clock: Signal<In, Clock>,
    pub line_end: Signal<In, Bit>,
    pub line_write: Signal<In, LineWrite>,
    /// This is the beam's position, which is not divided by the scale.
    pub x: Signal<In, ScreenCoordinate>,
    pub pixel: Signal<Out, ColorIndex>,

    scale_bits: Param<Bits<2>>,
    banked: Vec<LineBuffers>,
    simple: Vec<SimpleLineBuffers>,
}

impl SpriteLineBuffer {
    /// A pixel has `depth` bits.
    pub fn new(mode: VideoMode, assets: &Assets, depth: usize) -> Self {
        let (width, scale) = (mode.horizontal.active, assets.scale);
        Self {
            scale_bits: Param::of(scale.ilog2() as usize),
            banked: optional(!assets.is_uncrowded, || {
                LineBuffers::new(width / scale, depth)
            }),
            simple: optional(assets.is_uncrowded, || {
                SimpleLineBuffers::new(width, scale, depth)
            }),
            ..Self::default()
        }
    }
}

impl Logic for SpriteLineBuffer {
    #[hdl_gen]
    fn update(&mut self) {
        self.pixel.next = 0.into();
        for i in 0..self.banked.len() {
            self.banked[i].clock.next = self.clock.val();
            self.banked[i].line_end.next = self.line_end.val();
            self.banked[i].line_write.next = self.line_write.val();
            self.banked[i].x.next = self.x.val() >> self.scale_bits.val();
            self.pixel.next = self.banked[i].pixel.val();
        }
        for i in 0..self.simple.len() {
            self.simple[i].clock.next = self.clock.val();
            self.simple[i].line_end.next = self.line_end.val();
            self.simple[i].line_write.next = self.line_write.val();
            self.simple[i].x.next = self.x.val();
            self.pixel.next = self.simple[i].pixel.val();
        }
    }
}
