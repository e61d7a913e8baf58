//! These bundles of wires pass between blocks. In Verilog, a bundle's first field has the lowest bits.

use macro_rules_attribute::macro_rules_derive;
use rust_hdl::prelude::*;

use crate::packed;
use crate::widths::*;

/// A colour has four bits in each channel.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Color {
    pub blue: Bits<4>,
    pub green: Bits<4>,
    pub red: Bits<4>,
}

/// Each bit is high while its button is pressed.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Buttons {
    pub up: Bit,
    pub down: Bit,
    pub left: Bit,
    pub right: Bit,
}

/// A quad is four neighbouring pixels, from left to right, as palette entries. Entry 0 is transparent.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Quad {
    pub p0: ColorIndex,
    pub p1: ColorIndex,
    pub p2: ColorIndex,
    pub p3: ColorIndex,
}

impl Quad {
    pub fn from_pixels([p0, p1, p2, p3]: [u8; 4]) -> Self {
        Self {
            p0: p0.to_bits(),
            p1: p1.to_bits(),
            p2: p2.to_bits(),
            p3: p3.to_bits(),
        }
    }

    /// Returns a mask of the bits that are used when colour indices have `depth` bits.
    pub fn mask(depth: usize) -> Self {
        Self::from_pixels([u8::MAX >> (COLOR_INDEX_BITS - depth); 4])
    }

    /// Packs the pixels into `depth` bits each, with the leftmost pixel lowest.
    pub fn at_depth(self, depth: usize) -> usize {
        let from_the_right = self.pixels().into_iter().rev();
        from_the_right.fold(0, |right, pixel| (right << depth) | usize::from(pixel))
    }

    pub fn pixels(self) -> [u8; 4] {
        [self.p0, self.p1, self.p2, self.p3].map(Bits::to_u8)
    }
}

/// Attributes are a sprite's size, appearance and collision settings, as opposed to its position and
/// motion.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Attributes {
    /// The sprite is neither drawn nor hit, whatever its other attributes. Only then may its size be 0.
    pub absent: Bit,
    pub width: Size,
    pub height: Size,
    /// The sprite is a box filled with this palette entry. If it is 0, the sprite shows its image.
    pub fill: ColorIndex,
    pub flip_x: Bit,
    pub flip_y: Bit,
    pub slides: Bit,
    pub immovable: Bit,
    pub group: Group,
    pub steered: Bit,
    /// A steered sprite moves at this speed, in 256ths of a pixel per step.
    pub speed: Bits<14>,
    /// Once this sprite is absent, it is reported as collected, and moves on unseen.
    pub pickup: Bit,
    /// The sprite is not drawn, but still collides.
    pub hidden: Bit,
}

/// These flags say what sprites of two groups do when they meet. At most one of the four responses is set.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct ResponseFlags {
    pub collides: Bit,
    /// One of the four responses below is set.
    pub responds: Bit,
    pub reverse: Bit,
    pub elastic: Bit,
    pub push_out: Bit,
    pub rollback: Bit,
    /// The immovable sprite of the two stops only what falls on to it.
    pub one_way: Bit,
}

/// This is a fixed-point position along one axis.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Position {
    pub fraction: Fraction,
    pub pixel: Coordinate,
}

/// This is one cell of the tile map.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Cell {
    pub tile: Bits<TILE_BITS>,
    pub solid: Bit,
    /// The cell is a one-way platform, which stops only a sprite that moves down into it.
    pub ledge: Bit,
    /// This is the same as in [`TileAttributes`]. Only a map that a host writes stores it.
    pub kind: Bits<8>,
}

/// This is what the rules know about one cell of the map.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct TileAttributes {
    pub tile: Bits<TILE_BITS>,
    pub solid: Bit,
    pub ledge: Bit,
    /// Kinds that a rule mentions are numbered from 1.
    pub kind: Bits<8>,
    pub ladder: Bit,
    /// The cell holds a floor of these heights at its two sides. Only the rule unit follows that floor.
    pub slope: Bit,
    pub left_height: Size,
    pub right_height: Size,
    /// These sides of a slope are walls, and stop a sprite that enters through them.
    pub left_wall: Bit,
    pub right_wall: Bit,
    pub bottom_wall: Bit,
}

/// This is a host's access to one word of the renderer's memories. At most one memory is selected.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct AssetAccess {
    pub read: Bit,
    pub write: Bit,
    pub images: Bit,
    pub tiles: Bit,
    pub map: Bit,
    pub palette: Bit,
    pub text: Bit,
    pub line_changes: Bit,
    pub address: Bits<ADDRESS_BITS>,
    /// This carries four pixels, or the four bytes of a character's word or of a raster effect.
    pub quad: Quad,
    pub color: Color,
    pub map_cell: Cell,
}

/// This is the position in the world of the screen's top left pixel.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Corner {
    pub x: Coordinate,
    pub y: Coordinate,
}
