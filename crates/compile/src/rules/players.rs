//! Compiles a player's movement beyond plain steering, which is jumping and slipping into gaps.

use super::Compiler;
use super::codegen::Flow;
use super::groups::{Groups, only};
use super::owned::Own;
use super::value::{Arithmetic, Field, Pointer, Value};
use cartridge::Port;
use scene::{Archetype, COYOTE_STEPS, ONE, Player};

const SPRITE: Pointer = Pointer::First;
/// The jump buttons are Up and A, given here by their indices in a pad.
const JUMP_BUTTONS: [usize; 2] = [0, 4];

/// Returns −1, 0 or 1 for the direction that is held along `axis`.
fn steering(player: Player, axis: usize) -> Value {
    let held = |button: usize| Field::peripheral(Port::Held, 8 * player.pad + button);
    held(3 - 2 * axis) - held(2 - 2 * axis)
}

/// Returns X and Y, given the coordinates along `axis` and across it.
fn point(axis: usize, along: Value, across: Value) -> [Value; 2] {
    match axis {
        0 => [along, across],
        _ => [across, along],
    }
}

impl Compiler<'_> {
    pub fn jumpers(&self) -> Vec<((u8, usize), Groups)> {
        self.partition_by(Groups::MAX, |archetype| {
            let player = archetype.behaviour.player?;
            Some((player.jump?, player.pad))
        })
    }

    pub fn jumps(&mut self) {
        for ((speed, pad), groups) in self.jumpers() {
            self.for_each(groups, |compiler| compiler.jump(speed.into(), pad, groups));
        }
    }

    fn jump(&mut self, speed: i32, pad: usize, groups: Groups) {
        let [coyote_time, jump_buffer, rising] =
            [Own::CoyoteTime, Own::JumpBuffer, Own::Rising].map(|what| self.own(SPRITE, what));
        let either = |port| {
            let [up, a] = JUMP_BUTTONS.map(|button| Field::peripheral(port, 8 * pad + button));
            up.or(a)
        };
        let fall = SPRITE.velocity(1);
        let on_ground = self.on_ground(SPRITE, groups);
        for (steps, is_renewed) in [
            (coyote_time, on_ground),
            (jump_buffer, either(Port::Pressed)),
        ] {
            self.code.set(steps, (steps - 1).at_least(0));
            self.when(is_renewed, |compiler| {
                compiler.code.set(steps, COYOTE_STEPS + 1)
            });
        }
        self.when(coyote_time.and(jump_buffer), |compiler| {
            compiler.code.set(fall, Value::Number(-speed));
            compiler.code.set(coyote_time, 0);
            compiler.code.set(jump_buffer, 0);
            compiler.code.set(rising, 1);
        });
        self.when(!fall.below(0), |compiler| compiler.code.set(rising, 0));
        self.when(rising.and(!either(Port::Held)), |compiler| {
            compiler.code.set(fall, fall.times(ONE / 2));
            compiler.code.set(rising, 0);
        });
    }

    pub fn gaps(&mut self) {
        for archetype in self.archetypes_of(Groups::MAX) {
            let Some(player) = archetype.behaviour.player else {
                continue;
            };
            if player.may_miss_gaps != [false; 2] {
                self.for_each(only(archetype.group), |compiler| {
                    for axis in (0..2).filter(|&axis| player.may_miss_gaps[axis]) {
                        compiler.gap(archetype, player, axis);
                    }
                });
            }
        }
    }

    /// Returns how much wider than the sprite the narrowest gap that fits it is.
    fn slack(&mut self, archetype: &Archetype, axis: usize, tile: usize) -> Value {
        if let Some(size) = archetype.size[axis] {
            return (size.next_multiple_of(tile) - size).into();
        }
        let ([near, far], slack) = (SPRITE.span(axis), self.scratch("slack"));
        self.code.set(slack, (near - far) & (tile - 1));
        slack.into()
    }

    /// Puts the player in the mouth of a gap that it steers towards, if its move along `axis` would skip the
    /// gap.
    fn gap(&mut self, archetype: &Archetype, player: Player, axis: usize) {
        let tile = self.scene.tile_size().unwrap_or(1);
        let [turn, speed, gap, beyond] =
            ["turn", "speed", "gap", "beyond"].map(|name| self.scratch(name));
        let (near, across) = (SPRITE.span(axis)[0], SPRITE.span(1 - axis)[0]);
        let end = self.code.label();

        self.code.set(turn, steering(player, 1 - axis));
        self.code.unless_go(turn, end);
        let own = match player.steers[axis] {
            true => steering(player, axis).times(player.speed.into()),
            false => SPRITE.velocity(axis).into(),
        };
        let gravity = i32::from(archetype.behaviour.gravity) * axis as i32;
        self.code.set(speed, own + Value::Number(gravity));
        self.code.unless_go(speed, end);
        let slack = self.slack(archetype, axis, tile);
        self.choose(
            speed.above(0),
            |compiler| {
                let code = &mut compiler.code;
                code.set(
                    gap,
                    (near + (Value::from(tile - 1) - slack.clone())).floor_to(tile),
                );
                code.set(beyond, gap + (slack.clone() + 1));
                code.unless_go((near + speed + 1).above(beyond), end);
            },
            |compiler| {
                let code = &mut compiler.code;
                code.set(gap, near.floor_to(tile));
                code.set(beyond, gap - 1);
                code.unless_go((near + speed).below(gap), end);
            },
        );
        for (along, across, is_blocked) in [
            (gap.into(), across + turn, false),
            (gap - 1, across + turn, true),
            (gap + (slack.clone() + 1), across + turn, true),
            (beyond.into(), across.into(), false),
        ] {
            let blocked = self.probe(
                Port::Blocked,
                point(axis, along, across),
                only(archetype.group),
            );
            (self.code).unless_go(if is_blocked { blocked } else { !blocked }, end);
        }
        let mouth = (gap + slack).at_most(near).at_least(gap);
        self.code.set(
            SPRITE.position(axis),
            mouth - archetype.behaviour.inset(axis),
        );
        let position = SPRITE.position(1 - axis);
        self.code.set(position, position + turn);
        self.code.bind_label(end);
    }
}
