//! This module divides a level's tiles between its map and its layers, once the rules are known.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};

use anyhow::Result;

use super::{Clip, Layer, Level, Map, MapCell, Parallax, Patch, Scene, layering};

pub fn settle(scene: &mut Scene) -> Result<()> {
    blank_unused_kinds(scene);
    let (changeable, can_change) = (scene.changeable_tiles(), scene.changeable_cells());
    if scene.script.sets_tiles() {
        scene.levels.iter_mut().for_each(cover_world);
    }
    (scene.levels.iter_mut()).for_each(|level| lift(level, &changeable));
    layering::find_overlays(scene);
    for level in &mut scene.levels {
        level
            .layers
            .retain(|it| it.shows_map || !it.patches.is_empty());
    }
    match &mut scene.levels[..] {
        [level] => flatten(level, &mut scene.clips, can_change),
        _ => Ok(()),
    }
}

/// Extends a map with empty cells as far as the world goes, so that rules can put a tile anywhere.
fn cover_world(level: &mut Level) {
    let Some(map) = &mut level.map else { return };
    let [columns, rows] = level
        .extent
        .world
        .map(|pixels| pixels.div_ceil(map.tile_size));
    let mut larger = Map::empty(
        map.tile_size,
        [columns.max(map.columns), rows.max(map.rows)],
    );
    for (index, cell) in larger.cells.iter_mut().enumerate() {
        *cell = map.cell(index % larger.columns, index / larger.columns);
    }
    *map = larger;
}

/// Drops the picture of each kind of tile that is neither placed nor made by a rule.
fn blank_unused_kinds(scene: &mut Scene) {
    let placed: BTreeSet<_> = scene.placed_cells().map(|cell| cell.kind).collect();
    let painted = scene.script.painted(scene.tile_kinds.len());
    for cell in scene.tile_kinds.iter_mut().map(|kind| &mut kind.cell) {
        let is_made = painted.contains(&cell.kind);
        cell.tile = cell.tile.filter(|_| is_made || placed.contains(&cell.kind));
    }
}

/// Returns the index of the map cell whose corner a patch starts at, if there is one.
fn cell_of(map: &Map, patch: &Patch) -> Option<usize> {
    let [column, row] = patch.corner.map(|at| {
        let at = usize::try_from(at).ok()?;
        at.is_multiple_of(map.tile_size)
            .then_some(at / map.tile_size)
    });
    (column? < map.columns && row? < map.rows).then_some(row? * map.columns + column?)
}

/// Moves the tiles that rules can change from their layers into the map, which then lies just in front of the
/// topmost of those layers. Removing such a tile therefore leaves whatever else its cell shows.
fn lift(level: &mut Level, changeable: &BTreeSet<usize>) {
    let Some(map) = &mut level.map else { return };
    let mut topmost = None;
    for (number, layer) in level.layers.iter_mut().enumerate().rev() {
        layer.patches.retain(|patch| {
            let kind = patch.kind.filter(|kind| changeable.contains(kind));
            let cell = kind
                .and(cell_of(map, patch))
                .map(|cell| &mut map.cells[cell]);
            let Some(cell) = cell.filter(|cell| cell.kind == kind && cell.tile.is_none()) else {
                return true;
            };
            cell.tile = Some(patch.clip);
            topmost.get_or_insert(number);
            false
        });
    }
    if let Some(number) = topmost {
        let Layer {
            front,
            is_over_floor,
            ..
        } = level.layers[number];
        level.layers.iter_mut().for_each(|it| it.shows_map = false);
        (level.layers).insert(
            number + 1,
            Layer {
                front,
                is_over_floor,
                ..Layer::of_map()
            },
        );
    }
}

/// Merges all layers into the map if they only fill whole cells of it, because that takes a smaller circuit.
fn flatten(
    level: &mut Level,
    clips: &mut Vec<Clip>,
    can_change: impl Fn(&MapCell) -> bool,
) -> Result<()> {
    let Some(map) = level.map.as_mut().filter(|_| level.layers.len() > 1) else {
        return Ok(());
    };
    let fills_cell = |patch: &Patch| {
        let is_fixed = |cell: usize| !can_change(&map.cells[cell]);
        clips[patch.clip].size() == [map.tile_size; 2] && cell_of(map, patch).is_some_and(is_fixed)
    };
    let is_flat = |layer: &Layer| {
        (layer.parallax, layer.period, layer.front) == ([Parallax::ONE; 2], [None; 2], false)
            && layer.moves_with(&level.layers[0])
            && layer.named.is_none()
            && !layer.starts_overlay
            && layer.patches.iter().all(fills_cell)
    };
    if !level.layers.iter().all(is_flat) {
        return Ok(());
    }

    let own: Vec<_> = map.patches().collect();
    map.cells.iter_mut().for_each(|cell| cell.tile = None);
    let mut stacks = HashMap::new();
    let merged = Layer {
        is_over_floor: level.layers[0].is_over_floor,
        ..Layer::of_map()
    };
    for layer in std::mem::replace(&mut level.layers, vec![merged]) {
        for patch in if layer.shows_map {
            &own
        } else {
            &layer.patches
        } {
            let Some(cell) = cell_of(map, patch) else {
                continue;
            };
            let tile = &mut map.cells[cell].tile;
            let Some(below) = tile.replace(patch.clip) else {
                continue;
            };
            if let Entry::Vacant(entry) = stacks.entry((below, patch.clip)) {
                clips.push(clips[below].under(&clips[patch.clip], [0, 0])?);
                entry.insert(clips.len() - 1);
            }
            *tile = Some(stacks[&(below, patch.clip)]);
        }
    }
    Ok(())
}
