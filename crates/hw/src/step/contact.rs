//! These types say which pairs a scan of the detector must find, and what it passes to the contact solver.

use crate::parts::*;

/// A contact is a pair of sprites that collide. `valid` is high for one clock, and the other fields hold
/// until the contact is resolved.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Contact {
    pub valid: Bit,
    /// `a` is the lower of the two indices.
    pub a: SpriteIndex,
    pub b: SpriteIndex,
    /// The two sprites did not collide in the step before.
    pub fresh: Bit,
    /// The two sprites did not collide before this step's move. This is valid only under `rollback`.
    pub apart_before: Bit,
    /// The two have passed right through each other in this step.
    pub crossed: Bit,
}

/// A pass says what one scan must do. A step has one scan, or two if immovable sprites must come first.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Pass {
    /// The scan resolves the pairs that have a response and in which exactly one sprite is immovable.
    pub walls: Bit,
    /// The scan resolves all other pairs, and reports every pair in order. A step's last scan does this.
    pub others: Bit,
    /// An earlier scan has spent some of this step's cycle budget. This is valid with the scan's `start`.
    pub resumes: Bit,
}
