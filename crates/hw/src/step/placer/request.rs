//! These types are the rule unit's request to the placer, and its answer.

use crate::parts::*;

/// At most one of the three pulses is high, and only while the placer is idle.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct PlaceRequest {
    /// `offset` is the X of the way back to where the next sprite to be placed was.
    pub aim: Bit,
    /// Take `sprite` out of any wall. `offset` is the Y of its way back. With `option` the sprite is new, and
    /// backs against its velocity instead.
    pub place: Bit,
    /// Move `sprite` by `offset`, until something stops it. With `option` the move is along Y.
    pub slide: Bit,
    pub option: Bit,
    pub sprite: SpriteIndex,
    /// The offset is in whole pixels, modulo the wrap size.
    pub offset: Coordinate,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct PlaceStatus {
    /// This is high from the clock after a request until the sprite has been stored.
    pub busy: Bit,
    /// The last slide fell short.
    pub blocked: Bit,
}

/// These are the directions in which a position has just been moved.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Heading {
    pub left: Bit,
    pub right: Bit,
    pub up: Bit,
    pub down: Bit,
}
