//! Builds the shadow map, which is the rule unit's own copy of a small map.

use std::collections::HashSet;

use super::small_map::Tiles;
use cartridge::{Cell, MapConfig, ShadowMapConfig, TileAttributes, bits_of};
use scene::{MapCell, Scene};

/// Returns the cells that a rule can paint, in the order in which the program numbers them.
pub fn paints(scene: &Scene) -> Vec<MapCell> {
    let kinds = scene.tile_kinds.iter().map(|kind| kind.cell);
    [MapCell::default()].into_iter().chain(kinds).collect()
}

/// Returns the distinct cells that the rules can tell apart. Those from [`paints`] come first.
pub fn attr_table(scene: &Scene) -> Vec<MapCell> {
    let (is_repainted, mut seen) = (scene.script.paints(), HashSet::new());
    let cells = paints(scene).into_iter().chain(scene.placed_cells());
    let cells = cells.map(|cell| as_ruled(is_repainted, cell));
    cells.filter(|&cell| seen.insert(cell)).collect()
}

/// Drops the cell's map entry, which matters only if the rules repaint the map and send it to the renderer.
fn as_ruled(is_repainted: bool, cell: MapCell) -> MapCell {
    MapCell {
        tile: cell.tile.filter(|_| is_repainted),
        ..cell
    }
}

/// Returns the cell's attributes, with the tile index left at 0.
pub fn tile_attrs(cell: &MapCell) -> TileAttributes {
    let slope = cell.slope.unwrap_or_default();
    TileAttributes {
        ladder: cell.ladder,
        slope: cell.slope.is_some(),
        left_height: bits_of(slope.heights[0].into()),
        right_height: bits_of(slope.heights[1].into()),
        left_wall: slope.cliffs[0],
        right_wall: slope.cliffs[1],
        bottom_wall: slope.overhangs,
        tile: 0.into(),
        solid: cell.solid,
        ledge: cell.ledge,
        kind: bits_of(cell.kind.map_or(0, |kind| kind + 1)),
    }
}

/// Configures the shadow map, which is optimised away if the program never reads it. With no small map, the
/// rules query the collision map instead.
pub fn configure(scene: &Scene, config: Option<&MapConfig>) -> ShadowMapConfig {
    let Some(map) = scene.map() else {
        return ShadowMapConfig::default();
    };
    let Some(config) = config else {
        return ShadowMapConfig {
            tile_size: map.tile_size,
            is_remote: true,
            ..ShadowMapConfig::default()
        };
    };
    if config.cells.writable {
        return following_a_host(scene, config);
    }
    let (is_edited, attr_table, tiles) =
        (scene.script.paints(), attr_table(scene), Tiles::of(scene));
    let number = |index: usize| {
        let cell = map.cell(index % config.columns, index / config.columns);
        let cell = as_ruled(is_edited, cell);
        bits_of(
            attr_table
                .iter()
                .take_while(|&&tile_attrs| tile_attrs != cell)
                .count(),
        )
    };
    let pictured = |cell: &MapCell| TileAttributes {
        tile: tiles.cell(*cell).tile,
        ..tile_attrs(cell)
    };
    ShadowMapConfig {
        tile_size: map.tile_size,
        columns: config.columns,
        cells: (0..config.cells.words.len()).map(number).collect(),
        attr_table: attr_table.iter().map(pictured).collect(),
        is_edited,
        ..ShadowMapConfig::default()
    }
}

fn following_a_host(scene: &Scene, map: &MapConfig) -> ShadowMapConfig {
    let number = |cell: &Cell| {
        bits_of(4 * cell.kind.index() + 2 * usize::from(cell.ledge) + usize::from(cell.solid))
    };
    let tile_attrs = |number: usize| TileAttributes {
        solid: number & 1 != 0,
        ledge: number & 2 != 0 && map.host_bits.ledge,
        kind: bits_of(number / 4),
        ..TileAttributes::default()
    };
    let kinds = (scene.tile_kinds.len() + 1).next_power_of_two();
    ShadowMapConfig {
        tile_size: map.tile_size,
        columns: map.columns,
        cells: map.cells.words.iter().map(number).collect(),
        attr_table: (0..4 * kinds).map(tile_attrs).collect(),
        writable: true,
        ..ShadowMapConfig::default()
    }
}
