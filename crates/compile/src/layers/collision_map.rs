//! Builds the collision map's contents for every level.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use super::sheet::Sheet;
use crate::shadow_map;
use cartridge::{CollisionMapConfig, Edits};
use scene::{Expr, MapCell, Scene, Target};

/// Returns the collision map's size in columns and rows.
pub fn shape(scene: &Scene) -> [usize; 2] {
    let side = scene.tile_size().unwrap_or(usize::MAX);
    scene
        .extent
        .world
        .map(|pixels| pixels.div_ceil(side).next_power_of_two())
}

/// Returns the size, in columns and rows, of the part of the map that is copied to the layer VRAM in each
/// frame.
pub fn window(scene: &Scene) -> [usize; 2] {
    match scene.tile_size().filter(|_| scene.script.paints()) {
        Some(side) => scene.extent.view.map(|pixels| pixels.div_ceil(side) + 1),
        None => [0, 0],
    }
}

/// A class stands for all the map cells that rules cannot tell apart. The classes that rules can change come
/// first.
struct Classes {
    cells: Vec<MapCell>,
    changeable: usize,
    /// This gives the class number of each cell that is placed in a map.
    numbers: HashMap<MapCell, usize>,
}

impl Classes {
    fn of(scene: &Scene) -> Self {
        let (can_change, paints) = (scene.changeable_cells(), scene.script.paints());
        let reads_tiles = scene.script.terms().any(|it| matches!(it, Expr::Tile(_)));
        let is_named = |&kind: &usize| {
            reads_tiles
                || scene
                    .script
                    .contacts()
                    .any(|it| it.target == Target::Tile(kind))
        };
        let mut classes = Self {
            cells: if paints {
                shadow_map::paints(scene)
            } else {
                Vec::new()
            },
            changeable: 0,
            numbers: HashMap::new(),
        };
        for cell in scene.placed_cells().filter(&can_change) {
            classes.add(cell, || cell);
        }
        classes.changeable = classes.cells.len();
        let fixed = scene.placed_cells().filter(|cell| !can_change(cell));
        for cell in [MapCell::default()].into_iter().chain(fixed) {
            classes.add(cell, || MapCell {
                tile: None,
                kind: cell.kind.filter(is_named),
                ..cell
            });
        }
        classes
    }

    fn add(&mut self, cell: MapCell, as_ruled: impl FnOnce() -> MapCell) {
        self.numbers.entry(cell).or_insert_with(|| {
            let class = as_ruled();
            let known = (self.changeable..self.cells.len()).find(|&it| self.cells[it] == class);
            known.unwrap_or_else(|| {
                self.cells.push(class);
                self.cells.len() - 1
            })
        });
    }
}

/// Builds the collision map. For each level whose map the rules change, `edited` gives the level's number,
/// its sheet, and a function that returns the VRAM entry for a cell of that sheet.
pub fn configure<'a, P: Fn(usize) -> usize>(
    scene: &Scene,
    edited: impl Iterator<Item = (usize, &'a Sheet, P)>,
    alignment: usize,
) -> Result<Option<CollisionMapConfig>> {
    let Some(tile_size) = scene.tile_size() else {
        return Ok(None);
    };
    let ([columns, rows], classes) = (shape(scene), Classes::of(scene));
    let class_bits = classes.cells.len().next_power_of_two().ilog2();
    let maps = scene.levels.iter().flat_map(|level| &level.map);
    let mut levels: Vec<Vec<usize>> = maps
        .map(|map| {
            (0..columns * rows)
                .map(|at| classes.numbers[&map.cell(at % columns, at / columns)])
                .collect()
        })
        .collect();

    let mut composites = vec![Vec::new(); levels.len()];
    for (level, Sheet { grid, changes }, map_entry) in edited {
        let Some(changes) = changes else { continue };
        for (place, &cell) in grid.cells.iter().enumerate() {
            let [column, row] = [place % grid.shape[0], place / grid.shape[0]];
            if column < columns {
                let shown = changes
                    .layer_contexts
                    .get(&place)
                    .copied()
                    .unwrap_or_else(|| map_entry(cell));
                levels[level][row * columns + column] |= shown << class_bits;
            }
        }
        for (&(layer_context, tile), &cell) in &changes.composites {
            let having_it =
                (0..classes.changeable).filter(|&class| classes.cells[class].tile == tile);
            let words = having_it.map(|class| ((layer_context << class_bits) | class) as u16);
            composites[level].extend(words.map(|word| (word, map_entry(cell) as u16)));
        }
    }
    ensure!(
        levels.iter().flatten().all(|&word| word < 1 << 16),
        "rules change the map, so a cell's tile and its {} classes, by kind and solidity, must fit \
         16 bits together; use fewer different tiles, or fewer kinds of tile",
        classes.cells.len()
    );
    Ok(Some(CollisionMapConfig {
        tile_size,
        columns,
        rows,
        levels: (levels
            .iter()
            .map(|words| words.iter().map(|&it| it as u16).collect()))
        .collect(),
        attr_table: classes.cells.iter().map(shadow_map::tile_attrs).collect(),
        edits: scene.script.paints().then(|| Edits {
            changeable: classes.changeable,
            composites,
            window: window(scene),
            alignment,
        }),
        allocation: None,
    }))
}
