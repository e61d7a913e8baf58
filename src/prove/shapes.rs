//! Engines of a given shape, for the catalogue to take blocks from.
//!
//! They are hosted, so that every table is a RAM and the solver may fill it with any scene.

use crate::hw::detect::examiner::Examiner;
use crate::hw::detect::pair_scanner::PairScanner;
use crate::hw::parts::*;
use crate::hw::respond::Responder;
use crate::hw::{SyncTiming, VideoMode};
use crate::scene::MAX_SPRITE_SIZE;

/// Small enough for a run from power-on to reach the picture.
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

const NO_RESPONSE: Rule = Rule {
    collides: true,
    reverse: false,
    elastic: false,
    push_out: false,
    rollback: false,
};

/// Two groups. Sprites of the second pass through one another.
pub fn hosted(sprites: usize) -> EngineConfig {
    let elastic = Rule {
        elastic: true,
        ..NO_RESPONSE
    };
    EngineConfig {
        mode: VideoMode::VGA,
        sprites: vec![SpriteConfig::default(); sprites],
        solid_edges: true,
        pixel_exact: false,
        rules: vec![vec![elastic, elastic], vec![elastic, Rule::default()]],
        images: vec![Quad::default(); IMAGE_WORDS],
        palette: Default::default(),
        map: None,
        game: None,
        labels: Vec::new(),
        grid: None,
        work_limit: None,
        hosted: true,
    }
}

pub fn with_rollback(mut config: EngineConfig) -> EngineConfig {
    config.rules[0][0] = Rule {
        rollback: true,
        ..NO_RESPONSE
    };
    config
}

pub fn with_push_out(config: EngineConfig) -> EngineConfig {
    let mut config = with_rollback(config);
    config.rules[1][1] = Rule {
        push_out: true,
        ..NO_RESPONSE
    };
    config
}

pub fn with_map(
    config: EngineConfig,
    tile_size: usize,
    [columns, rows]: [usize; 2],
) -> EngineConfig {
    let map = Some(MapConfig {
        tile_size,
        columns,
        cells: vec![Cell::default(); columns * rows],
        plain: false,
        tiles: vec![Quad::default(); TILES * tile_size * tile_size / 4],
    });
    EngineConfig { map, ..config }
}

pub fn with_grid(config: EngineConfig, cell_size: usize, side: usize) -> EngineConfig {
    let grid = Some(GridConfig { cell_size, side });
    EngineConfig { grid, ..config }
}

/// Gives the pairs three quarters of a frame.
pub fn metered(config: EngineConfig) -> EngineConfig {
    let work_limit = Some(WorkLimit {
        allowance: config.mode.frame_clocks() * 3 / 4,
        per_search: PairScanner::search_clocks(config.grid.is_some()),
        per_pair: Examiner::worst_clocks(&config)
            + Responder::worst_clocks(&config, MAX_SPRITE_SIZE),
    });
    EngineConfig {
        work_limit,
        ..config
    }
}
