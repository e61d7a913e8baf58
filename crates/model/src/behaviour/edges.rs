//! Models sprites that leave the world.

use crate::body::{Body, PIXEL};
use scene::{Archetype, AtEdge, LONGEST_CARRY, Scene};

/// Returns how many pixels the sprite has come along `axis` since the edges were last checked.
pub fn shift(body: &Body, axis: usize) -> i32 {
    body.behaviour_state.last_corner[axis].map_or(0, |last| body.corner()[axis] - last)
}

/// Returns the way that the sprite is going along `axis`, as −1, 0 or 1.
pub fn heading(body: &Body, axis: usize) -> i32 {
    match (shift(body, axis), body.velocity[axis]) {
        (shift, 0) => shift.signum(),
        (shift, _) if (1..=LONGEST_CARRY).contains(&shift.abs()) => shift.signum(),
        (_, velocity) => velocity.signum(),
    }
}

/// Wraps or removes a sprite that has gone wholly out of the world.
pub fn leave(scene: &Scene, body: &mut Body) {
    for axis in 0..2 {
        if body.absent || !body.sprite.behaviour.passes_edge(axis) {
            continue;
        }
        let length = body.sprite.drawn_size()[axis] as i32;
        let world = scene.extent.world[axis] as i32;
        let (drawn, sign) = (body.drawn_position(axis), heading(body, axis));
        let start = drawn.div_euclid(PIXEL);
        if (sign < 0 && start + length <= 0) || (sign > 0 && start >= world) {
            match body.sprite.behaviour.on_edge[axis] {
                AtEdge::Wrap => {
                    body.set_drawn_position(scene, axis, drawn - sign * (world + length) * PIXEL)
                }
                _ => body.absent = true,
            }
        }
        if scene.may_be_carried_out(&Archetype::of(&body.sprite), axis) {
            body.behaviour_state.last_corner[axis] = Some(body.corner()[axis]);
        }
    }
}
