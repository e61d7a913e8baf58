//! Says which sprites are taken out of walls, when, and which way.

use anyhow::Result;

use super::Reader;
use crate::game::translation::calls::{Call, Caller};
use crate::game::translation::logic::Number;
use crate::game::translation::state::{Path, Register, Table};
use scene::{Action, Change, Who, nested};

/// This sprite is placed when its body or its round ends. It had its hit box at `corner` when that began.
pub struct Changed<'l> {
    pub who: Who,
    corner: [Number<'l>; 2],
}

/// Returns the value that [`Register::Change`] has after a change.
pub fn code_of(change: Change) -> usize {
    change as usize + 1
}

impl<'l> Reader<'_, 'l> {
    /// Returns whether the detector is told which sprites rules have made or moved.
    fn marks_placed(&self) -> bool {
        let scene = self.world.layout.scene;
        scene.has_crossings && !scene.script.is_only_roles
    }

    fn may_embed(&self, change: Change) -> bool {
        change != Change::Slid && self.world.layout.scene.may_embed()
    }

    /// Returns the ways in which `actions` may change a sprite, if those matter in this scene.
    pub fn changes_to(&self, who: Who, actions: &[Action]) -> Vec<Change> {
        let own = nested(actions)
            .filter_map(Change::of)
            .filter(|it| it.0 == who);
        let mut changes: Vec<_> = own.map(|it| it.1).collect();
        changes.sort_unstable();
        changes.dedup();
        changes.retain(|&it| self.marks_placed() || self.may_embed(it));
        changes
    }

    pub fn note_change(&self, action: &Action, path: &mut Path<'l>) {
        if let Some((who, change)) = Change::of(action)
            && (self.marks_placed() || self.may_embed(change))
            && let Some(number) = self.changed.iter().position(|it| it.who == who)
        {
            path.set(
                Register::Change(number),
                path[Register::Change(number)].max(code_of(change)),
            );
        }
    }

    fn corner(&self, slot: Number<'l>, path: &Path<'l>) -> [Number<'l>; 2] {
        [0, 1].map(|axis| self.world.span(path, slot, Table::Position, axis)[0])
    }

    /// Returns a difference of two coordinates the shortest way round, if the world wraps.
    pub fn across_seam(&self, difference: Number<'l>) -> Number<'l> {
        let scene = self.world.layout.scene;
        let size = scene.extent.wrap_size;
        match scene.solid_edges {
            true => difference,
            false => (difference + size / 2).mask(size - 1) - size / 2,
        }
    }

    /// A distance counts only up to half the way round the world.
    pub fn within_reach(&self, distance: Number<'l>) -> Number<'l> {
        distance.within(self.world.layout.scene.extent.wrap_size / 2 - 1)
    }

    /// Runs a block, and then places those of the `named` sprites that it has changed.
    pub fn run_and_place(
        &mut self,
        actions: &'l [Action],
        named: &[Who],
        path: &mut Path<'l>,
    ) -> Result<()> {
        let first = self.changed.len();
        for &who in named {
            if !self.changes_to(who, actions).is_empty() {
                let slot = self.sprite(who, path)?;
                path.set(Register::Change(self.changed.len()), self.whole(0));
                self.changed.push(Changed {
                    who,
                    corner: self.corner(slot, path),
                });
            }
        }
        self.block(actions, path)?;
        for (number, Changed { who, corner }) in (first..).zip(self.changed.split_off(first)) {
            let most = path
                .registers
                .remove(&Register::Change(number))
                .expect("it has been set");
            for change in self.changes_to(who, actions) {
                path.when(most.equals(code_of(change)), |path| {
                    let slot = self.sprite(who, path)?;
                    let now = self.corner(slot, path);
                    let way_back = [0, 1]
                        .map(|axis| self.within_reach(self.across_seam(corner[axis] - now[axis])));
                    self.place(
                        slot,
                        change,
                        Some(way_back).filter(|_| change == Change::Moved),
                        path,
                    )
                })?;
            }
        }
        Ok(())
    }

    /// Places the sprite that the current block spawned last, if it has not been placed.
    pub fn place_new(&self, path: &mut Path<'l>) -> Result<()> {
        let slot = path[Register::Unplaced(self.depth)];
        path.set(Register::Unplaced(self.depth), self.whole(-1));
        path.when(!slot.below(0), |path| {
            self.place(slot, Change::New, None, path)
        })
    }

    fn place(
        &self,
        slot: Number<'l>,
        change: Change,
        way_back: Option<[Number<'l>; 2]>,
        path: &mut Path<'l>,
    ) -> Result<()> {
        if self.may_embed(change) {
            let ([x, y], is_new) = (
                way_back.unwrap_or([self.whole(0); 2]),
                self.whole((change == Change::New).into()),
            );
            self.world
                .call(Caller::Rule, path, Call::Place, &[slot, is_new, x, y])?;
        }
        if self.marks_placed() {
            path.write(Table::IsPlaced, slot, self.whole(1));
        }
        Ok(())
    }
}
