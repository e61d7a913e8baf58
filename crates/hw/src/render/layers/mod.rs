//! The layer renderer draws the tile layers of a large world, each of which scrolls at its own rate.
//!
//! Layers that scroll together form a plane. For each scanline, one tile AGU goes over every plane from back
//! to front, reading one memory and painting into a line buffer. Sprites have a separate renderer, so layers
//! take no time from them.
//!
//! Latency: two clocks from `x` to `pixel`. Each line is painted while the line before it is shown. At a larger
//! scale it is painted only once, unless raster effects can make its scanlines differ.

mod layer_line_buffer;
mod layer_vram;
mod level_latch;
mod overlay_line_buffer;
mod scroller;
mod tile_agu;
mod tile_animator;
mod tile_fetch_fsm;

pub use level_latch::LevelLatch;
pub use tile_agu::TileAgu;
pub use tile_animator::TileAnimator;

use crate::parts::*;
use cartridge::{LayerConfig, Overlays, Plane, VideoMode};
use layer_line_buffer::LayerLineBuffer;
use layer_vram::LayerVram;
use scroller::Scroller;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct LayerRenderer {
    pub clock: Signal<In, Clock>,
    pub x: Signal<In, ScreenCoordinate>,
    pub y: Signal<In, ScreenCoordinate>,
    pub line_end: Signal<In, Bit>,
    pub pixel: Signal<Out, LayerPixel>,
    pub overlays: Signal<Out, Overlays>,

    /// The camera may change only in vertical blanking.
    pub camera: Signal<In, Corner>,
    pub layer_control: Signal<In, LayerControl>,
    pub raster_scroll: Signal<In, RasterScroll>,
    pub dma: Signal<In, DmaWrite>,

    scale_bits: Param<Bits<2>>,
    /// Scanlines that differ only in these bits show the same line.
    repeats: Param<ScreenCoordinate>,
    /// Painting a frame starts at the end of line `start_after`, and stops at the end of line `stop_after`.
    start_after: Param<ScreenCoordinate>,
    stop_after: Param<ScreenCoordinate>,
    /// This table is indexed by level, and then by the plane's number, counted from the back.
    planes: Lookup<Plane, 8>,
    backgrounds: Lookup<Entry, LEVEL_BITS>,
    scroller: Scroller,
    tile_animator: TileAnimator,
    tile_agu: TileAgu,
    vram: LayerVram,
    pixel_unpack: PixelUnpack,
    line_buffer: LayerLineBuffer,

    level_latch: LevelLatch,
    painting: DFF<Bit>,
    line: DFF<ScreenCoordinate>,
    wanted: Signal<Local, Bit>,
}

impl LayerRenderer {
    pub fn new(
        mode: VideoMode,
        scale: usize,
        config: &LayerConfig,
        has_raster_scrolls: bool,
    ) -> Self {
        let width = mode.horizontal.active / scale;
        let planes = config
            .levels
            .iter()
            .enumerate()
            .flat_map(|(level, level_layers)| {
                (level * cartridge::MOST_PLANES..).zip(level_layers.planes.iter().copied())
            });
        Self {
            scale_bits: Param::of(scale.ilog2() as usize),
            repeats: index_mask(if has_raster_scrolls { 1 } else { scale }),
            level_latch: LevelLatch::new(config.levels.len()),
            start_after: Param::of(mode.vertical.total() - 2),
            stop_after: Param::of(mode.vertical.active - 2),
            planes: Lookup::new(planes),
            backgrounds: Lookup::listing(
                config
                    .levels
                    .iter()
                    .map(|level_layers| level_layers.background),
            ),
            scroller: Scroller::new(config, has_raster_scrolls),
            tile_animator: TileAnimator::new(&config.tile_anims),
            tile_agu: TileAgu::new(width, config),
            vram: LayerVram::new(config),
            pixel_unpack: PixelUnpack::new(config.depth),
            line_buffer: LayerLineBuffer::new(width, config),
            ..Self::default()
        }
    }
}

impl Logic for LayerRenderer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, painting, line);
        clock!(self, clock, level_latch);
        clock!(
            self,
            clock,
            scroller,
            tile_animator,
            tile_agu,
            vram,
            line_buffer
        );
        self.level_latch.layer_control.next = self.layer_control.val();
        self.tile_animator.step.next = self.layer_control.val().commit;
        self.tile_animator.rewind.next = self.level_latch.is_starting.val();

        self.wanted.next = self.y.val() == self.start_after.val()
            || (self.painting.q.val() && self.y.val() != self.stop_after.val());
        if self.line_end.val() {
            self.painting.d.next = self.wanted.val();
            self.line.d.next = 0.into();
            if self.painting.q.val() {
                self.line.d.next = self.line.q.val() + 1;
            }
        }

        self.planes.key.next = (bit_cast::<8, LEVEL_BITS>(self.level_latch.level.val()) << 3)
            | bit_cast::<8, 3>(self.tile_agu.pass.val());
        self.scroller.scroll.next = self.layer_control.val().scroll;
        self.scroller.camera.next = self.camera.val();
        self.scroller.raster_scroll.next = self.raster_scroll.val();
        self.scroller.line_end.next = self.line_end.val();
        self.scroller.pass.next = self.tile_agu.pass.val();
        self.scroller.plane.next = self.planes.value.val();

        self.tile_agu.tick.next = self.vram.tick.val();
        self.tile_agu.start.next = (self.line_end.val() && self.wanted.val())
            && (!self.painting.q.val()
                || (self.line.q.val() & self.repeats.val()) == self.repeats.val());
        self.tile_agu.line.next = self.line.q.val() >> self.scale_bits.val();
        self.tile_agu.plane.next = self.planes.value.val();
        self.tile_agu.offset.next = self.scroller.offset.val();
        self.tile_agu.fetched.next = self.vram.value.val().get_bits::<16>(0);
        self.tile_animator.tile_anim.next = self.tile_agu.tile_anim.val();
        self.tile_agu.frame.next = self.tile_animator.frame.val();

        self.vram.dma.next = self.dma.val();
        self.vram.odd_clock.next = self.x.val().get_bit(0);
        self.vram.tile_write.next = self.layer_control.val().tile_write;
        self.vram.address.next = self.tile_agu.address.val();
        self.pixel_unpack.pixels.next = self.vram.value.val();

        self.backgrounds.key.next = self.level_latch.level.val();
        self.line_buffer.background.next = self.backgrounds.value.val();
        self.line_buffer.tick.next = self.vram.tick.val();
        self.line_buffer.swap.next =
            self.line_end.val() && !(self.line.q.val() & self.repeats.val()).any();
        self.line_buffer.tag.next = self.tile_agu.tag.val();
        self.line_buffer.plane.next = self.planes.value.val();
        self.line_buffer.quad.next = self.pixel_unpack.quad.val();
        self.line_buffer.x.next = self.x.val() >> self.scale_bits.val();
        self.overlays.next = self.line_buffer.overlays.val();
        self.pixel.next = self.line_buffer.pixel.val();
    }
}
