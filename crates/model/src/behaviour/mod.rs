//! Models the built-in behaviours, which sprites follow without any rule.

mod carrying;
mod chasing;
mod players;

use super::body::{Body, PIXEL};
pub use carrying::{are_bound, carry};
use scene::{AtEdge, Pads, Scene};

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
        players::jump(body, input);
        carrying::press_on_carrier(body);
        players::find_gaps(scene, body, input.now);
    }
    for index in 0..bodies.len() {
        if let (Some(chase), false) = (bodies[index].sprite.behaviour.chase, bodies[index].absent) {
            let target = bodies.iter().find(|body| body.is_a(chase.kind));
            bodies[index].velocity = chasing::velocity(scene, &bodies[index], chase, target);
        }
    }
}

/// Wraps or removes a sprite that has gone wholly out of the world.
pub fn leave(scene: &Scene, body: &mut Body) {
    for axis in 0..2 {
        let length = body.sprite.drawn_size()[axis] as i32;
        let world = scene.extent.world[axis] as i32;
        let (drawn, sign) = (body.drawn_position(axis), body.velocity[axis].signum());
        let start = drawn.div_euclid(PIXEL);
        let is_out = (sign < 0 && start + length <= 0) || (sign > 0 && start >= world);
        match body.sprite.behaviour.on_edge[axis] {
            _ if body.absent || !is_out => {}
            AtEdge::Wrap => {
                body.set_drawn_position(scene, axis, drawn - sign * (world + length) * PIXEL)
            }
            AtEdge::Remove => body.absent = true,
            AtEdge::Blocked(_) => {}
        }
    }
}

pub fn face(body: &mut Body) {
    if let Some(faces_left) = body.sprite.behaviour.faces_left
        && !body.absent
        && body.velocity[0] != 0
    {
        body.flip[0] = faces_left != (body.velocity[0] < 0);
    }
}
