//! These types configure the placer, which takes sprites out of walls and moves them for the rules.

use crate::Cartridge;
use crate::prelude::*;

/// The placer looks this many pixels for a way out of a wall, counting both axes.
pub const FARTHEST_WAY_OUT: usize = 64;

#[derive(Clone, Default)]
pub struct Placing {
    /// This is `None` if no tile can stop a sprite.
    pub tile_size: Option<usize>,
    /// Every sprite is placed whenever the rule unit halts, and after a host's turn.
    pub places_all: bool,
    /// For each group, these are the groups of the immovable sprites that stop its moves.
    pub obstacles: Vec<GroupSet>,
    /// Obstacles of these groups are walls, which no sprite is left in.
    pub walls: GroupSet,
    /// Obstacles of these groups stop only a move downwards.
    pub ledges: GroupSet,
    /// Every obstacle is in these slots.
    pub slots: std::ops::Range<usize>,
    /// One step may spend this many clocks on trying positions.
    pub allowance: usize,
}

impl Cartridge {
    /// Returns whether the placer has its own copy of a small map's walls, which then serves every block.
    pub fn shares_walls(&self) -> bool {
        self.program.is_none() && self.placing.as_ref().is_some_and(|it| it.places_all)
    }
}
