//! The catalogue lists every proof. Each entry pairs a circuit of a given size with a bench.

mod buses;
mod cores;
mod drawn;
mod engine;
mod floor;
mod forms;
mod groups;
mod host;
mod large_map;
mod layers;
mod motion;
mod pair_costs;
mod pairs;
mod render;
mod responses;
mod routes;
mod rules;
mod score;
mod screen;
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
        motion::mover(),
        motion::tile(),
        motion::placer(),
        pairs::pairs(),
        responses::responses(),
        rules::rules(),
        render::render(),
        render::sampler(),
        layers::layers(),
        engine::hosted(),
        cores::tmds(),
        cores::hdmi(),
        buses::wishbone(),
        buses::spi(),
        host::host(),
        buses::flash(),
        buses::pads(),
        sound::sound(),
    ];
    blocks.into_iter().flatten().collect()
}

/// Returns the proofs of the engine that one scene builds, and a remark on each part for which there is none.
pub fn of_scene(config: &Cartridge) -> (Vec<Proof>, Vec<String>) {
    let (mut proofs, mut gaps) = (engine::of_scene(config), Vec::new());
    let assets = &config.assets;
    proofs.extend((config.pool.count() > 1).then(|| pairs::of_scene(config)));
    if config.contacts.turned.is_some() {
        gaps.push(
            "that no turned sprite's span is larger than the compiler allows for is only tested"
                .to_owned(),
        );
    }
    match drawn::draws(&config.pool).then(|| render::of_scene(config)) {
        Some(Err(gap)) => gaps.push(gap.to_owned()),
        proof => proofs.extend(proof.into_iter().flatten()),
    }
    proofs.extend((assets.layers.iter()).map(|it| layers::of_scene(assets.scale, it)));
    let map = (assets.collision_map.iter()).map(|it| large_map::of_scene(config, it));
    proofs.extend(map.map(|it| it.of_the_engines("CollisionMap")));
    proofs.push(
        step::of_world("scene.world", "this scene's", config.clone()).of_the_engines("World"),
    );
    proofs.extend(motion::of_scene(config));
    proofs.extend(responses::of_scene(config));
    proofs.push(cores::video_of_scene(config).of_the_engines("Vga"));
    proofs.push(screen::screen("scene.screen", config).of_the_engines("Renderer"));
    proofs.extend(
        rules::of_scene(config)
            .into_iter()
            .map(|it| it.of_the_engines("RuleUnit")),
    );
    proofs.extend(
        config.flash_image.iter().map(|it| {
            buses::loader("scene.loader", config.clone(), it).of_the_engines("FlashLoader")
        }),
    );
    proofs.extend(config.music.as_ref().map(sound::of_scene));
    proofs.extend(floor::of_scene(config));
    proofs.extend(routes::of_scene(config));
    proofs.extend(score::of_scene(config));
    let swept = cores::swept()
        .into_iter()
        .filter(|it| it.engines_block.is_some());
    proofs.extend(
        swept
            .filter(|_| config.contacts.has_crossings)
            .map(|it| Proof {
                is_borrowed: true,
                ..it
            }),
    );
    (proofs, gaps)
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
