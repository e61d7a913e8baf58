//! Says what each statement that changes the game does.

use anyhow::{Context, Result, bail};

use super::Reader;
use crate::game::arithmetic::ONE;
use crate::game::translation::calls::{Call, Caller};
use crate::game::translation::logic::{Condition, Number};
use crate::game::translation::state::{Path, Register, Table};
use compile::{Own, RESTART};
use scene::{Action, EMPTY, Expr, Name, Place, Who, tile_value};

impl<'l> Reader<'_, 'l> {
    pub fn act(&mut self, action: &Action, path: &mut Path<'l>) -> Result<()> {
        let world = self.world;
        match action {
            Action::Set(place, value) => self.set(place, self.value(value, path)?, path)?,
            Action::Move(who, distances) => self.move_by(*who, distances, path)?,
            Action::Remove(who) => {
                let (slot, is_there) = self.living(*who, path)?;
                path.write(Table::Absent, is_there.choose(slot, -1), self.whole(1));
            }
            Action::Respawn(who) => self.respawn(self.sprite(*who, path)?, path),
            Action::Becomes(who, _, kind) => {
                let (slot, is_there) = self.living(*who, path)?;
                path.when(is_there, |path| self.turn_into(slot, *kind, path))?;
            }
            Action::Shows(who, kind, name) => {
                self.animate(self.sprite(*who, path)?, *kind, name, path)
            }
            Action::Spawn { who, corner, needs } => self.spawn(*who, corner, needs, path)?,
            Action::Paint(kind) => {
                let new = world.logic.exactly(kind.map_or(EMPTY, tile_value));
                self.recount([world.hit_tile(path), new], path);
                world.paint(path, new);
            }
            Action::SetTile(cell, value) => self.set_tile(
                self.pair(cell, path)?,
                self.value(value, path)?.floor(),
                path,
            ),
            Action::Play(sound) => {
                world.advance(path, Register::Sound, "play", &[world.logic.whole(*sound)])
            }
            Action::Stop(sound) => {
                world.advance(path, Register::Sound, "stop", &[world.logic.whole(*sound)])
            }
            Action::Say(speech, values) => self.say(*speech, self.values(values, path)?, path)?,
            Action::Restart => path.set(self.start_over()?, world.logic.whole(RESTART)),
            Action::Goto(level) => {
                let (level, asked) = (self.value(level, path)?.floor(), self.start_over()?);
                let exists = level.is_in(&(1..=world.layout.scene.levels.len()));
                path.set(
                    asked,
                    exists.choose(path[asked].mask(RESTART) + level, path[asked]),
                );
            }
            Action::Evaluate(call) => _ = self.value(call, path)?,
            _ => bail!("a statement has no meaning here"),
        }
        Ok(())
    }

    fn start_over(&self) -> Result<Register> {
        let word = self.world.layout.map.start_over;
        word.map(Register::Variable)
            .context("no word holds the level that is asked for")
    }

    fn set(&self, place: &Place, value: Number<'l>, path: &mut Path<'l>) -> Result<()> {
        let levels = &self.world.layout.scene.levels;
        match place {
            Place::Variable(number) => path.set(Register::Variable(*number), value),
            Place::Local(local) => path.set(Register::Local(*local), value),
            Place::Element(array, index) => {
                let index = self.index(*array, index, path)?;
                path.write(Table::Array(*array), index, value);
            }
            Place::Of(who, property) => {
                self.set_property(self.sprite(*who, path)?, *property, value, path)?
            }
            Place::Camera(axis) => {
                let farthest = self
                    .world
                    .by_level(|level| levels[level].extent.travel(*axis) as i64 * ONE);
                path.registers.extend(
                    self.camera(*axis)?
                        .map(|it| (it, value.max(0).min(farthest))),
                );
            }
        }
        Ok(())
    }

    /// Returns the sprite that `who` names, and whether there is one.
    fn living(&self, who: Who, path: &Path<'l>) -> Result<(Number<'l>, Condition<'l>)> {
        let (world, slot) = (self.world, self.sprite(who, path)?);
        Ok(match who.name {
            Name::Only => (
                slot,
                world.is_alive_in(path, slot, world.layout.set_of(who.kind).groups),
            ),
            _ => (slot, world.is_alive(path, slot)),
        })
    }

    fn move_by(&self, who: Who, distances: &[Expr; 2], path: &mut Path<'l>) -> Result<()> {
        let (world, lengths) = (self.world, self.pair(distances, path)?);
        let (slot, is_there) = self.living(who, path)?;
        path.when(is_there, |path| {
            for axis in (0..2).filter(|&axis| distances[axis] != Expr::Number(0)) {
                let from = world.position(path, slot, axis);
                let to = from + self.within_reach(lengths[axis]);
                let is_stopped = world.call(
                    Caller::Rule,
                    path,
                    Call::Slide(axis),
                    &[slot, to.floor() - from.floor()],
                )?;
                let mut arrived = path.clone();
                world.set_position(&mut arrived, slot, axis, to);
                path.take_if(!is_stopped.is_true(), &arrived);
            }
            Ok(())
        })
    }

    /// Gives a sprite that has just joined its group the words of a new one. `initial` gives a kind's variable.
    fn renew(
        &self,
        slot: Number<'l>,
        path: &mut Path<'l>,
        initial: impl Fn(usize, usize) -> Number<'l>,
    ) {
        for array in self
            .world
            .layout
            .map
            .own_arrays
            .iter()
            .filter(|it| it.is_renewed())
        {
            let value = match array.what {
                Own::Variable(kind, number) => initial(kind, number),
                _ => self.whole(0),
            };
            let has_it = self.world.is_in(path, slot, array.groups);
            path.write(self.table(array), has_it.choose(slot, -1), value);
        }
    }

    fn renew_as_its_kind(&self, slot: Number<'l>, path: &mut Path<'l>) {
        let kinds = &self.world.layout.scene.kinds;
        self.renew(slot, path, |kind, number| {
            self.world
                .logic
                .exactly(kinds[kind].variables[number].initial)
        });
    }

    /// Returns the count of 256ths that `value` gives for the current level and a slot.
    fn by_level_and_slot(
        &self,
        slot: Number<'l>,
        value: impl Fn(usize, usize) -> i64,
    ) -> Number<'l> {
        let scene = self.world.layout.scene;
        let in_level = |level| slot.look_up(0..scene.sprites.len(), |it| value(level, it));
        (1..scene.levels.len()).fold(in_level(0), |others, level| {
            self.world
                .level
                .equals(level)
                .choose(in_level(level), others)
        })
    }

    fn respawn(&self, slot: Number<'l>, path: &mut Path<'l>) {
        let (layout, scene) = (self.world.layout, self.world.layout.scene);
        let original = self.by_level_and_slot(slot, |level, slot| {
            layout.original(level, slot) as i64 * ONE
        });
        self.world.copy(
            path,
            slot,
            original + slot.below(scene.placed).choose(slot, 0),
            true,
        );
        self.renew(slot, path, |kind, number| {
            self.by_level_and_slot(slot, |level, slot| {
                scene.initial_value(level, slot, kind, number).into()
            })
        });
    }

    /// Returns whether a kind is below its limit. If `is_outside` holds, some slot that could hold one does not.
    fn has_room(
        &self,
        kind: usize,
        is_outside: Condition<'l>,
        path: &mut Path<'l>,
    ) -> Result<Condition<'l>> {
        let (layout, count) = (self.world.layout, self.living_count(kind, path)?);
        let slots = layout.holders(layout.set_of(kind).groups).len();
        self.world
            .logic
            .assume_of(&[count], !(path.guard & is_outside) | count.below(slots));
        Ok(count.below(layout.scene.kinds[kind].limit))
    }

    fn turn_into(&self, slot: Number<'l>, kind: usize, path: &mut Path<'l>) -> Result<()> {
        let (world, layout) = (self.world, self.world.layout);
        let groups = layout.set_of(kind).groups;
        let is_one = world.is_in(path, slot, groups);
        let has_room =
            is_one | self.has_room(kind, !is_one & world.can_hold_any(slot, groups), path)?;
        self.leave_if(!has_room, path);
        path.when(has_room, |path| {
            let corner = [0, 1].map(|axis| world.position(path, slot, axis));
            for axis in 0..2 {
                // The engine keeps every sprite in the world, so one whose box stays the same is not moved.
                let now = world.read(path, Table::Position(axis), slot);
                world
                    .logic
                    .assume(!path.guard | world.kept_inside(path, slot, axis, now).equals(now));
            }
            world.copy(
                path,
                slot,
                world.logic.whole(layout.map.prefabs.blueprint(kind)),
                false,
            );
            for (axis, position) in corner.into_iter().enumerate() {
                world.set_position(path, slot, axis, position);
                if layout.scene.script.contacts().next().is_some() {
                    path.write(Table::IsNew(axis), slot, self.whole(1));
                }
            }
            self.renew_as_its_kind(slot, path);
            Ok(())
        })
    }

    fn animate(&self, slot: Number<'l>, kind: usize, name: &str, path: &mut Path<'l>) {
        let (world, layout) = (self.world, self.world.layout);
        for group in layout
            .archetypes
            .iter()
            .flatten()
            .filter(|it| it.kind == Some(kind))
            .map(|it| it.group)
        {
            let Some((animation, image)) = layout.map.prefabs.animation(group, name) else {
                continue;
            };
            let mut shown = path.clone();
            world.animate(&mut shown, slot, animation, world.logic.whole(image));
            path.take_if(world.is_in(path, slot, 1 << group), &shown);
        }
    }

    fn spawn(
        &mut self,
        who: Who,
        corner: &[Expr; 2],
        needs: &Expr,
        path: &mut Path<'l>,
    ) -> Result<()> {
        let (world, layout, kind) = (self.world, self.world.layout, who.kind);
        let (Name::New(local), spares) = (who.name, layout.spares(kind)?) else {
            bail!("a new sprite has no name")
        };
        let (is_wanted, mut at) = (self.condition(needs, path)?, [self.whole(0); 2]);
        path.when(is_wanted, |path| self.pair(corner, path).map(|it| at = it))?;
        self.place_new(path)?;
        self.set_local(local, self.whole(-1), path);
        path.when(is_wanted, |path| {
            let slot = world.find_free(path, [*spares.start(), *spares.end()]);
            let has_room = !slot.below(0) & self.has_room(kind, !slot.below(0), path)?;
            match layout.scene.kinds[kind].states_limit {
                true => self.leave_if(!has_room, path),
                false => path.set(
                    Register::Overflow,
                    has_room.choose(path[Register::Overflow], 1),
                ),
            }
            path.when(has_room, |path| {
                world.copy(
                    path,
                    slot,
                    world.logic.whole(layout.map.prefabs.blueprint(kind)),
                    true,
                );
                (0..2).for_each(|axis| world.set_position(path, slot, axis, at[axis]));
                self.renew_as_its_kind(slot, path);
                for marks in &layout.map.own_arrays {
                    if matches!(marks.what, Own::JustSpawned(_))
                        && marks.groups & layout.forms[*spares.start()] != 0
                    {
                        path.write(self.table(marks), slot, self.whole(1));
                    }
                }
                path.set(Register::Local(local), slot);
                path.set(Register::Unplaced(self.depth), slot);
                Ok(())
            })
        })
    }

    /// Keeps count of the tiles that rules count, as one cell goes from an old value to a new.
    fn recount(&self, [old, new]: [Number<'l>; 2], path: &mut Path<'l>) {
        for (&kind, &word) in &self.world.layout.program.tile_counts {
            let (count, is_one) = (Register::Variable(word), |it: Number<'l>| {
                it.equals(kind + 1).number()
            });
            path.set(count, path[count] - is_one(old) + is_one(new));
        }
    }

    /// A cell outside the world, ground that has no kind, and a value that is no kind are left alone.
    fn set_tile(&self, cell: [Number<'l>; 2], new: Number<'l>, path: &mut Path<'l>) {
        let (world, scene) = (self.world, self.world.layout.scene);
        let cells = |axis: usize| {
            world.by_level(|it| {
                scene.levels[it].extent.world[axis].div_ceil(scene.tile_size().unwrap_or(1)) as i64
                    * ONE
            })
        };
        let is_inside = world
            .logic
            .all([0, 1].map(|axis| !cell[axis].below(0) & cell[axis].below(cells(axis))));
        let (old, mut changed) = (world.tile(path, cell), path.clone());
        self.recount([old, new], &mut changed);
        world.set_tile(&mut changed, cell, new);
        path.take_if(
            is_inside & !old.below(0) & new.is_in(&(0..=scene.tile_kinds.len())),
            &changed,
        );
    }

    /// A speech takes the next ticket, unless it is waiting already.
    fn say(&self, speech: usize, values: Vec<Number<'l>>, path: &mut Path<'l>) -> Result<()> {
        let layout = self.world.layout;
        let tickets = layout
            .map
            .tickets
            .as_ref()
            .context("speeches have no words")?;
        let (ticket, words) = &tickets.speeches[speech];
        let [issued, served, ticket] =
            [tickets.issued, tickets.served, *ticket].map(Register::Variable);
        path.when(path[ticket].below(path[served]), |path| {
            let next = path[issued] + self.world.logic.exactly(layout.scene.resolution);
            let words = words.iter().map(|&it| Register::Variable(it));
            path.registers
                .extend(words.zip(values).chain([(issued, next), (ticket, next)]));
            Ok(())
        })
    }
}
