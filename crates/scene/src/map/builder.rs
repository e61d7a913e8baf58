//! The map builder collects a map's cells while they are painted, whichever format the map is read from.

use anyhow::{Result, ensure};

use super::LoadContext;
use crate::load_budget::Task;
use crate::{LARGEST_WORLD, MAX_CELLS, Map, MapCell};

pub struct MapBuilder {
    pub map: Map,
}

impl MapBuilder {
    pub fn new(tile_size: usize, shape: [usize; 2], context: &mut LoadContext) -> Result<Self> {
        Self::check_size(tile_size, shape)?;
        context
            .store
            .budget
            .spend(shape[0] * shape[1], Task::Cell)?;
        Ok(Self {
            map: Map::empty(tile_size, shape),
        })
    }

    pub fn check_size(tile_size: usize, [columns, rows]: [usize; 2]) -> Result<()> {
        let most = LARGEST_WORLD / tile_size;
        ensure!(
            (1..=most).contains(&columns) && (1..=most).contains(&rows),
            "the map is {columns}×{rows} tiles, and with {tile_size}-pixel tiles each side is \
             from 1 to {most} ({LARGEST_WORLD} pixels); resize it"
        );
        let [wide, high] = [columns, rows].map(usize::next_power_of_two);
        ensure!(
            wide * high <= MAX_CELLS,
            "the map is {columns}×{rows} tiles, which is stored as {wide}×{high}, and the limit is \
             {MAX_CELLS} cells; resize it, or use larger tiles"
        );
        Ok(())
    }

    /// Returns the column and row as indices, if they are inside the map.
    pub fn cell(&self, cell: [i32; 2]) -> Option<[usize; 2]> {
        let cell = cell.map(|at| at as usize);
        (cell[0] < self.map.columns && cell[1] < self.map.rows).then_some(cell)
    }

    /// Merges `like` into a cell.
    pub fn mark(&mut self, [column, row]: [usize; 2], like: MapCell) {
        let cell = &mut self.map.cells[row * self.map.columns + column];
        cell.tile = like.tile.or(cell.tile);
        cell.solid |= like.solid;
        cell.ledge = (cell.ledge || like.ledge) && !cell.solid;
        cell.slope = like.slope.or(cell.slope).filter(|_| !cell.solid);
        cell.ledge &= cell.slope.is_none();
        cell.ladder |= like.ladder;
        cell.kind = like.kind.or(cell.kind);
    }
}
