//! This block keeps translucent sprites out of the sprites' line buffer, and remembers the topmost one at each pixel.
//!
//! The blitter never reads a line buffer, so it cannot blend as it paints. Instead the pixels of opaque sprites go on
//! to the usual buffer, and those of all sprites go to two more. One holds each pixel's colour, and the other its
//! sprite's transparency. The compositor then lays the topmost sprite, if it is translucent, over the topmost opaque one.
//!
//! Latency: `opaque_write` follows `line_write` combinationally. `pixel` and `transparency` follow `x` by two clocks.

use super::row_blitter::LineWrite;
use super::sprite_line_buffer::SpriteLineBuffer;
use super::stencil::Stencil;
use crate::parts::*;
use cartridge::{Assets, VideoMode};

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct TranslucentSprites {
    pub clock: Signal<In, Clock>,
    pub line_end: Signal<In, Bit>,
    pub line_write: Signal<In, LineWrite>,
    pub opaque_write: Signal<Out, LineWrite>,

    pub x: Signal<In, ScreenCoordinate>,
    /// This is 0 unless the topmost sprite is translucent.
    pub pixel: Signal<Out, ColorIndex>,
    pub transparency: Signal<Out, Bits<2>>,

    clear: Param<Quad>,
    colors: SpriteLineBuffer,
    transparencies: SpriteLineBuffer,
    quad_stencil: Stencil,
    spill_stencil: Stencil,
}

impl TranslucentSprites {
    pub fn new(mode: VideoMode, assets: &Assets) -> Self {
        Self {
            colors: SpriteLineBuffer::new(mode, assets, assets.color_depth),
            transparencies: SpriteLineBuffer::new(mode, assets, 3),
            ..Self::default()
        }
    }
}

impl Logic for TranslucentSprites {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, colors, transparencies);
        self.opaque_write.next = self.line_write.val();
        if self.line_write.val().transparency.any() {
            self.opaque_write.next.quad = self.clear.val();
            self.opaque_write.next.spill = self.clear.val();
        }
        self.colors.line_end.next = self.line_end.val();
        self.colors.line_write.next = self.line_write.val();
        self.colors.x.next = self.x.val();

        // A line buffer does not store a pixel of 0, so each transparency has a third bit that is always set.
        self.quad_stencil.shape.next = self.line_write.val().quad;
        self.quad_stencil.ink.next =
            bit_cast::<COLOR_INDEX_BITS, 2>(self.line_write.val().transparency) | 4;
        self.spill_stencil.shape.next = self.line_write.val().spill;
        self.spill_stencil.ink.next = self.quad_stencil.ink.val();
        self.transparencies.line_end.next = self.line_end.val();
        self.transparencies.line_write.next = self.line_write.val();
        self.transparencies.line_write.next.quad = self.quad_stencil.filled.val();
        self.transparencies.line_write.next.spill = self.spill_stencil.filled.val();
        self.transparencies.x.next = self.x.val();

        self.transparency.next = self.transparencies.pixel.val().get_bits::<2>(0);
        self.pixel.next = 0.into();
        if self.transparency.val().any() {
            self.pixel.next = self.colors.pixel.val();
        }
    }
}
