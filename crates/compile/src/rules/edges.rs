//! Compiles what happens to a sprite that crosses an edge of the world: the contact, and wrapping or removal.

use super::Compiler;
use super::codegen::Flow;
use super::groups::Groups;
use super::owned::Own;
use super::value::{Arithmetic, FALSE, Field, Pointer, TRUE, Value};
use cartridge::{Op, Port};
use scene::{AtEdge, LONGEST_CARRY, Side, WORLD_MARGIN};

const SPRITE: Pointer = Pointer::First;
/// This is added to a saved position, so that a word of 0 can mean that none has been saved.
pub const BIAS: usize = 2 * WORLD_MARGIN;

impl Compiler<'_> {
    /// Returns the groups whose sprites can be carried past an edge along `axis`.
    pub fn carried_out(&self, axis: usize) -> Groups {
        self.groups(|archetype| self.scene.may_be_carried_out(archetype, axis))
    }

    /// Returns how far a sprite of the groups `possible` has come since the edges were last checked, and a
    /// value whose sign is the way that it is going.
    fn travel(&mut self, axis: usize, possible: Groups) -> [Value; 2] {
        let velocity = SPRITE.velocity(axis);
        let is_tracked = self.among(SPRITE, self.owners(Own::LastPlace(axis)), possible);
        if is_tracked == FALSE {
            return [FALSE, velocity.into()];
        }
        let [shift, heading] = ["shift", "heading"].map(|name| self.scratch(name));
        let last = self.own(SPRITE, Own::LastPlace(axis));
        self.code.set(shift, 0);
        self.code.set(heading, velocity);
        self.when(is_tracked.and(last), |compiler| {
            (compiler.code).set(shift, SPRITE.span(axis)[0] + BIAS - last);
            let is_leap = shift.above(LONGEST_CARRY).or(shift.below(-LONGEST_CARRY));
            compiler.when(shift.and(!velocity.and(is_leap)), |compiler| {
                compiler.code.set(heading, shift)
            });
        });
        [shift.into(), heading.into()]
    }

    /// Tests whether a sprite of the groups `possible` is on its way out across `edge`. With `once`, it must
    /// have only just reached it.
    pub fn is_crossing(&mut self, edge: Side, once: bool, possible: Groups) -> Value {
        let Side { axis, sign } = edge;
        let (world, [shift, heading]) = (self.world(axis), self.travel(axis, possible));
        let is_past = |[near, far]: [Field; 2], back: Value| match sign {
            1 => (far - back).above(world.clone()),
            _ => (near - back).below(0),
        };
        let is_leaving = match sign {
            1 => heading.above(0),
            _ => heading.below(0),
        };
        let mut is_new =
            (!is_past(SPRITE.span_at_start(axis), FALSE)).or(SPRITE.port(Port::FirstMove));
        if shift != FALSE {
            is_new = is_new.or(!is_past(SPRITE.span(axis), shift));
        }
        (is_past(SPRITE.span(axis), FALSE).and(is_leaving)).and(if once { is_new } else { TRUE })
    }

    pub fn edges(&mut self) {
        for axis in 0..2 {
            let leavers = self.partition_by(Groups::MAX, |archetype| {
                let behaviour = &archetype.behaviour;
                let is_tracked = self.scene.may_be_carried_out(archetype, axis);
                (behaviour.passes_edge(axis)).then_some((behaviour.on_edge[axis], is_tracked))
            });
            for ((at_edge, is_tracked), groups) in leavers {
                self.for_each(groups, |compiler| {
                    compiler.leave(axis, at_edge, groups);
                    if is_tracked {
                        let last = compiler.own(SPRITE, Own::LastPlace(axis));
                        compiler.code.set(last, SPRITE.span(axis)[0] + BIAS);
                    }
                });
            }
        }
    }

    fn leave(&mut self, axis: usize, at_edge: AtEdge, groups: Groups) {
        let (position, [_, heading]) = (SPRITE.position(axis), self.travel(axis, groups));
        let (extent, world) = (SPRITE.along(axis, Port::Extent), self.world(axis));
        let is_before = heading.clone().below(0).and((position + extent).below(1));
        let is_after = heading.above(0).and(!position.below(world.clone()));
        if at_edge == AtEdge::Remove {
            return self.when(is_before.or(is_after), |compiler| {
                compiler.code.emit(Op::Store, SPRITE.port(Port::Absent));
            });
        }
        self.when(is_before, |compiler| {
            (compiler.code).set(position, position + extent + world.clone())
        });
        self.when(is_after, |compiler| {
            compiler.code.set(position, position - extent - world)
        });
    }
}
