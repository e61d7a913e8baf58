//! Models how a standing sprite keeps to its carrier during a move.

use crate::body::{Body, PIXEL, across_seam};
use scene::{Scene, TOP_SPEED};

/// Keeps a sprite still on a movable carrier, and sinks it a pixel into an immovable one. A sprite that has
/// jumped, or rides, lets go.
pub fn hold(scene: &Scene, bodies: &mut [Body], rider: usize) {
    let Some(carrier) = bodies[rider]
        .behaviour_state
        .carrier
        .filter(|_| !bodies[rider].absent)
    else {
        return;
    };
    let (is_immovable, speed) = (
        bodies[carrier.slot].sprite.immovable,
        bodies[carrier.slot].velocity[1],
    );
    let body = &mut bodies[rider];
    let is_there = across_seam(scene, body.span(1).end - carrier.anchor[1]) == 0;
    let stands = carrier.is_stood_on && body.velocity[1] >= 0 && is_there;
    if stands && is_immovable {
        let pixels = speed.unsigned_abs().div_ceil(PIXEL as u32) as i32 + 1;
        body.velocity[1] = body.velocity[1].max(pixels * PIXEL).min(TOP_SPEED);
    } else if stands {
        body.velocity[1] = -i32::from(body.sprite.behaviour.gravity);
    }
    let flies = body
        .sprite
        .behaviour
        .player
        .is_some_and(|player| player.steers[1]);
    if !stands || flies || scene.carrying.passes == 0 {
        body.behaviour_state.carrier = None;
    }
}
