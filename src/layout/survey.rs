//! The rules' own copy of the map.

use crate::hw::config::{MapConfig, Sort, SurveyConfig};
use crate::hw::parts::bits_of;
use crate::scene::{MapCell, Scene};

/// Each different cell that the rules can tell apart, the empty one first.
pub fn sorts(scene: &Scene) -> Vec<MapCell> {
    let mut sorts = vec![MapCell::default()];
    for cell in scene.map.iter().flat_map(|map| map.possible_cells()) {
        let cell = as_ruled(scene.script.paints(), cell);
        if !sorts.contains(&cell) {
            sorts.push(cell);
        }
    }
    sorts
}

/// Its picture matters only if the rules send the map out again.
fn as_ruled(is_repainted: bool, cell: MapCell) -> MapCell {
    MapCell {
        tile: cell.tile.filter(|_| is_repainted),
        ..cell
    }
}

/// It folds away if the program never looks at it.
pub fn configure(scene: &Scene, sorts: &[MapCell], config: Option<&MapConfig>) -> SurveyConfig {
    let Some((map, config)) = scene.map.as_ref().zip(config) else {
        return SurveyConfig::default();
    };
    let is_edited = scene.script.paints();
    let number = |index: usize| {
        let cell = map.cell(index % config.columns, index / config.columns);
        let cell = as_ruled(is_edited, cell);
        bits_of(sorts.iter().take_while(|&&sort| sort != cell).count())
    };
    let sort = |cell: &MapCell| Sort {
        tile: super::art::cell(*cell).tile,
        solid: cell.solid,
        ledge: cell.ledge,
        kind: bits_of(cell.kind.map_or(0, |kind| kind + 1)),
    };
    SurveyConfig {
        tile_size: map.tile_size,
        columns: config.columns,
        cells: (0..config.cells.words.len()).map(number).collect(),
        sorts: sorts.iter().map(sort).collect(),
        is_edited,
    }
}
