//! Works out along which axes each sprite can ever move.

use scene::{Response, Scene, Sprite};

pub struct Reach<'a> {
    scene: &'a Scene,
    /// For each group, this says whether a collision response may push its sprites.
    is_pushed: Vec<bool>,
    may_embed: bool,
    has_slopes: bool,
}

impl<'a> Reach<'a> {
    pub fn of(scene: &'a Scene) -> Self {
        let responds = |response: &Option<Response>| {
            matches!(
                response,
                Some(Response::Elastic | Response::PushOut | Response::Rollback)
            )
        };
        Self {
            scene,
            may_embed: scene.may_embed(),
            has_slopes: scene.has_slopes(),
            is_pushed: (scene.responses.iter().map(|row| row.iter().any(responds))).collect(),
        }
    }

    /// Returns whether the slot that starts as `sprite` can ever change position along `axis`.
    pub fn can_move(&self, sprite: &Sprite, axis: usize) -> bool {
        let moves = |form: &Sprite| {
            let behaviour = &form.behaviour;
            behaviour.player.is_some_and(|player| player.steers[axis])
                || (axis == 1 && behaviour.falls())
                || behaviour.chase.is_some()
                || (behaviour.is_fixed && self.scene.extent.scrolls())
                || form.kind.is_some_and(|kind| self.scene.script.driven.contains(&(kind, axis)))
                || (self.scene.carrying.stacks && behaviour.lands())
                || self.scene.rides.iter().any(|&[rider, _]| rider == form.group)
                || (!form.immovable && self.is_pushed[form.group])
                // A change of shape moves the hit box, and can make an edge of the world displace it.
                || (form.size[axis], form.inset(axis)) != (sprite.size[axis], sprite.inset(axis))
        };
        // A sprite that is put in a wall may leave it in any direction.
        self.may_embed
            || self.has_slopes
            || sprite.absent
            || sprite.shares_slot
            || sprite.velocity[axis] != 0
            || self.scene.forms_of(sprite).any(moves)
    }
}
