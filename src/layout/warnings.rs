//! Things that are legal in a scene, but may surprise its author.

use crate::scene::{Look, Response, Role, Scene, Sprite, WORLD_SIZE};

pub fn warnings(scene: &Scene) -> Vec<String> {
    let checks = [tunnelling, overrunning, deadly_start, invisible];
    checks.iter().filter_map(|check| check(scene)).collect()
}

/// The first two sprites of which `is_so` holds, given the response between them.
fn find_pair(
    scene: &Scene,
    is_so: impl Fn(&Sprite, &Sprite, Response) -> bool,
) -> Option<(usize, usize)> {
    let sprites = || scene.sprites.iter().enumerate();
    sprites().find_map(|(first, a)| {
        let matches = |b: &Sprite| {
            scene.responses[a.group][b.group].is_some_and(|response| is_so(a, b, response))
        };
        Some((first, sprites().position(|(_, b)| matches(b))?))
    })
}

fn overrunning(scene: &Scene) -> Option<String> {
    let (paddle, ball) = find_pair(scene, |a, b, response| {
        a.is_paddle() && !b.immovable && !matches!(response, Response::None | Response::PushOut)
    })?;
    Some(format!(
        "sprite {paddle} is immovable and moves, so it can run through sprite {ball} when that is slower. Give them the response \"push-out\"."
    ))
}

fn deadly_start(scene: &Scene) -> Option<String> {
    let starts_inside = |a: &Sprite, b: &Sprite, axis: usize| {
        let [a_start, b_start] = [a, b].map(|sprite| usize::from(sprite.position[axis] / 16));
        (a_start + WORLD_SIZE - b_start) % WORLD_SIZE < b.size[axis]
    };
    let (_, hazard) = find_pair(scene, |a, b, _| {
        let overlaps = |axis| starts_inside(a, b, axis) || starts_inside(b, a, axis);
        a.player_speed.is_some() && b.role == Some(Role::Hazard) && overlaps(0) && overlaps(1)
    })?;
    Some(format!(
        "the player starts on sprite {hazard}, which is a hazard. Move one of them."
    ))
}

fn invisible(scene: &Scene) -> Option<String> {
    scene.sprites.iter().find_map(|sprite| {
        let Look::Image { sheet, .. } = &sprite.look else {
            return None;
        };
        let mut pixels = sheet.frames.iter().flat_map(|frame| &frame.pixels);
        pixels.all(Option::is_none).then(|| {
            format!(
                "{} is invisible: every pixel is more than half transparent.",
                sheet.name
            )
        })
    })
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
