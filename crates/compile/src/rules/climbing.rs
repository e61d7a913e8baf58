//! Compiles a jumper's climbing of ladders.

use super::Compiler;
use super::codegen::Flow;
use super::groups::Groups;
use super::listing::Rounds;
use super::owned::Own;
use super::slopes::middle;
use super::steering::steering;
use super::value::{Arithmetic, FALSE, Pointer, Value, peripheral};
use cartridge::{Op, Port};
use scene::Player;

const SPRITE: Pointer = Pointer::First;

impl Compiler<'_> {
    pub fn climbers(&self) -> Groups {
        let has_ladders = self.scene.has_ladders();
        self.players(|player| has_ladders && player.jump.is_some())
    }

    pub fn is_climbing(&mut self, pointer: Pointer, possible: Groups) -> Value {
        match self.among(pointer, self.climbers(), possible) {
            FALSE => FALSE,
            can_climb => can_climb.and(self.own(pointer, Own::Climbing)),
        }
    }

    /// Takes hold of a ladder, or lets go of one. Returns whether the middle of the player's box is on a ladder.
    pub fn take_ladder(&mut self, player: Player, groups: Groups) -> Value {
        if self.climbers() == 0 {
            return FALSE;
        }
        let (at_ladder, heading) = (self.scratch("at ladder"), self.scratch("turn"));
        let climbing = self.own(SPRITE, Own::Climbing);
        self.code.set(at_ladder, 0);
        self.code.set(SPRITE.along(0, Port::Line), middle());
        (self.code).set(SPRITE.along(1, Port::Span), SPRITE.span(1)[0]);
        self.code.emit(Op::Load, peripheral(Port::FirstCell));
        self.repeat(Rounds::AtMost(self.cells_across(groups)), |compiler| {
            (compiler.code).set(at_ladder, peripheral(Port::CellLadder).at_least(at_ladder));
            peripheral(Port::NextCell).into()
        });
        self.code.set(heading, steering(player, 1));
        let on_ground = self.on_ground(SPRITE, groups);
        let has_left = (!at_ladder).or(on_ground.clone().and(!heading.below(0)));
        self.when(climbing.and(has_left), |compiler| {
            compiler.code.set(climbing, 0);
            compiler.code.set(SPRITE.velocity(1), 0);
        });

        self.point_at([middle(), SPRITE.span(1)[1].into()]);
        let goes_down = heading.above(0).and(peripheral(Port::CellLadder));
        let takes_hold = goes_down.or(heading.below(0).and(at_ladder));
        let is_rising = self.own(SPRITE, Own::Rising);
        self.when(takes_hold.and(!is_rising), |compiler| {
            compiler.code.set(climbing, 1);
            compiler.when(!steering(player, 0), |it| it.line_up(groups));
            // The top of a ladder is a ledge, which stops only what enters it.
            compiler.when(heading.above(0).and(on_ground), |it| {
                it.sink(groups, |_| {})
            });
        });
        // A press from before the player took hold must not throw it off again.
        self.when(climbing, |it| {
            it.code.set(it.own(SPRITE, Own::JumpBuffer), 0)
        });
        at_ladder.into()
    }

    /// Centres the player on the ladder, so that it fits through a narrow shaft.
    fn line_up(&mut self, groups: Groups) {
        let (tile, shift) = (self.tile_size(), self.scratch("shift"));
        self.code
            .set(shift, Value::from(tile / 2) - self.inset(middle()));
        let corner = [SPRITE.span(0)[0] + shift, SPRITE.span(1)[0].into()];
        let is_blocked = self.probe(Port::Blocked, corner, groups);
        self.when(!is_blocked, |compiler| {
            let position = SPRITE.position(0);
            compiler.code.set(position, position.floor_to(1) + shift);
            compiler.code.set(SPRITE.velocity(0), 0);
        });
    }

    /// Moves the player down a pixel and runs `then`, unless a wall is there.
    pub fn sink(&mut self, groups: Groups, then: impl FnOnce(&mut Self)) {
        let below = [SPRITE.span(0)[0].into(), SPRITE.span(1)[0] + 1];
        let is_solid = self.probe(Port::Walled, below, groups);
        let position = SPRITE.position(1);
        self.when(!is_solid, |compiler| {
            compiler.code.set(position, position + 1);
            then(compiler);
        });
    }

    /// Sets a climbing player's velocity, so that gravity then leaves it the speed that the buttons ask for.
    pub fn climb(&mut self, player: Player, gravity: i16, groups: Groups) {
        let wanted = steering(player, 1).times(player.climb.into());
        let is_climbing = self.is_climbing(SPRITE, groups);
        self.when(is_climbing, |compiler| {
            (compiler.code).set(SPRITE.velocity(1), wanted - Value::Number(gravity.into()));
        });
    }
}
