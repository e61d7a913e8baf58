//! Models obstacle queries, in which immovable sprites act as walls that stop a push or a swept move.

use super::body::{Body, PIXEL, offset};
use super::contact::overlap_along;
use scene::{Response, Scene, Solid};

/// No move takes a sprite more than this many pixels past an obstacle's face.
const DEEPEST_MOVE: i32 = 31;
const DEEPEST_FAST_MOVE: i32 = 127;

/// These are the immovable sprites with which one sprite has a response.
pub struct Obstacles<'a>(Vec<&'a Body>);

/// A stop is an obstacle's face that a sprite has gone past.
#[derive(Clone, Copy)]
pub struct Stop {
    /// This is +1 if the obstacle is on the side of larger coordinates, and otherwise −1.
    pub side: i32,
    pub depth: i32,
}

/// Returns how far `body` reaches past the near face of `obstacle`, taking the obstacle to lie on the given
/// `side`.
fn reach(body: &Body, obstacle: &Body, axis: usize, side: i32) -> Option<i32> {
    let gap = offset(body.pixel(axis), obstacle.pixel(axis), body.wrap_size);
    // An obstacle that is far away, perhaps across the wrap, is on neither side.
    (-256..256).contains(&gap).then(|| match side {
        1 => body.size(axis) - gap,
        _ => obstacle.size(axis) + gap,
    })
}

/// Returns [`reach`], but only if `body` was wholly outside that face before the move.
fn reach_from_outside(body: &Body, obstacle: &Body, axis: usize, side: i32) -> Option<i32> {
    let then = reach(&body.at_start(), &obstacle.at_start(), axis, side)?;
    reach(body, obstacle, axis, side).filter(|_| then <= 0)
}

impl<'a> Obstacles<'a> {
    /// Collects the obstacles of `body`. If `response` is given, only those with that response count.
    pub fn of(
        scene: &Scene,
        bodies: &'a [Body],
        body: &Body,
        response: Option<Response>,
        with_ledges: bool,
    ) -> Self {
        let is_wall = |other: &&Body| {
            let theirs = scene.responses[body.sprite.group][other.sprite.group];
            let responds = theirs.is_some_and(|theirs| theirs != Response::None);
            let is_ledge = other.sprite.solid == Some(Solid::OnTop);
            other.sprite.immovable
                && (with_ledges || !is_ledge)
                && !crate::rules::is_held_by_ledge(scene, body, other)
                && !other.absent
                && responds
                && (response.is_none() || response == theirs)
        };
        Self(bodies.iter().filter(is_wall).collect())
    }

    /// Returns whether `body` overlaps one obstacle both before and after the move.
    pub fn embeds(&self, body: &Body) -> bool {
        let holds = |obstacle: &&Body| {
            let (body_then, obstacle_then) = (body.at_start(), obstacle.at_start());
            let always = |axis| {
                overlap_along(body, obstacle, axis)
                    && overlap_along(&body_then, &obstacle_then, axis)
            };
            always(0) && always(1)
        };
        self.0.iter().any(holds)
    }

    /// Returns the deepest face that stops the move of `body` along `axis`. On the other axis, the `first`
    /// half of a swept move uses the positions from before the move, and the second half uses the current
    /// ones.
    pub fn stop(&self, body: &Body, axis: usize, first: bool, is_fast: bool) -> Option<Stop> {
        let deepest = if is_fast {
            DEEPEST_FAST_MOVE
        } else {
            DEEPEST_MOVE
        };
        let in_line = |obstacle: &&&Body| match first {
            true => overlap_along(&body.at_start(), &obstacle.at_start(), 1 - axis),
            false => overlap_along(body, obstacle, 1 - axis),
        };
        let stops = self.0.iter().filter(in_line).flat_map(|obstacle| {
            [1, -1].into_iter().filter_map(|side| {
                let depth = reach_from_outside(body, obstacle, axis, side)?;
                let is_of_a_move = (1..=deepest).contains(&depth);
                is_of_a_move.then_some(Stop { side, depth })
            })
        });
        stops.min_by_key(|stop| -stop.depth)
    }

    /// Returns how much of a push of `pixels` along `axis` the obstacles allow. A push out of an immovable
    /// sprite is stopped only by obstacles that `body` was outside before the move, so the sprite can always
    /// go back.
    pub fn allow(&self, body: &Body, axis: usize, pixels: i32, out_of_wall: bool) -> i32 {
        let side = pixels.signum();
        let mut pushed = body.clone();
        pushed.shift(axis, pixels * PIXEL);
        let excess = |obstacle: &&Body| {
            if !overlap_along(body, obstacle, 1 - axis) {
                return None;
            }
            if out_of_wall {
                return reach_from_outside(&pushed, obstacle, axis, side);
            }
            let is_past = reach(body, obstacle, axis, side)? >= body.size(axis);
            reach(&pushed, obstacle, axis, side).filter(|_| !is_past)
        };
        let excess = self.0.iter().filter_map(excess).max().unwrap_or(0);
        pixels - side * excess.clamp(0, pixels.abs())
    }
}
