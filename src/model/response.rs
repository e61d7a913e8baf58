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
    /// Positive while the centres draw together.
    closing_speed: i32,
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
        let (direction, depth) = if offset(centre(a), centre(b), WORLD * PIXEL) >= 0 {
            (1, a.size(axis) - gap)
        } else {
            (-1, b.size(axis) + gap)
        };
        Self {
            axis,
            direction,
            depth,
            closing_speed: direction * (speed(a) - speed(b)),
        }
    }

    fn closing(&self) -> bool {
        self.closing_speed > 0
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
                let approaching = least.closing() || (least.closing_speed == 0 && other.closing());
                if self.fresh && approaching {
                    negate(&mut pair, 0);
                    negate(&mut pair, 1);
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
                if self.apart_before && (self.fresh || has_player) {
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

fn negate(pair: &mut Pair, axis: usize) {
    for body in pair.iter_mut().filter(|body| !body.sprite.immovable) {
        body.velocity[axis] *= -1;
    }
}

/// Swaps a component; or, against an immovable sprite, bounces.
fn trade(pair: &mut Pair, axis: usize) {
    if pair.iter().any(|body| body.sprite.immovable) {
        negate(pair, axis);
    } else {
        let [a, b] = pair;
        std::mem::swap(&mut a.velocity[axis], &mut b.velocity[axis]);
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
