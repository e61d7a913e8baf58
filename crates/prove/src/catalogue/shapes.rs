//! Builds cartridges of given sizes and features, from which the catalogue builds its blocks.
//!
//! They all have a host, so every table is a RAM and the solver may fill it with any scene.

use super::layers;
use cartridge::{
    Animation, Assets, Behaviour, BlenderConfig, COLOR_INDEX_BITS, COORDINATE_BITS, Cartridge,
    Cell, Color, Contacts, Contents, FaderConfig, GridConfig, LARGEST_SIZE, LARGEST_SPAN,
    MapConfig, MotionParams, OverlaySource, PALETTE_BITS, Packed, PictureEffects, Placing, Pose,
    Quad, ResponseFlags, ResponseMatrix, SpriteConfig, SpritePool, SyncTiming, VELOCITY_BITS,
    VideoMode, View, WorkLimit, WorldBounds, bits_of, timing,
};

/// This video mode is small enough for a run from power-on to reach the picture.
pub const TINY_MODE: VideoMode = VideoMode {
    horizontal: SyncTiming {
        active: 8,
        front_porch: 4,
        sync: 4,
        back_porch: 8,
        sync_level: false,
    },
    vertical: SyncTiming {
        active: 2,
        front_porch: 1,
        sync: 1,
        back_porch: 1,
        sync_level: true,
    },
};

const IMAGE_WORDS: usize = 2048;
const TILES: usize = 16;

const RESPONDING: ResponseFlags = ResponseFlags {
    collides: true,
    responds: true,
    reverse: false,
    elastic: false,
    push_out: false,
    rollback: false,
    one_way: false,
};

/// Returns a hosted engine with two collision groups. Sprites of the second group pass through one another.
pub fn hosted(sprites: usize) -> Cartridge {
    let elastic = ResponseFlags {
        elastic: true,
        ..RESPONDING
    };
    let mut config = Cartridge {
        mode: VideoMode::VGA,
        bounds: WorldBounds {
            size: 1024,
            edges: Some([640, 480]),
        },
        pool: SpritePool {
            sprites: vec![SpriteConfig::spare(); sprites],
            ..SpritePool::default()
        },
        assets: Assets {
            images: blank::<Quad>(IMAGE_WORDS),
            palette: blank::<Color>(32),
            image_allocation: None,
            pipelined: true,
            is_uncrowded: false,
            color_depth: 4,
            background: 16,
            map: None,
            layers: None,
            collision_map: None,
            load_failure: None,
            text_layer: None,
            scale: 1,
            view: None,
            line_changes: 0,
            effects: PictureEffects::default(),
        },
        contacts: Contacts {
            responses: ResponseMatrix(vec![
                vec![elastic, elastic],
                vec![elastic, ResponseFlags::default()],
            ]),
            pixel_exact: false,
            turned: None,
            has_crossings: false,
            walls_first: true,
            obstacle_queries: true,
            grid: None,
            work_limit: None,
            in_spram: false,
            has_filter: false,
        },
        program: None,
        placing: None,
        music: None,
        key_aliases: None,
        has_host: true,
        is_frugal: false,
        flash_image: None,
    };
    config.admit_host();
    config
}

/// Returns a hosted engine with a grid, a map, a placer, crossings, pixel collisions, rollback and push-out.
pub fn everything() -> Cartridge {
    let sprites = with_crossings(with_grid(hosted(256), 128, 8));
    with_placer(by_pixels(with_push_out(with_map(sprites, 16, [64, 32]))))
}

/// Gives the two groups different behaviour, which between them uses every part of the motion stage.
pub fn with_behaviour(config: Cartridge) -> Cartridge {
    let mut config = fast(config);
    let behaviour = |bits: [u128; 2], gravity| Behaviour {
        params: [0, 1].map(|axis| MotionParams {
            gravity: bits_of(axis * gravity),
            ..MotionParams::unpack(bits[axis] << VELOCITY_BITS)
        }),
        ..Behaviour::default()
    };
    config.pool.behaviour = vec![
        behaviour([0x09c, 0x12b], 0x50),
        behaviour([0x262, 0x044], 0x7fe0),
    ];
    config.pool.animations = vec![Animation::unpack(u128::MAX), Animation::unpack(1 << 33)];
    config.pool.editable.stops = true;
    config
}

pub fn fast(mut config: Cartridge) -> Cartridge {
    config.pool.is_fast = true;
    config
}

pub fn with_crossings(config: Cartridge) -> Cartridge {
    let mut config = fast(config);
    (config.contacts.has_crossings, config.pool.editable.placings) = (true, true);
    config
}

/// Adds the placer that a host and a map call for.
pub fn with_placer(mut config: Cartridge) -> Cartridge {
    config.placing = Some(Placing {
        tile_size: config.assets.walls().map(|walls| walls.tile_size),
        places_all: true,
        allowance: 20_000,
        ..Placing::default()
    });
    let editable = &mut config.pool.editable;
    (editable.ejections, editable.starts, editable.spawns) = (true, true, true);
    config
}

pub fn by_pixels(mut config: Cartridge) -> Cartridge {
    config.contacts.pixel_exact = true;
    config
}

fn blank<T: Clone + Default>(words: usize) -> Contents<T> {
    Contents {
        words: vec![T::default(); words],
        writable: true,
    }
}

/// Gives the engine the largest world that coordinates can span. Its right edge lies on the wrap.
pub fn widest(config: Cartridge) -> Cartridge {
    let size = 1 << COORDINATE_BITS;
    let bounds = WorldBounds {
        size,
        edges: Some([size, 9000]),
    };
    Cartridge { bounds, ..config }
}

pub fn with_all_colors(mut config: Cartridge) -> Cartridge {
    let assets = &mut config.assets;
    (assets.color_depth, assets.background) = (COLOR_INDEX_BITS, 1 << COLOR_INDEX_BITS);
    assets.palette = blank(2 << COLOR_INDEX_BITS);
    config.admit_host();
    config
}

pub fn with_camera(mut config: Cartridge) -> Cartridge {
    config.assets.view = Some(View {
        size: [640, 480],
        corner: [0, 0],
        travel: [384, 544],
    });
    config
}

/// Gives the engine a layer renderer in place of a small map.
pub fn with_layers(mut config: Cartridge) -> Cartridge {
    let assets = &mut config.assets;
    (assets.map, assets.layers) = (None, Some(layers::in_block_ram()));
    (assets.palette, assets.background) = (blank(1 << PALETTE_BITS), 0);
    config
}

/// Lets the sprites turn, and gives a line time for some that do.
pub fn turning(mut config: Cartridge) -> Cartridge {
    config.pool.editable.pose = Pose::turning_bits(LARGEST_SPAN);
    let line = &mut config.mode.horizontal;
    (line.active, line.back_porch) = (line.active.max(16), line.back_porch.max(48));
    config
}

/// Lets the sprites be translucent.
pub fn blending(mut config: Cartridge) -> Cartridge {
    config.pool.editable.pose.transparency = bits_of(usize::MAX);
    config.assets.effects.blenders.push(BlenderConfig {
        source: OverlaySource::Sprites,
        is_front: false,
    });
    config
}

/// Adds translucent sprites, a translucent plane on each side of them, and a fader.
pub fn with_overlays(config: Cartridge) -> Cartridge {
    let mut config = blending(config);
    let plane = |is_front| BlenderConfig {
        source: OverlaySource::Plane,
        is_front,
    };
    let effects = &mut config.assets.effects;
    effects.blenders = vec![plane(false), effects.blenders[0], plane(true)];
    effects.transparencies = (0..config.assets.palette.words.len())
        .map(bits_of)
        .collect();
    effects.fader = Some(FaderConfig { whitens: true });
    config
}

pub fn unpipelined(mut config: Cartridge) -> Cartridge {
    config.assets.pipelined = false;
    config
}

/// Gives the engine the simple line buffers, and a screen that is wide enough to paint on before blanking.
pub fn uncrowded(config: Cartridge) -> Cartridge {
    let mut config = unpipelined(config);
    config.assets.is_uncrowded = true;
    config.mode.horizontal.active = config.mode.horizontal.active.max(16);
    config
}

pub fn with_rollback(mut config: Cartridge) -> Cartridge {
    config.contacts.responses.0[0][0] = ResponseFlags {
        rollback: true,
        ..RESPONDING
    };
    config
}

pub fn with_push_out(config: Cartridge) -> Cartridge {
    let mut config = with_rollback(config);
    config.contacts.responses.0[1][1] = ResponseFlags {
        push_out: true,
        ..RESPONDING
    };
    config
}

pub fn with_map(mut config: Cartridge, tile_size: usize, [columns, rows]: [usize; 2]) -> Cartridge {
    config.assets.map = Some(MapConfig {
        tile_size,
        columns,
        cells: blank::<Cell>(columns * rows),
        repainted: Cell::default(),
        host_bits: Cell::default(),
        plain: false,
        tiles: blank(TILES * tile_size * tile_size / 4),
    });
    config
}

pub fn with_grid(mut config: Cartridge, cell_size: usize, side: usize) -> Cartridge {
    config.contacts.grid = Some(GridConfig {
        cell_size,
        side,
        skips_absent: true,
        in_spram: false,
    });
    config
}

/// Adds a cycle budget that allows the scans three quarters of a frame.
pub fn budgeted(mut config: Cartridge) -> Cartridge {
    let contacts = &mut config.contacts;
    contacts.work_limit = Some(WorkLimit {
        allowance: config.mode.frame_clocks() * 3 / 4,
        per_search: timing::search(contacts.grid.is_some()),
        per_pair: timing::narrow_phase(contacts)
            + timing::response(contacts, &config.pool, None, LARGEST_SIZE),
    });
    config
}
