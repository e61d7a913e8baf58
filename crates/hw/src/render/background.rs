//! This block gives the compositor the tile pixel under the beam, from a small map, layers, both or neither.
//!
//! The small map (`TileLayer`) is looked up pixel by pixel. The layers (`LayerRenderer`) are painted a line
//! ahead. An opaque pixel of the small map covers the layers, except for planes in front of the sprites. Translucent
//! planes and the floor come out apart, as `overlays`, wherever no opaque tile covers them.
//!
//! Latency: two clocks from `x` and `y` to `pixel` and `overlays`.

use super::floor::Floor;
use super::layers::LayerRenderer;
use super::scroll_override::ScrollOverride;
use super::tile_layer::TileLayer;
use crate::parts::*;
use cartridge::{Assets, MapConfig, OVERLAY_BITS, OverlaySource, Overlays, VideoMode};

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Background {
    pub clock: Signal<In, Clock>,
    pub x: Signal<In, ScreenCoordinate>,
    pub y: Signal<In, ScreenCoordinate>,
    pub line_end: Signal<In, Bit>,
    pub pixel: Signal<Out, LayerPixel>,
    pub overlays: Signal<Out, Overlays>,

    pub camera: Signal<In, Corner>,
    pub raster_scroll: Signal<In, RasterScroll>,
    /// The rules' edits to the small map arrive here. If rules edit the map, this port replaces `asset`.
    pub repaint: Signal<In, AssetAccess>,
    pub layer_control: Signal<In, LayerControl>,
    pub dma: Signal<In, DmaWrite>,

    /// A host's access is allowed only in blanking. Read data arrives a clock later, on `tile_word` or
    /// `map_cell`.
    pub asset: Signal<In, AssetAccess>,
    pub tile_word: Signal<Out, Quad>,
    pub map_cell: Signal<Out, Cell>,

    scale_bits: Param<Bits<2>>,
    is_repainted: Param<Bit>,
    map_entries: Param<LayerPixel>,
    no_quad: Param<Quad>,
    no_cell: Param<Cell>,
    scroll_override: Vec<ScrollOverride>,
    tiles: Vec<TileLayer>,
    layers: Vec<LayerRenderer>,
    floor: Vec<Floor>,
    floor_slot_start: Param<Bits<6>>,
    front_slots: Param<Overlays>,
    uncovered: Signal<Local, Overlays>,
    floor_pixel: Signal<Local, Entry>,
    hides_floor: Signal<Local, Bit>,
    base_offset: Signal<Local, Offset>,
    offset: Signal<Local, Offset>,
    map_corner: Signal<Local, Corner>,
    map_access: Signal<Local, AssetAccess>,
    map_color_index: Signal<Local, LayerPixel>,
}

impl Background {
    pub fn new(mode: VideoMode, assets: &Assets) -> Self {
        let is_repainted = |map: &MapConfig| map.repainted != Cell::default();
        let has_raster_scrolls = assets.line_changes > 0;
        let scrolls = assets.view.is_some() || has_raster_scrolls;
        let tiles = |map| TileLayer::new(map, scrolls, assets.color_depth);
        let layers = |config| LayerRenderer::new(mode, assets.scale, config, has_raster_scrolls);
        let floor = |config| Floor::new(mode, assets.scale, config);
        let floor_slot = assets
            .effects
            .slots(OverlaySource::Floor)
            .next()
            .unwrap_or(0);
        Self {
            scale_bits: Param::of(assets.scale.ilog2() as usize),
            is_repainted: Param::new(assets.map.as_ref().is_some_and(is_repainted)),
            map_entries: Param::of(assets.background),
            scroll_override: optional(has_raster_scrolls, || {
                ScrollOverride::new(RasterScroll::MAP)
            }),
            tiles: assets.map.iter().map(tiles).collect(),
            layers: assets.layers.iter().map(layers).collect(),
            floor: assets.effects.floor.iter().map(floor).collect(),
            floor_slot_start: Param::of(OVERLAY_BITS * floor_slot),
            front_slots: Param::new(assets.effects.slot_mask(|it| it.is_front)),
            ..Self::default()
        }
    }
}

impl Logic for Background {
    #[hdl_gen]
    fn update(&mut self) {
        self.base_offset.next.x = bit_cast::<SCROLL_BITS, COORDINATE_BITS>(self.camera.val().x);
        self.base_offset.next.y = bit_cast::<SCROLL_BITS, COORDINATE_BITS>(self.camera.val().y);
        self.offset.next = self.base_offset.val();
        for i in 0..self.scroll_override.len() {
            self.scroll_override[i].clock.next = self.clock.val();
            self.scroll_override[i].line_end.next = self.line_end.val();
            self.scroll_override[i].raster_scroll.next = self.raster_scroll.val();
            self.scroll_override[i].base_offset.next = self.base_offset.val();
            self.offset.next = self.scroll_override[i].offset.val();
        }
        self.map_corner.next.x = bit_cast::<COORDINATE_BITS, SCROLL_BITS>(self.offset.val().x);
        self.map_corner.next.y = bit_cast::<COORDINATE_BITS, SCROLL_BITS>(self.offset.val().y);

        self.map_access.next = self.asset.val();
        if self.is_repainted.val() {
            self.map_access.next = self.repaint.val();
        }
        self.map_color_index.next = 0.into();
        self.tile_word.next = self.no_quad.val();
        self.map_cell.next = self.no_cell.val();
        for i in 0..self.tiles.len() {
            self.tiles[i].clock.next = self.clock.val();
            self.tiles[i].camera.next = self.map_corner.val();
            self.tiles[i].asset.next = self.map_access.val();
            self.tiles[i].x.next = self.x.val() >> self.scale_bits.val();
            self.tiles[i].y.next = self.y.val() >> self.scale_bits.val();
            self.map_color_index.next = self.tiles[i].pixel.val();
            self.tile_word.next = self.tiles[i].tile_word.val();
            self.map_cell.next = self.tiles[i].map_cell.val();
        }

        self.pixel.next = self.map_color_index.val() | self.map_entries.val();
        self.uncovered.next = 0.into();
        self.hides_floor.next = false;
        for i in 0..self.layers.len() {
            self.layers[i].layer_control.next = self.layer_control.val();
            self.layers[i].clock.next = self.clock.val();
            self.layers[i].x.next = self.x.val();
            self.layers[i].y.next = self.y.val();
            self.layers[i].line_end.next = self.line_end.val();
            self.layers[i].camera.next = self.camera.val();
            self.layers[i].raster_scroll.next = self.raster_scroll.val();
            self.layers[i].dma.next = self.dma.val();
            // Bit 11 marks a pixel of a plane that is in front of the sprites.
            if !self.map_color_index.val().any() || self.layers[i].pixel.val().get_bit(11) {
                self.pixel.next = self.layers[i].pixel.val();
            }
            self.uncovered.next = self.layers[i].overlays.val();
            // In a scene with a floor, bit 10 marks a pixel of a plane that is over it.
            self.hides_floor.next = self.layers[i].pixel.val().get_bit(10);
        }
        self.floor_pixel.next = 0.into();
        for i in 0..self.floor.len() {
            self.floor[i].clock.next = self.clock.val();
            self.floor[i].x.next = self.x.val();
            self.floor[i].y.next = self.y.val();
            self.floor[i].layer_control.next = self.layer_control.val();
            self.floor[i].dma.next = self.dma.val();
            self.floor_pixel.next = self.floor[i].entry.val();
        }
        if !self.hides_floor.val() {
            self.uncovered.next = self.uncovered.val()
                | (bit_cast::<64, PALETTE_BITS>(self.floor_pixel.val())
                    << self.floor_slot_start.val());
        }
        self.overlays.next = self.uncovered.val();
        if self.map_color_index.val().any() {
            self.overlays.next = self.uncovered.val() & self.front_slots.val();
        }
    }
}
