//! Says what a search of the sprites finds. `proofs/rules/searches.svh` proves that it finds what it seeks, and passes
//! over none.
//!
//! The second is so of every slot. z3 is told it of the slots that matter: any one, and those that like searches found.

use super::logic::{Condition, Number, wholes};
use super::state::{Path, Scope, Table};
use super::world::World;
use cartridge::SpriteSet;

#[derive(Clone)]
pub struct Search<'l> {
    /// With no groups, the search is for an empty slot.
    set: SpriteSet,
    /// It begins beyond this slot.
    after: Number<'l>,
    path: Path<'l>,
    found: Number<'l>,
}

impl<'l> World<'l> {
    /// Returns the first living member of `set` beyond the slot `after`, or −1.
    pub fn find(&self, path: &Path<'l>, set: SpriteSet, after: Number<'l>) -> Number<'l> {
        match set.groups {
            0 => self.logic.whole(-1),
            _ => self.search(path, set, after),
        }
    }

    /// Returns the first empty slot from `first` to `last`, or −1.
    pub fn find_free(&self, path: &Path<'l>, [first, last]: [usize; 2]) -> Number<'l> {
        self.search(
            path,
            SpriteSet {
                first,
                last,
                groups: 0,
            },
            self.logic.whole(-1),
        )
    }

    fn seeks(
        &self,
        Search {
            set, after, path, ..
        }: &Search<'l>,
        slot: Number<'l>,
    ) -> Condition<'l> {
        let is_wanted = match set.groups {
            0 => self.read(path, Table::Absent, slot).is_true(),
            groups => self.is_alive_in(path, slot, groups),
        };
        slot.is_in(&(set.first..=set.last)) & slot.above(*after) & is_wanted
    }

    fn does_not_pass(&self, search: &Search<'l>, slot: Number<'l>) -> Condition<'l> {
        !self.seeks(search, slot) | (!search.found.below(0) & !search.found.above(slot))
    }

    fn search(&self, path: &Path<'l>, set: SpriteSet, after: Number<'l>) -> Number<'l> {
        let (logic, mut searches) = (self.logic, self.searches.borrow_mut());
        let alike: Vec<_> = searches.iter().filter(|it| it.set == set).collect();
        let is_same = |it: &&&Search<'l>| {
            it.after.equals(after).is_certain()
                && self
                    .comparison(Scope::Presence, [path, &it.path])
                    .is_empty()
        };
        if let Some(same) = alike.iter().find(is_same) {
            return same.found;
        }
        let found = logic.unknown(wholes(-1, set.last));
        let search = Search {
            set,
            after,
            path: path.clone(),
            found,
        };
        let slots = [self.any_index, logic.whole(set.first)];
        logic.assume_of(&[found], found.below(0) | self.seeks(&search, found));
        logic.assume_of(
            &[found],
            logic.all(slots.map(|it| self.does_not_pass(&search, it))),
        );
        for other in alike {
            logic.assume_of(
                &[found, other.found],
                self.does_not_pass(&search, other.found) & self.does_not_pass(other, found),
            );
        }
        searches.push(search);
        found
    }
}
