//! Says what it means to read and to set each property of a sprite.

use anyhow::{Context, Result};

use super::Reader;
use crate::game::translation::logic::{Condition, Number};
use crate::game::translation::state::{Path, Table};
use compile::{Own, OwnArray};
use scene::{Aspect, Operator, Property, TOP_SPEED};

impl<'l> Reader<'_, 'l> {
    pub fn table(&self, array: &OwnArray) -> Table {
        Table::Own(self.world.layout.wrapped(array.base))
    }

    /// Returns the table of a word that the sprite must have.
    pub fn own(&self, what: Own, slot: Number<'l>, path: &Path<'l>) -> Result<Table> {
        let array = self
            .world
            .layout
            .own(what)
            .context("a sprite's value has no words")?;
        self.world.require(
            path.guard,
            slot.is_in(&array.slots),
            "a sprite may have no word for one of its values",
        );
        Ok(self.table(array))
    }

    /// Returns whether the sprite's behaviour has a word `what`, and that is not 0.
    pub fn has(&self, what: Own, slot: Number<'l>, path: &Path<'l>) -> Condition<'l> {
        let world = self.world;
        let is_set = |it: &OwnArray| {
            world.is_in(path, slot, it.groups) & world.read(path, self.table(it), slot).is_true()
        };
        world.logic.any(world.layout.own(what).map(is_set))
    }

    fn first_gravity(&self, slot: Number<'l>, path: &Path<'l>) -> Number<'l> {
        self.world
            .by_group(path, slot, |it| it.behaviour.gravity.into())
    }

    pub fn property(
        &self,
        slot: Number<'l>,
        property: Property,
        path: &Path<'l>,
    ) -> Result<Number<'l>> {
        let (world, layout) = (self.world, self.world.layout);
        let field = |table| world.read(path, table, slot);
        Ok(match property {
            Property::Position(axis) => world.position(path, slot, axis),
            Property::Velocity(axis) => field(Table::Velocity(axis)),
            Property::Own(kind, number) => {
                field(self.own(Own::Variable(kind, number), slot, path)?)
            }
            Property::Style(aspect) => field(Table::Style(aspect as usize)),
            Property::Visible => (!field(Table::Hidden).is_true()).number(),
            Property::Flip { axis, .. } => field(Table::Flipped(axis)),
            Property::Gravity => {
                self.first_gravity(slot, path) + field(self.own(Own::ExtraGravity, slot, path)?)
            }
            Property::Frame => {
                let mut frame = self.whole(0);
                for group in 0..layout.archetypes.len() {
                    let Some(sheet) = layout.map.prefabs.sheet(group) else {
                        continue;
                    };
                    let own = self.binary(
                        Operator::Divide,
                        field(Table::Image) - sheet.first,
                        world.logic.whole(sheet.stride),
                    )?;
                    frame = world.is_alive_in(path, slot, 1 << group).choose(own, frame);
                }
                frame
            }
        })
    }

    pub fn set_property(
        &self,
        slot: Number<'l>,
        property: Property,
        value: Number<'l>,
        path: &mut Path<'l>,
    ) -> Result<()> {
        let (world, layout) = (self.world, self.world.layout);
        match property {
            Property::Position(axis) => world.set_position(path, slot, axis, value),
            Property::Velocity(axis) => world.set_velocity(path, slot, axis, value),
            Property::Own(kind, number) => path.write(
                self.own(Own::Variable(kind, number), slot, path)?,
                slot,
                value,
            ),
            Property::Style(aspect) => self.set_style(slot, aspect, value, path),
            Property::Visible => path.write(Table::Hidden, slot, value.equals(0).number()),
            Property::Flip { axis, .. } => {
                // The image stays where it is, so an uneven hit box moves.
                let (corner, turners) = (
                    world.position(path, slot, axis),
                    layout.groups(|it| it.behaviour.turns_its_box(axis)),
                );
                path.write(Table::Flipped(axis), slot, value.is_true().number());
                let mut moved = path.clone();
                world.set_position(&mut moved, slot, axis, corner);
                path.take_if(world.is_in(path, slot, turners), &moved);
            }
            Property::Gravity => {
                let extra =
                    value.within(world.logic.exactly(TOP_SPEED)) - self.first_gravity(slot, path);
                path.write(self.own(Own::ExtraGravity, slot, path)?, slot, extra);
            }
            Property::Frame => {
                for group in 0..layout.archetypes.len() {
                    let Some(sheet) = layout.map.prefabs.sheet(group) else {
                        continue;
                    };
                    let (frame, mut shown) =
                        (value.floor().max(0).min(sheet.frames - 1), path.clone());
                    world.show(&mut shown, slot, 0, frame.times(sheet.stride) + sheet.first);
                    path.take_if(world.is_in(path, slot, 1 << group), &shown);
                }
            }
        }
        Ok(())
    }

    fn set_style(&self, slot: Number<'l>, aspect: Aspect, value: Number<'l>, path: &mut Path<'l>) {
        let world = self.world;
        if world.layout.scene.script.keeps_style(aspect) {
            path.write(Table::Style(aspect as usize), slot, value);
        }
        if aspect == Aspect::Opacity {
            let quarters = (value.times(4) + world.logic.exactly(scene::ONE / 2)).floor();
            return path.write(Table::Transparency, slot, self.whole(4) - quarters);
        }
        let of = |own: Aspect| {
            if own == aspect {
                value
            } else {
                world.read(path, Table::Style(own as usize), slot)
            }
        };
        world.set_pose(path, slot, [Aspect::Angle, Aspect::Zoom].map(of));
    }
}
