//! This block gives the tile AGU the scroll offset of the plane that it is painting.
//!
//! A plane either follows the camera, or uses a pair of registers that the rule unit writes through `scroll`.
//! A raster effect can override either. A windowed plane holds only the cells in view, so it takes only the
//! camera's offset within a cell, and ignores raster effects.
//!
//! Latency: `offset` follows `pass` and `plane` combinationally, and `scroll` and `camera` within one clock.

use crate::parts::*;
use crate::render::scroll_override::ScrollOverride;
use cartridge::{LayerConfig, Plane};

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Scroller {
    pub clock: Signal<In, Clock>,
    pub scroll: Signal<In, Scroll>,
    pub camera: Signal<In, Corner>,
    pub raster_scroll: Signal<In, RasterScroll>,
    pub line_end: Signal<In, Bit>,
    pub pass: Signal<In, Bits<3>>,
    pub plane: Signal<In, Plane>,
    pub offset: Signal<Out, Offset>,

    left_grid: TileGrid,
    top_grid: TileGrid,
    passes: Vec<Param<Bits<3>>>,
    across_masks: Vec<Param<Bits<SCROLL_BITS>>>,
    down_masks: Vec<Param<Bits<SCROLL_BITS>>>,
    across: Vec<DFF<Bits<SCROLL_BITS>>>,
    down: Vec<DFF<Bits<SCROLL_BITS>>>,
    overridden_passes: Vec<Param<Bits<3>>>,
    overrides: Vec<ScrollOverride>,
    base_offset: Signal<Local, Offset>,
}

impl Scroller {
    pub fn new(config: &LayerConfig, has_raster_scrolls: bool) -> Self {
        let scrolls = || config.scrolls.iter();
        let planes = config.levels.iter().map(|level| level.planes.len());
        let overridden = 0..planes.filter(|_| has_raster_scrolls).max().unwrap_or(0);
        Self {
            overridden_passes: overridden.clone().map(Param::of).collect(),
            overrides: (overridden.map(|pass| ScrollOverride::new(RasterScroll::MAP + 1 + pass)))
                .collect(),
            left_grid: TileGrid::new(config.cell_size, 1 << COORDINATE_BITS),
            top_grid: TileGrid::new(config.cell_size, 1 << COORDINATE_BITS),
            passes: (0..config.scrolls.len()).map(Param::of).collect(),
            across_masks: scrolls().map(|most| index_mask(most[0] + 1)).collect(),
            down_masks: scrolls().map(|most| index_mask(most[1] + 1)).collect(),
            across: scrolls().map(|_| DFF::default()).collect(),
            down: scrolls().map(|_| DFF::default()).collect(),
            ..Self::default()
        }
    }
}

impl Logic for Scroller {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, left_grid, top_grid);
        self.left_grid.pixel.next = self.camera.val().x;
        self.top_grid.pixel.next = self.camera.val().y;
        self.base_offset.next.x = bit_cast::<SCROLL_BITS, COORDINATE_BITS>(self.camera.val().x);
        self.base_offset.next.y = bit_cast::<SCROLL_BITS, COORDINATE_BITS>(self.camera.val().y);
        if self.plane.val().windowed {
            self.base_offset.next.x =
                bit_cast::<SCROLL_BITS, INSET_BITS>(self.left_grid.settled_inset.val());
            self.base_offset.next.y =
                bit_cast::<SCROLL_BITS, INSET_BITS>(self.top_grid.settled_inset.val());
        }
        if !self.plane.val().by_camera {
            self.base_offset.next.x = 0.into();
            self.base_offset.next.y = 0.into();
        }

        for i in 0..self.passes.len() {
            self.across[i].clock.next = self.clock.val();
            self.down[i].clock.next = self.clock.val();
            self.across[i].d.next = self.across[i].q.val();
            self.down[i].d.next = self.down[i].q.val();
            if self.scroll.val().write && self.scroll.val().plane == self.passes[i].val() {
                if self.scroll.val().vertical {
                    self.down[i].d.next = self.scroll.val().pixels & self.down_masks[i].val();
                } else {
                    self.across[i].d.next = self.scroll.val().pixels & self.across_masks[i].val();
                }
            }
            if !self.plane.val().by_camera && self.pass.val() == self.passes[i].val() {
                self.base_offset.next.x = self.across[i].q.val();
                self.base_offset.next.y = self.down[i].q.val();
            }
        }

        self.offset.next = self.base_offset.val();
        for i in 0..self.overrides.len() {
            self.overrides[i].clock.next = self.clock.val();
            self.overrides[i].line_end.next = self.line_end.val();
            self.overrides[i].raster_scroll.next = self.raster_scroll.val();
            self.overrides[i].base_offset.next = self.base_offset.val();
            if self.pass.val() == self.overridden_passes[i].val() && !self.plane.val().windowed {
                self.offset.next = self.overrides[i].offset.val();
            }
        }
    }
}
