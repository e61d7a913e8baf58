//! Models `chase`, in the open and in mazes.

use crate::body::{Body, PIXEL};
use crate::motion::{cells_under, is_blocked};
use scene::{Chase, Scene};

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
            Some(map)
                if scene.runs_mazes(&body.sprite.behaviour)
                    && !(chase.cuts_across() && is_floor_open(scene, [body, target])) =>
            {
                through_maze(scene, body, pull, speed.abs(), map.tile_size as i32 * PIXEL)
            }
            _ if speed > 0 => {
                pull.map(|pull| i32::from(pull.abs() >= PIXEL) * pull.clamp(-speed, speed))
            }
            _ => pull.map(|pull| if pull < 0 { speed } else { -speed }),
        };
    }
    if body.sprite.behaviour.gravity != 0 {
        velocity[1] = body.velocity[1];
    }
    velocity
}

fn is_floor_open(scene: &Scene, [a, b]: [&Body; 2]) -> bool {
    let corner = [0, 1].map(|axis| a.span(axis).start.min(b.span(axis).start));
    let size = [0, 1].map(|axis| a.span(axis).end.max(b.span(axis).end) - corner[axis]);
    let sight = scene.sight();
    (0..2).all(|axis| size[axis] <= sight[axis] as i32)
        && !cells_under(scene, corner, size).any(|(_, cell)| cell.solid)
}

fn through_maze(scene: &Scene, body: &Body, pull: [i32; 2], speed: i32, tile: i32) -> [i32; 2] {
    let to_line =
        |(axis, sign): (usize, i32)| tile - (sign * body.drawn_position(axis)).rem_euclid(tile);
    let heading = (0..2).find(|&axis| body.velocity[axis] != 0);
    let heading = heading.map(|axis| (axis, body.velocity[axis].signum()));
    let is_in_world = (0..2).all(|axis| {
        let start = body.corner()[axis];
        start >= 0 && start + body.size(axis) <= scene.extent.world[axis] as i32
    });
    let goes_on = heading.is_some_and(|way| to_line(way) != tile || !is_in_world)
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
        false => WAYS.into_iter().filter(is_open).min_by_key(dislike),
    };
    let mut velocity = [0; 2];
    if let Some(way @ (axis, sign)) = way {
        velocity[axis] = sign * speed.min(to_line(way));
    }
    velocity
}
