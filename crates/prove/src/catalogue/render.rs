//! Lists the proofs of the renderer.

use super::shapes::{self, TINY_MODE};
use super::{drawn, of_engine};
use crate::proof::Proof;
use cartridge::{Access, BRIGHTNESS_REGISTER, Cartridge, LineLimits, SAMPLER_SETUP};
use hw::parts::TurnedSampler;
use hw::render::{Compositor, Renderer};
use hw::system::System;

/// These blocks lie inside the renderer, but its benches take what they give as it comes.
const BYSTANDERS: [&str; 5] = [
    "Floor",
    "FloorMap",
    "FloorRom",
    "OverlayLineBuffer",
    "LoadScreen",
];

pub fn screen_parameters(config: &Cartridge) -> [(&'static str, usize); 5] {
    let mode = config.mode;
    [
        ("SCALE", config.assets.scale),
        ("WIDTH", mode.horizontal.active),
        ("H_TOTAL", mode.horizontal.total()),
        ("HEIGHT", mode.vertical.active),
        ("V_TOTAL", mode.vertical.total()),
    ]
}

/// Returns a proof of the renderer that `config` builds. The bench gets the video mode and the scale.
pub fn of_renderer(name: &str, claim: &str, bench: &'static str, config: Cartridge) -> Proof {
    let parameters = [
        ("CAMERA", usize::from(config.assets.view.is_some())),
        ("LAYERS", usize::from(config.assets.layers.is_some())),
    ];
    let screen = screen_parameters(&config);
    let build = |config: &Cartridge| Renderer::new(config.mode, &config.pool, &config.assets);
    of_engine(name, claim, bench, config, build)
        .with_all(parameters)
        .with_all(screen)
        .not_of(&BYSTANDERS)
}

fn renderer(name: &str, size: &str, config: Cartridge) -> Proof {
    let (assets, limits) = (&config.assets, config.assets.line_limits(config.mode));
    let parameters = [
        ("HOST", usize::from(config.has_host)),
        (
            "HOSTED_MAP",
            usize::from(config.has_host && assets.map.is_some()),
        ),
        (
            "NEEDS_ROWS",
            usize::from(!assets.images.words.is_empty() || config.pool.turns()),
        ),
        ("PIPELINED", usize::from(limits.pipelined)),
        ("UNCROWDED", usize::from(assets.is_uncrowded)),
        ("TURNED_ROW", LineLimits::TURNED_ROW),
        ("PAINT_CLOCKS", limits.clocks),
        (
            "IMAGE_BANKS",
            assets.image_allocation.map_or(0, |it| it.banks),
        ),
        (
            "FIRST_BANK",
            assets.image_allocation.map_or(0, |it| it.first_bank),
        ),
        ("IMAGE_DEPTH", assets.image_depth()),
    ];
    let claim = format!("any pixel shows its top opaque sprite, or overflow is flagged: {size}");
    let proof = of_renderer(name, &claim, "render/bench.sv", config.clone());
    drawn::describe(proof.with_all(parameters), &config)
}

/// Returns the proof of a scene's sprites, or else why it has none.
pub fn of_scene(config: &Cartridge) -> Result<Proof, &'static str> {
    match config.assets.image_allocation.map(|it| it.access) {
        Some(Access::Halved) => {
            Err("the sprites' pixels are only tested, since their images are read at half speed")
        }
        _ => {
            Ok(renderer("scene.renderer", "this scene's", config.clone())
                .of_the_engines("Renderer"))
        }
    }
}

pub fn render() -> Vec<Proof> {
    let tiny = || Cartridge {
        mode: TINY_MODE,
        ..shapes::with_camera(shapes::with_map(shapes::hosted(3), 8, [4, 4]))
    };
    let compositor =
        || Compositor::new(TINY_MODE, &shapes::with_overlays(shapes::hosted(1)).assets);
    let everything = || System::new(&shapes::everything());
    let claim =
        "whole engine: black in blanking; no word of a list or a line is read while it is written";
    vec![
        renderer(
            "render.tiny",
            "3 sprites, 8x2 screen (reduced size)",
            tiny(),
        )
        .mutated(6),
        renderer(
            "render.256",
            "256 sprites, tiles, a camera",
            shapes::with_camera(shapes::with_map(shapes::hosted(256), 16, [64, 32])),
        )
        .long(),
        renderer(
            "render.1024",
            "1,024 sprites, layers",
            shapes::with_layers(shapes::hosted(1024)),
        )
        .long(),
        renderer("render.4096", "4,096 sprites", shapes::hosted(4096)).long(),
        renderer(
            "render.unpipelined",
            "layers, and a blitter that ends each row first (reduced size)",
            shapes::unpipelined(shapes::with_layers(tiny())),
        )
        .long(),
        renderer(
            "render.uncrowded",
            "line buffers that are cleared in blanking (reduced size)",
            shapes::uncrowded(tiny()),
        )
        .long(),
        renderer(
            "render.uncrowded-64",
            "64 sprites, line buffers that are cleared in blanking",
            shapes::uncrowded(shapes::hosted(64)),
        )
        .long(),
        renderer(
            "render.colors",
            "255 colours (reduced size)",
            shapes::with_all_colors(tiny()),
        )
        .long(),
        renderer(
            "render.turned",
            "turned and zoomed sprites (reduced size)",
            shapes::turning(tiny()),
        )
        .long(),
        renderer(
            "render.blended",
            "turned and translucent sprites (reduced size)",
            shapes::blending(shapes::turning(tiny())),
        )
        .long(),
        renderer(
            "render.256-turned",
            "256 sprites that turn and zoom",
            shapes::turning(shapes::hosted(256)),
        )
        .long(),
        Proof::new(
            "render.compositor",
            "overlays are blended in order, and the picture is faded",
            "render/compositor.sv",
            compositor,
        )
        .with("BRIGHTNESS_REGISTER", BRIGHTNESS_REGISTER)
        .long(),
        Proof::new("render.engine", claim, "render/engine.sv", everything).only_of(&["System"]),
    ]
}

pub fn sampler() -> Vec<Proof> {
    let claim = "each position of a turned sprite shows the pixel of its image that lies there";
    let exact = Proof::new(
        "sampler.exact",
        claim,
        "sampler/exact.sv",
        TurnedSampler::default,
    );
    let claim = "the facts about products that sampler.exact relies on (reduced size)";
    let products = Proof::new(
        "sampler.products",
        claim,
        "sampler/products.sv",
        TurnedSampler::default,
    );
    vec![
        exact.with("SETUP", SAMPLER_SETUP),
        products.covered_within(1),
    ]
}
