//! Models a sprite that is still inside a pusher: it is pushed out, or it is crushed and the pusher gives way.

use super::World;
use super::carrying::{are_in_line, gaps};
use super::contacts::{rectangle_at_start, side};
use crate::body::{Body, across_seam};
use crate::motion::is_stopped_by;
use scene::{OnWall, Scene, Side, Solid, Target};

pub fn can_push(scene: &Scene, pusher: &Body, pushed: &Body) -> bool {
    pusher.sprite.is_pusher
        && pusher.sprite.solid != Some(Solid::OnTop)
        && is_stopped_by(scene, pushed, pusher)
}

impl World {
    /// Pushes sprites out of the way of the pushers that rules have moved.
    pub fn push_after_rules(&mut self) {
        if !self.scene.carrying.pushes_by_rules {
            return;
        }
        let placed = self.scene.script.placed.clone();
        let is_placed = |it: &Body| placed.iter().any(|(kind, _)| Some(*kind) == it.sprite.kind);
        for pushed in 0..self.bodies.len() {
            for pusher in 0..self.bodies.len() {
                if is_placed(&self.bodies[pusher])
                    && can_push(&self.scene, &self.bodies[pusher], &self.bodies[pushed])
                {
                    self.squeeze(pushed, pusher);
                }
            }
        }
    }

    fn overlap(&self, a: usize, b: usize) -> bool {
        let (a, b) = (&self.bodies[a], &self.bodies[b]);
        !a.is_gone() && !b.is_gone() && (0..2).all(|axis| are_in_line(&self.scene, a, b, axis))
    }

    pub fn squeeze(&mut self, pushed: usize, pusher: usize) {
        let [own, other] = [pushed, pusher].map(|it| rectangle_at_start(&self.bodies[it]));
        let Some(Side { axis, sign }) =
            side(&self.scene, &own, &other).filter(|_| self.overlap(pushed, pusher))
        else {
            return;
        };
        let advance = sign
            * across_seam(
                &self.scene,
                self.bodies[pusher].corner()[axis] - other[axis].start,
            );
        let depth = |it: &Self| {
            -gaps(&it.scene, &it.bodies[pushed], &it.bodies[pusher], axis)[usize::from(sign > 0)]
        };
        let pixels = sign * depth(self);
        if advance <= 0 || self.search(pushed).slide(axis, pixels) {
            return;
        }
        let on_wall = self.bodies[pusher].sprite.behaviour.on_wall[axis];
        self.crush(pushed);
        if !self.overlap(pushed, pusher) {
            return;
        }
        let way_back = -sign * depth(self).min(advance);
        self.search(pusher).slide(axis, way_back);
        let velocity = &mut self.bodies[pusher].velocity[axis];
        match on_wall {
            OnWall::Bounce if velocity.signum() == sign => *velocity = -*velocity,
            OnWall::Stop if velocity.signum() == sign => *velocity = 0,
            _ => {}
        }
    }

    /// Runs the sprite's rules for being crushed, unless it was crushed in the step before too.
    pub fn crush(&mut self, sprite: usize) {
        let body = &mut self.bodies[sprite];
        if let (Some(kind), 0) = (
            body.sprite.kind,
            std::mem::replace(&mut body.behaviour_state.crushed, 2),
        ) {
            self.fire(sprite, kind, [0; 2], |_, contact| {
                contact.target == Target::Crush
            });
        }
    }
}
