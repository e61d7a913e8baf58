//! Says what it is to read and to edit a sprite's fields. These are the meanings that `proofs/rules/edits.svh` proves.

use super::logic::{Condition, Number, wholes};
use super::state::{Path, Table};
use super::world::World;
use crate::game::arithmetic::ONE;
use cartridge::{LARGEST_SPAN, SpriteConfig};
use scene::Archetype;

impl<'l> World<'l> {
    pub fn is_a_slot(&self, index: Number<'l>) -> Condition<'l> {
        index.is_in(&(0..=self.layout.pool.count() - 1))
    }

    fn is_one_of(&self, group: Number<'l>, groups: u64) -> Condition<'l> {
        group.is_among(u64::BITS as usize, |it| (groups >> it) & 1 == 1)
    }

    pub fn can_hold(&self, slot: Number<'l>, group: Number<'l>) -> Condition<'l> {
        let forms = &self.layout.forms;
        let mut masks = forms.clone();
        masks.sort_unstable();
        masks.dedup();
        let fits = |mask| {
            !slot.is_among(forms.len(), |it| forms[it] == mask) | self.is_one_of(group, mask)
        };
        self.logic.all(masks.into_iter().map(fits))
    }

    pub fn can_hold_any(&self, slot: Number<'l>, groups: u64) -> Condition<'l> {
        let forms = &self.layout.forms;
        self.is_a_slot(slot) & slot.is_among(forms.len(), |it| forms[it] & groups != 0)
    }

    pub fn is_in(&self, path: &Path<'l>, slot: Number<'l>, groups: u64) -> Condition<'l> {
        self.is_one_of(self.read(path, Table::Group, slot), groups)
    }

    pub fn is_alive(&self, path: &Path<'l>, slot: Number<'l>) -> Condition<'l> {
        !self.read(path, Table::Absent, slot).is_true()
    }

    pub fn is_alive_in(&self, path: &Path<'l>, slot: Number<'l>, groups: u64) -> Condition<'l> {
        self.is_alive(path, slot) & self.is_in(path, slot, groups)
    }

    /// Returns whether the sprite that made this step's move has since been removed, replaced or changed.
    pub fn is_gone(&self, path: &Path<'l>, slot: Number<'l>) -> Condition<'l> {
        !self.is_alive(path, slot) | self.read(path, Table::IsNew(0), slot).is_true()
    }

    /// Returns the count of 256ths that `value` gives for a sprite's group.
    pub fn by_group(
        &self,
        path: &Path<'l>,
        slot: Number<'l>,
        value: impl Fn(&Archetype) -> i64,
    ) -> Number<'l> {
        let archetypes = &self.layout.archetypes;
        let entry = |group: usize| {
            archetypes
                .get(group)
                .and_then(Option::as_ref)
                .map_or(0, &value)
        };
        self.read(path, Table::Group, slot)
            .look_up(0..archetypes.len() + 1, entry)
    }

    /// Returns the distance from the corner of the image to that of the hit box.
    fn inset(&self, path: &Path<'l>, slot: Number<'l>, axis: usize) -> Number<'l> {
        let inset = |is_flipped| {
            self.by_group(path, slot, |it| {
                it.behaviour.inset(axis, is_flipped) as i64 * ONE
            })
        };
        self.read(path, Table::Flipped(axis), slot)
            .is_true()
            .choose(inset(true), inset(false))
    }

    pub fn length(&self, path: &Path<'l>, slot: Number<'l>, axis: usize) -> Number<'l> {
        let shared = self.by_group(path, slot, |it| it.size[axis].unwrap_or(0) as i64 * ONE);
        shared
            .is_true()
            .choose(shared, self.of_look(path, slot, ("length", axis)))
    }

    /// Returns the length of the image.
    pub fn extent(&self, path: &Path<'l>, slot: Number<'l>, axis: usize) -> Number<'l> {
        self.of_look(path, slot, ("extent", axis))
    }

    fn of_look(
        &self,
        path: &Path<'l>,
        slot: Number<'l>,
        size: super::logic::Function,
    ) -> Number<'l> {
        self.logic.apply(
            size,
            &[self.read(path, Table::Look, slot)],
            wholes(0, LARGEST_SPAN),
        )
    }

    /// Returns the hit box's first pixel and the first beyond it. `corner` is where it is, or where it started.
    pub fn span(
        &self,
        path: &Path<'l>,
        slot: Number<'l>,
        corner: fn(usize) -> Table,
        axis: usize,
    ) -> [Number<'l>; 2] {
        let near = self.read(path, corner(axis), slot).floor();
        [near, near + self.length(path, slot, axis)]
    }

    /// Returns the `x` or `y` of the image.
    pub fn position(&self, path: &Path<'l>, slot: Number<'l>, axis: usize) -> Number<'l> {
        self.read(path, Table::Position(axis), slot) - self.inset(path, slot, axis)
    }

    /// Returns the nearest place to `corner` at which the sprite's hit box is in the world.
    pub fn kept_inside(
        &self,
        path: &Path<'l>,
        slot: Number<'l>,
        axis: usize,
        corner: Number<'l>,
    ) -> Number<'l> {
        let passes = self.by_group(path, slot, |it| {
            i64::from(it.behaviour.passes_edge(axis)) * ONE
        });
        let arguments = [corner, self.length(path, slot, axis), passes];
        self.logic.apply(
            ("inside", axis),
            &arguments,
            self.range_of(Table::Position(axis)),
        )
    }

    pub fn set_position(&self, path: &mut Path<'l>, slot: Number<'l>, axis: usize, to: Number<'l>) {
        let corner = self.kept_inside(path, slot, axis, to + self.inset(path, slot, axis));
        path.write(Table::Position(axis), slot, corner);
    }

    pub fn set_velocity(&self, path: &mut Path<'l>, slot: Number<'l>, axis: usize, to: Number<'l>) {
        let top = self.logic.exactly(self.layout.pool.top_speed() as i64);
        path.write(Table::Velocity(axis), slot, to.within(top));
    }

    /// Shows an image, and starts an animation from there. Animation 0 is a still.
    pub fn show(&self, path: &mut Path<'l>, slot: Number<'l>, animation: usize, image: Number<'l>) {
        path.write(Table::Image, slot, image.floor());
        path.write(Table::Animation, slot, self.logic.whole(animation));
        path.write(Table::Tick, slot, self.logic.whole(0));
    }

    /// Starts an animation, unless it is playing.
    pub fn animate(
        &self,
        path: &mut Path<'l>,
        slot: Number<'l>,
        animation: usize,
        image: Number<'l>,
    ) {
        let mut started = path.clone();
        self.show(&mut started, slot, animation, image);
        path.take_if(
            !self.read(path, Table::Animation, slot).equals(animation),
            &started,
        );
    }

    pub fn set_pose(&self, path: &mut Path<'l>, slot: Number<'l>, [angle, zoom]: [Number<'l>; 2]) {
        let arguments = [angle, zoom, self.read(path, Table::Look, slot)];
        path.write(
            Table::Pose,
            slot,
            self.logic
                .apply(("pose", 0), &arguments, self.range_of(Table::Pose)),
        );
    }

    /// Copies a prefab's look to a slot and, if the copy `is_whole`, its motion too.
    pub fn copy(&self, path: &mut Path<'l>, slot: Number<'l>, prefab: Number<'l>, is_whole: bool) {
        let (first, prefabs) = (self.layout.pool.count(), &self.layout.pool.prefabs);
        let listed = |part: fn(&SpriteConfig) -> usize| {
            prefab.look_up(first..first + prefabs.len(), |it| {
                part(&prefabs[it - first]) as i64 * ONE
            })
        };
        let group = listed(|it| it.attrs.group.index());
        let is_a_prefab = !prefab.below(first) & prefab.below(first + prefabs.len());
        self.require(
            path.guard,
            is_a_prefab & self.can_hold(slot, group),
            "a slot may be given a sprite that it cannot hold",
        );
        let motion = Table::OF_MOTION.into_iter().filter(|_| is_whole);
        for (number, table) in Table::OF_LOOK.into_iter().chain(motion).enumerate() {
            let entry = match table {
                Table::Group => group,
                Table::Absent => listed(|it| it.attrs.absent.into()),
                _ => self
                    .logic
                    .apply(("prefab", number), &[prefab], self.range_of(table)),
            };
            path.write(table, slot, entry);
        }
    }
}
