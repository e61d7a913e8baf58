//! Compiles the code that guides a player into a gap which it only just fits.

use super::Compiler;
use super::codegen::Flow;
use super::groups::{Groups, only};
use super::steering::steering;
use super::value::{Arithmetic, Pointer, Value};
use cartridge::Port;
use scene::{Archetype, Player};

const SPRITE: Pointer = Pointer::First;

/// Returns X and Y, given the coordinates along `axis` and across it.
fn point(axis: usize, along: Value, across: Value) -> [Value; 2] {
    match axis {
        0 => [along, across],
        _ => [across, along],
    }
}

impl Compiler<'_> {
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
        // Eight tiles are as wide as any sprite, and end before coordinates wrap.
        self.code.set(slack, self.inset(near - far + 8 * tile));
        slack.into()
    }

    /// Puts the player in the mouth of a gap that it steers towards, if its move along `axis` would skip the
    /// gap.
    fn gap(&mut self, archetype: &Archetype, player: Player, axis: usize) {
        let tile = self.tile_size();
        let [turn, speed, gap, beyond] =
            ["turn", "speed", "gap", "beyond"].map(|name| self.scratch(name));
        let (near, across) = (SPRITE.span(axis)[0], SPRITE.span(1 - axis)[0]);
        let end = self.code.label();

        self.code.set(turn, steering(player, 1 - axis));
        self.code.unless_go(turn, end);
        let own = match player.is_steered_at_once(axis) {
            true => steering(player, axis).times(player.speed.into()),
            false => SPRITE.velocity(axis).into(),
        };
        let gravity = i32::from(archetype.behaviour.gravity) * axis as i32;
        self.code.set(speed, own + Value::Number(gravity));
        self.code.unless_go(speed, end);
        let slack = self.slack(archetype, axis, tile);
        self.code.set(gap, self.cell_start(near));
        self.choose(
            speed.above(0),
            |compiler| {
                compiler.when((near - gap).above(slack.clone()), |it| {
                    it.code.set(gap, it.next_cell_start(gap))
                });
                let code = &mut compiler.code;
                code.set(beyond, gap + (slack.clone() + 1));
                code.unless_go((near + speed + 1).above(beyond), end);
            },
            |compiler| {
                let code = &mut compiler.code;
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
        let inset = match archetype.behaviour.turns_its_box(axis) {
            true => near - SPRITE.position(axis).floor_to(1),
            false => archetype.behaviour.inset(axis, false).into(),
        };
        self.code.set(SPRITE.position(axis), mouth - inset);
        let position = SPRITE.position(1 - axis);
        self.code.set(position, position + turn);
        self.code.bind_label(end);
    }
}
