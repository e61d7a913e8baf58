//! The catalogue lists every proof. Each entry pairs a circuit of a given size with a bench.

mod buses;
mod cores;
mod engine;
mod forms;
mod layers;
mod pair_costs;
mod render;
mod rules;
mod shapes;
mod sound;
mod step;
mod textbook;

use rust_hdl::prelude::Block;

use super::proof::Proof;
use cartridge::{Cartridge, WorldBounds};
pub use cores::aabb as detectors;

pub fn all() -> Vec<Proof> {
    let blocks = [
        cores::aabb(),
        cores::swept(),
        cores::vga(),
        step::world(),
        step::mover(),
        step::tile(),
        step::placer(),
        step::pairs(),
        step::response(),
        rules::rules(),
        render::render(),
        render::sampler(),
        layers::layers(),
        engine::hosted(),
        cores::tmds(),
        cores::hdmi(),
        buses::wishbone(),
        buses::spi(),
        buses::flash(),
        sound::sound(),
    ];
    blocks.into_iter().flatten().collect()
}

/// Returns the proofs of the engine that one scene builds.
pub fn of_scene(config: Cartridge) -> Vec<Proof> {
    let loader =
        (config.flash_image.clone()).map(|flash_image| buses::loader("scene.loader", flash_image));
    engine::of_scene(&config)
        .into_iter()
        .chain(loader)
        .collect()
}

/// Returns a proof of a block that is built from `config`. The bench gets the sizes of the sprite pool, the
/// images, the world and the map as parameters.
fn of_engine<B: Block + 'static>(
    name: &str,
    claim: &str,
    bench: &'static str,
    config: Cartridge,
    build: impl Fn(&Cartridge) -> B + Sync + 'static,
) -> Proof {
    let WorldBounds { size, edges } = config.bounds;
    let [right, bottom] = edges.unwrap_or_default();
    let mut parameters = vec![
        ("SPRITES", config.pool.count()),
        ("IMAGE_WORDS", config.assets.images.words.len()),
        ("COLOR_INDICES", 1 << config.assets.color_depth),
        ("WRAP_SIZE", size),
        ("SOLID_EDGES", usize::from(edges.is_some())),
        ("RIGHT_EDGE", right),
        ("BOTTOM_EDGE", bottom),
    ];
    parameters.extend(map_parameters(&config));
    Proof {
        parameters,
        ..Proof::new(name, claim, bench, move || build(&config))
    }
}

fn map_parameters(config: &Cartridge) -> Vec<(&'static str, usize)> {
    let maps = config.assets.map.iter().flat_map(|map| {
        [
            ("TILE_SIZE", map.tile_size),
            ("MAP_COLUMNS", map.columns),
            ("MAP_ROWS", map.rows()),
        ]
    });
    maps.collect()
}
