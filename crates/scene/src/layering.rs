//! This module finds the layers that cannot be merged with their neighbours: the floor, and the translucent ones.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::{Result, bail, ensure};

use super::{Clip, Layer, LayerValue, Level, Scene, opacity, with_opacity};

/// The compositor blends at most this many planes, besides the floor and the sprites.
const MAX_OVERLAYS: usize = 4;

/// Moves the layers that are turned, zoomed or tilted into each level's `floor`.
pub fn set_floor_apart(scene: &mut Scene) -> Result<()> {
    let mut turned = scene.named_layers();
    turned.retain(|layer| {
        layer.is_turned
            || LayerValue::OF_FLOOR
                .iter()
                .any(|&it| scene.script.varies(layer, it))
    });
    let named = match &turned[..] {
        [] => return Ok(()),
        [only] => only,
        [first, second, ..] => bail!(
            "`{}` ({}) and `{}` ({}) are both turned, zoomed or tilted, and only one layer can be; give them one `name`, or leave one upright",
            first.name,
            first.location,
            second.name,
            second.location
        ),
    };
    let is_floor = |layer: &Layer| layer.name() == Some(&named.name);
    for level in &mut scene.levels {
        let first = level.layers.iter().position(is_floor);
        for (number, layer) in level.layers.iter_mut().enumerate() {
            layer.is_over_floor = first.map_or(layer.front, |first| number > first);
        }
        (level.floor, level.layers) = std::mem::take(&mut level.layers)
            .into_iter()
            .partition(is_floor);
    }

    let motion = |it: &Layer| {
        (
            it.parallax,
            it.front,
            it.period.map(|period| period.is_some()),
        )
    };
    for layer in scene.levels.iter().flat_map(|level| &level.floor) {
        let (name, location) = (&named.name, &layer.named.as_ref().unwrap_or(named).location);
        ensure!(
            scene.floor().map(motion) == Some(motion(layer)),
            "{location}: `{name}` turns as one picture; give all its layers, in all levels, one `parallax`, `front` and `repeat`"
        );
        if let Some(period) = layer
            .period
            .into_iter()
            .flatten()
            .find(|it| !it.is_power_of_two())
        {
            bail!(
                "{location}: `{name}` repeats every {period} pixels, and a layer that turns can repeat only at a power of two; \
                 make it {} or {} pixels long, or remove `repeat`",
                period.next_power_of_two() / 2,
                period.next_power_of_two()
            );
        }
    }
    Ok(())
}

/// Leaves `starts_overlay` set only where a translucent layer needs a plane of its own. Until now it has marked each
/// layer that was not blended with those before it as it loaded.
pub fn find_overlays(scene: &mut Scene) {
    let translucent: BTreeSet<_> = (scene.clips_in_use().into_iter())
        .filter(|&it| scene.clips[it].is_translucent())
        .collect();
    let map_is_translucent = scene
        .possible_cells()
        .filter_map(|cell| cell.tile)
        .any(|it| translucent.contains(&it));
    for level in &mut scene.levels {
        let mut is_due = true;
        for number in 0..level.layers.len() {
            is_due |= number > 0 && !level.layers[number].joins(&level.layers[number - 1]);
            let layer = &mut level.layers[number];
            let is_translucent = (layer.shows_map && map_is_translucent)
                || layer
                    .patches
                    .iter()
                    .any(|it| translucent.contains(&it.clip));
            layer.starts_overlay = is_due && is_translucent;
            is_due &= !is_translucent;
        }
    }
    while let Some((level, layer)) = extra_overlay(scene) {
        make_opaque(scene, level, layer);
    }
}

/// Returns the level and the layer of an overlay that the engine has no blender or no time for.
fn extra_overlay(scene: &Scene) -> Option<(usize, usize)> {
    // An overlay that scrolls with the layer below it would need no plane of its own if it were opaque.
    let most_planes = match (scene.scale, scene.script.paints()) {
        (1, paints) => 4 - usize::from(paints),
        (2, paints) => 7 - 2 * usize::from(paints),
        _ => 8,
    };
    // Each blender serves one side of the sprites and of the floor, in all levels.
    let mut blenders = BTreeMap::new();
    for (number, Level { layers, .. }) in scene.levels.iter().enumerate() {
        let shown: Vec<_> = (0..layers.len())
            .filter(|&it| is_shown(&layers[it], &scene.levels[number], scene))
            .collect();
        let pairs = || {
            shown
                .windows(2)
                .map(|pair| (pair[1], &layers[pair[1]], &layers[pair[0]]))
        };
        if pairs()
            .filter(|(_, layer, below)| !layer.joins(below))
            .count()
            >= most_planes
            && let Some((extra, ..)) =
                pairs().find(|(_, layer, below)| layer.starts_overlay && layer.moves_with(below))
        {
            return Some((number, extra));
        }
        let mut own = BTreeMap::new();
        for (index, layer) in layers.iter().enumerate().filter(|it| it.1.starts_overlay) {
            let side = (layer.front, layer.is_over_floor);
            let count: &mut usize = own.entry(side).or_default();
            *count += 1;
            let most: &mut usize = blenders.entry(side).or_default();
            *most = (*most).max(*count);
            if blenders.values().sum::<usize>() > MAX_OVERLAYS {
                return Some((number, index));
            }
        }
    }
    None
}

fn is_shown(layer: &Layer, level: &Level, scene: &Scene) -> bool {
    let has_tiles =
        || scene.script.paints() || level.map.iter().any(|map| map.patches().next().is_some());
    !layer.patches.is_empty() || (layer.shows_map && has_tiles())
}

/// Makes each pixel of an overlay opaque or transparent, whichever is nearer.
fn make_opaque(scene: &mut Scene, level_number: usize, first: usize) {
    let level = &mut scene.levels[level_number];
    let length = 1 + level.layers[first..]
        .windows(2)
        .take_while(|pair| pair[1].joins(&pair[0]))
        .count();
    let (clips, mut made) = (&mut scene.clips, HashMap::new());
    let mut replace = |clip: &mut usize| {
        *clip = *made.entry(*clip).or_insert_with(|| {
            let opaque: Clip =
                clips[*clip].recolored(|pixel| with_opacity(pixel, opacity(pixel).round()));
            clips.push(opaque);
            clips.len() - 1
        });
    };
    let mut has_map = false;
    for layer in &mut level.layers[first..][..length] {
        (layer.starts_overlay, has_map) = (false, has_map || layer.shows_map);
        layer
            .patches
            .iter_mut()
            .for_each(|it| replace(&mut it.clip));
    }
    if has_map {
        let of_kinds = scene.tile_kinds.iter_mut().map(|kind| &mut kind.cell);
        let cells = level
            .map
            .iter_mut()
            .flat_map(|map| &mut map.cells)
            .chain(of_kinds);
        cells
            .filter_map(|cell| cell.tile.as_mut())
            .for_each(replace);
    }
    scene.warnings.push(format!(
        "level {} has more see-through layers than the engine has time or blenders for, so layer {} from the back is opaque \
         where it is at least half so. To choose, merge some or make them opaque.",
        level_number + 1,
        first + 1
    ));
}
