//! Models a player's slipping into gaps.

use crate::body::{Body, PIXEL};
use crate::grid::Grid;
use crate::motion::{direction, is_blocked};
use scene::{Pads, Scene};

/// Puts a player in the mouth of a gap that it steers towards, if its move would skip the gap.
pub fn find_gaps(scene: &Scene, body: &mut Body, pads: Pads) {
    let (Some(player), Some(_)) = (body.sprite.behaviour.player, scene.map()) else {
        return;
    };
    let (grid, held) = (Grid::of(scene), direction(player, pads));
    for axis in (0..2).filter(|&axis| player.may_miss_gaps[axis]) {
        let mut speed = match player.is_steered_at_once(axis) {
            true => held[axis] * i32::from(player.speed),
            false => body.velocity[axis],
        };
        speed += [0, i32::from(body.sprite.behaviour.gravity)][axis];
        let (turn, sign, here) = (held[1 - axis], speed.signum(), body.corner()[axis]);
        if turn == 0 || sign == 0 {
            continue;
        }
        // Find the positions at which the player fits the narrowest gap that the grid allows.
        let slack = (-body.size(axis)).rem_euclid(grid.tile);
        let fits = |&at: &i32| grid.inset(at) <= slack;
        let onward = (0..).map(|distance| here + sign * distance);
        let mouth = onward.clone().find(fits).unwrap_or(here);
        let first = grid.start(mouth);
        let (before, after) = (first - 1, first + slack + 1);
        let beyond = if sign > 0 { after } else { before };
        let is_blocked_at = |along: i32, turn: i32| {
            let mut corner = body.corner();
            corner[axis] = along;
            corner[1 - axis] += turn;
            is_blocked(scene, body, corner)
        };
        let is_gap = !is_blocked_at(first, turn)
            && is_blocked_at(before, turn)
            && is_blocked_at(after, turn);
        let overshoots =
            speed.abs() > ((beyond - here).abs() - 1) * PIXEL && !is_blocked_at(beyond, 0);
        if is_gap && overshoots {
            body.set_drawn_position(scene, axis, (mouth - body.inset(axis)) * PIXEL);
            body.set_drawn_position(
                scene,
                1 - axis,
                body.drawn_position(1 - axis) + turn * PIXEL,
            );
        }
    }
}
