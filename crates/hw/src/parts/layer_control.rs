//! These bundles carry a game's commands to the blocks that draw and load its layers.

use super::*;

/// This sets one plane's scroll offset along one axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Scroll {
    pub write: Bit,
    pub vertical: Bit,
    pub plane: Bits<3>,
    pub pixels: Bits<SCROLL_BITS>,
}

/// This sets the map entry of one of the cells that are in view.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct TileWrite {
    pub write: Bit,
    pub address: Bits<WINDOW_BITS>,
    pub map_entry: Bits<16>,
}

/// This sets one register of the floor, or the brightness.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct EffectWrite {
    pub write: Bit,
    pub register: Bits<5>,
    pub value: Bits<{ cartridge::FLOOR_BITS }>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct LayerControl {
    /// This pulses when the finished step is committed to the renderer.
    pub commit: Bit,
    // These two take effect when their step is committed. `restart` pulses when a level starts or restarts.
    pub level: LevelIndex,
    pub restart: Bit,
    /// This pulses when the program ends its run before the first step.
    pub has_booted: Bit,
    // These writes happen only in the vertical blanking, straight after a step is committed.
    pub scroll: Scroll,
    pub tile_write: TileWrite,
    pub effect: EffectWrite,
}

/// This raster effect overrides a plane's scroll offset for the rest of the frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct RasterScroll {
    /// This comes before each frame, and removes the overrides of all planes.
    pub cancel: Bit,
    pub write: Bit,
    pub plane: Bits<4>,
    pub vertical: Bit,
    pub pixels: Bits<SCROLL_BITS>,
}

impl RasterScroll {
    /// This is the small map's plane number. The layers' planes follow it, from back to front.
    pub const MAP: usize = 1;
}

/// A scroll offset is the pixel of a plane that is at the view's top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Offset {
    pub x: Bits<SCROLL_BITS>,
    pub y: Bits<SCROLL_BITS>,
}
