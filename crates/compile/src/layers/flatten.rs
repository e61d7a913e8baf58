//! Composites layers, and cuts the result into square cells. Identical cells share one number.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use scene::{Clip, Layer, Patch};

pub const BLANK: usize = 0;
/// This limits the cells visited and the pixels composited. Beyond it, compiling would take many seconds.
const MOST_WORK: usize = 1 << 25;
const WORK_OF_A_VISIT: usize = 4;

pub struct Flattener<'a> {
    /// These are the scene's clips.
    clips: &'a [Clip],
    pub side: usize,
    pub cells: Vec<Clip>,
    numbers: HashMap<Clip, usize>,
    /// These two caches hold the cell that results when a clip is pasted, or another cell is stacked, on a
    /// cell.
    pasted: HashMap<(usize, usize, [i32; 2]), usize>,
    stacked: HashMap<(usize, usize), usize>,
    work: usize,
}

/// A grid is a rectangle of cell numbers.
pub struct Grid {
    /// This pixel of the layers lies at the grid's top left corner.
    pub origin: [i32; 2],
    pub shape: [usize; 2],
    /// The cells are in row-major order.
    pub cells: Vec<usize>,
}

impl Grid {
    pub fn blank(origin: [i32; 2], shape: [usize; 2]) -> Self {
        Self {
            origin,
            shape,
            cells: vec![BLANK; shape[0] * shape[1]],
        }
    }
}

impl<'a> Flattener<'a> {
    pub fn new(clips: &'a [Clip], side: usize) -> Self {
        Self {
            clips,
            side,
            cells: vec![Clip::empty(side)],
            numbers: [(Clip::empty(side), BLANK)].into(),
            pasted: HashMap::new(),
            stacked: HashMap::new(),
            work: 0,
        }
    }

    pub fn spend(&mut self, work: usize) -> Result<()> {
        self.work += work;
        ensure!(
            self.work <= MOST_WORK,
            "the maps and layers are too large or too varied to be cut into tiles; make them smaller, \
             or let them repeat on the map's grid"
        );
        Ok(())
    }

    fn number(&mut self, cell: Clip) -> Result<usize> {
        self.spend(cell.frames.len() * self.side.pow(2))?;
        Ok(*self.numbers.entry(cell).or_insert_with_key(|cell| {
            self.cells.push(cell.clone());
            self.cells.len() - 1
        }))
    }

    /// Returns the cell made by drawing `clip` over `cell`. `corner` is the clip's offset from the cell's
    /// corner.
    pub fn paste(&mut self, cell: usize, clip: usize, corner: [i32; 2]) -> Result<usize> {
        if let Some(&known) = self.pasted.get(&(cell, clip, corner)) {
            return Ok(known);
        }
        let number = self.number(self.cells[cell].under(&self.clips[clip], corner)?)?;
        self.pasted.insert((cell, clip, corner), number);
        Ok(number)
    }

    pub fn stack(&mut self, below: usize, above: usize) -> Result<usize> {
        if let Some(&known) = self.stacked.get(&(below, above)) {
            return Ok(known);
        }
        let number = self.number(self.cells[below].under(&self.cells[above], [0, 0])?)?;
        self.stacked.insert((below, above), number);
        Ok(number)
    }

    /// Pastes a patch of `layer`, and each of its repeats, on the cells that it covers.
    pub fn add(&mut self, grid: &mut Grid, layer: &Layer, patch: Patch) -> Result<()> {
        let side = self.side as i32;
        // For each axis, list the cells that a copy covers, and the copy's offset within each cell.
        let [columns, rows] = [0, 1].map(|axis| -> Vec<(usize, i32)> {
            let length = self.clips[patch.clip].size()[axis] as i32;
            let (start, end) = (
                patch.corner[axis] - grid.origin[axis],
                grid.shape[axis] as i32 * side,
            );
            let copies = match layer.period[axis] {
                Some(period) => ((start + length - 1).rem_euclid(period as i32) + 1 - length..end)
                    .step_by(period),
                None => (start..start + 1).step_by(1),
            };
            let reached = |start: i32| {
                let cells =
                    start.max(0) / side..((start + length).min(end) + side - 1).div_euclid(side);
                cells.map(move |cell| (cell as usize, start - cell * side))
            };
            copies.flat_map(reached).collect()
        });
        self.spend(rows.len() * columns.len() * WORK_OF_A_VISIT)?;
        for &(row, y) in &rows {
            for &(column, x) in &columns {
                let cell = &mut grid.cells[row * grid.shape[0] + column];
                *cell = self.paste(*cell, patch.clip, [x, y])?;
            }
        }
        Ok(())
    }
}
