//! The camera: two words of data, which are sent to the viewfinder when a step ends.

use super::Compiler;
use super::coder::Flow;
use super::value::{Arithmetic, Field, Hand, Value};
use crate::hw::config::Port;
use crate::layout::camera::first_corner;
use crate::scene::ONE;

impl Compiler<'_> {
    /// It has a word for each axis along which it can move.
    pub fn declare_camera(&mut self) {
        for (axis, at) in first_corner(self.scene).into_iter().enumerate() {
            let can_move = self.scene.extent.travel(axis) > 0;
            self.camera[axis] = can_move.then(|| self.level_word(at as i32 * ONE));
        }
    }

    pub fn move_camera(&mut self, axis: usize, to: Value) {
        match self.camera[axis] {
            Some(word) => {
                let farthest = self.scene.extent.travel(axis);
                self.code.set(word, to.at_most(farthest).at_least(0));
            }
            // It may still draw a random number.
            None => self.code.load(&to),
        }
    }

    pub fn aim_camera(&mut self) {
        let words = (0..)
            .zip(self.camera)
            .filter_map(|(axis, word)| Some((axis, word?)));
        let words: Vec<(usize, Field)> = words.collect();
        let followed = self.scene.camera.follow.filter(|_| !words.is_empty());
        let followed = followed.map_or(0, |kind| self.of_kind(kind));
        for (size, groups) in self.sorted(followed, |mould| Some(mould.drawn_size())) {
            let first = self.first_of(followed);
            let hand = self.code.hold(first);
            let is_one = self.alive(hand, groups);
            self.when(is_one, |compiler| {
                for &(axis, _) in &words {
                    let lead = compiler.scene.extent.view[axis] / 2 - size[axis] / 2;
                    compiler.move_camera(axis, hand.position(axis).floor_to(1) - lead);
                }
            });
        }
        for (axis, word) in words {
            self.code.set(Hand::First.along(axis, Port::Pan), word);
        }
    }
}
