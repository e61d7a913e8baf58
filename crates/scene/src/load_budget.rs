//! This module limits the work of loading a scene, so that no small file can take minutes or gigabytes.
//!
//! Work is counted and not timed, so a scene loads on every computer or on none.

use anyhow::{Result, bail};

/// One unit of work stands for a few nanoseconds, and a byte or two of memory.
const MOST_UNITS: usize = 1 << 27;

#[derive(Clone, Copy)]
pub enum Task {
    /// One byte of a file is read.
    Byte,
    /// One tag, attribute, property or polygon corner of an editor's file is handled.
    Element,
    /// One cell of a layer is visited, whether or not it is empty.
    Slot,
    /// One tile or image is placed.
    Tile,
    /// One cell of a map is created.
    Cell,
    /// One pixel is copied or blended.
    Pixel,
    /// One test is made in the search for room for a swarm.
    Probe,
}

/// Each row gives a task's cost in units, and then the excess and the remedy that its error message names.
const COSTS: [(usize, &str, &str); 7] = [
    (1, "bytes in its files", "use fewer files, or smaller ones"),
    (
        48,
        "elements in its Tiled or LDtk files",
        "remove objects, properties or tilesets that it does not use",
    ),
    (
        3,
        "cells in its layers",
        "merge layers, or make the maps smaller",
    ),
    (48, "tiles placed", "merge layers, or make the maps smaller"),
    (
        48,
        "cells in its maps",
        "make the maps smaller, or use larger tiles",
    ),
    (
        6,
        "pixels to compose",
        "use smaller images, fewer frames, or fewer see-through layers",
    ),
    (
        1,
        "places to try for its swarms",
        "give the swarms more room, or list several as one",
    ),
];

#[derive(Default)]
pub struct LoadBudget {
    /// These are the units spent so far on each task.
    units: [usize; COSTS.len()],
}

impl LoadBudget {
    /// Charges for `count` repeats of `task`, and fails if that exceeds the budget. Call it
    /// before doing the work.
    pub fn spend(&mut self, count: usize, task: Task) -> Result<()> {
        let cost = count
            .min(MOST_UNITS + 1)
            .saturating_mul(COSTS[task as usize].0);
        self.units[task as usize] = self.units[task as usize].saturating_add(cost);
        if self.units.iter().fold(0, |all, it| it.saturating_add(all)) <= MOST_UNITS {
            return Ok(());
        }
        let worst = (0..COSTS.len()).max_by_key(|&task| self.units[task]);
        let (_, what, remedy) = COSTS[worst.unwrap_or_default()];
        bail!("the scene is too large to load, with too many {what}; {remedy}")
    }
}
