//! Lists the proofs of the layer renderer. There is one for each way of keeping the layers in memory.

use std::collections::BTreeSet;

use crate::proof::Proof;
use cartridge::{
    Access, BANK_WORDS, BankAllocation, LayerConfig, LevelLayers, Packed, Plane, TileAnim,
    VideoMode, bits_of,
};
use hw::render::LayerRenderer;

const TILE_ANIMS: [TileAnim; 2] = [
    TileAnim {
        frames: 3,
        period: 5,
    },
    TileAnim {
        frames: 4,
        period: 2,
    },
];

pub fn layers() -> Vec<Proof> {
    let in_spram = |access, cell_size| LayerConfig {
        cell_size,
        depth: 8,
        tile_bits: 14 - 2 * cell_size.ilog2() as usize,
        cell_nibbles: 4,
        contents: vec![vec![0; BANK_WORDS]],
        window: BANK_WORDS..2 * BANK_WORDS,
        allocation: Some(BankAllocation {
            first_bank: 1,
            banks: 2,
            access,
            block_ram_words: None,
        }),
        ..in_block_ram()
    };
    vec![
        renderer("layers.block-ram", "16 colours", 1, in_block_ram()).mutated(6),
        renderer(
            "layers.mirrored",
            "mirrored tiles",
            1,
            LayerConfig {
                mirrors: true,
                ..in_block_ram()
            },
        )
        .long(),
        renderer(
            "layers.translucent",
            "an overlay, and cells of 18 pixels",
            2,
            with_an_overlay(LayerConfig {
                cell_size: 18,
                tile_bits: 5,
                ..in_block_ram()
            }),
        )
        .long(),
        renderer(
            "layers.spram",
            "256, at scale 2",
            2,
            in_spram(Access::Halved, 8),
        )
        .long(),
        renderer(
            "layers.spram-wide",
            "256, at scale 4",
            4,
            in_spram(Access::Wide, 32),
        )
        .long(),
    ]
}

fn with_an_overlay(mut config: LayerConfig) -> LayerConfig {
    config.levels[0].planes[1].overlay = 2.into();
    config
}

/// Returns two levels, which have a plane of each kind between them. Every bit of the ROM varies, so none is
/// pruned and the solver may replace the contents with anything.
pub fn in_block_ram() -> LayerConfig {
    let plane = |number: usize| Plane {
        is_covered: true,
        rows: bits_of(0x1000 + 100 * number),
        palette_base: bits_of(number << 8),
        ..Plane::default()
    };
    let followed = |number| Plane {
        by_camera: true,
        ..plane(number)
    };
    let first = vec![
        plane(1),
        followed(2),
        Plane {
            is_covered: false,
            front: true,
            ..plane(3)
        },
    ];
    let second = vec![Plane {
        is_covered: false,
        windowed: true,
        ..followed(4)
    }];
    let level_layers = |(planes, background)| LevelLayers {
        planes,
        background: bits_of(background),
    };
    LayerConfig {
        cell_size: 16,
        depth: 4,
        tile_bits: 6,
        mirrors: false,
        cell_nibbles: 2,
        row_alignment: 4,
        most_rows: 64,
        contents: vec![[0, u16::MAX].repeat(4096)],
        window: 16384..18432,
        levels: [(first, 0x20), (second, 0x31)].map(level_layers).into(),
        tile_anims: TILE_ANIMS.into(),
        scrolls: vec![[8191, 1023], [0, 0], [65535, 4095]],
        allocation: None,
    }
}

pub fn of_scene(scale: usize, config: &LayerConfig) -> Proof {
    renderer("scene.layers", "this scene's", scale, config.clone()).of_the_engines("LayerRenderer")
}

/// Adds what `common/level_on_show.svh` needs to know of the tile animations.
pub fn with_animations(proof: Proof, anims: &[TileAnim]) -> Proof {
    proof
        .with("ANIMATIONS", anims.len())
        .with_table("period_of", anims.iter().map(|it| it.period))
        .with_table("frames_of", anims.iter().map(|it| it.frames))
}

fn renderer(name: &str, size: &str, scale: usize, config: LayerConfig) -> Proof {
    let claim = format!("any pixel shows the foremost plane that is opaque there: {size}");
    let access = config.allocation.map(|allocation| allocation.access);
    let overlays = config.levels.iter().flat_map(|it| &it.planes);
    let overlays: BTreeSet<_> = (overlays.map(|it| it.overlay.index()))
        .filter(|&it| it > 0)
        .collect();
    let parameters = [
        ("SCALE", scale),
        ("CELL", config.cell_size),
        ("PADDING", config.cell_size.wrapping_neg() % 4),
        ("OVERLAYS", overlays.len()),
        ("DEPTH", config.depth),
        ("TILES", 1 << config.tile_bits),
        ("MIRRORS", config.mirrors.into()),
        ("CELL_NIBBLES", config.cell_nibbles),
        (
            "CELLS",
            (config.nibbles() / config.cell_nibbles).next_power_of_two(),
        ),
        ("ROW_ALIGNMENT", config.row_alignment),
        (
            "PLANE_HEIGHT",
            (config.most_rows * config.cell_size).next_power_of_two(),
        ),
        (
            "WINDOW",
            if config.window.is_empty() {
                0
            } else {
                config.window.start
            },
        ),
        ("WINDOW_CELLS", config.window.len()),
        (
            "ENTRIES",
            ((config.tile_anims.len() + 1) << config.tile_bits).next_power_of_two(),
        ),
        ("SCROLLS", config.scrolls.len()),
        ("LEVELS", config.levels.len()),
        (
            "PLANES",
            config
                .levels
                .iter()
                .map(|it| it.planes.len())
                .fold(1, usize::max),
        ),
        ("BANKS", config.allocation.map_or(0, |it| it.banks)),
        (
            "FIRST_BANK",
            config.allocation.map_or(0, |it| it.first_bank),
        ),
        ("WIDE", (access == Some(Access::Wide)).into()),
        ("HALVED", (access == Some(Access::Halved)).into()),
    ];
    let (levels, scrolls, anims) = (
        config.levels.clone(),
        config.scrolls.concat(),
        config.tile_anims.clone(),
    );
    let planes = levels.iter().enumerate().flat_map(|(level, level_layers)| {
        (level * cartridge::MOST_PLANES..)
            .zip(level_layers.planes.iter().map(|it| it.pack() as usize))
    });
    let build = move || LayerRenderer::new(VideoMode::VGA, scale, &config, false);
    with_animations(Proof::new(name, &claim, "layers/bench.sv", build), &anims)
        .with_all(parameters)
        .with_entries("plane_of", planes)
        .with_table(
            "background_of",
            levels.iter().map(|it| it.background.index()),
        )
        .with_table("planes_in", levels.iter().map(|it| it.planes.len()))
        .with_table(
            "scroll_bits",
            scrolls
                .iter()
                .map(|most| (most + 1).next_power_of_two() - 1),
        )
}
