//! Compiles `chase`. A chaser heads straight for its target or, if walls are in the way, from one grid
//! crossing to the next.

use super::codegen::Flow;
use super::groups::{Groups, only};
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
    pub fn maze_runners(&self) -> Groups {
        self.groups(|archetype| self.scene.runs_mazes(&archetype.behaviour))
    }

    /// These words hold twice the offset from the chaser's centre to its target's, negated if the chaser
    /// flees.
    pub fn pulls(&mut self) -> [Field; 2] {
        ["pull x", "pull y"].map(|name| self.scratch(name))
    }

    pub fn chases(&mut self) {
        let (scene, route_takers) = (self.scene, self.route_takers());
        let chasers = self.partition_by(Groups::MAX, |archetype| {
            let (behaviour, group) = (&archetype.behaviour, archetype.group);
            let footprint = (only(group) & route_takers != 0).then(|| scene.footprint(group));
            Some((behaviour.chase?, behaviour.falls(), footprint))
        });
        for ((chase, falls, footprint), groups) in chasers {
            if let Some(footprint) = footprint {
                self.find_routes(chase.kind, &footprint);
            }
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
                if groups & self.maze_runners() != 0 && self.may_be_larger(groups, chase.kind, axis)
                {
                    self.keep_to_open_floor(axis);
                }
            } else {
                self.code.set(velocity, speed(1));
                self.when(pull(axis).below(0), |compiler| {
                    compiler.code.set(velocity, speed(-1))
                });
            }
        }
        self.code.bind_label(end);
    }

    /// Returns whether a sprite of `groups` can be longer along `axis` than one of `kind`.
    fn may_be_larger(&self, groups: Groups, kind: usize, axis: usize) -> bool {
        let sizes = |groups| self.archetypes_of(groups).map(move |it| it.size[axis]);
        sizes(groups).any(|own| {
            sizes(self.of_kind(kind)).any(|its| own.zip(its).is_none_or(|(own, its)| own > its))
        })
    }

    /// Keeps a chaser from centring itself on a smaller target until it is level with it. That would take it out of
    /// the rectangle that it has found to be open.
    fn keep_to_open_floor(&mut self, axis: usize) {
        let spans = |axis| [SPRITE, Pointer::Second].map(|it| it.span(axis));
        let [own, other] = spans(1 - axis);
        self.when(
            !own[0].below(other[1]).and(other[0].below(own[1])),
            |compiler| {
                let ([own, other], velocity) = (spans(axis), SPRITE.velocity(axis));
                let (back, forward) = (
                    (other[0] - own[0]).at_most(0),
                    (other[1] - own[1]).at_least(0),
                );
                compiler
                    .code
                    .set(velocity, forward.at_most(velocity).at_least(back));
            },
        );
    }

    /// Jumps to `label` if the rectangle round the chaser and its target is within sight, and has no wall in it.
    fn if_floor_is_open(&mut self, label: Label) {
        let (sight, tile) = (self.scene.sight(), self.tile_size());
        let ([start, length], hidden) = (self.pulls(), self.code.label());
        for (axis, sight) in sight.into_iter().enumerate() {
            let [own, other] = [SPRITE, Pointer::Second].map(|it| it.span(axis));
            self.code.set(start, own[0].at_most(other[0]));
            self.code.set(SPRITE.along(axis, Port::Line), start);
            // An area that ended before its start would go round the world.
            (self.code).set(length, (own[1].at_least(other[1]) - start).at_least(1));
            self.code.unless_go(!length.above(sight), hidden);
            (self.code).set(SPRITE.along(axis, Port::Through), length - 1 + start);
        }
        let cells = sight
            .iter()
            .map(|&pixels| cartridge::timing::grid_lines(pixels, tile) + 1)
            .product();
        (self.code).emit_over(Op::Load, Field::peripheral(Port::Walled, 0), cells);
        self.code.unless_go(Value::Accumulator, label);
        self.code.bind_label(hidden);
    }

    /// Returns the next grid line that the image's corner reaches along `axis`, in direction `sign`.
    pub fn next_line(&self, axis: usize, sign: i32) -> Value {
        match sign {
            1 => self.next_cell_start(self.cell_start(SPRITE.position(axis))),
            _ => self.cell_start(SPRITE.position(axis) - Value::Number(self.scene.resolution)),
        }
    }

    pub fn maze_routine(&mut self) {
        let [vx, vy] = [0, 1].map(|axis| SPRITE.velocity(axis));
        let [on_column, on_row] = [0, 1].map(|axis| !self.inset(SPRITE.position(axis)));
        // A chaser does not turn outside the world, where no walls keep it in the corridor by which it left.
        let mut is_in_world = TRUE;
        for axis in 0..2 {
            let mut runners = self.archetypes_of(self.maze_runners());
            if runners.any(|archetype| !self.scene.confines(&archetype.behaviour, axis)) {
                let [near, far] = SPRITE.span(axis);
                is_in_world = is_in_world.and(!near.below(0).or(far.above(self.world(axis))));
            }
        }
        let is_at_crossing = vx.and(on_column).or((!vx).and(on_row));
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
        self.note_nearer_label();
        for (axis, sign) in [(1, -1), (0, -1), (1, 1), (0, 1)] {
            let mut corner = [0, 1].map(|axis| Value::from(SPRITE.span(axis)[0]));
            // The peripheral drops the fraction, so round up to compensate.
            corner[axis] = self.next_line(axis, sign) - SPRITE.position(axis)
                + self.almost(1)
                + SPRITE.span(axis)[0];
            let blocked = self.probe(Port::Blocked, corner, self.maze_runners());
            self.when(!blocked, |compiler| {
                let velocity = SPRITE.velocity(axis);
                let (gain, turns_back) = match sign {
                    1 => (Value::from(pulls[axis]), velocity.below(0)),
                    _ => (-pulls[axis], velocity.above(0)),
                };
                compiler.code.set(merit, gain.clone());
                compiler.when(turns_back, |compiler| compiler.code.set(merit, LAST_RESORT));
                compiler.favour_route(merit, gain, axis, sign);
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
