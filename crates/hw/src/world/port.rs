//! A client of the world uses this port to read sprites, edit them and receive events.
//!
//! One client has the port at a time, and only that client may edit. Read data is returned a clock after
//! `slot` addresses it. A write to one part of a sprite takes the place of that part's read, so its read data
//! holds its previous value.

use crate::parts::*;

/// This address selects one axis of one sprite.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Slot {
    pub vertical: Bit,
    pub sprite: SpriteIndex,
    /// This selects the position from before this step's move, which is kept only if responses or rules need
    /// it.
    pub at_start: Bit,
}

/// This is a sprite's velocity along one axis, with the flags that responses and rules keep for that axis.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct MotionState {
    pub velocity: Velocity,
    /// The sprite has bounced off an immovable one in this step, and may still be inside it.
    pub pinned: Bit,
    // The next three fields are stored only if the scene uses `reverse`.
    /// The sprite counts as just turned for this many more steps.
    pub cooldown: Bits<4>,
    /// Other sprites have reversed this one so many times since it last crossed a whole band along this axis.
    /// The count saturates at three.
    pub reversals: Bits<2>,
    /// The sprite has entered a new band since it was last turned.
    pub entered_band: Bit,

    // The remaining fields are stored only if the rules need them.
    /// This step's move was stopped while going towards smaller (back) or larger (forward) coordinates.
    pub stopped_back: Bit,
    pub stopped_forward: Bit,
    pub by_tile: Bit,
    /// The previous step's move was stopped in the same way.
    pub same_stop: Bit,
    /// The sprite has not moved since it was spawned or changed its kind. Its first move clears this, and sets
    /// `first_move` for one step.
    pub just_spawned: Bit,
    pub first_move: Bit,

    // These fields are stored only if the detector tests whole paths.
    /// This is how far the last move took the sprite.
    pub travel: Travel,
    /// A rule has made or moved the sprite. Its next move clears this, and sets `was_placed` for one step.
    pub just_placed: Bit,
    pub was_placed: Bit,
    /// The sprite was pinned when the last step ended.
    pub was_pinned: Bit,

    // These fields are stored only if the engine has a placer.
    /// The placer has left the sprite against a wall on this side, which its next move counts as a stop.
    pub wall_behind: Bit,
    pub wall_ahead: Bit,
    /// The sprite is in a wall that has no way out.
    pub crushed: Bit,
}

/// A sprite's cooldown lasts this many steps after it is turned round.
pub const COOLDOWN_STEPS: usize = 15;
/// The world is divided into bands of this many pixels. It must be a power of two.
pub const BAND_PIXELS: usize = 64;

/// This state says which image a sprite shows, how far its animation has advanced, and how it is turned and blended.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct AnimState {
    pub image: ImageAddress,
    pub tick: Bits<8>,
    pub anim_id: AnimId,
    pub pose: Pose,
    pub style: Style,
}

/// An edit writes to the slot that is being addressed. Each value is written only if the strobe above it is
/// set.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Edit {
    pub write_position: Bit,
    pub position: Position,
    pub write_motion: Bit,
    pub motion: MotionState,
    pub write_attrs: Bit,
    pub attrs: Attributes,
}

/// This edits a sprite's animation. It would be part of [`Edit`], but no signal may be wider than 128 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct AnimEdit {
    pub write: Bit,
    pub anim: AnimState,
}

/// An event reports a collision, or a move that was stopped. There is at most one in a clock.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Event {
    pub valid: Bit,
    /// A solid tile (`on_tile`) or an edge of the world (`on_edge`) has stopped `sprite`. If neither is set,
    /// `sprite` collides with `other`, which has the higher index.
    pub on_tile: Bit,
    pub on_edge: Bit,
    pub sprite: SpriteIndex,
    pub other: SpriteIndex,
    /// The two sprites did not collide in the step before.
    pub fresh: Bit,
    /// The two closed by this many pixels before they met. It is 0 unless the detector tests whole paths.
    pub distance: Distance,
    /// The stopped move was along Y. If `forward` is set, it was to the right or down.
    pub vertical: Bit,
    pub forward: Bit,
    pub column: CellIndex,
    pub row: CellIndex,
}

/// This is a client's end of the world's port.
#[derive(LogicInterface, Default)]
#[join = "WorldSocket"]
pub struct WorldPort {
    /// The client raises this to take the port.
    pub claim: Signal<Out, Bit>,
    pub slot: Signal<Out, Slot>,
    pub edit: Signal<Out, Edit>,
    pub anim_edit: Signal<Out, AnimEdit>,
    pub position: Signal<In, Position>,
    /// After a read of one axis and then the other, this holds the pixel of the first.
    pub across: Signal<In, Coordinate>,
    pub motion: Signal<In, MotionState>,
    pub attrs: Signal<In, Attributes>,
    pub anim: Signal<In, AnimState>,
    /// Every client receives the events, whichever one has the port.
    pub event: Signal<In, Event>,
}

/// This is the world's end of a [`WorldPort`].
#[derive(LogicInterface, Default)]
#[join = "WorldPort"]
pub struct WorldSocket {
    pub claim: Signal<In, Bit>,
    pub slot: Signal<In, Slot>,
    pub edit: Signal<In, Edit>,
    pub anim_edit: Signal<In, AnimEdit>,
    pub position: Signal<Out, Position>,
    pub across: Signal<Out, Coordinate>,
    pub motion: Signal<Out, MotionState>,
    pub attrs: Signal<Out, Attributes>,
    pub anim: Signal<Out, AnimState>,
    pub event: Signal<Out, Event>,
}
