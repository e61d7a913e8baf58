//! Models a player's jumps.

use super::Input;
use super::climbing::take_ladder;
use crate::body::{Body, PIXEL};
use crate::motion::{direction, is_walled};
use scene::{Button, COYOTE_STEPS, Scene, TOP_SPEED, WALL_JUMP_STEPS};

/// `is_on_ledge_sprite` says that the sprite stands on one that is solid only on top.
pub fn jump(scene: &Scene, body: &mut Body, input: Input, is_on_ledge_sprite: bool) {
    let behaviour = &body.sprite.behaviour;
    let Some((player, Some(speed))) = behaviour.player.map(|player| (player, player.jump)) else {
        return;
    };
    let [up, down, a] = [Button::Up, Button::Down, Button::A].map(|it| it.on(player.pad));
    let (gravity, mut jump) = (i32::from(behaviour.gravity), body.behaviour_state.jump);
    jump.rising
        .take_if(|expected| *expected != body.velocity[1]);
    let held = direction(player, input.now);
    let at_ladder = take_ladder(scene, body, held, jump.rising.is_some());
    let is_climbing = body.behaviour_state.is_climbing;

    let aged = |steps: i32| Some(steps + 1).filter(|&steps| steps <= COYOTE_STEPS);
    let is_pressed = input.press(a) || (input.press(up) && !at_ladder);
    let earlier = jump.pressed.filter(|_| !is_climbing).and_then(aged);
    jump.pressed = is_pressed.then_some(0).or(earlier);
    jump.on_ground = jump.on_ground.and_then(aged);
    if body.is_on_ground() || is_climbing {
        (jump.on_ground, jump.air_jumps, jump.unsteered) = (Some(0), 0, 0);
    }
    let wall = body.wall_hits[0].filter(|hit| hit.by_tile);
    jump.on_wall = (wall.map(|hit| (hit.sign, 0))).or(jump
        .on_wall
        .and_then(|(side, steps)| Some((side, aged(steps)?))));

    if input.press(a) && input.hold(down) && is_on_ledges_alone(scene, body, is_on_ledge_sprite) {
        body.set_drawn_position(scene, 1, body.drawn_position(1) + PIXEL);
        (jump.on_ground, jump.pressed) = (None, None);
    }
    let upward = match (jump.on_wall, player.wall_jump) {
        _ if jump.pressed.is_none() => None,
        _ if jump.on_ground.is_some() => Some(speed),
        (Some((side, _)), Some([away, upward])) => {
            body.velocity[0] = -side * i32::from(away);
            (jump.on_wall, jump.unsteered) = (None, WALL_JUMP_STEPS);
            Some(upward)
        }
        _ if jump.air_jumps < player.air_jumps => {
            jump.air_jumps += 1;
            Some(speed)
        }
        _ => None,
    };
    let (own_gravity, fall) = (body.gravity(), &mut body.velocity[1]);
    if let Some(upward) = upward {
        *fall = -i32::from(upward);
        (jump.on_ground, jump.pressed, jump.rising) = (None, None, Some(*fall));
        body.behaviour_state.is_climbing = false;
    }
    if jump.rising.take_if(|_| !input.hold(up | a)).is_some() {
        *fall = fall.div_euclid(2 * scene.resolution) * scene.resolution;
    }
    jump.rising = (jump.rising.map(|now| now + own_gravity)).filter(|&next| next < 0);
    if body.behaviour_state.is_climbing {
        *fall = (held[1] * i32::from(player.climb) - gravity).max(-TOP_SPEED);
    }
    body.behaviour_state.jump = jump;
}

fn is_on_ledges_alone(scene: &Scene, body: &Body, is_on_sprite: bool) -> bool {
    let [x, y] = body.corner();
    let has_landed = body.wall_hits[1].is_some_and(|hit| hit.by_tile && hit.sign > 0);
    let is_on_slope = body.behaviour_state.on_slope == Some(true);
    ((has_landed && !is_on_slope) || is_on_sprite) && !is_walled(scene, body, [x, y + 1])
}
