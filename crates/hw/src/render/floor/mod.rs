//! This block draws the floor, which is the one layer that can be turned, zoomed and tilted.
//!
//! However the floor lies, a scanline crosses it in a straight line and at an even pace. The [`Projector`] works out
//! that line in horizontal blanking. The [`Walker`] then follows it, and the [`FloorMap`] looks up each pixel, so the
//! floor needs no line buffer and takes no time from the planes or the sprites.
//!
//! Latency: two clocks from `x` to `entry`. `x` and `y` must sweep the picture in order. The rules may write the
//! floor's registers only in vertical blanking, and not in its last line.

mod floor_map;
mod floor_rom;
mod projector;
mod walker;

use crate::parts::*;
use cartridge::{FloorConfig, VideoMode};
use floor_map::FloorMap;
use projector::Projector;
use walker::Walker;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Floor {
    pub clock: Signal<In, Clock>,
    pub x: Signal<In, ScreenCoordinate>,
    pub y: Signal<In, ScreenCoordinate>,
    pub layer_control: Signal<In, LayerControl>,
    pub dma: Signal<In, DmaWrite>,
    /// This is 0 where the floor is transparent.
    pub entry: Signal<Out, Entry>,

    projector: Projector,
    walker: Walker,
    map: FloorMap,
}

impl Floor {
    pub fn new(mode: VideoMode, scale: usize, config: &FloorConfig) -> Self {
        Self {
            projector: Projector::new(mode, scale),
            walker: Walker::new(mode, scale),
            map: FloorMap::new(config),
            ..Self::default()
        }
    }
}

impl Logic for Floor {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, projector, walker, map);
        self.projector.x.next = self.x.val();
        self.projector.y.next = self.y.val();
        self.projector.effect.next = self.layer_control.val().effect;
        self.walker.x.next = self.x.val();
        self.walker.projected.next = self.projector.projected.val();
        self.map.point.next = self.walker.point.val();
        self.map.layer_control.next = self.layer_control.val();
        self.map.dma.next = self.dma.val();
        self.entry.next = self.map.entry.val();
    }
}
