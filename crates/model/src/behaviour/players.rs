//! Models a player's jumping, and its slipping into gaps.

use super::Input;
use crate::behaviour_state::Jump;
use crate::body::{Body, PIXEL};
use crate::motion::{direction, is_blocked};
use scene::{COYOTE_STEPS, Pads, Scene};

pub fn jump(body: &mut Body, input: Input) {
    let Some((player, Some(speed))) = body
        .sprite
        .behaviour
        .player
        .map(|player| (player, player.jump))
    else {
        return;
    };
    let names = [["up", "a"], ["up2", "a2"]][player.pad];
    let buttons = (names.into_iter().filter_map(Pads::named)).fold(Pads::default(), |a, b| a | b);
    let since = |now: bool, before: Option<i32>| match now {
        true => Some(0),
        false => before
            .map(|steps| steps + 1)
            .filter(|&steps| steps <= COYOTE_STEPS),
    };
    let on_ground = body.is_on_ground();
    let (jump, fall) = (&mut body.behaviour_state.jump, &mut body.velocity[1]);
    jump.on_ground = since(on_ground, jump.on_ground);
    jump.pressed = since(input.press(buttons), jump.pressed);
    if jump.on_ground.is_some() && jump.pressed.is_some() {
        *fall = -i32::from(speed);
        *jump = Jump {
            rising: true,
            ..Jump::default()
        };
    }
    jump.rising &= *fall < 0;
    if jump.rising && !input.hold(buttons) {
        *fall = fall.div_euclid(2);
        jump.rising = false;
    }
}

/// Puts a player in the mouth of a gap that it steers towards, if its move would skip the gap.
pub fn find_gaps(scene: &Scene, body: &mut Body, pads: Pads) {
    let (Some(player), Some(map)) = (body.sprite.behaviour.player, scene.map()) else {
        return;
    };
    let (tile, held) = (map.tile_size as i32, direction(player, pads));
    for axis in (0..2).filter(|&axis| player.may_miss_gaps[axis]) {
        let mut speed = match player.steers[axis] {
            true => held[axis] * i32::from(player.speed),
            false => body.velocity[axis],
        };
        speed += [0, i32::from(body.sprite.behaviour.gravity)][axis];
        let (turn, sign, here) = (held[1 - axis], speed.signum(), body.corner()[axis]);
        if turn == 0 || sign == 0 {
            continue;
        }
        // Find the positions at which the player fits the narrowest gap that the grid allows.
        let slack = (-body.size(axis)).rem_euclid(tile);
        let fits = |at: &i32| at.rem_euclid(tile) <= slack;
        let onward = (0..).map(|distance| here + sign * distance);
        let mouth = onward.clone().find(fits).unwrap_or(here);
        let first = mouth - mouth.rem_euclid(tile);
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
            body.set_drawn_position(
                scene,
                axis,
                (mouth - body.sprite.inset(axis) as i32) * PIXEL,
            );
            body.set_drawn_position(
                scene,
                1 - axis,
                body.drawn_position(1 - axis) + turn * PIXEL,
            );
        }
    }
}
