//! What two sprites do when they collide.

use super::body::{Body, PIXEL, WORLD, offset};
use super::contact::boxes_overlap;
use super::motion::slide;
use crate::scene::{Response, Scene};

type Pair<'a> = [&'a mut Body; 2];

pub struct Meeting<'a> {
    pub response: Response,
    /// They did not collide in the step before.
    pub fresh: bool,
    pub apart_before: bool,
    /// The two before their moves.
    pub before: [&'a Body; 2],
}

/// How an overlapping pair lies along one axis.
struct Overlap {
    axis: usize,
    /// +1 if the second sprite's centre is at or past the first's, else −1.
    direction: i32,
    depth: i32,
    /// Each sprite's speed towards the other.
    towards: [i32; 2],
    /// Counting fractions, they overlap by less than a pixel.
    grazing: bool,
}

impl Overlap {
    fn of([a, b]: &Pair, axis: usize) -> Self {
        let centre = |body: &Body| body.position[axis] + body.size(axis) * PIXEL / 2;
        let speed = |body: &Body| {
            if body.sprite.immovable {
                0
            } else {
                body.velocity[axis]
            }
        };
        let gap = offset(a.pixel(axis), b.pixel(axis), WORLD);
        let between = offset(centre(a), centre(b), WORLD * PIXEL);
        let (direction, depth) = if between >= 0 {
            (1, a.size(axis) - gap)
        } else {
            (-1, b.size(axis) + gap)
        };
        Self {
            axis,
            direction,
            depth,
            towards: [direction * speed(a), -direction * speed(b)],
            grazing: (a.size(axis) + b.size(axis)) * PIXEL / 2 - between.abs() < PIXEL,
        }
    }

    fn closing_speed(&self) -> i32 {
        self.towards.iter().sum()
    }

    fn closing(&self) -> bool {
        self.closing_speed() > 0
    }
}

impl Meeting<'_> {
    pub fn resolve(&self, scene: &Scene, mut pair: Pair) {
        if !boxes_overlap(pair[0], pair[1]) {
            return;
        }
        let mut axes = [0, 1].map(|axis| Overlap::of(&pair, axis));
        axes.sort_by_key(|overlap| (overlap.depth, !overlap.closing()));
        let [least, other] = axes;
        let both_movable = pair.iter().all(|body| !body.sprite.immovable);

        match self.response {
            Response::None => {}
            Response::Reverse => {
                let approach = if least.closing_speed() == 0 {
                    other
                } else {
                    least
                };
                if self.fresh && approach.closing() {
                    reverse(pair, &approach);
                }
            }
            Response::Elastic | Response::PushOut => {
                let parted =
                    self.response == Response::PushOut && push_apart(scene, &mut pair, &least);
                if least.closing() && (both_movable || self.fresh || parted) {
                    trade(&mut pair, least.axis);
                }
            }
            Response::Rollback => {
                let has_player = pair.iter().any(|body| body.sprite.player_speed.is_some());
                let only_rounding = least.grazing && !least.closing() && !other.closing();
                if self.apart_before && (has_player || (self.fresh && !only_rounding)) {
                    for (body, before) in pair.iter_mut().zip(self.before) {
                        if !body.sprite.immovable {
                            body.position = before.position;
                        }
                    }
                    trade(&mut pair, 0);
                    trade(&mut pair, 1);
                }
            }
        }
    }
}

fn bounce(body: &mut Body, axis: usize) {
    if !body.sprite.immovable {
        body.turn(axis, -body.velocity[axis]);
    }
}

fn reverse(pair: Pair, approach: &Overlap) {
    let recoiling = pair.iter().any(|body| body.is_recoiling());
    for (body, towards) in pair.into_iter().zip(approach.towards) {
        if towards >= 0 || !recoiling {
            bounce(body, 0);
            bounce(body, 1);
        }
    }
}

/// Swaps a component; or, against an immovable sprite, bounces.
fn trade(pair: &mut Pair, axis: usize) {
    if pair.iter().any(|body| body.sprite.immovable) {
        pair.iter_mut().for_each(|body| bounce(body, axis));
    } else {
        let [a, b] = [pair[0].velocity[axis], pair[1].velocity[axis]];
        pair[0].turn(axis, b);
        pair[1].turn(axis, a);
    }
}

/// Returns whether there was room. If not, nothing moves.
fn push_apart(scene: &Scene, pair: &mut Pair, overlap: &Overlap) -> bool {
    let mut trial = [pair[0].clone(), pair[1].clone()];
    let mut rest = overlap.depth;
    let away = [-overlap.direction, overlap.direction];
    for (who, divisor) in [(0, 2), (1, 1), (0, 1)] {
        if !trial[who].sprite.immovable {
            rest -= slide(
                scene,
                &mut trial[who],
                overlap.axis,
                away[who] * (rest / divisor),
            )
            .abs();
        }
    }
    if rest == 0 {
        [*pair[0], *pair[1]] = trial;
    }
    rest == 0
}
