//! What a game tells those who draw and load its scenery.

use super::*;

/// Sets how far one plane of the scenery has moved along one axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Scroll {
    pub write: Bit,
    pub vertical: Bit,
    pub plane: Bits<3>,
    pub pixels: Bits<SCROLL_BITS>,
}

/// Sets what one of the cells in view shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Tiling {
    pub write: Bit,
    pub address: Bits<WINDOW_BITS>,
    pub picture: Bits<16>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Staging {
    /// The finished step goes on show.
    pub publish: Bit,
    // These two count once their step is published. `afresh` is a pulse: the level begins anew.
    pub level: LevelIndex,
    pub afresh: Bit,
    // These two come only in the vertical blanking, straight after a step is published.
    pub scroll: Scroll,
    pub tiling: Tiling,
}
