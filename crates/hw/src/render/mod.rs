//! The renderer produces the colour of the pixel under the beam, for the video timing generator to send out.
//!
//! Sprites and the planes of the [`LayerRenderer`] are painted into line buffers, one scanline ahead. The
//! sprites come from the renderer's own copy of the world, which `record` refreshes in vertical blanking. A
//! small map, labels and texts are looked up pixel by pixel. The compositor merges all of these.
//!
//! A host reaches the renderer's memories through `assets`, in horizontal blanking.
//!
//! Latency: [`Renderer::LATENCY`] clocks from `x` and `y` to `color`.

mod aligner;
mod asset_port;
mod background;
mod compositor;
mod copper;
mod image_spram;
mod layers;
mod line_bank;
mod line_buffers;
mod load_screen;
mod row_blitter;
mod scanline_search;
mod scanline_tester;
mod scroll_override;
mod simple_line_buffers;
mod sprite_agu;
mod sprite_evaluator;
mod sprite_renderer;
mod sprite_table;
mod text;
mod tile_layer;
mod vram_arbiter;

pub use asset_port::{AssetPort, AssetSocket};
pub use layers::{LayerRenderer, TileAgu};
pub use scanline_search::ScanlineSearch;

use super::parts::*;
use super::video::VideoMode;
use super::world::Record;
use background::Background;
use cartridge::{Assets, SpritePool};
use compositor::Compositor;
use copper::Copper;
use line_buffers::LineBuffers;
use simple_line_buffers::SimpleLineBuffers;
use sprite_renderer::SpriteRenderer;
use vram_arbiter::VramArbiter;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Renderer {
    pub clock: Signal<In, Clock>,
    pub x: Signal<In, ScreenCoordinate>,
    pub y: Signal<In, ScreenCoordinate>,
    pub line_end: Signal<In, Bit>,
    pub color: Signal<Out, Color>,

    // These inputs may change only in vertical blanking, and not in its last two lines.
    pub record: Signal<In, Record>,
    /// The camera also changes only in vertical blanking. It is already subtracted from the records'
    /// positions.
    pub camera: Signal<In, Corner>,
    pub repaint: Signal<In, AssetAccess>,
    pub text_write: Signal<In, TextWrite>,
    /// A scanline has dropped a sprite since the last `record`.
    pub overflow: Signal<Out, Bit>,

    pub assets: AssetSocket,
    pub layer_control: Signal<In, LayerControl>,
    pub dma: Signal<In, DmaWrite>,

    scale_bits: Param<Bits<2>>,
    is_dynamic: Param<Bit>,
    is_fetched: Param<Bit>,
    no_raster_scroll: Param<RasterScroll>,
    no_quad: Param<Quad>,
    sprite_renderer: SkipWhenIdle<SpriteRenderer>,
    // An engine has one of these two kinds of line buffer.
    lines: Vec<LineBuffers>,
    simple_lines: Vec<SimpleLineBuffers>,
    background: Background,
    copper: Vec<Copper>,
    compositor: Compositor,
    vram_arbiter: VramArbiter,
    lost_sprite: DFF<Bit>,
    raster_scroll: Signal<Local, RasterScroll>,
}

impl Renderer {
    pub const LATENCY: usize = 3;

    pub fn new(mode: VideoMode, pool: &SpritePool, assets: &Assets) -> Self {
        let pixels = mode.horizontal;
        let mut drawn = pool.as_drawn();
        drawn.editable.attrs.absent |= assets.view.is_some();
        let copper = || Copper::new(mode, assets.line_changes);
        Self {
            scale_bits: Param::of(assets.scale.ilog2() as usize),
            is_dynamic: Param::new(assets.text_layer.as_ref().is_some_and(|it| it.is_dynamic)),
            is_fetched: Param::new(assets.load_failure.is_some()),
            sprite_renderer: SkipWhenIdle::new(SpriteRenderer::new(mode, &drawn, assets)),
            lines: optional(!assets.is_uncrowded, || {
                LineBuffers::new(pixels.active / assets.scale, assets.color_depth)
            }),
            simple_lines: optional(assets.is_uncrowded, || {
                SimpleLineBuffers::new(pixels.active, assets.scale, assets.color_depth)
            }),
            background: Background::new(mode, assets),
            copper: optional(assets.line_changes > 0, copper),
            vram_arbiter: VramArbiter::new(pixels.active + Self::LATENCY, pixels.total() - 4),
            compositor: Compositor::new(mode, assets),
            ..Self::default()
        }
    }
}

impl Logic for Renderer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, lost_sprite);
        clock!(self, clock, sprite_renderer, background, compositor);
        clock!(self, clock, vram_arbiter);
        self.sprite_renderer.record.next = self.record.val();
        self.sprite_renderer.asset.next = self.assets.access.val();
        self.sprite_renderer.line_end.next = self.line_end.val();
        self.sprite_renderer.y.next = self.y.val();
        self.sprite_renderer.dma.next = self.dma.val();
        self.sprite_renderer.odd_clock.next = self.x.val().get_bit(0);
        self.lost_sprite.d.next = (self.lost_sprite.q.val() || self.sprite_renderer.dropped.val())
            && !self.record.val().valid;
        self.overflow.next = self.lost_sprite.q.val();
        self.compositor.sprite_pixel.next = 0.into();
        for i in 0..self.lines.len() {
            self.lines[i].clock.next = self.clock.val();
            self.lines[i].line_end.next = self.line_end.val();
            self.lines[i].line_write.next = self.sprite_renderer.line_write.val();
            self.lines[i].x.next = self.x.val() >> self.scale_bits.val();
            self.compositor.sprite_pixel.next = self.lines[i].pixel.val();
        }
        for i in 0..self.simple_lines.len() {
            self.simple_lines[i].clock.next = self.clock.val();
            self.simple_lines[i].line_end.next = self.line_end.val();
            self.simple_lines[i].line_write.next = self.sprite_renderer.line_write.val();
            self.simple_lines[i].x.next = self.x.val();
            self.compositor.sprite_pixel.next = self.simple_lines[i].pixel.val();
        }

        self.raster_scroll.next = self.no_raster_scroll.val();
        self.compositor.asset.next = self.assets.access.val();
        self.vram_arbiter.stall.next = self.is_dynamic.val() && self.text_write.val().may_write;
        self.vram_arbiter.copper_entry.next = self.no_quad.val();
        for i in 0..self.copper.len() {
            self.copper[i].clock.next = self.clock.val();
            self.copper[i].x.next = self.x.val();
            self.copper[i].y.next = self.y.val();
            self.copper[i].asset.next = self.assets.access.val();
            self.raster_scroll.next = self.copper[i].raster_scroll.val();
            if self.copper[i].busy.val() {
                self.vram_arbiter.stall.next = true;
                self.compositor.asset.next = self.copper[i].recolor.val();
            }
            self.vram_arbiter.copper_entry.next = self.copper[i].bytes.val();
        }
        self.vram_arbiter.x.next = self.x.val();
        self.vram_arbiter.painting.next = self.sprite_renderer.painting.val();
        self.vram_arbiter.loading.next = self.is_fetched.val() && self.dma.val().pending;
        self.vram_arbiter.access.next = self.assets.access.val();
        self.vram_arbiter.image_word.next = self.sprite_renderer.image_word.val();
        self.vram_arbiter.tile_word.next = self.background.tile_word.val();
        self.vram_arbiter.character.next = self.compositor.character.val();
        self.assets.ready.next = self.vram_arbiter.ready.val();
        self.assets.quad.next = self.vram_arbiter.quad.val();

        self.background.x.next = self.x.val();
        self.background.y.next = self.y.val();
        self.background.line_end.next = self.line_end.val();
        self.background.camera.next = self.camera.val();
        self.background.raster_scroll.next = self.raster_scroll.val();
        self.background.repaint.next = self.repaint.val();
        self.background.layer_control.next = self.layer_control.val();
        self.background.dma.next = self.dma.val();
        self.background.asset.next = self.assets.access.val();
        self.assets.map_cell.next = self.background.map_cell.val();
        self.compositor.tile_pixel.next = self.background.pixel.val();
        self.compositor.dma.next = self.dma.val();
        self.compositor.x.next = self.x.val();
        self.compositor.y.next = self.y.val();
        self.compositor.text_write.next = self.text_write.val();
        self.assets.color.next = self.compositor.entry.val();
        self.color.next = self.compositor.color.val();
    }
}
