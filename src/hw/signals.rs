//! The bundles of wires that pass between blocks. In Verilog, the first field is the lowest bits.

use macro_rules_attribute::macro_rules_derive;
use rust_hdl::prelude::*;

use super::parts::packed;

pub type SpriteIndex = Bits<10>;
/// A whole pixel, modulo 1024.
pub type Coordinate = Bits<10>;
/// Sixteenths of a pixel a frame, in two's complement, from −127 to 127.
pub type Velocity = Bits<8>;
/// A word of image memory.
pub type ImageAddress = Bits<16>;

/// Four bits a channel.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Color {
    pub blue: Bits<4>,
    pub green: Bits<4>,
    pub red: Bits<4>,
}

/// High while pressed.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Buttons {
    pub up: Bit,
    pub down: Bit,
    pub left: Bit,
    pub right: Bit,
}

/// Four neighbouring pixels, left to right, as palette entries. Entry 0 is transparent.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Quad {
    pub p0: Bits<4>,
    pub p1: Bits<4>,
    pub p2: Bits<4>,
    pub p3: Bits<4>,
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

    pub fn pixels(self) -> [u8; 4] {
        [self.p0, self.p1, self.p2, self.p3].map(Bits::to_u8)
    }
}

/// Three decimal digits.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Digits {
    pub ones: Bits<4>,
    pub tens: Bits<4>,
    pub hundreds: Bits<4>,
}

/// What stays the same about a sprite as it moves. A sprite of size 0 is absent.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Traits {
    pub width: Bits<7>,
    pub height: Bits<7>,
    /// The palette entry of a filled box, or 0 for an image.
    pub fill: Bits<4>,
    pub flip_x: Bit,
    pub flip_y: Bit,
    pub slides: Bit,
    pub immovable: Bit,
    pub group: Bits<4>,
    pub steered: Bit,
    /// Of a steered sprite, in sixteenths.
    pub speed: Bits<7>,
    pub hazard: Bit,
    pub pickup: Bit,
}

impl Traits {
    /// A 1 in every bit that a host can change.
    pub fn editable() -> Self {
        Self {
            width: Bits::mask(),
            height: Bits::mask(),
            fill: Bits::mask(),
            flip_x: true,
            flip_y: true,
            slides: true,
            immovable: true,
            group: Bits::mask(),
            ..Self::default()
        }
    }
}

/// What two groups do on meeting. At most one response is set.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Rule {
    pub collides: Bit,
    pub reverse: Bit,
    pub elastic: Bit,
    pub push_out: Bit,
    pub rollback: Bit,
}

/// One axis of one sprite.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Slot {
    pub vertical: Bit,
    pub sprite: SpriteIndex,
}

/// A position along one axis.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Place {
    pub fraction: Bits<4>,
    pub pixel: Coordinate,
}

/// Where a sprite stood and how it looked, as the collision tests see it.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Placement {
    pub x: Coordinate,
    pub y: Coordinate,
    pub image: ImageAddress,
    pub gone: Bit,
}

/// One axis of one sprite as the coming frame shows it.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Report {
    pub valid: Bit,
    pub vertical: Bit,
    pub sprite: SpriteIndex,
    pub pixel: Coordinate,
    pub velocity: Velocity,
    /// A pick-up that has been collected.
    pub gone: Bit,
    pub image: ImageAddress,
}

/// Two sprites that collide. `a` is the lower index.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Hit {
    pub valid: Bit,
    pub a: SpriteIndex,
    pub b: SpriteIndex,
    /// They did not collide in the step before.
    pub fresh: Bit,
}

/// A sprite that a solid tile has stopped.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct TileHit {
    pub valid: Bit,
    pub vertical: Bit,
    pub sprite: SpriteIndex,
    pub column: Bits<7>,
    pub row: Bits<7>,
}

/// How the game stands.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Score {
    pub deaths: Digits,
    pub pickups: Digits,
    pub won: Bit,
}

/// One cell of the tile map.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Cell {
    pub tile: Bits<10>,
    pub solid: Bit,
}

/// A host's access to one sprite. It is made only between steps.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Edit {
    pub sprite: SpriteIndex,
    pub vertical: Bit,
    pub write_motion: Bit,
    pub place: Place,
    pub velocity: Velocity,
    pub write_traits: Bit,
    pub traits: Traits,
    pub write_image: Bit,
    pub image: ImageAddress,
}

/// A host's access to one word of the memory that `images`, `tiles`, `map` or `palette` selects.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct AssetAccess {
    pub read: Bit,
    pub write: Bit,
    pub images: Bit,
    pub tiles: Bit,
    pub map: Bit,
    pub palette: Bit,
    pub address: Bits<16>,
    pub quad: Quad,
    pub color: Color,
    pub map_cell: Cell,
}
