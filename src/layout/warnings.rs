//! Things that are legal in a scene, but may surprise its author.

use crate::scene::{Response, Scene, Sprite};

pub fn warnings(scene: &Scene) -> Vec<String> {
    tunnelling(scene).into_iter().collect()
}

/// Pairs are tested only where a step leaves them. Two sprites skip past each other if they close
/// by their combined size or more in one step.
fn tunnelling(scene: &Scene) -> Option<String> {
    let sprites = &scene.sprites;
    let top_speeds = [0, 1].map(|axis| top_speeds(scene, axis));
    let mut risks = (0..sprites.len())
        .flat_map(|b| (0..b).map(move |a| (a, b)))
        .filter(|&(a, b)| scene.responses[sprites[a].group][sprites[b].group].is_some())
        .filter_map(|(a, b)| {
            [0, 1].into_iter().find_map(|axis| {
                let closing = top_speeds[axis][a].div_ceil(16) + top_speeds[axis][b].div_ceil(16);
                let size = sprites[a].size[axis] + sprites[b].size[axis];
                (closing >= size).then_some((a, b, closing, size))
            })
        });
    let (a, b, closing, size) = risks.next()?;
    let others = match risks.count() {
        0 => String::new(),
        count => format!(" (as can {count} more pairs)"),
    };
    Some(format!(
        "sprites {a} and {b} can pass through each other between two steps{others}: they can \
         close by {closing} pixels a frame, and together are {size} across. Make them larger or \
         slower."
    ))
}

/// The fastest that each sprite can go along `axis`, in sixteenths, given that responses pass
/// velocities on.
fn top_speeds(scene: &Scene, axis: usize) -> Vec<usize> {
    let own = |sprite: &Sprite| {
        usize::from(
            sprite
                .player_speed
                .unwrap_or(sprite.velocity[axis].unsigned_abs()),
        )
    };
    let trades = |sprite: &Sprite| {
        let swaps = [Response::Elastic, Response::PushOut, Response::Rollback].map(Some);
        !sprite.immovable
            && scene.responses[sprite.group]
                .iter()
                .any(|r| swaps.contains(r))
    };
    let traded = scene
        .sprites
        .iter()
        .filter(|s| trades(s))
        .map(own)
        .max()
        .unwrap_or(0);
    let top = |sprite: &Sprite| {
        if trades(sprite) && sprite.player_speed.is_none() {
            traded
        } else {
            own(sprite)
        }
    };
    scene.sprites.iter().map(top).collect()
}
