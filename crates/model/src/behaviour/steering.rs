//! Models players that gain and lose speed gradually, or keep to a grid.

use crate::body::{Body, PIXEL};
use crate::motion::{direction, is_blocked};
use scene::{Pads, Player, Scene};

pub fn steer(scene: &Scene, body: &mut Body, pads: Pads) {
    let Some(player) = body.sprite.behaviour.player.filter(Player::keeps_velocity) else {
        return;
    };
    let (held, unsteered) = (
        direction(player, pads),
        &mut body.behaviour_state.jump.unsteered,
    );
    if *unsteered > 0 {
        *unsteered -= 1;
    } else if let Some(grid) = player.grid {
        on_grid(scene, body, player, grid as i32 * PIXEL, held);
    } else {
        for axis in player.axes() {
            body.velocity[axis] = ramp(player, body.velocity[axis], held[axis]);
        }
    }
}

fn ramp(player: Player, velocity: i32, held: i32) -> i32 {
    let approach = |from: i32, to: i32, rate: Option<u16>| {
        rate.map_or(to, |rate| {
            to.clamp(from - i32::from(rate), from + i32::from(rate))
        })
    };
    let wanted = held * i32::from(player.speed);
    let useful = velocity.clamp(wanted.min(0), wanted.max(0));
    match approach(velocity, useful, player.brake) {
        braked if braked == useful => approach(braked, wanted, player.accelerate),
        still_braking => still_braking,
    }
}

fn on_grid(scene: &Scene, body: &mut Body, player: Player, grid: i32, held: [i32; 2]) {
    let is_between = |axis: usize| player.steers[axis] && body.drawn_position(axis) % grid != 0;
    let to_line = |axis, sign: i32| grid - (sign * body.drawn_position(axis)).rem_euclid(grid);
    let is_open = |&axis: &usize| {
        let mut corner = body.corner();
        let line = body.drawn_position(axis) + held[axis] * to_line(axis, held[axis]);
        corner[axis] = line / PIXEL + body.inset(axis);
        let may_turn = is_between(axis) || !is_between(1 - axis);
        player.steers[axis] && held[axis] != 0 && may_turn && !is_blocked(scene, body, corner)
    };
    let under_way = (0..2).find(|&axis| is_between(axis) && body.velocity[axis] != 0);
    let turning_first = if body.velocity[0] != 0 {
        [1, 0]
    } else {
        [0, 1]
    };
    let way = match under_way {
        Some(axis) => Some((axis, body.velocity[axis].signum())),
        None => (turning_first.into_iter().find(is_open)).map(|axis| (axis, held[axis])),
    };
    let mut velocity = [0; 2];
    if let Some((axis, sign)) = way {
        velocity[axis] = sign * to_line(axis, sign).min(player.speed.into());
    }
    player
        .axes()
        .for_each(|axis| body.velocity[axis] = velocity[axis]);
}
