//! This module records the walls, slopes and ladders of a map, on a grid of the smallest cells that suit it.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use anyhow::Result;

use super::figure::{Figure, Point, whole};
use super::slopes;
use crate::MapCell;
use crate::load_budget::{LoadBudget, Task};
use crate::map::TILE_SIZES;

/// The variants are in rising order of priority: where two overlap, the later one wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Solidity {
    Open,
    Ledge,
    Solid,
}

impl From<Solidity> for MapCell {
    fn from(solidity: Solidity) -> Self {
        Self {
            solid: solidity == Solidity::Solid,
            ledge: solidity == Solidity::Ledge,
            ..Self::default()
        }
    }
}

pub struct Walls {
    /// The grid's cells have this many pixels a side.
    pub side: usize,
    shape: [usize; 2],
    cells: Vec<Solidity>,
    /// Slopes are found in cells of this size, and kept by their column and row.
    slope_side: usize,
    slopes: HashMap<[usize; 2], [u8; 2]>,
    ladders: HashSet<[usize; 2]>,
    /// This names the first wall that the cells can only approximate.
    pub first_inexact: Option<String>,
}

impl Walls {
    /// Makes an empty grid for a world of `size` pixels.
    pub fn new(size: [usize; 2], slope_side: usize) -> Self {
        let mut sizes = TILE_SIZES;
        let side = (sizes.find(|&it| slope_side.is_multiple_of(it))).unwrap_or(slope_side);
        let shape = size.map(|pixels| pixels.div_ceil(side));
        Self {
            side,
            shape,
            cells: vec![Solidity::Open; shape[0] * shape[1]],
            slope_side,
            slopes: HashMap::new(),
            ladders: HashSet::new(),
            first_inexact: None,
        }
    }

    /// Adds a wall of any shape. `name` tells the user which wall this is, in a warning.
    pub fn add(
        &mut self,
        figure: &Figure,
        solidity: Solidity,
        name: impl FnOnce() -> String,
        budget: &mut LoadBudget,
    ) -> Result<()> {
        budget.spend(figure.points.len(), Task::Slot)?;
        if figure.is_box() {
            return self.add_box(figure.bounds(), solidity, name, budget);
        }
        if figure.is_closed && self.add_slopes(figure, budget)? {
            return Ok(());
        }
        budget.spend(figure.work(self.side, self.shape), Task::Slot)?;
        self.first_inexact.get_or_insert_with(name);
        figure.cover(self.side, self.shape, |row, columns| {
            self.raise(row, columns, solidity)
        });
        Ok(())
    }

    /// Adds a polygon as slopes and solid cells, if it makes those exactly. Returns whether it does.
    fn add_slopes(&mut self, figure: &Figure, budget: &mut LoadBudget) -> Result<bool> {
        let (side, parts) = (self.slope_side, self.slope_side / self.side);
        let shape = self.shape.map(|cells| cells / parts);
        budget.spend(slopes::work(figure, side, shape), Task::Slot)?;
        let Some(cells) = slopes::fit(figure, side, shape) else {
            return Ok(false);
        };
        for (cell, heights) in cells {
            if heights == [side as u8; 2] {
                let [columns, rows] = cell.map(|at| at * parts..(at + 1) * parts);
                rows.for_each(|row| self.raise(row, columns.clone(), Solidity::Solid));
            } else {
                self.slopes.insert(cell, heights);
            }
        }
        Ok(true)
    }

    pub fn has_slopes(&self) -> bool {
        !self.slopes.is_empty()
    }

    /// Adds a ladder, in the cells whose centres the figure covers.
    pub fn add_ladder(&mut self, figure: &Figure, budget: &mut LoadBudget) -> Result<()> {
        budget.spend(
            figure.work(self.side, self.shape).saturating_mul(16),
            Task::Slot,
        )?;
        figure.cover(self.side, self.shape, |row, columns| {
            self.ladders.extend(columns.map(|column| [column, row]));
        });
        Ok(())
    }

    /// Adds a rectangular wall. It is rounded to the nearest whole cells, and takes at least one.
    pub fn add_box(
        &mut self,
        [corner, size]: [Point; 2],
        solidity: Solidity,
        name: impl FnOnce() -> String,
        budget: &mut LoadBudget,
    ) -> Result<()> {
        let (side, first) = (self.side as i32, whole(corner));
        let mut past = whole([0, 1].map(|axis| corner[axis] + size[axis]));
        // Only the top of a ledge stops anything.
        if solidity == Solidity::Ledge {
            past[1] = first[1] + side;
        }
        if (0..2).any(|axis| {
            first[axis] % side != 0 || past[axis] % side != 0 || past[axis] == first[axis]
        }) {
            self.first_inexact.get_or_insert_with(name);
        }
        let [columns, rows] = [0, 1].map(|axis| {
            let mut ends = [first, past].map(|at| (at[axis] + side / 2).div_euclid(side));
            if ends[0] == ends[1] {
                ends = [0, 1].map(|end| (first[axis] + past[axis]).div_euclid(2 * side) + end);
            }
            let [start, end] = ends.map(|at| at.clamp(0, self.shape[axis] as i32) as usize);
            start..end
        });
        budget.spend(rows.len() * (1 + columns.len() / 8), Task::Slot)?;
        rows.for_each(|row| self.raise(row, columns.clone(), solidity));
        Ok(())
    }

    fn raise(&mut self, row: usize, columns: Range<usize>, solidity: Solidity) {
        for cell in &mut self.cells[row * self.shape[0]..][columns] {
            *cell = solidity.max(*cell);
        }
    }

    /// Returns the solidity of the small cells inside a cell of `side` pixels, each with whether it is in the top
    /// row.
    fn parts(&self, side: usize, cell: [usize; 2]) -> impl Iterator<Item = (Solidity, bool)> {
        let is_top = move |row: usize| row * self.side == cell[1] * side;
        self.small_cells(side, cell)
            .map(move |[x, y]| (self.cells[y * self.shape[0] + x], is_top(y)))
    }

    /// Returns the solidity of a cell of `side` pixels. The cell is solid if any part of it is.
    fn solidity(&self, side: usize, cell: [usize; 2]) -> Solidity {
        self.parts(side, cell)
            .fold(Solidity::Open, |all, (part, _)| all.max(part))
    }

    /// Returns a cell of `side` pixels, with no tile or kind.
    pub fn cell(&self, side: usize, place: [usize; 2]) -> MapCell {
        let mut cell = MapCell::from(self.solidity(side, place));
        if let Some(&heights) = self.slopes.get(&place).filter(|_| !cell.solid) {
            cell.set_slope(heights);
        }
        cell.ladder = self
            .small_cells(side, place)
            .any(|part| self.ladders.contains(&part));
        cell
    }

    /// Returns whether cells of `side` pixels give exactly the same walls. `side` must divide
    /// the world's size.
    pub fn suit(&self, side: usize) -> bool {
        let [columns, rows] = self.shape.map(|cells| cells * self.side / side);
        (0..columns * rows)
            .map(|index| [index % columns, index / columns])
            .all(|cell| {
                let all = self.solidity(side, cell);
                let expected = |is_top: bool| {
                    if all == Solidity::Ledge && !is_top {
                        Solidity::Open
                    } else {
                        all
                    }
                };
                self.parts(side, cell)
                    .all(|(part, is_top)| part == expected(is_top))
            })
    }

    /// Returns the column and row of each small cell inside a cell of `side` pixels.
    fn small_cells(
        &self,
        side: usize,
        [column, row]: [usize; 2],
    ) -> impl Iterator<Item = [usize; 2]> {
        let count = side / self.side;
        (0..count * count)
            .map(move |part| [column * count + part % count, row * count + part / count])
    }
}
