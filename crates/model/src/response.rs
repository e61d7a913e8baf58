//! Models the collision responses.

use super::body::{Body, PIXEL};
use super::contact::overlap_along;
use super::manifold::{Manifold, Overlap};
use super::motion::slide;
use super::obstacles::Obstacles;
use scene::{Response, Scene, Solid};

/// A collision is a hit that is being resolved.
pub struct Collision<'a> {
    pub scene: &'a Scene,
    pub bodies: &'a mut [Body],
    pub pair: [usize; 2],
    pub response: Response,
    /// The sprites did not collide in the step before.
    pub fresh: bool,
    /// The sprites did not touch before this step's move. This is worked out only for `rollback`.
    pub apart_before: bool,
    /// The sprites have passed through each other.
    pub crossed: bool,
    /// The scene has sprites that go 8 pixels a frame or more.
    pub is_fast: bool,
    /// This counts the obstacle queries made so far.
    pub queries: usize,
}

impl Collision<'_> {
    fn both(&self) -> [&Body; 2] {
        self.pair.map(|index| &self.bodies[index])
    }

    fn at_wall(&self) -> bool {
        self.both().iter().any(|body| body.sprite.immovable)
    }

    pub fn resolve(&mut self) {
        let [a, b] = self.both();
        if !self.crossed && (!overlap_along(a, b, 0) || !overlap_along(a, b, 1)) {
            return;
        }
        let keeps_order =
            (self.fresh && self.scene.pixel_exact) || self.response == Response::PushOut;
        let manifold = Manifold::of([a, b], keeps_order);
        if self.response == Response::None || manifold.are_apart.contains(&Some(true)) {
            return;
        }
        let mut axes = manifold.by_side();
        let is_one_way = [a, b]
            .iter()
            .any(|it| it.sprite.solid == Some(Solid::OnTop));
        if is_one_way {
            axes.sort_by_key(|overlap| overlap.axis == 0);
            let lower = if axes[0].direction > 0 { b } else { a };
            if !manifold.were_apart[1] || !lower.sprite.immovable {
                return;
            }
        }
        let [along, other] = axes;
        match self.response {
            Response::None => {}
            Response::Reverse => self.reverse(if along.closing_speed() == 0 {
                other
            } else {
                along
            }),
            Response::Rollback => {
                let has_player = [a, b]
                    .iter()
                    .any(|body| body.sprite.behaviour.player.is_some());
                let only_rounding = along.grazing && !along.closing() && !other.closing();
                if self.apart_before && (has_player || (self.fresh && !only_rounding)) {
                    self.roll_back();
                }
            }
            Response::Elastic | Response::PushOut
                if manifold.entered()
                    && a.sprite.immovable != b.sprite.immovable
                    && !is_one_way =>
            {
                return self.swept_move(usize::from(a.sprite.immovable), &manifold);
            }
            Response::Elastic | Response::PushOut => self.bounce(along, manifold.entered()),
        }
        self.uncross();
    }

    /// Sends a pair that has crossed back to where it started, unless a push has done that. Returns whether it does.
    fn uncross(&mut self) -> bool {
        let goes_back = self.crossed && self.response != Response::PushOut;
        // A sprite that has just come out of an immovable one is not sent back in by a movable one.
        let stays_out = !self.at_wall() && self.response != Response::Rollback;
        for index in self.pair {
            let body = &mut self.bodies[index];
            if goes_back && !body.sprite.immovable && !(stays_out && body.was_pinned) {
                body.position = body.start;
            }
        }
        goes_back
    }

    /// Repeats the move of the pair's movable sprite, `who`, one axis at a time, with the immovable sprites
    /// as walls.
    fn swept_move(&mut self, who: usize, manifold: &Manifold) {
        let index = self.pair[who];
        let (scene, response) = (self.scene, Some(self.response));
        let mut probe = self.bodies[index].clone();
        if manifold.were_apart == [true; 2] && probe.pinned.contains(&true) {
            return;
        }
        let last = manifold.by_side()[0].axis;
        let mut is_stopped = false;
        for axis in [1 - last, last] {
            self.queries += 1;
            let obstacles = Obstacles::of(scene, self.bodies, &probe, response, false);
            if axis != last && obstacles.embeds(&probe) {
                if self.crossed {
                    break;
                }
                return self.bounce(manifold.by_depth[0], true);
            }
            let Some(stop) = obstacles.stop(&probe, axis, axis != last, self.is_fast) else {
                continue;
            };
            probe.shift(axis, -stop.side * stop.depth * PIXEL);
            let body = &self.bodies[index];
            let mut towards = [0; 2];
            towards[who] = i32::from(!body.pinned[axis]) * stop.side * body.velocity[axis];
            let wall = Overlap {
                axis,
                direction: if who == 0 { stop.side } else { -stop.side },
                depth: stop.depth,
                towards,
                grazing: false,
            };
            let fixed = self.both().map(|body| body.sprite.immovable);
            self.bounce_with(wall, fixed, true);
            is_stopped = true;
            if self.uncross() {
                probe = self.bodies[index].clone();
                probe.shift(axis, -stop.side * stop.depth * PIXEL);
            }
        }
        // The two straight lines can go round a sprite that the move itself crossed.
        if self.crossed && !is_stopped {
            self.bounce(manifold.by_side()[0], true);
            self.uncross();
        }
    }

    fn bounce(&mut self, overlap: Overlap, entered: bool) {
        let fixed = self.both().map(|body| body.is_fixed(overlap.axis));
        self.bounce_with(overlap, fixed, entered);
    }

    /// Applies the `elastic` response. For `push-out`, it pushes the sprites apart first.
    fn bounce_with(&mut self, overlap: Overlap, fixed: [bool; 2], entered: bool) {
        let pushed = self.response == Response::PushOut && self.push_apart(overlap, fixed);
        if overlap.closing() && (self.fresh || entered || pushed || !self.at_wall()) {
            self.exchange_velocities(overlap.axis, fixed, self.at_wall() && !pushed);
        }
    }

    /// Swaps the sprites' velocities along `axis`. If one sprite is immovable or pinned, the other negates
    /// its own.
    fn exchange_velocities(&mut self, axis: usize, fixed: [bool; 2], pins: bool) {
        let velocities = self.both().map(|body| body.velocity[axis]);
        for who in [0, 1].into_iter().filter(|&who| !fixed[who]) {
            let body = &mut self.bodies[self.pair[who]];
            let velocity = match fixed[1 - who] {
                true => -velocities[who],
                false => velocities[1 - who],
            };
            body.turn(axis, velocity);
            body.pinned[axis] = pins;
        }
    }

    fn roll_back(&mut self) {
        let fixed = self.both().map(|body| body.is_fixed(0) || body.is_fixed(1));
        for who in [0, 1].into_iter().filter(|&who| !fixed[who]) {
            let body = &mut self.bodies[self.pair[who]];
            body.position = body.start;
        }
        for axis in [0, 1] {
            self.exchange_velocities(axis, fixed, self.at_wall());
        }
    }

    fn reverse(&mut self, approach: Overlap) {
        if !(self.fresh || self.crossed) || !approach.closing() {
            return;
        }
        let at_wall = self.at_wall();
        let in_cooldown = self.both().iter().any(|body| body.is_in_cooldown());
        for (index, towards) in self.pair.into_iter().zip(approach.towards) {
            let body = &mut self.bodies[index];
            let is_trapped = body.is_trapped() && !at_wall;
            if body.is_fixed(0) || body.is_fixed(1) || (towards < 0 && (in_cooldown || is_trapped))
            {
                continue;
            }
            for axis in [0, 1]
                .into_iter()
                .filter(|&axis| !is_trapped || axis == approach.axis)
            {
                body.turn(axis, -body.velocity[axis]);
                body.pinned[axis] = at_wall;
            }
            body.reversals += usize::from(!at_wall);
        }
    }

    /// Pushes the sprites apart, and returns whether there was room. If there was not, nothing moves.
    fn push_apart(&mut self, overlap: Overlap, fixed: [bool; 2]) -> bool {
        let away = [-overlap.direction, overlap.direction];
        let mut trial = self.both().map(Body::clone);
        let mut share = overlap.depth / 2;
        for (turn, who) in [0, 1, 0].into_iter().enumerate() {
            trial[who] = self.bodies[self.pair[who]].clone();
            let body = &mut trial[who];
            let mut went = 0;
            if share > 0 && !fixed[who] {
                self.queries += 1;
                let obstacles = Obstacles::of(
                    self.scene,
                    self.bodies,
                    body,
                    None,
                    overlap.axis == 1 && away[who] > 0,
                );
                let pixels = obstacles.allow(body, overlap.axis, away[who] * share, self.at_wall());
                went = slide(self.scene, body, overlap.axis, pixels).abs();
            }
            if turn > 0 && went == share {
                for (index, body) in self.pair.into_iter().zip(trial) {
                    self.bodies[index] = body;
                }
                return true;
            }
            share = overlap.depth - went;
        }
        false
    }
}
