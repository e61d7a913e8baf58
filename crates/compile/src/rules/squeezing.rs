//! Compiles the code for a sprite that is still inside a pusher: it is pushed out, or it is crushed and the
//! pusher gives way.

use super::codegen::Flow;
use super::groups::Groups;
use super::listing::Label;
use super::value::{Arithmetic, Field, Pointer, Value};
use super::{Compiler, Routine};
use cartridge::Port;
use scene::{Archetype, OnWall};

const PUSHED: Pointer = Pointer::First;
const PUSHER: Pointer = Pointer::Second;

impl Compiler<'_> {
    /// Tests whether the sprites in the two pointers share a pixel along `axis`.
    pub fn are_in_line(&self, axis: usize) -> Value {
        let ([near, far], [start, past]) = (PUSHED.span(axis), PUSHER.span(axis));
        (self.across_seam(past - near).above(0)).and(self.across_seam(far - start).above(0))
    }

    pub fn overlap_routine(&mut self) {
        let is_gone = PUSHED.port(Port::Gone).or(PUSHER.port(Port::Gone));
        let overlap = (!is_gone).and(self.are_in_line(0)).and(self.are_in_line(1));
        self.code.load(&overlap);
    }

    fn unless_overlap_go(&mut self, label: Label) {
        self.call(Routine::Overlap);
        self.code.unless_go(Value::Accumulator, label);
    }

    /// Pushes sprites out of the way of the pushers that rules have moved.
    pub fn push_after_rules(&mut self) {
        if !self.scene.carrying.pushes_by_rules {
            return;
        }
        let placed = &self.scene.script.placed;
        let is_placed = |it: &Archetype| placed.iter().any(|(kind, _)| Some(*kind) == it.kind);
        let pushers_of = |pushed: &Archetype| {
            Some(self.groups(|it| is_placed(it) && self.scene.can_push(it, pushed)))
                .filter(|&it| it != 0)
        };
        for (pushers, pushed) in self.partition_by(Groups::MAX, pushers_of) {
            let (slots, word) = (self.slots(pushers), self.scratch("next pusher"));
            self.for_each(pushed, |compiler| {
                compiler.count_slots(
                    word,
                    [slots[0], slots[slots.len() - 1]],
                    |compiler, pointer| {
                        let is_one = compiler.alive(pointer, pushers);
                        compiler.when(is_one, |compiler| compiler.call(Routine::Squeeze));
                    },
                );
            });
        }
    }

    pub fn squeeze_routine(&mut self) {
        let end = self.code.label();
        self.unless_overlap_go(end);
        self.find_side([0, 1].map(|axis| PUSHER.span_at_start(axis).map(Value::from)));
        let pushers = self.groups(|it| {
            self.archetypes
                .iter()
                .any(|other| self.scene.can_push(it, other))
        });
        let (speeds, placed) = (self.scene.top_speeds(), &self.scene.script.placed);
        for axis in [0, 1] {
            let may_move = |it: &Archetype| {
                speeds[it.group][axis] > 0
                    || it.kind.is_some_and(|kind| placed.contains(&(kind, axis)))
            };
            if self.archetypes_of(pushers).any(may_move) {
                // The side's code is 1 or 2 for the axis, with the sign of the side.
                let (advance, side) = (self.scratch("advance"), self.scratch("side"));
                let travel = PUSHER.span(axis)[0] - PUSHER.span_at_start(axis)[0];
                self.code.set(advance, self.across_seam(travel));
                let is_ahead = advance.above(0).and(side.equals(1 + axis));
                let is_behind = advance.below(0).and(side.equals(-1 - axis as i32));
                self.when(is_ahead.or(is_behind), |compiler| {
                    compiler.squeeze(axis, advance, pushers, end);
                    compiler.code.jump(end);
                });
            }
        }
        self.code.bind_label(end);
    }

    /// Loads how far the pushed sprite must go, in the direction of the pusher's `advance`, to be clear.
    fn load_depth(&mut self, axis: usize, advance: Field) {
        let ([near, far], [start, past]) = (PUSHED.span(axis), PUSHER.span(axis));
        let [forward, back] = [past - near, start - far].map(|it| self.across_seam(it));
        self.choose(
            advance.above(0),
            |it| it.code.load(&forward),
            |it| it.code.load(&back),
        );
    }

    fn squeeze(&mut self, axis: usize, advance: Field, pushers: Groups, end: Label) {
        self.load_depth(axis, advance);
        let is_stopped = self.slide(PUSHED, axis, Value::Accumulator);
        self.code.unless_go(is_stopped, end);
        if self.crushable() != 0 {
            let word = self.scratch("pusher");
            let pusher = self.code.save_second(word);
            self.call(Routine::Crushed);
            self.code.load_pointer(pusher);
            self.unless_overlap_go(end);
        }
        // The pusher goes back until it is clear, but no farther than it came.
        let excess = self.scratch("shift");
        self.load_depth(axis, advance);
        self.code.set(excess, Value::Accumulator);
        let way_back = -excess
            .at_most(advance.at_least(0))
            .at_least(advance.at_most(0));
        self.slide(PUSHER, axis, way_back);

        let velocity = PUSHER.velocity(axis);
        let is_pushing =
            (velocity.above(0).and(advance.above(0))).or(velocity.below(0).and(advance.below(0)));
        let turns =
            |it: &Archetype| Some(it.behaviour.on_wall[axis]).filter(|&it| it != OnWall::Slide);
        for (on_wall, groups) in self.partition_by(pushers, turns) {
            let is_one = self.among(PUSHER, groups, pushers);
            self.when(is_one.and(is_pushing.clone()), |compiler| match on_wall {
                OnWall::Bounce => compiler.code.set(velocity, -velocity),
                OnWall::Stop | OnWall::Slide => compiler.code.set(velocity, 0),
            });
        }
    }
}
