//! The colour of the pixel under the beam: labels over sprites, over tiles, over the background.
//!
//! Sprites are painted a line ahead into [`LineBuffers`], from a copy of their positions that
//! `report` renews in vertical blanking. Tiles and labels are looked up as the beam goes.
//!
//! Latency: [`Renderer::LATENCY`] clocks from `x` and `y` to `color`.

mod aligner;
mod brush;
mod label;
mod line_buffers;
mod line_limits;
mod line_probe;
mod painter;
mod selector;
mod tile_layer;

pub use line_limits::LineLimits;

use super::parts::*;
use label::Label;
use line_buffers::LineBuffers;
use painter::Painter;
use tile_layer::TileLayer;

#[derive(LogicBlock, Default)]
pub struct Renderer {
    pub clock: Signal<In, Clock>,
    pub x: Signal<In, Coordinate>,
    pub y: Signal<In, Coordinate>,
    pub line_end: Signal<In, Bit>,
    pub color: Signal<Out, Color>,

    // These change only in vertical blanking, and not in its last two lines.
    pub report: Signal<In, Report>,
    pub edit: Signal<In, Edit>,
    pub score: Signal<In, Score>,
    /// A line has lost a sprite since the last `report`.
    pub overflow: Signal<Out, Bit>,

    /// No memory is needed for the picture in this clock or the next. It comes in every line.
    pub asset_ready: Signal<Out, Bit>,
    /// Allowed only with `asset_ready`. A read shows below a clock later.
    pub asset: Signal<In, AssetAccess>,
    pub asset_quad: Signal<Out, Quad>,
    pub asset_color: Signal<Out, Color>,
    pub asset_cell: Signal<Out, Cell>,

    hosted: Param<Bit>,
    first_free_x: Param<Coordinate>,
    last_free_x: Param<Coordinate>,
    no_cell: Param<Cell>,
    painter: Dozing<Painter>,
    lines: LineBuffers,
    tiles: Vec<TileLayer>,
    palette: Ram<Color, 5>,
    labels: Vec<Label>,
    lost_sprite: DFF<Bit>,
    free: DFF<Bit>,
    read_tiles: DFF<Bit>,
    tile_pixel: Signal<Local, Bits<4>>,
}

impl Renderer {
    pub const LATENCY: usize = 3;

    pub fn new(config: &EngineConfig) -> Self {
        let pixels = config.mode.horizontal;
        let white = Color {
            red: Bits::mask(),
            green: Bits::mask(),
            blue: Bits::mask(),
        };
        Self {
            hosted: Param::new(config.hosted),
            first_free_x: Param::of(pixels.active + Self::LATENCY),
            last_free_x: Param::of(pixels.total() - 4),
            painter: Dozing::new(Painter::new(config)),
            lines: LineBuffers::new(pixels.active),
            tiles: config
                .map
                .iter()
                .map(|map| TileLayer::new(config, map))
                .collect(),
            palette: Ram::new(config.palette.to_vec(), config.if_hosted(white)),
            labels: config.labels.iter().map(Label::new).collect(),
            ..Self::default()
        }
    }
}

impl Logic for Renderer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, lost_sprite, free, read_tiles);
        clock!(self, clock, painter, lines, palette);

        self.painter.report.next = self.report.val();
        self.painter.edit.next = self.edit.val();
        self.painter.asset.next = self.asset.val();
        self.painter.line_end.next = self.line_end.val();
        self.painter.y.next = self.y.val();
        self.lost_sprite.d.next =
            (self.lost_sprite.q.val() || self.painter.dropped.val()) && !self.report.val().valid;
        self.overflow.next = self.lost_sprite.q.val();

        self.lines.line_end.next = self.line_end.val();
        self.lines.stroke.next = self.painter.stroke.val();
        self.lines.x.next = self.x.val();

        self.tile_pixel.next = 0.into();
        self.asset_quad.next = self.painter.image_word.val();
        self.asset_cell.next = self.no_cell.val();
        for i in 0..self.tiles.len() {
            self.tiles[i].clock.next = self.clock.val();
            self.tiles[i].asset.next = self.asset.val();
            self.tiles[i].x.next = self.x.val();
            self.tiles[i].y.next = self.y.val();
            self.tile_pixel.next = self.tiles[i].pixel.val();
            self.asset_cell.next = self.tiles[i].map_cell.val();
            if self.read_tiles.q.val() {
                self.asset_quad.next = self.tiles[i].tile_word.val();
            }
        }

        self.palette.read.next = true;
        if self.asset.val().read {
            self.palette.read_address.next = bit_cast::<5, 16>(self.asset.val().address);
        } else if self.lines.pixel.val().any() {
            self.palette.read_address.next = bit_cast::<5, 4>(self.lines.pixel.val());
        } else {
            self.palette.read_address.next = bit_cast::<5, 4>(self.tile_pixel.val()) | 16;
        }
        self.palette.write.next = self.asset.val().write && self.asset.val().palette;
        self.palette.write_address.next = bit_cast::<5, 16>(self.asset.val().address);
        self.palette.write_data.next = self.asset.val().color;
        self.asset_color.next = self.palette.read_data.val();

        self.color.next = self.palette.read_data.val();
        for i in 0..self.labels.len() {
            self.labels[i].clock.next = self.clock.val();
            self.labels[i].x.next = self.x.val();
            self.labels[i].y.next = self.y.val();
            self.labels[i].score.next = self.score.val();
            self.labels[i].under.next = self.palette.read_data.val();
            self.color.next = self.labels[i].color.val();
        }
        for i in 1..self.labels.len() {
            self.labels[i].under.next = self.labels[i - 1].color.val();
        }

        self.free.d.next = self.hosted.val()
            && !self.painter.painting.val()
            && self.x.val() >= self.first_free_x.val()
            && self.x.val() <= self.last_free_x.val();
        self.asset_ready.next = self.free.q.val();
        self.read_tiles.d.next = self.asset.val().tiles;
    }
}
