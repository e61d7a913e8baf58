//! Steers sprites, and moves them until walls stop them.

use super::body::{Body, PIXEL, WallHit, offset};
use crate::grid::Grid;
use scene::{AtEdge, MapCell, OnWall, Pads, Player, Response, Scene, TOP_SPEED};

/// Returns the direction that the player's pad holds, as −1, 0 or 1 along each axis.
pub fn direction(player: Player, pads: Pads) -> [i32; 2] {
    let [up, down, left, right] = pads.directions(player.pad);
    let along = |forward: bool, back: bool| i32::from(forward) - i32::from(back);
    [along(right, left), along(down, up)]
}

pub fn steer(body: &mut Body, pads: Pads) {
    let behaviour = &body.sprite.behaviour;
    if let Some(player) = behaviour.player {
        for axis in (0..2).filter(|&axis| player.is_steered_at_once(axis)) {
            body.velocity[axis] = i32::from(player.speed) * direction(player, pads)[axis];
        }
    }
    body.velocity[1] =
        (body.velocity[1] + i32::from(behaviour.gravity)).clamp(-TOP_SPEED, TOP_SPEED);
}

pub fn advance(scene: &Scene, body: &mut Body) {
    body.moves += 1;
    body.moves_in_form += 1;
    body.start = body.position;
    body.was_pinned = std::mem::take(&mut body.pinned).contains(&true);
    for axis in [0, 1] {
        travel(scene, body, axis);
        body.travel[axis] = offset(body.start[axis] / PIXEL, body.pixel(axis), body.wrap_size);
    }
    body.was_placed = std::mem::take(&mut body.is_placed);
    let [across, down] = body.velocity.map(|speed| speed != 0);
    let is_moving = across || (down && !body.sprite.behaviour.falls());
    body.anim.advance(&body.sprite.look, is_moving);
}

fn travel(scene: &Scene, body: &mut Body, axis: usize) {
    let (sprite, speed) = (body.sprite.clone(), body.velocity[axis]);
    let fraction = body.position[axis] % PIXEL;
    let target = fraction + speed;
    let reaches_further = sprite.behaviour.probes_ahead[axis] && speed > 0 && target % PIXEL != 0;
    let pixels = target.div_euclid(PIXEL) + i32::from(reaches_further);

    let travelled = slide(scene, body, axis, pixels);
    let earlier = (body.wall_hits[axis].take()).filter(|_| body.moves_in_form > 1);
    let hit = |sign, by_tile| WallHit {
        sign,
        by_tile,
        is_new: earlier.is_none_or(|hit| (hit.sign, hit.by_tile) != (sign, by_tile)),
    };
    body.wall_hits[axis] = body.placed_against[axis].take().map(|sign| hit(sign, true));
    if travelled == pixels {
        body.shift(axis, speed - pixels * PIXEL);
        return body.note_bands(axis);
    }
    body.shift(axis, -fraction);
    body.note_bands(axis);

    let sign = speed.signum();
    let mut ahead = body.corner();
    ahead[axis] += sign;
    let by_tile = is_within_edges(scene, body, axis, ahead[axis]);
    body.wall_hits[axis] = Some(hit(sign, by_tile));
    let on_wall = match sprite.behaviour.on_edge[axis] {
        AtEdge::Blocked(on_wall) if !by_tile => on_wall,
        _ => sprite.behaviour.on_wall[axis],
    };
    match on_wall {
        OnWall::Bounce => body.turn(axis, -speed),
        OnWall::Stop => body.velocity[axis] = 0,
        OnWall::Slide => {}
    }
}

/// Moves `body` by up to `pixels`, until something stops it. Returns how far it moved.
///
/// A crushed sprite is in a wall, and any may be in a ledge or a slope, so only cells that it is not in yet can stop it.
pub fn slide(scene: &Scene, body: &mut Body, axis: usize, pixels: i32) -> i32 {
    let sign = pixels.signum();
    let corner_after = |distance: i32| {
        let mut corner = body.corner();
        corner[axis] += distance * sign;
        corner
    };
    let is_free = |&distance: &i32| {
        let (from, to) = (corner_after(distance - 1), corner_after(distance));
        let blocks = |(cell_index, cell): ([usize; 2], MapCell)| {
            cell.stops(axis, sign)
                && !body.sprite.behaviour.passes_walls
                && cells_under(scene, from, body.sizes()).all(|(known, _)| known != cell_index)
        };
        is_within_edges(scene, body, axis, to[axis])
            && !cells_under(scene, to, body.sizes()).any(blocks)
    };
    let travelled = (1..=pixels.abs()).take_while(is_free).count() as i32 * sign;
    body.shift(axis, travelled * PIXEL);
    travelled
}

fn is_within_edges(scene: &Scene, body: &Body, axis: usize, start: i32) -> bool {
    !scene.confines(&body.sprite.behaviour, axis)
        || (start >= 0 && start + body.size(axis) <= scene.extent.world[axis] as i32)
}

/// Returns the column, the row and the contents of each cell under a box, in row-major order.
pub fn cells_under(
    scene: &Scene,
    [x, y]: [i32; 2],
    [width, height]: [i32; 2],
) -> impl Iterator<Item = ([usize; 2], MapCell)> {
    let grid = Grid::of(scene);
    scene.map().into_iter().flat_map(move |map| {
        grid.cells(y, height).flat_map(move |row| {
            (grid.cells(x, width)).map(move |column| ([column, row], map.cell(column, row)))
        })
    })
}

/// Returns whether the sprite's box would be in a wall if its corner were at `corner`.
pub fn is_walled(scene: &Scene, body: &Body, corner: [i32; 2]) -> bool {
    cells_under(scene, corner, body.sizes()).any(|(_, cell)| cell.solid)
}

/// Returns whether the sprite's box would be in a wall, or past an edge, if its corner were at `corner`.
pub fn is_blocked(scene: &Scene, body: &Body, corner: [i32; 2]) -> bool {
    let is_outside = |axis: usize| !body.range(scene, axis).contains(&corner[axis]);
    is_outside(0) || is_outside(1) || is_walled(scene, body, corner)
}

/// Returns whether `wall` is an immovable sprite that `body` is pushed out of.
pub fn is_stopped_by(scene: &Scene, body: &Body, wall: &Body) -> bool {
    scene.responses[body.sprite.group][wall.sprite.group] == Some(Response::PushOut)
        && !body.sprite.immovable
        && wall.sprite.immovable
}
