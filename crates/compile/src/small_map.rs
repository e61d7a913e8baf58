//! Lays out a small map, which is simple enough to be looked up pixel by pixel with no line buffer.

use std::collections::HashMap;

use cartridge::{ADDRESS_BITS, Cell, TILE_BITS, bits_of};
use scene::{Layer, Level, Map, MapCell, Picture, Scene};

/// A map that rules change is copied out whole during vblank, which limits its size.
const MOST_EDITED_CELLS: usize = 1 << 14;

/// This numbers the map's tiles in order of first use.
pub struct Tiles<'a> {
    pub pictures: Vec<&'a Picture>,
    /// This maps a clip to its tile number. Numbers start from 1, because 0 is the empty tile.
    numbers: HashMap<usize, usize>,
    /// Cells keep their kinds if a host writes the map, because it reads them back and the rules learn them
    /// from it.
    keeps_kinds: bool,
}

impl<'a> Tiles<'a> {
    pub fn of(scene: &'a Scene) -> Self {
        let (mut pictures, mut numbers) = (Vec::new(), HashMap::new());
        for clip in scene.possible_cells().filter_map(|cell| cell.tile) {
            numbers.entry(clip).or_insert_with(|| {
                pictures.push(&scene.clips[clip].frames[0]);
                pictures.len()
            });
        }
        Self {
            pictures,
            numbers,
            keeps_kinds: scene.host_writes_map(),
        }
    }

    pub fn cell(&self, cell: MapCell) -> Cell {
        Cell {
            tile: bits_of(cell.tile.map_or(0, |clip| self.numbers[&clip])),
            solid: cell.solid,
            ledge: cell.ledge,
            kind: bits_of(
                cell.kind
                    .filter(|_| self.keeps_kinds)
                    .map_or(0, |kind| kind + 1),
            ),
        }
    }
}

/// Returns the columns and rows, as powers of two, that hold `map` and cover at least `pixels`.
pub fn covering(map: &Map, pixels: [usize; 2]) -> [usize; 2] {
    let cells = [map.columns, map.rows];
    [0, 1].map(|axis| (cells[axis].max(pixels[axis].div_ceil(map.tile_size))).next_power_of_two())
}

/// Returns whether the scene can do without the layer renderer, because it has only a small map or a plain
/// background.
pub fn suffices(scene: &Scene) -> bool {
    let (Some(map), [level]) = (scene.map(), &scene.levels[..]) else {
        let is_bare =
            |it: &Level| it.layers.is_empty() && it.background == scene.level().background;
        return scene.map().is_none() && scene.levels.iter().all(is_bare);
    };
    let is_plain_map = |layer: &Layer| layer.shows_map && !layer.front && !layer.starts_overlay;
    let is_alone = level.floor.is_empty() && level.layers.iter().all(is_plain_map);
    let clips = scene.clips_in_use();
    let cells = map.columns.next_power_of_two() * map.rows.next_power_of_two();
    let most_cells = if scene.script.paints() {
        MOST_EDITED_CELLS
    } else {
        1 << ADDRESS_BITS
    };
    is_alone
        && [8, 16, 32].contains(&map.tile_size)
        // A small map's cells have no room to describe these.
        && !scene.has_slopes()
        && !scene.has_ladders()
        && clips.iter().all(|&clip| !scene.clips[clip].is_animated())
        && cells <= most_cells
        && (clips.len() + 1) * map.tile_size.pow(2) / 4 <= 1 << ADDRESS_BITS
        // Each tile may appear as a solid cell, as a ledge and as neither.
        && 3 * (clips.len() + scene.tile_kinds.len() + 1) <= 1 << TILE_BITS
}
