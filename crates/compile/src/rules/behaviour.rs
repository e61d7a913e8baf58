//! Compiles the simple built-in behaviours: ageing, and facing the direction of travel.

use super::Compiler;
use super::codegen::Flow;
use super::groups::Groups;
use super::owned::Own;
use super::value::{Arithmetic, Pointer, Value};
use cartridge::Port;
use scene::AGE;

const SPRITE: Pointer = Pointer::First;

impl Compiler<'_> {
    pub fn ages(&mut self) {
        for (kind, declared) in self.scene.kinds.iter().enumerate() {
            if let Some(number) = declared.variables.iter().position(|own| own.name == AGE) {
                let age = self.own(SPRITE, Own::Variable(kind, number));
                self.for_each(self.of_kind(kind), |compiler| {
                    compiler.code.set(age, age + 1)
                });
            }
        }
    }

    pub fn faces(&mut self) {
        let turners = self.partition_by(Groups::MAX, |archetype| {
            let behaviour = &archetype.behaviour;
            Some((behaviour.faces_left?, behaviour.turns_its_box(0)))
        });
        for ((faces_left, turns_its_box), groups) in turners {
            let velocity = SPRITE.velocity(0);
            let is_mirrored = match faces_left {
                true => velocity.above(0),
                false => velocity.below(0),
            };
            self.for_each(groups, |compiler| {
                compiler.when(velocity, |compiler| match turns_its_box {
                    true => compiler.mirror_with_box(is_mirrored),
                    false => compiler.code.set(SPRITE.port(Port::FlipX), is_mirrored),
                });
            });
        }
    }

    /// Mirrors the image where it is. That moves the hit box, perhaps into a wall, out of which it backs.
    fn mirror_with_box(&mut self, is_mirrored: Value) {
        let [corner, side] = ["x", "y"].map(|name| self.scratch(name));
        self.code.set(corner, SPRITE.position(0));
        self.code.set(side, SPRITE.span(0)[0]);
        self.code.set(SPRITE.port(Port::FlipX), is_mirrored);
        self.code.set(SPRITE.position(0), corner);
        if self.may_embed {
            self.code
                .set(side, self.across_seam(side - SPRITE.span(0)[0]));
            self.when(side, |compiler| {
                compiler.code.set(SPRITE.port(Port::Aim), side);
                compiler.code.set(SPRITE.port(Port::Place), 0);
            });
        }
    }
}
