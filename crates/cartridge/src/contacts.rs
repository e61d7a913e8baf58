//! These types configure how colliding pairs are found, and how they respond.

use super::sprite_pool::SpritePool;
use crate::prelude::*;

#[derive(Clone)]
pub struct Contacts {
    pub responses: ResponseMatrix,
    pub pixel_exact: bool,
    /// This is set if some sprites collide as they are drawn, turned and zoomed.
    pub turned: Option<TurnedContacts>,
    /// The detector tests each pair's whole path, and not only where the move leaves it.
    pub has_crossings: bool,
    /// Pairs with an immovable sprite get a scan of their own, before all other pairs.
    pub walls_first: bool,
    /// A response may need to know about immovable sprites outside its own pair.
    pub obstacle_queries: bool,
    /// This grid speeds up the broad phase. Without one, every pair is tested.
    pub grid: Option<GridConfig>,
    /// This limits a step's work on pairs. It is `None` if no step can run out of time.
    pub work_limit: Option<WorkLimit>,
    /// Memories that each step writes before it reads them are kept in SPRAM. They need no loading from
    /// flash.
    pub in_spram: bool,
    /// A host can make any two groups ignore each other.
    pub has_filter: bool,
}

#[derive(Clone, Copy)]
pub struct TurnedContacts {
    /// The sprites of any other group collide as if they were plain.
    pub groups: GroupSet,
    /// This bounds the spans of those that do not. It and the longest move must together fit the detector's eight bits.
    pub largest_span: usize,
}

impl Contacts {
    /// Returns the longest side of a box that the detector tests, not counting its move.
    pub fn largest_side(&self, pool: &SpritePool) -> usize {
        (pool.largest_side()).max(self.turned.map_or(0, |it| it.largest_span))
    }

    /// Turns on `walls_first` and `obstacle_queries`, each only if it can change the outcome of a step.
    pub fn allow_for_immovables(&mut self, pool: &SpritePool) {
        let (responses, is_edited) = (&self.responses, pool.editable.by_host);
        let any_pair = |immovables: usize, is_set: fn(&ResponseFlags) -> bool| {
            let is_so = |a: Attributes, b: Attributes| {
                usize::from(a.immovable) + usize::from(b.immovable) == immovables
                    && is_set(&responses.between(a, b))
            };
            pool.count_pairs(is_so) > 0 || (is_edited && responses.uses(is_set))
        };
        let has_walls = any_pair(1, |each| each.responds);
        let has_rows =
            pool.immovable_span() > 1 && any_pair(1, |each| each.elastic || each.push_out);
        self.walls_first = has_walls && any_pair(0, |each| each.responds);
        self.obstacle_queries = has_rows || (has_walls && any_pair(0, |each| each.push_out));
    }
}

/// This matrix gives the response of each pair of groups. It is square and symmetric, and its side is a
/// power of two.
#[derive(Clone)]
pub struct ResponseMatrix(pub Vec<Vec<ResponseFlags>>);

impl ResponseMatrix {
    pub fn groups(&self) -> usize {
        self.0.len()
    }

    pub fn between(&self, a: Attributes, b: Attributes) -> ResponseFlags {
        self.0[a.group.index()][b.group.index()]
    }

    /// Returns whether any two groups have the response that `is_set` tests for.
    pub fn uses(&self, is_set: impl Fn(&ResponseFlags) -> bool) -> bool {
        self.0.iter().flatten().any(is_set)
    }
}

/// The broad phase's grid is a spatial hash. Its bins tile the world, and repeat every `side` cells.
#[derive(Clone, Copy)]
pub struct GridConfig {
    /// A cell's side in pixels is a power of two, and is no smaller than the box round any sprite's move.
    pub cell_size: usize,
    /// The number of bins along each axis is a power of two from 4 to 128.
    pub side: usize,
    /// Absent sprites are left out of the grid. Spare ones all have the same position, and would crowd one
    /// bin.
    pub skips_absent: bool,
    /// The links of the bins' lists are kept in SPRAM.
    pub in_spram: bool,
}

/// This gives the clocks that one step may spend on pairs, and the charge for each search and each pair.
/// One more clock is charged for each candidate pair, each pixel compared and each clock of an obstacle
/// query.
#[derive(Clone, Copy)]
pub struct WorkLimit {
    pub allowance: usize,
    pub per_search: usize,
    pub per_pair: usize,
}
