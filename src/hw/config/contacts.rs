//! How pairs are found, and what they then do.

use crate::hw::parts::*;

#[derive(Clone)]
pub struct Contacts {
    pub reactions: Reactions,
    pub pixel_exact: bool,
    /// Without one, every pair is tested.
    pub grid: Option<GridConfig>,
    /// Absent if no step can run out of time.
    pub work_limit: Option<WorkLimit>,
}

/// For each pair of groups: a symmetric square, a power of two a side.
#[derive(Clone)]
pub struct Reactions(pub Vec<Vec<Reaction>>);

impl Reactions {
    pub fn groups(&self) -> usize {
        self.0.len()
    }

    pub fn between(&self, a: Traits, b: Traits) -> Reaction {
        self.0[a.group.index()][b.group.index()]
    }

    /// Whether any two groups have the response that `is_set` looks for.
    pub fn uses(&self, is_set: impl Fn(&Reaction) -> bool) -> bool {
        self.0.iter().flatten().any(is_set)
    }
}

/// Bins that tile the plane and repeat every `side` cells.
#[derive(Clone, Copy)]
pub struct GridConfig {
    /// A power of two, no smaller than any sprite.
    pub cell_size: usize,
    /// A power of two from 4 to 32.
    pub side: usize,
    /// Spare sprites all lie in one place, and would crowd that bin.
    pub skips_absent: bool,
}

/// The clocks that one step may spend on pairs, and what it is charged. Each candidate pair and
/// each pixel compared costs one more.
#[derive(Clone, Copy)]
pub struct WorkLimit {
    pub allowance: usize,
    pub per_search: usize,
    pub per_pair: usize,
}
