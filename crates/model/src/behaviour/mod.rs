//! Models the built-in behaviours, which sprites follow without any rule.

mod chasing;
mod climbing;
pub mod edges;
mod gaps;
mod holding;
mod jumping;
mod routes;
pub mod slopes;
mod steering;

use super::body::{Body, offset};
use scene::{Pads, Scene, Solid, TOP_SPEED};

/// This holds the buttons of the current step and of the one before.
#[derive(Clone, Copy, Default)]
pub struct Input {
    pub now: Pads,
    pub before: Pads,
}

impl Input {
    pub fn hold(self, buttons: Pads) -> bool {
        self.now.0 & buttons.0 != 0
    }

    pub fn press(self, buttons: Pads) -> bool {
        self.now.0 & !self.before.0 & buttons.0 != 0
    }

    pub fn release(self, buttons: Pads) -> bool {
        !self.now.0 & self.before.0 & buttons.0 != 0
    }
}

pub fn before_move(scene: &Scene, bodies: &mut [Body], input: Input) {
    for index in 0..bodies.len() {
        let carrier = bodies[index]
            .behaviour_state
            .carrier
            .filter(|it| it.is_stood_on);
        let is_on_ledge =
            carrier.is_some_and(|it| bodies[it.slot].sprite.solid == Some(Solid::OnTop));
        let body = &mut bodies[index];
        if body.absent {
            continue;
        }
        jumping::jump(scene, body, input, is_on_ledge);
        steering::steer(scene, body, input.now);
        if body.sprite.behaviour.has_own_gravity && !body.behaviour_state.is_climbing {
            body.velocity[1] = (body.velocity[1] + body.behaviour_state.extra_gravity)
                .clamp(-TOP_SPEED, TOP_SPEED);
        }
    }
    for rider in 0..bodies.len() {
        holding::hold(scene, bodies, rider);
    }
    for body in bodies.iter_mut().filter(|body| !body.absent) {
        gaps::find_gaps(scene, body, input.now);
    }
    for index in 0..bodies.len() {
        if let (Some(chase), false) = (bodies[index].sprite.behaviour.chase, bodies[index].absent) {
            let target = bodies.iter().find(|body| body.is_a(chase.kind));
            bodies[index].velocity = chasing::velocity(scene, &bodies[index], chase, target);
        }
    }
}

/// Mirrors a sprite that `faces` the way that it moves. Returns the way back to where its hit box was.
pub fn face(scene: &Scene, body: &mut Body) -> i32 {
    let before = body.pixel(0);
    if let Some(faces_left) = body.sprite.behaviour.faces_left
        && !body.absent
        && body.velocity[0] != 0
    {
        body.set_flip(scene, 0, faces_left != (body.velocity[0] < 0));
    }
    offset(body.pixel(0), before, body.wrap_size)
}
