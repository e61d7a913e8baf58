//! Compiles the steering that the motion stage cannot do alone: gaining and losing speed, and keeping to a grid.

use super::Compiler;
use super::codegen::Flow;
use super::groups::Groups;
use super::owned::Own;
use super::value::{Arithmetic, FALSE, Field, Pointer, TRUE, Value};
use cartridge::Port;
use scene::{Button, Player, WORLD_MARGIN};

const SPRITE: Pointer = Pointer::First;

pub fn button(port: Port, player: Player, button: Button) -> Field {
    Field::peripheral(port, 8 * player.pad + button as usize)
}

/// Returns −1, 0 or 1 for the direction that is held along `axis`.
pub fn steering(player: Player, axis: usize) -> Value {
    let buttons = [[Button::Left, Button::Right], [Button::Up, Button::Down]][axis];
    let [back, forward] = buttons.map(|it| button(Port::Held, player, it));
    forward - back
}

fn both_ways(speed: u16) -> [Value; 2] {
    [-1, 1].map(|sign| Value::Number(sign * i32::from(speed)))
}

impl Compiler<'_> {
    pub fn steer(&mut self) {
        let players = self.partition_by(Groups::MAX, |archetype| {
            archetype.behaviour.player.filter(Player::keeps_velocity)
        });
        for (player, groups) in players {
            self.for_each(groups, |compiler| {
                let steer = |compiler: &mut Self| match player.grid {
                    Some(grid) => compiler.steer_on_grid(player, grid, groups),
                    None => player.axes().for_each(|axis| compiler.ramp(player, axis)),
                };
                if player.wall_jump.is_none() {
                    return steer(compiler);
                }
                let steps = compiler.own(SPRITE, Own::Unsteered);
                compiler.choose(steps, |it| it.code.set(steps, steps - 1), steer);
            });
        }
    }

    /// Takes the velocity towards the one that the buttons ask for.
    fn ramp(&mut self, player: Player, axis: usize) {
        let (velocity, wanted, kept) = (
            SPRITE.velocity(axis),
            self.scratch("speed"),
            self.scratch("kept"),
        );
        let towards = |target: Field, rate: Option<u16>| match rate.map(both_ways) {
            Some([back, forward]) => (target - velocity).at_most(forward).at_least(back) + velocity,
            None => target.into(),
        };
        (self.code).set(wanted, steering(player, axis).times(player.speed.into()));
        // Braking takes away whatever is not between rest and the wanted velocity.
        let useful = wanted
            .at_most(0)
            .at_least(velocity)
            .at_most(wanted.at_least(0));
        self.code.set(kept, useful);
        self.code.set(velocity, towards(kept, player.brake));
        self.when(velocity.equals(kept), |compiler| {
            (compiler.code).set(velocity, towards(wanted, player.accelerate))
        });
    }

    fn steer_on_grid(&mut self, player: Player, grid: usize, groups: Groups) {
        // These are the distances past the last grid line.
        let past = ["past x", "past y"].map(|name| self.scratch(name));
        let velocity = [0, 1].map(|axis| SPRITE.velocity(axis));
        for axis in player.axes() {
            self.remainder(past[axis], SPRITE.position(axis), grid);
        }
        let end = self.code.label();
        for axis in player.axes() {
            self.when(velocity[axis].and(past[axis]), |compiler| {
                if player.steers[1 - axis] {
                    compiler.code.set(velocity[1 - axis], 0);
                }
                compiler.code.jump(end);
            });
        }
        self.choose_direction(player, grid, past, groups);
        self.code.bind_label(end);

        let [back, forward] = both_ways(player.speed);
        for axis in player.axes() {
            self.when(velocity[axis], |compiler| {
                let to_line = compiler.distance_to_line(velocity[axis], past[axis], grid);
                let limited = to_line.at_most(forward.clone()).at_least(back.clone());
                compiler.code.set(velocity[axis], limited);
            });
        }
    }

    /// Sets the sign of the velocity to an open direction that is held. Of two, it takes the one that turns.
    fn choose_direction(&mut self, player: Player, grid: usize, past: [Field; 2], groups: Groups) {
        let (sign, was_across) = (self.scratch("turn"), self.scratch("was across"));
        let is_free = player.steers == [true; 2];
        self.code.set(was_across, SPRITE.velocity(0));
        (player.axes()).for_each(|axis| self.code.set(SPRITE.velocity(axis), 0));
        for axis in player.axes() {
            self.code.set(sign, steering(player, axis));
            // A player that has been stopped between two lines must reach one before it turns.
            let mut may_go = if is_free {
                past[axis].or(!past[1 - axis])
            } else {
                TRUE
            };
            if is_free && axis == 1 {
                may_go = may_go.and(was_across.or(!SPRITE.velocity(0)));
            }
            self.when(sign.and(may_go), |compiler| {
                let mut corner = [0, 1].map(|axis| Value::from(SPRITE.span(axis)[0]));
                // The peripheral drops the fraction, so round up to compensate.
                corner[axis] = compiler.distance_to_line(sign, past[axis], grid)
                    + compiler.almost(1)
                    + SPRITE.span(axis)[0];
                let blocked = compiler.probe(Port::Blocked, corner, groups);
                compiler.when(!blocked, |compiler| {
                    compiler.code.set(SPRITE.velocity(axis), sign);
                    if is_free {
                        compiler.code.set(SPRITE.velocity(1 - axis), FALSE);
                    }
                });
            });
        }
    }

    /// Returns the signed distance to the next grid line, in the direction of `heading`.
    fn distance_to_line(&mut self, heading: Field, past: Field, grid: usize) -> Value {
        let distance = self.scratch("distance");
        self.code.set(distance, -past);
        self.when(heading.above(0), |it| {
            it.code.set(distance, distance + grid)
        });
        self.when(!distance, |it| it.code.set(distance, -(grid as i32)));
        distance.into()
    }

    /// Sets `word` to a sprite's `position` modulo `divisor`. The divider would cost logic, so unless the divisor
    /// is a power of two, this subtracts its multiples as long division does.
    pub fn remainder(&mut self, word: Field, position: Field, divisor: usize) {
        if divisor.is_power_of_two() {
            return (self.code).set(word, position & self.almost(divisor));
        }
        let bias = (2 * WORLD_MARGIN).next_multiple_of(divisor);
        self.code.set(word, position + bias);
        for bit in (0..=((self.scene.extent.wrap_size + bias) / divisor).ilog2()).rev() {
            let multiple = divisor << bit;
            self.when(!word.below(multiple), |it| {
                it.code.set(word, word - multiple)
            });
        }
    }
}
