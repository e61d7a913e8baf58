//! Lays a scene out for the hardware: memory contents, the broad phase, and the clock budget.

mod art;
mod budget;
mod sprites;
mod warnings;

use anyhow::{Result, ensure};

use crate::font;
use crate::hw::config::*;
use crate::hw::parts::bits_of;
use crate::hw::signals::{Color, Rule};
use crate::hw::{Engine, VideoMode};
use crate::scene::{BroadPhase, MAX_SPRITE_SIZE, MAX_SPRITES, Response, Rgb, Scene, Tally};
use art::Art;
pub use budget::Budget;
pub use warnings::warnings;

/// Up to here, testing every pair takes under a third of a frame, and less logic than a grid.
const MOST_SPRITES_WITHOUT_GRID: usize = 512;

impl Engine {
    /// The circuit for `scene`.
    ///
    /// # Errors
    ///
    /// If the scene's images are more than the engine can address.
    pub fn new(scene: &Scene) -> Result<Self> {
        Ok(Self::from_config(&configure(scene)?))
    }
}

pub fn configure(scene: &Scene) -> Result<EngineConfig> {
    lay_out(scene, scene.sprites.len().max(1), false)
}

/// For an engine that a host drives: room for `sprites` sprites, starting as `scene`.
pub fn configure_hosted(scene: &Scene, sprites: usize) -> Result<EngineConfig> {
    let least = scene.sprites.len().max(1);
    ensure!(
        (least..=MAX_SPRITES).contains(&sprites),
        "--sprites {sprites} is out of range: give {least} to {MAX_SPRITES} for this scene"
    );
    let has_player = scene.sprites.iter().any(|s| s.player_speed.is_some());
    ensure!(
        !has_player && !scene.is_game() && scene.counters.is_empty(),
        "on a bus, the host steers and keeps the score: take the player, roles, goal and \
         counters out of the scene"
    );
    lay_out(scene, sprites, true)
}

fn lay_out(scene: &Scene, sprite_count: usize, hosted: bool) -> Result<EngineConfig> {
    let mut art = Art::new(scene.background);
    let mut sprites = Vec::new();
    for sprite in &scene.sprites {
        sprites.push(sprites::configure(sprite, &mut art)?);
    }
    sprites.resize(sprite_count, SpriteConfig::default());
    let map = art.add_map(scene.map.as_ref(), hosted);
    let player = scene.sprites.iter().position(|s| s.player_speed.is_some());
    let game = player.filter(|_| scene.is_game()).map(|player| GameConfig {
        player,
        goal: (scene.goal).map(|goal| {
            [
                goal.position[0],
                goal.position[1],
                goal.size[0],
                goal.size[1],
            ]
        }),
    });
    let mut config = EngineConfig {
        mode: VideoMode::VGA,
        sprites,
        solid_edges: scene.solid_edges,
        pixel_exact: scene.pixel_exact,
        rules: rules(scene),
        palette: art.palette(),
        images: art.into_images(hosted),
        map,
        game,
        labels: labels(scene),
        grid: None,
        work_limit: None,
        hosted,
    };
    config.grid = grid(scene, &config);
    config.work_limit = Budget::of_config(&config).work_limit();
    Ok(config)
}

fn color(rgb: Rgb) -> Color {
    let rgb = usize::from(rgb);
    Color {
        red: bits_of(rgb >> 8),
        green: bits_of(rgb >> 4),
        blue: bits_of(rgb),
    }
}

/// The largest width or height that any sprite can have.
fn largest_side(config: &EngineConfig) -> usize {
    if config.hosted {
        return MAX_SPRITE_SIZE;
    }
    let sides = (config.sprites.iter()).map(|sprite| sprite.traits.width.max(sprite.traits.height));
    sides.max().map_or(0, |side| side.index())
}

fn rules(scene: &Scene) -> Vec<Vec<Rule>> {
    let rule = |response: Option<Response>| Rule {
        collides: response.is_some(),
        reverse: response == Some(Response::Reverse),
        elastic: response == Some(Response::Elastic),
        push_out: response == Some(Response::PushOut),
        rollback: response == Some(Response::Rollback),
    };
    // Spare group numbers act as the first group, so that they add no logic.
    let groups = scene.responses.len();
    let padded = || (0..groups.next_power_of_two()).map(|g| if g < groups { g } else { 0 });
    let row = |a: usize| padded().map(|b| rule(scene.responses[a][b])).collect();
    padded().map(row).collect()
}

fn labels(scene: &Scene) -> Vec<LabelConfig> {
    let counters = scene.counters.iter().map(|counter| LabelConfig {
        text: match counter.shows {
            Tally::Deaths => LabelText::Deaths,
            Tally::Pickups => LabelText::Pickups,
        },
        position: counter.position,
        scale: counter.scale,
        color: color(counter.color),
    });
    let banner = scene.goal.map(|_| LabelConfig {
        text: LabelText::Win,
        position: font::WIN_POSITION,
        scale: font::WIN_SCALE,
        color: color(font::WIN_COLOR),
    });
    counters.chain(banner).collect()
}

fn grid(scene: &Scene, config: &EngineConfig) -> Option<GridConfig> {
    let many = config.sprites.len() > MOST_SPRITES_WITHOUT_GRID;
    if !scene
        .broad_phase
        .map_or(many, |method| method == BroadPhase::Grid)
    {
        return None;
    }
    // Either way the bins cover 512 pixels or more before they repeat.
    let (side, smallest_cell) = if many { (32, 16) } else { (16, 32) };
    let cell_size = largest_side(config).next_power_of_two().max(smallest_cell);
    let side = side.min(crate::scene::WORLD_SIZE / cell_size);
    Some(GridConfig { cell_size, side })
}
