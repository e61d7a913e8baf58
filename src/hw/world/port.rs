//! How a client meets the world: it reads, it edits, and it hears events.
//!
//! One client has the port at a time, and only that one may edit. A read shows a clock after `slot`
//! names it. In a clock that edits a part of a sprite, that part keeps showing what it showed.

use crate::hw::parts::*;

/// One axis of one sprite.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Slot {
    pub vertical: Bit,
    pub sprite: SpriteIndex,
}

/// How a sprite moves along one axis.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Flight {
    pub velocity: Velocity,
    /// Steps for which it still counts as just turned round. Kept only for `reverse`.
    pub recoil: Bits<4>,
}

/// Which image a sprite shows, and how far its animation has come.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Playhead {
    pub image: ImageAddress,
    pub tick: Bits<8>,
    /// A host has chosen the image, which ends the scene's animation.
    pub stopped: Bit,
}

/// Changes to the slot in hand. Each value counts only with the strobe above it.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Edit {
    pub write_place: Bit,
    pub place: Place,
    pub write_velocity: Bit,
    pub velocity: Velocity,
    /// The new velocity comes of a bounce, and not of one more step in free flight.
    pub turned: Bit,
    pub write_traits: Bit,
    pub traits: Traits,
    pub write_playhead: Bit,
    pub playhead: Playhead,
    /// Keep the place now showing, to come back to.
    pub remember: Bit,
    /// Go back to that place. `slot` must be as it was a clock ago.
    pub rewind: Bit,
}

/// Something that has happened in a step. At most one comes in a clock.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Event {
    pub valid: Bit,
    /// A solid tile has stopped `sprite`. Otherwise it collides with `other`, of higher index.
    pub on_tile: Bit,
    pub sprite: SpriteIndex,
    pub other: SpriteIndex,
    /// The two did not collide in the step before.
    pub fresh: Bit,
    /// The tile stopped the move along Y.
    pub vertical: Bit,
    pub column: CellIndex,
    pub row: CellIndex,
}

/// A client's end.
#[derive(LogicInterface, Default)]
#[join = "WorldSocket"]
pub struct WorldPort {
    /// This client has the port.
    pub claim: Signal<Out, Bit>,
    pub slot: Signal<Out, Slot>,
    pub edit: Signal<Out, Edit>,
    pub place: Signal<In, Place>,
    /// Read one axis and then the other, and this holds the pixel of the first.
    pub across: Signal<In, Coordinate>,
    pub flight: Signal<In, Flight>,
    pub traits: Signal<In, Traits>,
    pub playhead: Signal<In, Playhead>,
    /// Heard by every client, whoever has the port.
    pub event: Signal<In, Event>,
}

/// The world's end of a [`WorldPort`].
#[derive(LogicInterface, Default)]
#[join = "WorldPort"]
pub struct WorldSocket {
    pub claim: Signal<In, Bit>,
    pub slot: Signal<In, Slot>,
    pub edit: Signal<In, Edit>,
    pub place: Signal<Out, Place>,
    pub across: Signal<Out, Coordinate>,
    pub flight: Signal<Out, Flight>,
    pub traits: Signal<Out, Traits>,
    pub playhead: Signal<Out, Playhead>,
    pub event: Signal<Out, Event>,
}
