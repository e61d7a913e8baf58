//! How far each plane has moved: with the camera, or as the program last said.
//!
//! Latency: `offset` follows `pass` and `plane` at once, and `scroll` by a clock.

use crate::hw::config::{Plane, SceneryConfig};
use crate::hw::parts::*;

/// The pixel of a plane that is at the view's top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Offset {
    pub x: Bits<SCROLL_BITS>,
    pub y: Bits<SCROLL_BITS>,
}

#[derive(LogicBlock, Default)]
pub struct Scroller {
    pub clock: Signal<In, Clock>,
    pub scroll: Signal<In, Scroll>,
    pub camera: Signal<In, Corner>,
    pub pass: Signal<In, Bits<3>>,
    pub plane: Signal<In, Plane>,
    pub offset: Signal<Out, Offset>,

    within_cell: Param<Coordinate>,
    passes: Vec<Param<Bits<3>>>,
    across_masks: Vec<Param<Bits<SCROLL_BITS>>>,
    down_masks: Vec<Param<Bits<SCROLL_BITS>>>,
    across: Vec<DFF<Bits<SCROLL_BITS>>>,
    down: Vec<DFF<Bits<SCROLL_BITS>>>,
    followed: Signal<Local, Coordinate>,
}

impl Scroller {
    pub fn new(config: &SceneryConfig) -> Self {
        let scrolls = || config.scrolls.iter();
        Self {
            within_cell: index_mask(config.cell_size),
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
        self.followed.next = 0x7fff.into();
        if self.plane.val().windowed {
            self.followed.next = self.within_cell.val();
        }
        self.offset.next.x =
            bit_cast::<SCROLL_BITS, COORDINATE_BITS>(self.camera.val().x & self.followed.val());
        self.offset.next.y =
            bit_cast::<SCROLL_BITS, COORDINATE_BITS>(self.camera.val().y & self.followed.val());
        if !self.plane.val().by_camera {
            self.offset.next.x = 0.into();
            self.offset.next.y = 0.into();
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
                self.offset.next.x = self.across[i].q.val();
                self.offset.next.y = self.down[i].q.val();
            }
        }
    }
}
