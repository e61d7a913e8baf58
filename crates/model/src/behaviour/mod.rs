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
use scene::{Pads, Scene};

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
    for body in bodies.iter_mut().filter(|body| !body.absent) {
        jumping::jump(scene, body, input);
        steering::steer(scene, body, input.now);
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
    let (drawn, before) = (body.drawn_position(0), body.pixel(0));
    if let Some(faces_left) = body.sprite.behaviour.faces_left
        && !body.absent
        && body.velocity[0] != 0
    {
        body.flip[0] = faces_left != (body.velocity[0] < 0);
        if body.sprite.behaviour.turns_its_box() {
            body.set_drawn_position(scene, 0, drawn);
        }
    }
    offset(body.pixel(0), before, body.wrap_size)
}
