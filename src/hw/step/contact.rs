//! What the detector hands to the responder.

use crate::hw::parts::*;

/// Two sprites that collide. `valid` is high for one clock, and the rest holds until it is answered.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Contact {
    pub valid: Bit,
    /// The lower index.
    pub a: SpriteIndex,
    pub b: SpriteIndex,
    /// They did not collide in the step before.
    pub fresh: Bit,
    /// Nor did they before this step's move. Known only under `rollback`.
    pub apart_before: Bit,
}
