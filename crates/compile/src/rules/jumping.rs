//! Compiles a player's jumps: from the ground, off a wall, in the air, and down through a ledge.

use super::Compiler;
use super::codegen::Flow;
use super::groups::Groups;
use super::owned::Own;
use super::slopes::SLOPE;
use super::steering::button;
use super::value::{Arithmetic, FALSE, Pointer, Value};
use cartridge::Port;
use scene::{Button, COYOTE_STEPS, ONE, Player, WALL_JUMP_STEPS};

const SPRITE: Pointer = Pointer::First;

impl Compiler<'_> {
    /// Returns the groups of the players that satisfy `is_so`.
    pub fn players(&self, is_so: impl Fn(Player) -> bool) -> Groups {
        self.groups(|archetype| archetype.behaviour.player.is_some_and(&is_so))
    }

    pub fn jumps(&mut self) {
        let jumpers = self.partition_by(Groups::MAX, |archetype| {
            let player = archetype.behaviour.player?;
            let behaviour = &archetype.behaviour;
            Some((
                player,
                player.jump?,
                behaviour.gravity,
                behaviour.has_own_gravity,
            ))
        });
        for ((player, speed, gravity, _), groups) in jumpers {
            self.for_each(groups, |compiler| {
                let (rising, fall) = (compiler.own(SPRITE, Own::Rising), SPRITE.velocity(1));
                // If anything but gravity has changed the speed, the jump is no longer the button's to end.
                compiler.when(!rising.equals(fall), |it| it.code.set(rising, 0));
                let at_ladder = compiler.take_ladder(player, groups);
                compiler.note_chances(player, groups, at_ladder);
                compiler.drop_through_ledge(player, groups);
                compiler.take_off(player, speed);
                compiler.when(rising.and(!is_jump_held(player)), |compiler| {
                    // Making the velocity even first rounds its half down.
                    let even = fall & Value::Number(-2 * compiler.scene.resolution);
                    compiler.code.set(fall, even.times(ONE / 2));
                    compiler.code.set(rising, 0);
                });
                let expected =
                    (fall + Value::Number(gravity.into()) + compiler.extra_gravity(groups))
                        .at_most(0);
                compiler.when(rising, |it| it.code.set(rising, expected));
                compiler.climb(player, gravity, groups);
            });
        }
    }

    /// Updates the words that say whether the player wants to jump, and from where it may.
    fn note_chances(&mut self, player: Player, groups: Groups, at_ladder: Value) {
        let [coyote_time, jump_buffer] =
            [Own::CoyoteTime, Own::JumpBuffer].map(|what| self.own(SPRITE, what));
        for steps in [coyote_time, jump_buffer] {
            self.code.set(steps, (steps - 1).at_least(0));
        }
        // At a ladder, Up climbs instead.
        let [up, a] = [Button::Up, Button::A].map(|it| button(Port::Pressed, player, it));
        self.when(up.and(!at_ladder).or(a), |compiler| {
            compiler.code.set(jump_buffer, COYOTE_STEPS + 1)
        });
        let is_held_up = (self.on_ground(SPRITE, groups)).or(self.is_climbing(SPRITE, groups));
        self.when(is_held_up, |compiler| {
            compiler.code.set(coyote_time, COYOTE_STEPS + 1);
            for what in [Own::AirJumps, Own::Unsteered] {
                if compiler.owners(what) & groups != 0 {
                    compiler.code.set(compiler.own(SPRITE, what), 0);
                }
            }
        });
        if player.wall_jump.is_some() {
            let wall_time = self.own(SPRITE, Own::WallTime);
            (self.code).set(wall_time, wall_time - wall_time.at_most(1).at_least(-1));
            self.when(SPRITE.along(0, Port::ByTile), |compiler| {
                let side = SPRITE.along(0, Port::Stop);
                (compiler.code).set(wall_time, side.times((COYOTE_STEPS + 1) * ONE));
            });
        }
    }

    /// Moves the player a pixel into a ledge that it stands on, if Down and A ask for that. A ledge stops only
    /// what enters it, so the player then falls.
    fn drop_through_ledge(&mut self, player: Player, groups: Groups) {
        if !self.scene.has_ledges() && self.ledges() == 0 {
            return;
        }
        let is_asked =
            button(Port::Pressed, player, Button::A).and(button(Port::Held, player, Button::Down));
        let mut is_on_tile =
            (SPRITE.along(1, Port::Stop).above(0)).and(SPRITE.along(1, Port::ByTile));
        if self.walkers() & groups != 0 {
            is_on_tile = is_on_tile.and(!self.own(SPRITE, Own::Footing).equals(SLOPE));
        }
        let is_on_sprite = self.is_on_ledge_sprite(groups);
        self.when(is_asked.and(is_on_tile.or(is_on_sprite)), |compiler| {
            compiler.sink(groups, Self::use_up_press)
        });
    }

    /// Starts the first kind of jump that the player may make, if it wants one.
    fn take_off(&mut self, player: Player, speed: u16) {
        let [coyote_time, is_wanted] =
            [Own::CoyoteTime, Own::JumpBuffer].map(|what| self.own(SPRITE, what));
        self.when(is_wanted.and(coyote_time), |it| it.leap(speed));
        if let Some([away, up]) = player.wall_jump {
            let wall_time = self.own(SPRITE, Own::WallTime);
            self.when(is_wanted.and(wall_time), |compiler| {
                let side = wall_time.at_most(1).at_least(-1);
                (compiler.code).set(SPRITE.velocity(0), side.times(-i32::from(away)));
                (compiler.code).set(compiler.own(SPRITE, Own::Unsteered), WALL_JUMP_STEPS);
                compiler.code.set(wall_time, 0);
                compiler.leap(up);
            });
        }
        if player.air_jumps > 0 {
            let made = self.own(SPRITE, Own::AirJumps);
            self.when(is_wanted.and(made.below(player.air_jumps)), |compiler| {
                compiler.code.set(made, made + 1);
                compiler.leap(speed);
            });
        }
    }

    fn leap(&mut self, speed: u16) {
        (self.code).set(SPRITE.velocity(1), Value::Number(-i32::from(speed)));
        self.code
            .set(self.own(SPRITE, Own::Rising), Value::Accumulator);
        self.use_up_press();
        if self.climbers() != 0 {
            self.code.set(self.own(SPRITE, Own::Climbing), 0);
        }
    }

    fn use_up_press(&mut self) {
        for what in [Own::CoyoteTime, Own::JumpBuffer] {
            self.code.set(self.own(SPRITE, what), FALSE);
        }
    }
}

fn is_jump_held(player: Player) -> Value {
    button(Port::Held, player, Button::Up).or(button(Port::Held, player, Button::A))
}
