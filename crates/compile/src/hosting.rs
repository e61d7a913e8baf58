//! Prepares a scene for a host CPU to drive.

use anyhow::{Result, ensure};

use super::{planes, small_map};
use cartridge::Capacity;
use scene::{FEW_SPRITES, Host, Layer, Scene};

/// Returns a scene that compiles to an engine which starts as `scene`, and has all the room that `host` asks
/// for.
pub fn hosted(scene: &Scene, host: Host) -> Result<Scene> {
    let (least, sprites) = (scene.sprites.len().max(1), host.sprites);
    ensure!(
        least <= FEW_SPRITES,
        "on a bus, there are at most {FEW_SPRITES} sprites: take some out of the scene"
    );
    ensure!(
        (least..=FEW_SPRITES).contains(&sprites),
        "--sprites {sprites} is out of range: give {least} to {FEW_SPRITES} for this scene"
    );

    let writes_map = can_write_map(scene);
    let mut scene = scene.with_host(Host { writes_map, ..host })?;
    if writes_map && !small_map::suffices(&scene) {
        scene.levels[0].layers.retain(|layer| !layer.shows_map);
    }
    // Only the rule unit can work out a layer's scroll offset, so such a scene needs a program.
    scene.has_program |= scene.extent.scrolls() && !planes::scrolls(&scene).is_empty();
    Ok(scene)
}

/// Returns whether a host can write the map. The map must be small, no rule may change it, and only sprites
/// and front layers may cover it.
fn can_write_map(scene: &Scene) -> bool {
    let (Some(map), [level]) = (scene.map(), &scene.levels[..]) else {
        return small_map::suffices(scene);
    };
    let behind_sprites = level.layers.iter().rfind(|layer| !layer.front);
    let mut alone = scene.clone();
    alone.levels[0].layers = vec![Layer::of_map()];
    let [columns, rows] = small_map::covering(map, scene.extent.view);
    behind_sprites.is_some_and(|layer| layer.shows_map && !layer.starts_overlay)
        && !scene.script.paints()
        && small_map::suffices(&alone)
        && columns * rows <= Capacity::MOST_CELLS
}
