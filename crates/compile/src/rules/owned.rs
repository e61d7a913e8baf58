//! Allocates and resets the data words of which each sprite has its own copy.

use std::ops::RangeInclusive;

use super::Compiler;
use super::codegen::Flow;
use super::groups::Groups;
use super::value::{Arithmetic, Array, Field, Pointer, TRUE, Value};
use cartridge::{DATA_BITS, Port, Source};
use scene::{Action, Contact};

#[derive(Clone, Copy, PartialEq)]
pub enum Own {
    /// This is a kind's variable, given by the numbers of the kind and the variable.
    Variable(usize, usize),
    /// This is one more than the slot of the sprite that this one stands on, or the negative of that for one
    /// that it rides. It is 0 if there is none.
    Carrier,
    /// This is where the carrier's hit box started along an axis, when the sprite last followed it.
    Anchor(usize),
    /// This is not 0 while the sprite is crushed, and its rules for that have had their turn.
    Crushed,
    /// In a scene with slopes, this is the [`Port::CellWall`] of what the sprite last landed on, or 0 if it
    /// did not land.
    Footing,
    /// This is not 0 if the last move was stopped between a slope and a ceiling.
    Wedged,
    Climbing,
    /// A jumper may still jump from the ground for this many steps.
    CoyoteTime,
    /// A press of the jump button still counts for this many steps.
    JumpBuffer,
    /// While a jump of the player's own is rising, this is the velocity that gravity alone will leave it.
    Rising,
    /// This counts the jumps in the air since the player last landed.
    AirJumps,
    /// The player may still jump off a wall for this many steps. The sign is the side that the wall is on.
    WallTime,
    /// A wall jump overrides the buttons for this many more steps.
    Unsteered,
    /// This is not 0 while the sprite is in a contact with tiles, for which a `hits` rule has had its turn.
    Touching(Contact),
    /// This is where the hit box was along an axis, when the edges were last checked.
    LastPlace(usize),
    /// A sprite has been spawned into this slot since the loop of this number began, so the loop skips it.
    JustSpawned(usize),
    /// Rules have made the sprite's gravity this much more than its group's.
    ExtraGravity,
}

#[derive(Clone)]
pub struct OwnArray {
    pub what: Own,
    pub groups: Groups,
    pub slots: RangeInclusive<usize>,
    initial: i32,
    /// Slot 0 would have this address, even if the array starts at a later slot.
    pub base: usize,
    /// This is set if some placed sprite starts with a value of its own, and a rule can put it back.
    starts: Option<Starts>,
}

/// This table has a row for each level, with what a variable starts as in each slot from `first` to `last`.
#[derive(Clone, Copy)]
struct Starts {
    table: Array,
    first: usize,
    last: usize,
}

impl OwnArray {
    /// Returns whether the word belongs to the sprite rather than the slot, and so is reset for a new sprite.
    pub fn is_renewed(&self) -> bool {
        // An anchor is set whenever a carrier is.
        !matches!(self.what, Own::JustSpawned(_) | Own::Anchor(_))
    }
}

impl Compiler<'_> {
    /// Allocates an array of per-sprite words. Call it before generating any code, because the code that
    /// makes a new sprite must know every word to reset.
    pub fn declare(&mut self, what: Own, groups: Groups, initial: i32) {
        let slots = self.slots(groups);
        // A host can put any kind in any slot, so the array must then cover every slot to stay clear of the
        // others.
        let first = slots.first().filter(|_| self.scene.host.is_none());
        let last = (self.scene.host.map(|host| host.sprites - 1)).or(slots.last().copied());
        let (first, last) = (first.unwrap_or(&0), last.unwrap_or(0));
        let data = &mut self.code.data;
        let base = data.len().wrapping_sub(*first) % (1 << DATA_BITS);
        data.resize(data.len() + last + 1 - first, initial);
        self.own_arrays.push(OwnArray {
            what,
            groups,
            slots: *first..=last,
            initial,
            base,
            starts: None,
        });
    }

    /// Gives the placed sprites' variables their own first values, where those differ from their kinds'.
    pub fn declare_starts(&mut self) {
        let scene = self.scene;
        let puts_back = self.ways_to_start_over().contains(&true)
            || (scene.script.actions()).any(|it| matches!(it, Action::Respawn(_)));
        for array in &mut self.own_arrays {
            let Own::Variable(kind, number) = array.what else {
                continue;
            };
            let value = |level, slot| scene.initial_value(level, slot, kind, number);
            let levels = 0..scene.levels.len();
            let differs = |&slot: &usize| levels.clone().any(|it| value(it, slot) != array.initial);
            let slots: Vec<_> = (0..scene.placed).filter(differs).collect();
            for &slot in &slots {
                self.code.data[(array.base + slot) % (1 << DATA_BITS)] = value(0, slot);
            }
            if let (Some(&first), Some(&last), true) = (slots.first(), slots.last(), puts_back) {
                let rows = levels.flat_map(|level| (first..=last).map(move |it| value(level, it)));
                let table = self.code.array(&rows.collect::<Vec<_>>());
                array.starts = Some(Starts { table, first, last });
            }
        }
    }

    /// Gives a sprite that has just been put back, and is in one of the groups `possible`, the values that
    /// the current level placed it with.
    pub fn restore_starts(&mut self, pointer: Pointer, possible: Groups) {
        let arrays = self.own_arrays.iter();
        let tables: Vec<_> =
            (arrays.filter_map(|it| Some((it.what, it.groups, it.starts?)))).collect();
        for (what, groups, Starts { table, first, last }) in tables {
            let slot = pointer.port(Port::Slot);
            let is_listed = (!slot.below(first)).and(!slot.above(last));
            let has_it = self.among(pointer, groups, possible);
            self.when(has_it.and(is_listed), |compiler| {
                let row = compiler.by_level(|level| level * (last + 1 - first));
                let word = compiler.own(pointer, what);
                compiler.code.set(word, table.at(slot - first + row));
            });
        }
    }

    /// Returns the groups whose sprites have the word `what`.
    pub fn owners(&self, what: Own) -> Groups {
        let array = self.own_arrays.iter().find(|array| array.what == what);
        array.map_or(0, |array| array.groups)
    }

    pub fn own(&self, pointer: Pointer, what: Own) -> Field {
        let array = self.own_arrays.iter().find(|array| array.what == what);
        pointer.with(
            Some(Source::Own),
            2 * array.expect("it has been declared").base,
        )
    }

    /// Resets the words of a sprite that has just joined one of the groups `possible`.
    pub fn renew(&mut self, pointer: Pointer, possible: Groups) {
        for groups in self.all_owners() {
            let has_them = self.among(pointer, groups, possible);
            self.when(has_them, |compiler| compiler.reset(pointer, groups));
        }
    }

    /// Sets every loop's mark on the second pointer's slot, which can hold the groups `possible`.
    pub fn mark_as_spawned(&mut self, possible: Groups) {
        let marks = self
            .own_arrays
            .iter()
            .filter(|it| matches!(it.what, Own::JustSpawned(_)));
        for mark in marks.filter(|it| it.groups & possible != 0) {
            self.code
                .set(Pointer::Second.with(Some(Source::Own), 2 * mark.base), 1);
        }
    }

    /// Resets every word that a slot has, whichever sprite it holds.
    pub fn renew_all(&mut self, pointer: Pointer) {
        let slot = pointer.port(Port::Slot);
        for groups in self.all_owners() {
            let slots = self.slots(groups);
            let (first, last) = (slots[0], slots[slots.len() - 1]);
            let mut has_them = TRUE;
            if first > 0 {
                has_them = !slot.below(first);
            }
            if last + 1 < self.slot_groups.len() {
                has_them = has_them.and(!slot.above(last));
            }
            self.when(has_them, |compiler| compiler.reset(pointer, groups));
        }
    }

    /// Clears what empty slots remember of their last sprites' contacts and travel. A host fills a slot
    /// without the program's knowing, so these words must be ready beforehand.
    pub fn clear_empty_slots(&mut self) {
        let is_history = |what: &Own| {
            matches!(
                what,
                Own::Touching(_)
                    | Own::LastPlace(_)
                    | Own::Carrier
                    | Own::Crushed
                    | Own::Footing
                    | Own::Wedged
                    | Own::Climbing
                    | Own::ExtraGravity
            )
        };
        let words: Vec<_> = (self.own_arrays.iter().map(|it| it.what).filter(is_history)).collect();
        if self.scene.host.is_none() || words.is_empty() {
            return;
        }
        self.for_slots([0, self.slot_groups.len() - 1], |compiler, pointer| {
            compiler.when(pointer.port(Port::Absent), |compiler| {
                (words.iter()).for_each(|&what| compiler.code.set(compiler.own(pointer, what), 0));
            });
        });
    }

    fn all_owners(&self) -> Vec<Groups> {
        let renewed = self.own_arrays.iter().filter(|array| array.is_renewed());
        let mut all: Vec<_> = renewed.map(|array| array.groups).collect();
        all.retain(|&groups| groups != 0);
        all.sort_unstable();
        all.dedup();
        all
    }

    fn reset(&mut self, pointer: Pointer, groups: Groups) {
        for array in self
            .own_arrays
            .iter()
            .filter(|array| array.is_renewed() && array.groups == groups)
        {
            let word = pointer.with(Some(Source::Own), 2 * array.base);
            self.code.set(word, Value::Number(array.initial));
        }
    }
}
