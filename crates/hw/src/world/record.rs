//! The sprite DMA streams these records out of the world.

use crate::parts::*;

/// A record holds one sprite's position in whole pixels, its image and its attributes.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Record {
    pub valid: Bit,
    pub sprite: SpriteIndex,
    pub x: Coordinate,
    pub y: Coordinate,
    pub image: ImageAddress,
    pub attrs: Attributes,
    /// These say how far this step's move took the sprite, and whether a rule had placed it. They are 0 unless
    /// the detector tests whole paths.
    pub travel_x: Travel,
    pub travel_y: Travel,
    pub was_placed: Bit,
}

/// An axis record holds one axis of the sprite that is being committed. X comes first, and Y a clock later.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct AxisRecord {
    pub valid: Bit,
    pub vertical: Bit,
    pub pixel: Coordinate,
    pub velocity: Velocity,
    /// This is the length of the hit box, even where `pixel` is that of a larger image.
    pub length: Size,
}
