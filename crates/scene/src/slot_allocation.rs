//! This module lets levels share slots, so that a game needs about as many slots as its fullest level.
//!
//! A slot holds one form of sprite in all levels, and each level's sprites keep their order.

use std::sync::Arc;

use similar::{Algorithm, capture_diff_slices};

use super::value::Location;
use super::{Sprite, Start};

/// The allocator holds the slots of all the levels that have been added so far.
#[derive(Default)]
pub struct SlotAllocator {
    levels: usize,
    slots: Vec<Slot>,
    /// This holds one sprite of each form. Its index is the form's number.
    forms: Vec<Sprite>,
}

struct Slot {
    form: usize,
    /// This is the first sprite that the slot holds. `location` says where that sprite was written.
    sprite: Sprite,
    location: Location,
    starts: Vec<Option<Start>>,
    names: Vec<Option<Arc<str>>>,
}

impl SlotAllocator {
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn add_level(&mut self, mut sprites: Vec<Sprite>, locations: Vec<Location>) {
        // Sprites that differ only in their names can share a slot.
        let mut names: Vec<_> = sprites.iter_mut().map(|it| it.name.take()).collect();
        let old: Vec<_> = self.slots.iter().map(|slot| slot.form).collect();
        let new: Vec<_> = sprites.iter().map(|sprite| self.form(sprite)).collect();
        let mut earlier = std::mem::take(&mut self.slots).into_iter();
        for change in capture_diff_slices(Algorithm::Myers, &old, &new) {
            let (_, kept, added) = change.as_tag_tuple();
            let first = self.slots.len();
            self.slots.extend(earlier.by_ref().take(kept.len()));
            let is_shared = old.get(kept.clone()) == new.get(added.clone());
            for (offset, index) in added.enumerate() {
                if !is_shared {
                    self.slots.push(Slot {
                        form: new[index],
                        sprite: sprites[index].clone(),
                        location: locations[index].clone(),
                        starts: vec![None; self.levels],
                        names: vec![None; self.levels],
                    });
                }
                let slot = if is_shared {
                    first + offset
                } else {
                    self.slots.len() - 1
                };
                self.slots[slot]
                    .starts
                    .push(Some(Start::of(&sprites[index])));
                self.slots[slot].names.push(names[index].take());
            }
        }
        self.levels += 1;
        for slot in &mut self.slots {
            slot.starts.resize(self.levels, None);
            slot.names.resize(self.levels, None);
        }
    }

    fn form(&mut self, sprite: &Sprite) -> usize {
        let is_alike = |known: &Sprite| {
            known.is_paddle() == sprite.is_paddle() && Start::of(sprite).given_to(known) == *sprite
        };
        self.forms.iter().position(is_alike).unwrap_or_else(|| {
            self.forms.push(sprite.clone());
            self.forms.len() - 1
        })
    }

    pub fn starts(&self, level: usize) -> Vec<Option<Start>> {
        self.slots
            .iter()
            .map(|slot| slot.starts[level].clone())
            .collect()
    }

    pub fn names(&self, level: usize) -> Vec<Option<Arc<str>>> {
        self.slots
            .iter()
            .map(|slot| slot.names[level].clone())
            .collect()
    }

    /// Returns each slot's sprite, which is absent unless the first level uses the slot, and
    /// where it was written.
    pub fn finish(self) -> (Vec<Sprite>, Vec<Location>) {
        let finish = |slot: Slot| {
            let sprite = Sprite {
                absent: slot.starts[0].is_none(),
                shares_slot: slot.starts.iter().any(|start| *start != slot.starts[0]),
                ..slot.sprite
            };
            (sprite, slot.location)
        };
        self.slots.into_iter().map(finish).unzip()
    }
}
