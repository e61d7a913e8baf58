//! Compiles the simple built-in behaviours: ageing, and facing the direction of travel.

use super::Compiler;
use super::codegen::Flow;
use super::groups::Groups;
use super::owned::Own;
use super::value::{Arithmetic, Pointer};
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
        for (faces_left, groups) in
            self.partition_by(Groups::MAX, |archetype| archetype.behaviour.faces_left)
        {
            let velocity = SPRITE.velocity(0);
            let is_mirrored = match faces_left {
                true => velocity.above(0),
                false => velocity.below(0),
            };
            self.for_each(groups, |compiler| {
                compiler.when(velocity, |compiler| {
                    compiler.code.set(SPRITE.port(Port::Mirror), is_mirrored);
                });
            });
        }
    }
}
