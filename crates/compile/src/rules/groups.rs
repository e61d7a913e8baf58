//! Selects the sprites that a piece of code applies to, and generates the loops over them.

use std::ops::Range;

use super::Compiler;
use super::codegen::Flow;
use super::listing::Rounds;
use super::value::{Arithmetic, FALSE, Field, Pointer, TRUE, Value};
use cartridge::{Op, Port, SpriteSet};
use scene::Archetype;

/// This mask has one bit for each group.
pub type Groups = u64;

pub fn only(group: usize) -> Groups {
    1 << group
}

impl<'a> Compiler<'a> {
    pub fn archetypes_of(&self, groups: Groups) -> impl Iterator<Item = &'a Archetype> + use<'a> {
        (self.archetypes.iter()).filter(move |archetype| only(archetype.group) & groups != 0)
    }

    pub fn groups(&self, are_wanted: impl Fn(&Archetype) -> bool) -> Groups {
        let wanted = self
            .archetypes
            .iter()
            .filter(|archetype| are_wanted(archetype));
        wanted.map(|archetype| only(archetype.group)).sum()
    }

    pub fn of_kind(&self, kind: usize) -> Groups {
        self.groups(|archetype| archetype.kind == Some(kind))
    }

    /// Partitions `groups` by the value that `key` gives their archetypes, and leaves out those that give
    /// `None`.
    pub fn partition_by<K: PartialEq>(
        &self,
        groups: Groups,
        key: impl Fn(&'a Archetype) -> Option<K>,
    ) -> Vec<(K, Groups)> {
        let mut parts: Vec<(K, Groups)> = Vec::new();
        for archetype in self.archetypes_of(groups) {
            let Some(key) = key(archetype) else { continue };
            match parts.iter_mut().find(|(known, _)| *known == key) {
                Some((_, groups)) => *groups |= only(archetype.group),
                None => parts.push((key, only(archetype.group))),
            }
        }
        parts
    }

    /// Returns the slots that can ever hold a sprite of `groups`.
    pub fn slots(&self, groups: Groups) -> Vec<usize> {
        let slots = 0..self.slot_groups.len();
        slots
            .filter(|&slot| self.slot_groups[slot] & groups != 0)
            .collect()
    }

    /// Returns every group that can share a slot with `groups`.
    pub fn sharing_slots(&self, groups: Groups) -> Groups {
        (self.slots(groups).iter()).fold(0, |all, &slot| all | self.slot_groups[slot])
    }

    pub fn set_of(&mut self, groups: Groups) -> usize {
        let slots = self.slots(groups);
        self.code.sprite_set(SpriteSet {
            first: slots.first().copied().unwrap_or(0),
            last: slots.last().copied().unwrap_or(0),
            groups,
        })
    }

    /// Tests whether a sprite, which is known to be in one of the groups `possible`, is in one of `groups`.
    pub fn among(&mut self, pointer: Pointer, groups: Groups, possible: Groups) -> Value {
        match groups & possible {
            0 => FALSE,
            common if common == possible => TRUE,
            _ => Value::Query(Op::Among, pointer.with(None, self.set_of(groups))),
        }
    }

    pub fn alive(&mut self, pointer: Pointer, groups: Groups) -> Value {
        Value::Query(Op::Alive, pointer.with(None, self.set_of(groups)))
    }

    pub fn count(&mut self, groups: Groups) -> Value {
        Value::Query(Op::Count, Field::plain(self.set_of(groups)))
    }

    /// Returns the first living sprite of `groups`, or else the first slot that could hold one.
    pub fn first_of(&mut self, groups: Groups) -> Pointer {
        match self.slots(groups)[..] {
            [slot] => Pointer::Slot(slot),
            _ => Pointer::Found(self.set_of(groups)),
        }
    }

    /// Runs `body` with each living sprite of `groups` in the first pointer.
    pub fn for_each(&mut self, groups: Groups, body: impl FnOnce(&mut Self)) {
        let rounds = self.slots(groups).len();
        if rounds == 0 {
            return;
        }
        let set = Field::plain(self.set_of(groups));
        self.when(Value::Query(Op::First, set), |compiler| match rounds {
            1 => body(compiler),
            _ => compiler.repeat(Rounds::AtMost(rounds), |compiler| {
                body(compiler);
                Value::Query(Op::Following, set)
            }),
        });
    }

    /// Runs `body` for each slot from `first` to `last`, and leaves the first pointer unchanged.
    pub fn for_slots(&mut self, [first, last]: [usize; 2], body: impl FnOnce(&mut Self, Pointer)) {
        let slot = self.scratch("slot");
        self.count_slots(slot, [first, last], body);
    }

    /// Works like [`Self::for_slots`], but counts in the word `slot`, so that such loops can nest.
    pub fn count_slots(
        &mut self,
        slot: Field,
        [first, last]: [usize; 2],
        body: impl FnOnce(&mut Self, Pointer),
    ) {
        self.code.set(slot, first);
        self.repeat(Rounds::AtMost(last + 1 - first), |compiler| {
            body(compiler, Pointer::Saved(slot.operand));
            compiler.code.set(slot, slot + 1);
            slot.below(last + 1)
        });
    }

    /// For each contact of the step, runs `body` for the first of `cases` that the pair matches, in either
    /// order. Returns the addresses of the code for one contact.
    pub fn for_contacts(
        &mut self,
        cases: &[[Groups; 2]],
        mut body: impl FnMut(&mut Self, usize),
    ) -> Range<usize> {
        let mut span = 0..0;
        if cases.is_empty() {
            return span;
        }
        for &[these, those] in cases {
            for (one, other) in [(these, those), (those, these)] {
                for archetype in self.archetypes_of(one) {
                    self.contact_masks[archetype.group] |= other;
                }
            }
        }
        let peripheral = |port| Field::peripheral(port, 0);
        self.when(peripheral(Port::FirstContact), |compiler| {
            compiler.repeat(Rounds::EachContact, |compiler| {
                let start = compiler.code.listing.address();
                let (entries, next): (Vec<_>, _) = (
                    cases.iter().map(|_| compiler.code.label()).collect(),
                    compiler.code.label(),
                );
                compiler.repeat(Rounds::AtMost(2), |compiler| {
                    for (&[first, second], &entry) in cases.iter().zip(&entries) {
                        let fits = (compiler.among(Pointer::First, first, Groups::MAX))
                            .and(compiler.among(Pointer::Second, second, Groups::MAX));
                        compiler.code.unless_go(!fits, entry);
                    }
                    peripheral(Port::Swap).into()
                });
                for (case, entry) in entries.into_iter().enumerate() {
                    compiler.code.jump(next);
                    compiler.code.bind_label(entry);
                    body(compiler, case);
                }
                compiler.code.bind_label(next);
                span = start..compiler.code.listing.address();
                peripheral(Port::NextContact).into()
            });
        });
        span
    }
}
