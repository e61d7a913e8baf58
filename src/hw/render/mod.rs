//! The colour of the pixel under the beam.
//!
//! Sprites and [`Scenery`] are painted a line ahead, the sprites from a copy of the world that
//! `record` renews in vertical blanking. A small map, labels and texts are looked up as the beam goes.
//!
//! Latency: [`Renderer::LATENCY`] clocks from `x` and `y` to `color`.

mod aligner;
mod asset_port;
mod brush;
mod compositor;
mod curtain;
pub mod font;
mod image_vault;
mod label;
mod line_bank;
mod line_buffers;
mod line_limits;
mod line_probe;
mod painter;
mod probe_bank;
mod row_reader;
mod scenery;
mod selector;
mod sprite_table;
mod text;
mod tile_layer;
mod trimmer;

pub use asset_port::{AssetPort, AssetSocket};
pub use line_limits::LineLimits;
#[cfg(feature = "prove")]
pub use probe_bank::ProbeBank;
pub use scenery::{Scenery, Tracer};

use super::config::{Assets, Cast, MapConfig};
use super::parts::*;
use super::video::VideoMode;
use super::world::Record;
use compositor::Compositor;
use line_buffers::LineBuffers;
use painter::Painter;
use tile_layer::TileLayer;

#[derive(LogicBlock, Default)]
pub struct Renderer {
    pub clock: Signal<In, Clock>,
    pub x: Signal<In, ScreenCoordinate>,
    pub y: Signal<In, ScreenCoordinate>,
    pub line_end: Signal<In, Bit>,
    pub color: Signal<Out, Color>,

    // These come only in vertical blanking, and not in its last two lines.
    pub record: Signal<In, Record>,
    pub score: Signal<In, Score>,
    /// It changes only then. Records have it taken off already.
    pub camera: Signal<In, Corner>,
    pub repaint: Signal<In, AssetAccess>,
    pub keystroke: Signal<In, Keystroke>,
    /// A line has lost a sprite since the last `record`.
    pub overflow: Signal<Out, Bit>,

    pub assets: AssetSocket,
    pub staging: Signal<In, Staging>,
    pub delivery: Signal<In, Delivery>,

    first_free_x: Param<ScreenCoordinate>,
    last_free_x: Param<ScreenCoordinate>,
    scale_bits: Param<Bits<2>>,
    is_repainted: Param<Bit>,
    no_cell: Param<Cell>,
    painter: Dozing<Painter>,
    lines: LineBuffers,
    tiles: Vec<TileLayer>,
    scenery: Vec<Scenery>,
    compositor: Compositor,
    lost_sprite: DFF<Bit>,
    free: DFF<Bit>,
    read_tiles: DFF<Bit>,
    map_access: Signal<Local, AssetAccess>,
}

impl Renderer {
    pub const LATENCY: usize = 3;

    pub fn new(mode: VideoMode, cast: &Cast, assets: &Assets) -> Self {
        let pixels = mode.horizontal;
        let is_repainted = |map: &MapConfig| map.repainted != Cell::default();
        let mut drawn = cast.as_drawn();
        drawn.editable.traits.absent |= assets.view.is_some();
        let painter = Painter::new(mode, &drawn, assets);
        let scenery = |config| Scenery::new(mode, assets.scale, config);
        Self {
            scale_bits: Param::of(assets.scale.ilog2() as usize),
            is_repainted: Param::new(assets.map.as_ref().is_some_and(is_repainted)),
            first_free_x: Param::of(pixels.active + Self::LATENCY),
            last_free_x: Param::of(pixels.total() - 4),
            painter: Dozing::new(painter),
            lines: LineBuffers::new(pixels.active / assets.scale, assets.ink_bits),
            scenery: assets.scenery.iter().map(scenery).collect(),
            tiles: assets
                .map
                .iter()
                .map(|map| TileLayer::new(map, assets.view.is_some(), assets.ink_bits))
                .collect(),
            compositor: Compositor::new(mode, assets),
            ..Self::default()
        }
    }
}

impl Logic for Renderer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, lost_sprite, free, read_tiles);
        clock!(self, clock, painter, lines, compositor);
        self.painter.record.next = self.record.val();
        self.painter.asset.next = self.assets.access.val();
        self.painter.line_end.next = self.line_end.val();
        self.painter.y.next = self.y.val();
        self.painter.delivery.next = self.delivery.val();
        self.painter.odd_clock.next = self.x.val().get_bit(0);
        self.lost_sprite.d.next =
            (self.lost_sprite.q.val() || self.painter.dropped.val()) && !self.record.val().valid;
        self.overflow.next = self.lost_sprite.q.val();
        self.lines.line_end.next = self.line_end.val();
        self.lines.stroke.next = self.painter.stroke.val();
        self.lines.x.next = self.x.val() >> self.scale_bits.val();

        self.map_access.next = self.assets.access.val();
        if self.is_repainted.val() {
            self.map_access.next = self.repaint.val();
        }
        self.compositor.tile_pixel.next = 0.into();
        self.assets.quad.next = self.painter.image_word.val();
        self.assets.map_cell.next = self.no_cell.val();
        for i in 0..self.tiles.len() {
            self.tiles[i].clock.next = self.clock.val();
            self.tiles[i].camera.next = self.camera.val();
            self.tiles[i].asset.next = self.map_access.val();
            self.tiles[i].x.next = self.x.val() >> self.scale_bits.val();
            self.tiles[i].y.next = self.y.val() >> self.scale_bits.val();
            self.compositor.tile_pixel.next = self.tiles[i].pixel.val();
            self.assets.map_cell.next = self.tiles[i].map_cell.val();
            if self.read_tiles.q.val() {
                self.assets.quad.next = self.tiles[i].tile_word.val();
            }
        }
        for i in 0..self.scenery.len() {
            self.scenery[i].staging.next = self.staging.val();
            self.scenery[i].clock.next = self.clock.val();
            self.scenery[i].x.next = self.x.val();
            self.scenery[i].y.next = self.y.val();
            self.scenery[i].line_end.next = self.line_end.val();
            self.scenery[i].camera.next = self.camera.val();
            self.scenery[i].delivery.next = self.delivery.val();
            self.compositor.tile_pixel.next = self.scenery[i].pixel.val();
        }
        self.compositor.delivery.next = self.delivery.val();
        self.compositor.x.next = self.x.val();
        self.compositor.y.next = self.y.val();
        self.compositor.keystroke.next = self.keystroke.val();
        self.compositor.score.next = self.score.val();
        self.compositor.sprite_pixel.next = self.lines.pixel.val();
        self.compositor.asset.next = self.assets.access.val();
        self.assets.color.next = self.compositor.entry.val();
        self.color.next = self.compositor.color.val();
        self.free.d.next = !self.painter.painting.val()
            && self.x.val() >= self.first_free_x.val()
            && self.x.val() <= self.last_free_x.val();
        self.assets.ready.next = self.free.q.val();
        self.read_tiles.d.next = self.assets.access.val().tiles;
    }
}
