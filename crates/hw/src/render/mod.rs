//! The renderer produces the colour of the pixel under the beam, for the video timing generator to send out.
//!
//! Sprites and the planes of the [`LayerRenderer`] are painted into line buffers, one scanline ahead. The
//! sprites come from the renderer's own copy of the world, which `record` refreshes in vertical blanking. A
//! small map, the floor and texts are looked up pixel by pixel. The compositor merges all of these.
//!
//! A host reaches the renderer's memories through `assets`, in horizontal blanking.
//!
//! Latency: [`Renderer::latency`] clocks from `x` and `y` to `color`.

mod aligner;
mod asset_port;
mod background;
mod blend;
mod compositor;
mod copper;
mod fader;
mod floor;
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
mod sprite_line_buffer;
mod sprite_renderer;
mod sprite_table;
mod stencil;
mod text;
mod tile_layer;
mod translucent_sprites;
mod turned_agu;
mod vram_arbiter;

pub use asset_port::{AssetPort, AssetSocket};
pub use floor::Floor;
pub use layers::{LayerRenderer, TileAgu};
pub use scanline_search::ScanlineSearch;

use super::parts::*;
use super::video::VideoMode;
use super::world::Record;
use background::Background;
use cartridge::{Assets, OverlaySource, SpritePool};
pub use compositor::Compositor;
use copper::Copper;
use sprite_line_buffer::SpriteLineBuffer;
use sprite_renderer::SpriteRenderer;
use translucent_sprites::TranslucentSprites;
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
    pub pose: Signal<In, Pose>,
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

    is_dynamic: Param<Bit>,
    is_fetched: Param<Bit>,
    no_raster_scroll: Param<RasterScroll>,
    no_quad: Param<Quad>,
    sprite_renderer: SkipWhenIdle<SpriteRenderer>,
    lines: SpriteLineBuffer,
    translucent: Vec<TranslucentSprites>,
    background: Background,
    copper: Vec<Copper>,
    compositor: Compositor,
    vram_arbiter: VramArbiter,
    lost_sprite: DFF<Bit>,
    raster_scroll: Signal<Local, RasterScroll>,
}

impl Renderer {
    /// This is the latency of a renderer that neither blends nor fades.
    pub const LEAST_LATENCY: usize = 3;

    pub fn latency(assets: &Assets) -> usize {
        let effects = &assets.effects;
        Self::LEAST_LATENCY + effects.blenders.len() + 2 * usize::from(effects.fader.is_some())
    }

    pub fn new(mode: VideoMode, pool: &SpritePool, assets: &Assets) -> Self {
        let pixels = mode.horizontal;
        let mut drawn = pool.as_drawn();
        drawn.editable.attrs.absent |=
            assets.view.is_some() || pool.pose_mask().transparency.get_bit(2);
        let blends_sprites = assets.effects.slots(OverlaySource::Sprites).count() > 0;
        let copper = || Copper::new(mode, assets.line_changes, assets.effects.blenders.len());
        Self {
            is_dynamic: Param::new(assets.text_layer.as_ref().is_some_and(|it| it.is_dynamic)),
            is_fetched: Param::new(assets.load_failure.is_some()),
            sprite_renderer: SkipWhenIdle::new(SpriteRenderer::new(mode, &drawn, assets)),
            lines: SpriteLineBuffer::new(mode, assets, assets.color_depth),
            translucent: optional(blends_sprites, || TranslucentSprites::new(mode, assets)),
            background: Background::new(mode, assets),
            copper: optional(assets.line_changes > 0, copper),
            vram_arbiter: VramArbiter::new(
                pixels.active + Self::latency(assets),
                pixels.total() - 4,
            ),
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
        clock!(self, clock, lines, vram_arbiter);
        self.sprite_renderer.record.next = self.record.val();
        self.sprite_renderer.pose.next = self.pose.val();
        self.sprite_renderer.asset.next = self.assets.access.val();
        self.sprite_renderer.line_end.next = self.line_end.val();
        self.sprite_renderer.y.next = self.y.val();
        self.sprite_renderer.dma.next = self.dma.val();
        self.sprite_renderer.odd_clock.next = self.x.val().get_bit(0);
        self.lost_sprite.d.next = (self.lost_sprite.q.val() || self.sprite_renderer.dropped.val())
            && !self.record.val().valid;
        self.overflow.next = self.lost_sprite.q.val();

        self.lines.line_end.next = self.line_end.val();
        self.lines.line_write.next = self.sprite_renderer.line_write.val();
        self.lines.x.next = self.x.val();
        self.compositor.sprite_pixel.next = self.lines.pixel.val();
        self.compositor.translucent_pixel.next = 0.into();
        self.compositor.sprite_transparency.next = 0.into();
        for i in 0..self.translucent.len() {
            self.translucent[i].clock.next = self.clock.val();
            self.translucent[i].line_end.next = self.line_end.val();
            self.translucent[i].line_write.next = self.sprite_renderer.line_write.val();
            self.translucent[i].x.next = self.x.val();
            self.lines.line_write.next = self.translucent[i].opaque_write.val();
            self.compositor.translucent_pixel.next = self.translucent[i].pixel.val();
            self.compositor.sprite_transparency.next = self.translucent[i].transparency.val();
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
        self.compositor.overlays.next = self.background.overlays.val();
        self.compositor.effect.next = self.layer_control.val().effect;
        self.compositor.dma.next = self.dma.val();
        self.compositor.x.next = self.x.val();
        self.compositor.y.next = self.y.val();
        self.compositor.text_write.next = self.text_write.val();
        self.assets.color.next = self.compositor.entry.val();
        self.color.next = self.compositor.color.val();
    }
}
