//! This module finds positions for the sprites of a swarm.
//!
//! A seed must give the same scene for ever, so any change to the numbers drawn here, or to their
//! order, breaks users' scenes.

use std::ops::Range;

use anyhow::Result;
use fixedbitset::FixedBitSet;

use super::load_budget::{LoadBudget, Task};
use super::taken::Taken;
use super::{Area, Map, MapCell, Sprite};

type Pixel = [usize; 2];

/// This many random positions are tried for one sprite, before the swarm counts as crowded.
const RANDOM_TRIES: usize = 1000;

/// Storing a position costs as much of the load budget as this many probes.
const PROBES_TO_KEEP: usize = 12;

/// This is the SplitMix64 random number generator.
pub struct Rng {
    state: u64,
}

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % bound as u64) as usize
    }
}

#[derive(Clone, Copy)]
pub struct Request {
    pub count: usize,
    pub area: Area,
    pub size: [usize; 2],
}

/// This tracks the free space in a level while swarms are placed in it.
pub struct FreeSpace {
    tile_size: usize,
    /// Each set holds the solid columns of one row of the map.
    walls: Vec<FixedBitSet>,
    taken: Taken,
    /// This many of the level's sprites are marked in `taken`.
    known: usize,
}

impl FreeSpace {
    pub fn new(map: Option<&Map>, wrap_size: usize) -> Self {
        let rows = map.iter().flat_map(|map| map.cells.chunks(map.columns));
        let is_wall = |cell: MapCell| cell.solid || cell.slope.is_some();
        let walls = rows.map(|row| (0..row.len()).filter(|&at| is_wall(row[at])).collect());
        Self {
            tile_size: map.map_or(wrap_size, |map| map.tile_size),
            walls: walls.collect(),
            taken: Taken::new(wrap_size),
            known: 0,
        }
    }

    /// Returns positions that are clear of walls and, if there is room, of each other and of `earlier`
    /// sprites. Returns `None` if no position in the area is clear of walls.
    pub fn scatter(
        &mut self,
        request: Request,
        earlier: &[Sprite],
        rng: &mut Rng,
        budget: &mut LoadBudget,
    ) -> Result<Option<Vec<Pixel>>> {
        let Request { area, size, .. } = request;
        if area.size[0] < size[0] || area.size[1] < size[1] {
            return Ok(None);
        }
        let choices = [0, 1].map(|axis| {
            area.position[axis]..area.position[axis] + area.size[axis] - size[axis] + 1
        });
        for sprite in &earlier[std::mem::replace(&mut self.known, earlier.len())..] {
            self.taken
                .cover([0, 1].map(|axis| sprite.pixel(axis)), sprite.size);
        }
        let placed = self.place_randomly(request, &choices, rng);
        if placed.len() == request.count {
            return Ok(Some(placed));
        }
        self.pack(request, &choices, rng, budget)
    }

    /// Places sprites at random, and stops at the first one for which it finds no free position.
    fn place_randomly(
        &mut self,
        Request { count, size, .. }: Request,
        choices: &[Range<usize>; 2],
        rng: &mut Rng,
    ) -> Vec<Pixel> {
        let place_one = |_| {
            let pixel = (0..RANDOM_TRIES)
                .map(|_| {
                    choices
                        .each_ref()
                        .map(|range| range.start + rng.below(range.len()))
                })
                .find(|&pixel| {
                    self.taken.next_try(pixel, size).0.is_none() && self.is_open(pixel, size)
                })?;
            self.taken.cover(pixel, size);
            Some(pixel)
        };
        let positions: Vec<_> = (0..count).map_while(place_one).collect();
        positions
            .iter()
            .for_each(|&pixel| self.taken.clear(pixel, size));
        positions
    }

    /// Packs a crowded swarm in rows, because random placement jams when about half the area is covered.
    /// Sprites that still do not fit overlap the others.
    fn pack(
        &mut self,
        Request { count, size, .. }: Request,
        [columns, rows]: &[Range<usize>; 2],
        rng: &mut Rng,
        budget: &mut LoadBudget,
    ) -> Result<Option<Vec<Pixel>>> {
        // `runs` lists each horizontal run of positions that are clear of walls, with the number of such
        // positions that come before it.
        let (mut runs, mut open) = (Vec::new(), 0);
        let (mut slots, mut band, mut spans) = (Vec::new(), 0..0, Vec::new());
        for y in rows.clone() {
            if band != self.cells(y, size[1]) {
                band = self.cells(y, size[1]);
                spans = self.open_spans(band.clone(), columns, size[0], budget)?;
            }
            let mut probes = 0;
            for span in &spans {
                runs.push((open, [span.start, y]));
                open += span.len();
                let mut x = span.start;
                while x < span.end {
                    let (next, rows_read) = self.taken.next_try([x, y], size);
                    probes += rows_read;
                    x = next.unwrap_or_else(|| {
                        self.taken.cover([x, y], size);
                        slots.push([x, y]);
                        probes += PROBES_TO_KEEP;
                        x + size[0]
                    });
                }
            }
            budget.spend(probes + PROBES_TO_KEEP * spans.len(), Task::Probe)?;
        }
        slots
            .iter()
            .for_each(|&pixel| self.taken.clear(pixel, size));
        let place_one = |_| match slots.len() {
            0 => {
                let chosen = rng.below(open);
                let (before, [x, y]) = runs[runs.partition_point(|run| run.0 <= chosen) - 1];
                [x + chosen - before, y]
            }
            free => slots.swap_remove(rng.below(free)),
        };
        Ok((open > 0).then(|| (0..count).map(place_one).collect()))
    }

    /// Returns the rows or the columns of the map that a range of pixels lies on.
    fn cells(&self, start: usize, length: usize) -> Range<usize> {
        start / self.tile_size..(start + length).div_ceil(self.tile_size)
    }

    fn is_open(&self, [x, y]: Pixel, [width, height]: [usize; 2]) -> bool {
        let mut rows = self.cells(y, height).filter_map(|row| self.walls.get(row));
        rows.all(|row| self.cells(x, width).all(|column| !row.contains(column)))
    }

    /// Returns the ranges of X within `choices` at which a box of `width` is clear of the walls in `rows`.
    fn open_spans(
        &self,
        rows: Range<usize>,
        choices: &Range<usize>,
        width: usize,
        budget: &mut LoadBudget,
    ) -> Result<Vec<Range<usize>>> {
        let mut walls = FixedBitSet::new();
        rows.filter_map(|row| self.walls.get(row))
            .for_each(|row| walls.union_with(row));
        budget.spend(walls.len() / 2, Task::Probe)?;
        let (mut spans, mut start) = (Vec::new(), choices.start);
        for column in walls.ones() {
            let end = (column * self.tile_size + 1)
                .saturating_sub(width)
                .min(choices.end);
            spans.extend(Some(start..end).filter(|span| !span.is_empty()));
            start = start.max((column + 1) * self.tile_size);
        }
        spans.extend(Some(start..choices.end).filter(|span| !span.is_empty()));
        Ok(spans)
    }
}
