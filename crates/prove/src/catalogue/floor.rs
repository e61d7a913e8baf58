//! Lists the proofs of a scene's floor.

use super::layers::with_animations;
use super::render::screen_parameters;
use crate::proof::Proof;
use cartridge::{BRIGHTNESS_REGISTER, Cartridge, FloorMemory, HORIZON};
use hw::render::Floor;

pub fn of_scene(config: &Cartridge) -> Vec<Proof> {
    let Some(floor) = &config.assets.effects.floor else {
        return Vec::new();
    };
    let proof = |name, claim, bench| {
        let (floor, mode, scale) = (floor.clone(), config.mode, config.assets.scale);
        Proof::new(name, claim, bench, move || Floor::new(mode, scale, &floor))
            .of_the_engines("Floor")
    };
    let claim = "each pixel of the floor lies where its five terms put it";
    let points = proof("scene.floor", claim, "floor/bench.sv")
        .with_all(screen_parameters(config))
        .with("HORIZON", HORIZON)
        .with("BRIGHTNESS_REGISTER", BRIGHTNESS_REGISTER)
        .only_of(&["Floor", "Projector", "Walker"]);

    let banks = |memory: &FloorMemory| memory.allocation.map_or(0, |it| it.banks);
    let claim = "the floor shows the pixel of its map that lies at each point";
    let map = proof("scene.floor-map", claim, "floor/map.sv")
        .with_all([
            ("SIDE", floor.tile_size),
            ("COLUMNS", floor.shape[0]),
            ("ROWS", floor.shape[1]),
            ("REPEATS_ACROSS", floor.repeats[0].into()),
            ("REPEATS_DOWN", floor.repeats[1].into()),
            ("LEVELS", floor.levels),
            ("TILES", 1 << floor.tile_bits),
            ("PALETTE_BASE", floor.palette_base),
            ("CELL_NIBBLES", floor.cells.nibbles),
            ("CELL_BANKS", banks(&floor.cells)),
            ("PIXEL_NIBBLES", floor.tiles.nibbles),
            ("TILE_BANKS", banks(&floor.tiles)),
        ])
        .not_of(&["Projector", "Walker"]);
    vec![points, with_animations(map, &floor.tile_anims)]
}
