//! Compiles the camera. Its position is kept in up to two data words, which are sent to the camera transform
//! at the end of a step.

use std::collections::BTreeSet;

use super::Compiler;
use super::codegen::Flow;
use super::groups::only;
use super::value::{Arithmetic, Field, Pointer, Value};
use crate::camera::{first_corner, first_followed};
use cartridge::Port;
use scene::ONE;

impl Compiler<'_> {
    /// Allocates a data word for each axis along which the camera can move.
    pub fn declare_camera(&mut self) {
        let scene = self.scene;
        for axis in (0..2).filter(|&axis| scene.extent.travel(axis) > 0) {
            self.camera[axis] =
                Some(self.level_word(|level| first_corner(scene, level)[axis] as i32 * ONE));
            self.view_corner[axis] = match self.keeps_phase(axis) {
                true => {
                    Some(self.level_word(|level| first_corner(scene, level)[axis] as i32 * ONE))
                }
                false => self.camera[axis],
            };
        }
    }

    /// Reads the camera position that a host may have set. The fraction of a pixel is kept unless the host
    /// moved it.
    pub fn read_host_camera(&mut self) {
        for axis in (0..2).filter(|_| self.scene.host.is_some()) {
            let Some(word) = self.view_corner[axis] else {
                continue;
            };
            let shown = Pointer::First.along(axis, Port::View);
            self.when(!word.floor_to(1).equals(shown), |compiler| {
                compiler.move_camera(axis, shown.into());
                if compiler.keeps_phase(axis) {
                    compiler.code.set(word, Value::Accumulator);
                }
            });
        }
    }

    pub fn move_camera(&mut self, axis: usize, to: Value) {
        match self.camera[axis] {
            Some(word) => {
                let levels = &self.scene.levels;
                let farthest = self.by_level(|level| levels[level].extent.travel(axis));
                self.code.set(word, to.at_most(farthest).at_least(0));
            }
            // The camera is fixed on this axis, but `to` is still evaluated, because it may draw a random
            // number.
            None => self.code.load(&to),
        }
    }

    pub fn aim_camera(&mut self) {
        let axes: Vec<_> = (0..2).filter(|&axis| self.camera[axis].is_some()).collect();
        let levels = &self.scene.levels;
        let followed =
            |level: usize| Some((levels[level].camera.follow?, levels[level].camera.by_rooms));
        let cameras: BTreeSet<_> = (0..levels.len()).filter_map(followed).collect();
        for camera @ (kind, by_rooms) in cameras.into_iter().filter(|_| !axes.is_empty()) {
            let applies = self.by_level(|level| usize::from(followed(level) == Some(camera)));
            self.when(applies, |compiler| compiler.follow(kind, by_rooms, &axes));
        }
        for axis in axes {
            if let (Some(camera), Some(corner)) = (self.camera[axis], self.view_corner[axis]) {
                if self.keeps_phase(axis) {
                    let phase = self.phase(axis, camera);
                    self.code.set(corner, camera + phase);
                }
                self.code.set(Pointer::First.along(axis, Port::Pan), corner);
            }
        }
    }

    fn keeps_phase(&self, axis: usize) -> bool {
        self.scene.script.pans(axis) && !self.scene.leading_groups().is_empty()
    }

    /// Returns the fraction to add to the camera before it is rounded down. A sprite that flies with the camera would
    /// shake if the two crossed pixels in different frames, so this is the fraction of the distance between them.
    fn phase(&mut self, axis: usize, camera: Field) -> Field {
        let [phase, last_own, last_distance] = [(); 3].map(|()| self.level_word(|_| 0));
        let groups = self.scene.leading_groups().into_iter().map(only).sum();
        let (lead, distance, fraction) = (
            self.first_of(groups),
            self.scratch("distance"),
            self.almost(1),
        );
        let lead = self.code.load_pointer(lead);
        let is_there = self.alive(lead, groups);
        self.when(is_there, |compiler| {
            compiler
                .code
                .set(distance, (lead.position(axis) - camera) & fraction.clone());
            let flies_along = distance
                .equals(last_distance)
                .and(!(camera & fraction.clone()).equals(last_own));
            compiler.when(flies_along, |it| it.code.set(phase, distance));
            compiler.code.set(last_distance, distance);
            compiler.code.set(last_own, camera & fraction);
        });
        phase
    }

    /// Puts the sprite to follow in the second pointer, if there is one. That is the first of `kind`, unless the one
    /// that was followed has become another.
    fn take_followed(&mut self, kind: usize) {
        let (scene, own) = (self.scene, self.of_kind(kind));
        let (first, others) = (self.first_of(own), self.sharing_slots(own) & !own);
        if scene.kinds[kind].may_become.is_empty() {
            self.code.load_pointer(first);
            return;
        }
        // The word holds one more than the slot, or 0.
        let word = self.level_word(|level| {
            first_followed(scene, level).map_or(0, |slot| (slot as i32 + 1) * ONE)
        });
        let (slot, end) = (self.scratch("slot"), self.code.label());
        self.when(word, |compiler| {
            compiler.code.set(slot, word - 1);
            let has_changed = compiler.alive(Pointer::Saved(slot.operand), others);
            compiler.code.unless_go(!has_changed, end);
        });
        let first = self.code.load_pointer(first);
        self.code.set(word, 0);
        let is_there = self.alive(first, own);
        self.when(is_there, |it| it.code.set(word, first.port(Port::Slot) + 1));
        self.code.bind_label(end);
        self.code.load(&word.into());
    }

    fn follow(&mut self, kind: usize, by_rooms: bool, axes: &[usize]) {
        let own = self.of_kind(kind);
        let changes = !self.scene.kinds[kind].may_become.is_empty();
        let followed = if changes {
            self.sharing_slots(own)
        } else {
            own
        };
        let sizes = self.partition_by(followed, |it| Some([0, 1].map(|axis| it.drawn_size(axis))));
        let Some(((first_size, _), others)) = sizes.split_first() else {
            return;
        };
        self.take_followed(kind);
        let is_there = if changes {
            Value::Accumulator
        } else {
            self.alive(Pointer::Second, own)
        };
        self.when(is_there, |compiler| {
            for &axis in axes {
                let half = first_size[axis]
                    .filter(|_| others.iter().all(|it| it.0[axis] == first_size[axis]))
                    .map_or_else(
                        || {
                            Pointer::Second
                                .along(axis, Port::Extent)
                                .times(ONE / 2)
                                .floor_to(1)
                        },
                        |size| (size / 2).into(),
                    );
                let (corner, view) = (
                    Pointer::Second.position(axis).floor_to(1),
                    compiler.scene.extent.view[axis],
                );
                if !by_rooms {
                    compiler.move_camera(axis, corner - (Value::from(view / 2) - half));
                    continue;
                }
                let [centre, inset] = ["x", "y"].map(|name| compiler.scratch(name));
                compiler.code.set(centre, corner + half);
                compiler.remainder(inset, centre, view);
                compiler.move_camera(axis, centre - inset);
            }
        });
    }
}
