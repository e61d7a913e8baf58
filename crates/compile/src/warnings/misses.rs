//! Finds the sprites that can tunnel through each other between two steps.
//!
//! Pairs are tested only where a step leaves them. Two sprites skip past each other if, along some
//! axis, they close by their combined size or more in one step.

use scene::{Look, Response, Scene, Sprite};

pub struct Miss {
    pub pair: [usize; 2],
    /// The closing speed and the combined size are in pixels.
    pub closing: usize,
    pub size: usize,
}

pub fn misses(scene: &Scene) -> impl Iterator<Item = Miss> {
    let (pools, driven) = (speed_pools(scene), scene.script.driven());
    let axis_motions = [0, 1].map(|axis| AxisMotion::of_all(scene, &pools, &driven, axis));
    let pairs = (0..scene.sprites.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
    pairs.filter_map(move |pair| {
        let sprites = pair.map(|index| &scene.sprites[index]);
        scene.responses[sprites[0].group][sprites[1].group]?;
        [0, 1].into_iter().find_map(|axis| {
            let [a, b] = pair.map(|index| &axis_motions[axis][index]);
            let is_ever_in_line = pair
                .iter()
                .any(|&index| axis_motions[1 - axis][index].can_move())
                || are_in_line(scene, sprites, 1 - axis);
            let (closing, size) = (a.closing(b), a.extent + b.extent);
            (is_ever_in_line && closing >= size).then_some(Miss {
                pair,
                closing,
                size,
            })
        })
    })
}

/// This describes how one sprite can move along one axis. Speeds are in sixteenths.
struct AxisMotion {
    /// This is the sprite's velocity, if nothing can ever change it.
    steady: Option<i32>,
    fastest: usize,
    /// This gives the pool of sprites that it swaps speeds with, and the second highest speed in that pool.
    pool: Option<(usize, usize)>,
    /// A spawn or a push can put the sprite where its own speed would not take it.
    is_put: bool,
    /// This is the smallest size of the part of the sprite that can be hit.
    extent: usize,
}

impl AxisMotion {
    fn of_all(scene: &Scene, pools: &[usize], driven: &[(usize, usize)], axis: usize) -> Vec<Self> {
        // Gravity and rules may give a sprite any speed.
        let is_driven = |form: &Sprite| {
            (axis == 1 && form.behaviour.gravity != 0)
                || form.kind.is_some_and(|kind| driven.contains(&(kind, axis)))
        };
        let speed = |form: &Sprite| match (form.behaviour.player, form.behaviour.chase) {
            (Some(player), _) if player.steers[axis] => player.speed,
            _ if is_driven(form) => i8::MAX.unsigned_abs(),
            (_, Some(chase)) => chase.speed.unsigned_abs(),
            _ => form.velocity[axis].unsigned_abs(),
        };
        let own = |slot: &Sprite| usize::from(scene.forms_of(slot).map(speed).fold(0, u8::max));
        let (mut speeds, mut members) = (
            vec![Vec::new(); pools.len()],
            vec![0; scene.responses.len()],
        );
        for (member, &pool) in scene.sprites.iter().zip(pools) {
            // A player keeps its speed after passing it on, so that speed counts twice.
            speeds[pool]
                .extend([own(member)].repeat(1 + usize::from(member.behaviour.player.is_some())));
            members[member.group] += 1;
        }
        (speeds.iter_mut()).for_each(|speeds| speeds.sort_unstable_by(|a, b| b.cmp(a)));
        let has_walls = scene.solid_edges || scene.map().is_some();

        let axis_motion = |(sprite, &pool): (&Sprite, &usize)| {
            let speeds = &speeds[pool];
            let draws = speeds.len() > 1 && sprite.behaviour.player.is_none();
            // Two members of a group are enough to stand for any more.
            let with_group = |(group, &count): (usize, &usize)| {
                let others = count - usize::from(group == sprite.group);
                std::iter::repeat_n(scene.responses[sprite.group][group], others.min(2))
            };
            let responses: Vec<_> = (members.iter().enumerate().flat_map(with_group).flatten())
                .filter(|&response| response != Response::None && !sprite.immovable)
                .collect();
            let is_steady = !has_walls
                && responses.is_empty()
                && sprite.behaviour.player.is_none()
                && (!scene.is_scripted || scene.script.is_only_roles)
                && !is_driven(sprite);
            Self {
                steady: is_steady.then_some(sprite.velocity[axis].into()),
                fastest: if draws { speeds[0] } else { own(sprite) },
                pool: draws.then(|| (pool, speeds[1])),
                is_put: sprite.absent
                    || (responses.contains(&Response::PushOut) && responses.len() > 1),
                extent: extent(scene, sprite, axis),
            }
        };
        scene.sprites.iter().zip(pools).map(axis_motion).collect()
    }

    fn can_move(&self) -> bool {
        self.fastest > 0 || self.is_put
    }

    /// Returns the most whole pixels by which the two sprites can close in one step.
    fn closing(&self, other: &Self) -> usize {
        if let Some((a, b)) = self.steady.zip(other.steady) {
            let gain = |fast: i32, slow: i32| (fast + 15).div_euclid(16) - slow.div_euclid(16);
            return gain(a, b).max(gain(b, a)) as usize;
        }
        let second = match self.pool {
            Some((_, second)) if self.pool == other.pool => second,
            _ => other.fastest,
        };
        self.fastest.div_ceil(16) + second.div_ceil(16)
    }
}

/// For each sprite, returns the lowest index among the sprites that can pass it a velocity, however
/// indirectly.
fn speed_pools(scene: &Scene) -> Vec<usize> {
    let swaps = |a: &Sprite, b: &Sprite| {
        let response = scene.responses[a.group][b.group];
        let is_swap = matches!(
            response,
            Some(Response::Elastic | Response::PushOut | Response::Rollback)
        );
        is_swap && !a.immovable && !b.immovable
    };
    let mut pools: Vec<_> = (0..scene.sprites.len()).collect();
    for (b, second) in scene.sprites.iter().enumerate() {
        for (a, first) in scene.sprites[..b].iter().enumerate() {
            let (kept, merged) = (pools[a].min(pools[b]), pools[a].max(pools[b]));
            if kept != merged && swaps(first, second) {
                pools
                    .iter_mut()
                    .filter(|pool| **pool == merged)
                    .for_each(|pool| *pool = kept);
            }
        }
    }
    pools
}

/// Returns whether the two boxes overlap along `axis` at their starting positions.
pub fn are_in_line(scene: &Scene, [a, b]: [&Sprite; 2], axis: usize) -> bool {
    let starts_inside = |a: &Sprite, b: &Sprite| {
        let [a_start, b_start] = [a, b].map(|sprite| sprite.pixel(axis));
        (a_start + scene.extent.wrap_size - b_start) % scene.extent.wrap_size < b.size[axis]
    };
    starts_inside(a, b) || starts_inside(b, a)
}

/// Returns the size of the sprite's box or, with pixel collisions, the least span of its opaque pixels.
fn extent(scene: &Scene, sprite: &Sprite, axis: usize) -> usize {
    let (Look::Image { sheet, .. }, true) = (&sprite.look, scene.pixel_exact) else {
        return sprite.size[axis];
    };
    sheet.least_extent.unwrap_or(sprite.size)[axis]
}
