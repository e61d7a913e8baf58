//! This module answers questions about a scene's slopes and ladders, and about how far a chaser sees.

use std::ops::RangeInclusive;

use super::{Map, ONE, Scene, TOP_SPEED};

/// All the chasers together look across at most this many cells in a step, and one at most `WIDEST_SIGHT`
/// along each axis. That keeps a step's time within bounds.
const CELLS_IN_SIGHT: usize = 1 << 15;
const WIDEST_SIGHT: usize = 128;

impl Scene {
    pub fn has_slopes(&self) -> bool {
        self.possible_cells().any(|cell| cell.slope.is_some())
    }

    pub fn has_ladders(&self) -> bool {
        self.possible_cells().any(|cell| cell.ladder)
    }

    /// Returns the most cells through which a sprite is lifted at once. That is one more than the slopes that lie one above
    /// another in any map, so only a hill that rules have built can take a second lift.
    pub fn highest_lift(&self) -> usize {
        let deepest = |map: &Map| {
            let mut depths = vec![0; map.columns];
            let deepen = |(index, cell): (usize, &super::MapCell)| {
                let depth = &mut depths[index % map.columns];
                *depth = cell.slope.map_or(0, |_| *depth + 1);
                *depth
            };
            map.cells.iter().enumerate().map(deepen).max()
        };
        let maps = self.levels.iter().flat_map(|level| &level.map);
        maps.filter_map(deepest).fold(1, usize::max) + 1
    }

    /// Returns the most pixels that a step's move takes any sprite, along X and Y.
    pub fn longest_moves(&self) -> [i32; 2] {
        let speeds = self.top_speeds();
        [0, 1].map(|axis| {
            let fastest = speeds.iter().map(|it| it[axis]).fold(0, i32::max);
            (fastest.min(TOP_SPEED) + ONE - 1) / ONE
        })
    }

    /// Returns the columns and rows that a hit box of `group` can cover, counted from the cell at whose corner its
    /// image is.
    pub fn footprint(&self, group: usize) -> [RangeInclusive<usize>; 2] {
        let tile = self.tile_size().unwrap_or(1);
        [0, 1].map(|axis| {
            let (mut first, mut last) = (usize::MAX, 0);
            for form in self.forms().filter(|it| it.group == group) {
                for inset in [false, true].map(|it| form.behaviour.inset(axis, it)) {
                    (first, last) = (first.min(inset), last.max(inset + form.size[axis] - 1));
                }
            }
            first.min(last) / tile..=last / tile
        })
    }

    /// Returns the size in pixels of the largest room across which a chaser sees its quarry.
    pub fn sight(&self) -> [usize; 2] {
        let can_chase = |slot| self.forms_of(slot).any(|it| it.behaviour.chase.is_some());
        let chasers = self.sprites.iter().filter(|slot| can_chase(slot)).count();
        let chasers = self.host.map_or(chasers, |host| host.sprites).max(1);
        let cells = (CELLS_IN_SIGHT / chasers).isqrt().min(WIDEST_SIGHT);
        let longest = |axis: usize| {
            let sides = self.levels.iter().map(|level| level.extent.world[axis]);
            sides.fold(0, usize::max)
        };
        [0, 1].map(|axis| longest(axis).min(cells * self.tile_size().unwrap_or(1)))
    }
}
