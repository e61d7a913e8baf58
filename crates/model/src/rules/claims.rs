//! Works out claims, and other expressions that look at a game from outside its rules.

use super::Bindings;
use crate::Game;
use scene::{Claim, Expr, Pads};

impl Game {
    /// Returns the value of an expression that changes nothing, and that has no `for` and no `before`.
    pub fn value(&mut self, expr: &Expr) -> i32 {
        self.world.value(expr, Bindings::default())
    }

    /// Returns the corner of the hit box of the sprite in `slot`.
    pub fn corner(&self, slot: usize) -> [i32; 2] {
        self.world.bodies[slot].corner()
    }

    /// Works like [`Self::skip_frame`], and returns whether each of `claims` is true of that step.
    pub fn judge_step(&mut self, pads: Pads, claims: &[Claim]) -> Vec<bool> {
        let look_back = |claim: &Claim| claim.earlier.iter().map(|it| self.value(it)).collect();
        let earlier: Vec<Vec<_>> = claims.iter().map(look_back).collect();
        self.skip_frame(pads);
        let judge = |(claim, earlier)| self.is_true(claim, earlier);
        claims.iter().zip(earlier).map(judge).collect()
    }

    fn is_true(&mut self, claim: &Claim, earlier: Vec<i32>) -> bool {
        let world = &mut self.world;
        let slots = match claim.each {
            Some(kind) => (0..world.bodies.len())
                .filter(|&slot| world.bodies[slot].is_a(kind))
                .collect(),
            None => vec![0],
        };
        world.locals = earlier;
        let is_true = slots.into_iter().all(|each| {
            let bindings = Bindings {
                each,
                ..Bindings::default()
            };
            world.value(&claim.condition, bindings) != 0
        });
        world.locals.clear();
        is_true
    }
}
