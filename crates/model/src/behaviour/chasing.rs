//! Models `chase`, in the open and in mazes.

use super::routes::Routes;
use crate::body::{Body, PIXEL};
use crate::grid::Grid;
use crate::motion::{cells_under, is_blocked};
use scene::{Chase, Route, Scene};

/// The directions are up, left, down and right. A tie goes to the earlier one.
const WAYS: [(usize, i32); 4] = [(1, -1), (0, -1), (1, 1), (0, 1)];

pub fn velocity(scene: &Scene, body: &Body, chase: Chase, target: Option<&Body>) -> [i32; 2] {
    let speed = i32::from(chase.speed);
    let centre =
        |body: &Body, axis: usize| body.corner()[axis] * PIXEL + body.size(axis) * PIXEL / 2;
    let mut velocity = [0; 2];
    if let Some(target) = target {
        let pull = [0, 1].map(|axis| (centre(target, axis) - centre(body, axis)) * speed.signum());
        velocity = match scene.map() {
            Some(_)
                if scene.runs_mazes(&body.sprite.behaviour)
                    && !(chase.cuts_across() && is_floor_open(scene, [body, target])) =>
            {
                let routes = || {
                    (chase.route == Route::Shortest).then(|| Routes::between(scene, body, target))
                };
                through_maze(scene, body, pull, speed.abs(), routes)
            }
            _ if speed > 0 => [0, 1].map(|axis| {
                let wanted = i32::from(pull[axis].abs() >= PIXEL) * pull[axis].clamp(-speed, speed);
                match scene.runs_mazes(&body.sprite.behaviour) {
                    true => within_rectangle([body, target], axis, wanted),
                    false => wanted,
                }
            }),
            _ => pull.map(|pull| if pull < 0 { speed } else { -speed }),
        };
    }
    if body.sprite.behaviour.falls() {
        velocity[1] = body.velocity[1];
    }
    velocity
}

/// Limits a speed so that the chaser stays in the rectangle round it and its target, until it is level with it.
fn within_rectangle([chaser, target]: [&Body; 2], axis: usize, speed: i32) -> i32 {
    let (own, other) = (chaser.span(1 - axis), target.span(1 - axis));
    if own.start < other.end && other.start < own.end {
        return speed;
    }
    let (own, other) = (chaser.span(axis), target.span(axis));
    speed.clamp(
        (other.start - own.start).min(0) * PIXEL,
        (other.end - own.end).max(0) * PIXEL,
    )
}

fn is_floor_open(scene: &Scene, [a, b]: [&Body; 2]) -> bool {
    let corner = [0, 1].map(|axis| a.span(axis).start.min(b.span(axis).start));
    let size = [0, 1].map(|axis| a.span(axis).end.max(b.span(axis).end) - corner[axis]);
    let sight = scene.sight();
    (0..2).all(|axis| size[axis] <= sight[axis] as i32)
        && !cells_under(scene, corner, size).any(|(_, cell)| cell.solid)
}

fn through_maze(
    scene: &Scene,
    body: &Body,
    pull: [i32; 2],
    speed: i32,
    routes: impl FnOnce() -> Option<Routes>,
) -> [i32; 2] {
    let grid = Grid::of(scene);
    let line_before = |position: i32| grid.start(position.div_euclid(PIXEL)) * PIXEL;
    let to_line = |(axis, sign): (usize, i32)| match body.drawn_position(axis) {
        position if sign > 0 => grid.next_start(position.div_euclid(PIXEL)) * PIXEL - position,
        position => position - line_before(position - 1),
    };
    let is_on_line = |axis| body.drawn_position(axis) == line_before(body.drawn_position(axis));
    let heading = (0..2).find(|&axis| body.velocity[axis] != 0);
    let heading = heading.map(|axis| (axis, body.velocity[axis].signum()));
    let is_in_world = (0..2).all(|axis| {
        let start = body.corner()[axis];
        start >= 0 && start + body.size(axis) <= scene.extent.world[axis] as i32
    });
    let goes_on = heading.is_some_and(|(axis, _)| !is_on_line(axis) || !is_in_world)
        && body.wall_hits.iter().all(Option::is_none);

    let is_open = |&(axis, sign): &(usize, i32)| {
        let mut corner = body.corner();
        let line = body.drawn_position(axis) + sign * to_line((axis, sign));
        corner[axis] = line / PIXEL + body.inset(axis);
        !is_blocked(scene, body, corner)
    };
    let dislike = |&(axis, sign): &(usize, i32)| match body.velocity[axis] * sign < 0 {
        true => i32::MAX,
        false => -sign * pull[axis],
    };
    let way = match goes_on {
        true => heading,
        false => {
            let (routes, here) = (routes(), [0, 1].map(|axis| body.drawn_position(axis)));
            let rank = |way @ &(axis, sign): &(usize, i32)| {
                let mut there = here;
                there[axis] += sign * to_line(*way);
                let [from, to] = [here, there].map(|it| routes.as_ref()?.distance(it));
                match from {
                    Some(from) if to.is_some_and(|to| to < from) => (0, -sign * pull[axis]),
                    Some(_) if sign < 0 && !is_on_line(axis) => (1, pull[axis]),
                    _ => (2, dislike(way)),
                }
            };
            WAYS.into_iter().filter(is_open).min_by_key(rank)
        }
    };
    let mut velocity = [0; 2];
    if let Some(way @ (axis, sign)) = way {
        velocity[axis] = sign * speed.min(to_line(way));
    }
    velocity
}
