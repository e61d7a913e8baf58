//! Lists the proof of a scene's large map.

use crate::game::clocks::copy_clocks;
use crate::proof::Proof;
use cartridge::{Cartridge, CollisionMapConfig, Packed};
use hw::step::collision_map::CollisionMap;

/// Returns what the benches on both sides of `contracts/map.svh` need to know.
pub fn contract_parameters(config: &Cartridge) -> [(&'static str, usize); 2] {
    let [show, restore] = config
        .assets
        .collision_map
        .as_ref()
        .map(copy_clocks)
        .unwrap_or_default();
    [("SHOW_CLOCKS", show), ("RESTORE_CLOCKS", restore)]
}

pub fn of_scene(config: &Cartridge, map: &CollisionMapConfig) -> Proof {
    let claim = "each cell is read, painted, restored and shown as it should be";
    let edits = map.edits.as_ref();
    let [columns, rows] = edits.map(|it| it.window).unwrap_or_default();
    let composites = || {
        let levels = edits
            .into_iter()
            .flat_map(|it| it.composites.iter().enumerate());
        levels.flat_map(|(level, pairs)| {
            pairs
                .iter()
                .map(move |&(word, entry)| ((level << 16) | usize::from(word), usize::from(entry)))
        })
    };
    let own = map.clone();
    Proof::new("scene.map", claim, "map/bench.sv", move || {
        CollisionMap::new(&own)
    })
    .with_all(contract_parameters(config))
    .with_all([
        ("TILE_SIZE", map.tile_size),
        ("EVEN_TILES", map.tile_size.is_power_of_two().into()),
        ("COLUMNS", map.columns),
        ("ROWS", map.rows),
        ("CLASSES", 1 << map.class_bits()),
        ("WORD_BITS", map.word_mask()),
        ("NIBBLES", map.nibbles()),
        ("BANKS", map.allocation.map_or(0, |it| it.banks)),
        ("EDITS", edits.is_some().into()),
        ("CHANGEABLE", edits.map_or(0, |it| it.changeable)),
        ("VIEW_COLUMNS", columns),
        ("VIEW_ROWS", rows),
        (
            "VIEW_STRIDE",
            edits.map_or(0, |it| columns.next_multiple_of(it.alignment)),
        ),
    ])
    .with_table(
        "attributes_of",
        map.attr_table.iter().map(|it| it.pack() as usize),
    )
    .with_entries("has_composite", composites().map(|it| (it.0, 1)))
    .with_entries("composite_of", composites())
}
