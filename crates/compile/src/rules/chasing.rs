//! Compiles `chase`. A chaser heads straight for its target or, if walls are in the way, from one grid
//! crossing to the next.

use super::codegen::Flow;
use super::groups::Groups;
use super::listing::Label;
use super::value::{Arithmetic, Field, Pointer, TRUE, Value};
use super::{Compiler, Routine};
use cartridge::{Op, Port};
use scene::{Chase, ONE};

const SPRITE: Pointer = Pointer::First;
/// This is the score for turning back. It is lower than any other direction's, but higher than standing
/// still.
const LAST_RESORT: i32 = -100_000;

impl Compiler<'_> {
    fn maze_runners(&self) -> Groups {
        self.groups(|archetype| self.scene.runs_mazes(&archetype.behaviour))
    }

    /// These words hold twice the offset from the chaser's centre to its target's, negated if the chaser
    /// flees.
    fn pulls(&mut self) -> [Field; 2] {
        ["pull x", "pull y"].map(|name| self.scratch(name))
    }

    pub fn chases(&mut self) {
        let chasers = self.partition_by(Groups::MAX, |archetype| {
            Some((archetype.behaviour.chase?, archetype.behaviour.gravity != 0))
        });
        for ((chase, falls), groups) in chasers {
            let axes = 2 - usize::from(falls);
            self.for_each(groups, |compiler| {
                let target = compiler.of_kind(chase.kind);
                let pointer = compiler.first_of(target);
                let pointer = compiler.code.load_pointer(pointer);
                let is_there = compiler.alive(pointer, target);
                compiler.choose(
                    is_there,
                    |compiler| compiler.pursue(chase, groups, axes),
                    |compiler| {
                        (0..axes).for_each(|axis| compiler.code.set(SPRITE.velocity(axis), 0))
                    },
                );
            });
        }
    }

    /// Sets the chaser's velocity. The second pointer holds the target.
    fn pursue(&mut self, chase: Chase, groups: Groups, axes: usize) {
        let speed = |sign: i32| Value::Number(sign * i32::from(chase.speed).abs());
        let [from, to] = match chase.speed > 0 {
            true => [SPRITE, Pointer::Second],
            false => [Pointer::Second, SPRITE],
        };
        let pull = |axis| {
            let ([near, far], [start, past]) = (from.span(axis), to.span(axis));
            start + past - near - far
        };
        let [straight, end] = [(); 2].map(|()| self.code.label());
        if groups & self.maze_runners() != 0 {
            if chase.cuts_across() {
                self.if_floor_is_open(straight);
            }
            for (axis, word) in self.pulls().into_iter().enumerate() {
                self.code.set(word, pull(axis));
            }
            let word = self.scratch("speed");
            self.code.set(word, speed(1));
            self.call(Routine::Maze);
            if !chase.cuts_across() {
                return;
            }
            self.code.jump(end);
        }
        self.code.bind_label(straight);
        for axis in 0..axes {
            let velocity = SPRITE.velocity(axis);
            if chase.speed > 0 {
                // Centres can be half a pixel apart at best, and the chaser must not quiver about that.
                let word = self.pulls()[axis];
                self.code.set(word, pull(axis));
                self.when(Value::Abs(Value::from(word).into()).equals(1), |it| {
                    it.code.set(word, 0)
                });
                let wanted = word.times(ONE / 2);
                (self.code).set(velocity, wanted.at_most(speed(1)).at_least(speed(-1)));
            } else {
                self.code.set(velocity, speed(1));
                self.when(pull(axis).below(0), |compiler| {
                    compiler.code.set(velocity, speed(-1))
                });
            }
        }
        self.code.bind_label(end);
    }

    /// Jumps to `label` if the rectangle round the chaser and its target is within sight, and has no wall in it.
    fn if_floor_is_open(&mut self, label: Label) {
        let (sight, tile) = (self.scene.sight(), self.scene.tile_size().unwrap_or(1));
        let ([start, past], hidden) = (self.pulls(), self.code.label());
        for (axis, sight) in sight.into_iter().enumerate() {
            let [own, other] = [SPRITE, Pointer::Second].map(|it| it.span(axis));
            self.code.set(start, own[0].at_most(other[0]));
            self.code.set(past, own[1].at_least(other[1]));
            self.code.unless_go(!(past - start).above(sight), hidden);
            self.code.set(SPRITE.along(axis, Port::Line), start);
            self.code.set(SPRITE.along(axis, Port::Through), past - 1);
        }
        let cells = sight
            .iter()
            .map(|pixels| pixels.div_ceil(tile) + 1)
            .product();
        (self.code).emit_over(Op::Load, Field::peripheral(Port::Walled, 0), cells);
        self.code.unless_go(Value::Accumulator, label);
        self.code.bind_label(hidden);
    }

    /// Returns the next grid line that the image's corner reaches along `axis`, in direction `sign`.
    fn next_line(&self, axis: usize, sign: i32) -> Value {
        let tile = self.scene.tile_size().unwrap_or(1);
        match sign {
            1 => SPRITE.position(axis).floor_to(tile) + tile,
            _ => (SPRITE.position(axis) - Value::Number(1)).floor_to(tile),
        }
    }

    pub fn maze_routine(&mut self) {
        let tile = self.scene.tile_size().unwrap_or(1);
        let [vx, vy] = [0, 1].map(|axis| SPRITE.velocity(axis));
        let is_on_line = |axis| !(SPRITE.position(axis) & Value::Number(tile as i32 * ONE - 1));
        // A chaser does not turn outside the world, where no walls keep it in the corridor by which it left.
        let mut is_in_world = TRUE;
        for axis in 0..2 {
            let mut runners = self.archetypes_of(self.maze_runners());
            if runners.any(|archetype| !self.scene.confines(&archetype.behaviour, axis)) {
                let [near, far] = SPRITE.span(axis);
                is_in_world = is_in_world.and(!near.below(0).or(far.above(self.world(axis))));
            }
        }
        let is_at_crossing = vx.and(is_on_line(0)).or((!vx).and(is_on_line(1)));
        let is_stuck = (!vx.or(vy))
            .or(SPRITE.along(0, Port::Stop))
            .or(SPRITE.along(1, Port::Stop));
        self.when(
            is_stuck.or(is_at_crossing.and(is_in_world)),
            Self::choose_way,
        );

        self.when(vx, |compiler| compiler.code.set(vy, 0));
        let speed = self.scratch("speed");
        for (axis, velocity) in [vx, vy].into_iter().enumerate() {
            let to_line = |sign| self.next_line(axis, sign) - SPRITE.position(axis);
            let (forward, back) = (to_line(1).at_most(speed), to_line(-1).at_least(-speed));
            self.when(velocity.above(0), |compiler| {
                compiler.code.set(velocity, forward)
            });
            self.when(velocity.below(0), |compiler| {
                compiler.code.set(velocity, back)
            });
        }
    }

    fn choose_way(&mut self) {
        let [best, merit] = ["best", "merit"].map(|name| self.scratch(name));
        let (pulls, way) = (self.pulls(), ["x", "y"].map(|name| self.scratch(name)));
        self.code.set(way[0], 0);
        self.code.set(way[1], 0);
        self.code.set(best, LAST_RESORT - 1);
        for (axis, sign) in [(1, -1), (0, -1), (1, 1), (0, 1)] {
            let mut corner = [0, 1].map(|axis| Value::from(SPRITE.span(axis)[0]));
            // The peripheral drops the fraction, so round up to compensate.
            corner[axis] = self.next_line(axis, sign) - SPRITE.position(axis)
                + Value::Number(ONE - 1)
                + SPRITE.span(axis)[0];
            let blocked = self.probe(Port::Blocked, corner, self.maze_runners());
            self.when(!blocked, |compiler| {
                let velocity = SPRITE.velocity(axis);
                let (gain, turns_back) = match sign {
                    1 => (Value::from(pulls[axis]), velocity.below(0)),
                    _ => (-pulls[axis], velocity.above(0)),
                };
                compiler.code.set(merit, gain);
                compiler.when(turns_back, |compiler| compiler.code.set(merit, LAST_RESORT));
                compiler.when(merit.above(best), |compiler| {
                    compiler.code.set(best, merit);
                    compiler.code.set(way[axis], sign);
                    compiler.code.set(way[1 - axis], 0);
                });
            });
        }
        for (axis, sign) in way.into_iter().enumerate() {
            self.code.set(SPRITE.velocity(axis), sign);
        }
    }
}
