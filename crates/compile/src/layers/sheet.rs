//! Cuts one plane of one level into cells. The result is called a sheet.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};

use super::flatten::{Flattener, Grid};
use crate::planes::Plane;
use scene::{Layer, Level, Map, Patch, Scene};

const MOST_CELLS: usize = 1 << 23;

pub struct Sheet {
    pub grid: Grid,
    /// This is present if the plane holds a map that rules change.
    pub changes: Option<Changes>,
}

/// This describes the cells that rules can change. Each has a *layer context*, which is what the plane's
/// other layers draw behind it and in front of it.
#[derive(Default)]
pub struct Changes {
    /// This maps a cell's index in the grid to its layer context. Contexts are numbered from 0.
    pub layer_contexts: BTreeMap<usize, usize>,
    /// This maps a layer context, and a clip that the map can have there (or none), to the composited cell.
    pub composites: BTreeMap<(usize, Option<usize>), usize>,
}

impl Sheet {
    pub fn new(
        scene: &Scene,
        level: &Level,
        plane: &Plane,
        flattener: &mut Flattener,
    ) -> Result<Self> {
        let (side, view) = (flattener.side, level.extent.view);
        // The renderer always fetches one cell beyond the right edge of the view.
        let shape = [
            (plane.axes[0].travel + view[0]) / side + 1,
            (plane.axes[1].travel + view[1]).div_ceil(side),
        ];
        ensure!(
            shape[0] * shape[1] <= MOST_CELLS,
            "a layer passes over {}×{} cells, and the limit is {MOST_CELLS} in all; lower its `parallax`, or use larger tiles",
            shape[0],
            shape[1]
        );
        let draw = |flattener: &mut Flattener, layers: &[Layer]| -> Result<Grid> {
            flattener.spend(shape[0] * shape[1] * 2)?;
            let mut grid = Grid::blank(plane.axes.map(|axis_scroll| axis_scroll.origin), shape);
            for layer in layers {
                let cells = level
                    .map
                    .iter()
                    .filter(|_| layer.shows_map)
                    .flat_map(Map::patches);
                let mut patches = layer.patches.iter().copied().chain(cells);
                patches.try_for_each(|patch: Patch| flattener.add(&mut grid, layer, patch))?;
            }
            Ok(grid)
        };
        let grid = draw(flattener, plane.layers)?;
        let at = plane.layers.iter().position(|layer| layer.shows_map);
        let (Some(map), Some(at), true) = (&level.map, at, plane.is_edited) else {
            return Ok(Self {
                grid,
                changes: None,
            });
        };
        let around = [
            draw(flattener, &plane.layers[..at])?,
            draw(flattener, &plane.layers[at + 1..])?,
        ];
        let changes = Some(Changes::new(scene, map, &around, flattener)?);
        Ok(Self { grid, changes })
    }

    /// Returns every cell that the sheet can show.
    pub fn cells(&self) -> BTreeSet<usize> {
        let composites = self.changes.iter().flat_map(|it| it.composites.values());
        self.grid.cells.iter().chain(composites).copied().collect()
    }
}

impl Changes {
    fn new(
        scene: &Scene,
        map: &Map,
        [behind, before]: &[Grid; 2],
        flattener: &mut Flattener,
    ) -> Result<Self> {
        let painted = scene.script.painted(scene.tile_kinds.len()).into_iter();
        let painted: BTreeSet<_> = painted
            .map(|kind| scene.tile_kinds[kind?].cell.tile)
            .collect();
        let can_change = scene.changeable_cells();
        let (mut changes, mut numbers) = (Self::default(), BTreeMap::new());
        for (index, cell) in map.cells.iter().enumerate() {
            if !can_change(cell) {
                continue;
            }
            let place = index / map.columns * behind.shape[0] + index % map.columns;
            let (below, above, next) = (behind.cells[place], before.cells[place], numbers.len());
            let layer_context = *numbers.entry((below, above)).or_insert(next);
            changes.layer_contexts.insert(place, layer_context);
            for &tile in painted.iter().chain([&cell.tile]) {
                let composite =
                    tile.map_or(Ok(below), |clip| flattener.paste(below, clip, [0, 0]))?;
                changes
                    .composites
                    .insert((layer_context, tile), flattener.stack(composite, above)?);
            }
        }
        Ok(changes)
    }
}
