//! Compiles the reading and the setting of a sprite's properties.

use super::Compiler;
use super::codegen::Flow;
use super::groups::Groups;
use super::owned::Own;
use super::posing::style_field;
use super::value::{Arithmetic, FALSE, Pointer, Value};
use crate::sprites::StoredSheet;
use cartridge::{Op, Port};
use scene::{ONE, Property, TOP_SPEED, Who};

const SPRITE: Pointer = Pointer::First;

impl Compiler<'_> {
    pub fn property(&mut self, who: Who, property: Property) -> Value {
        let (pointer, possible) = (self.pointer(who), self.possible(who));
        match property {
            Property::Position(axis) => pointer.position(axis).into(),
            Property::Velocity(axis) => pointer.velocity(axis).into(),
            Property::Own(kind, number) => self.own(pointer, Own::Variable(kind, number)).into(),
            Property::Style(aspect) => style_field(pointer, aspect).into(),
            Property::Visible => !pointer.port(Port::Hidden),
            Property::Flip { axis, .. } => pointer.along(axis, Port::Flipped).into(),
            Property::Gravity => {
                self.first_gravity(pointer, possible) + self.own(pointer, Own::ExtraGravity)
            }
            Property::Frame => {
                let mut frame = FALSE;
                for (sheet, groups) in self.sheets(possible) {
                    let own =
                        self.quotient(pointer.port(Port::Image) - sheet.first, sheet.stride.into());
                    frame = own.apply(Op::Multiply, self.alive(pointer, groups)) + frame;
                }
                frame
            }
        }
    }

    pub fn set_property(&mut self, who: Who, property: Property, value: Value) {
        let (pointer, possible) = (self.pointer(who), self.possible(who));
        match property {
            Property::Position(axis) => self.code.set(pointer.position(axis), value),
            Property::Velocity(axis) => self.code.set(pointer.velocity(axis), value),
            Property::Own(kind, number) => self
                .code
                .set(self.own(pointer, Own::Variable(kind, number)), value),
            Property::Style(aspect) => self.set_style(pointer, aspect, value),
            Property::Visible => self.code.set(pointer.port(Port::Hidden), !value),
            Property::Flip { axis, .. } => {
                let turners = self.groups(|it| it.behaviour.turns_its_box(axis)) & possible;
                let is_flipped = self.steady(!!value);
                let (pointer, corner) = (self.code.load_pointer(pointer), self.scratch("corner"));
                let turns = self.among(pointer, turners, possible);
                self.when(turns.clone(), |it| {
                    it.code.set(corner, pointer.position(axis))
                });
                self.code
                    .set(pointer.port([Port::FlipX, Port::FlipY][axis]), is_flipped);
                self.when(turns, |it| it.code.set(pointer.position(axis), corner));
            }
            Property::Gravity => {
                let gravity = value
                    .at_most(Value::Number(TOP_SPEED))
                    .at_least(Value::Number(-TOP_SPEED));
                let extra = gravity - self.first_gravity(pointer, possible);
                self.code.set(self.own(pointer, Own::ExtraGravity), extra);
            }
            Property::Frame => {
                let frame = self.steady(value.floor_to(1).at_least(0));
                let pointer = self.code.load_pointer(pointer);
                for (sheet, groups) in self.sheets(possible) {
                    let has_it = self.among(pointer, groups, possible);
                    let offset = frame
                        .clone()
                        .at_most(sheet.frames - 1)
                        .times(sheet.stride as i32 * ONE);
                    self.when(has_it, |it| {
                        it.code.set(pointer.port(Port::Image), offset + sheet.first)
                    });
                }
            }
        }
    }

    fn sheets(&self, groups: Groups) -> Vec<(StoredSheet, Groups)> {
        self.partition_by(groups, |it| self.prefabs.sheet(it.group))
    }

    /// Returns the gravity that a sprite of the groups `possible` starts with.
    fn first_gravity(&mut self, pointer: Pointer, possible: Groups) -> Value {
        let mut gravity = FALSE;
        for (own, groups) in self.partition_by(possible, |it| {
            Some(it.behaviour.gravity).filter(|&it| it != 0)
        }) {
            gravity = match groups == possible {
                true => Value::Number(own.into()),
                false => self.among(pointer, groups, possible).times(own.into()) + gravity,
            };
        }
        gravity
    }

    /// Returns how much rules have added to the gravity of the first pointer's sprite, which is one of `groups`.
    pub fn extra_gravity(&self, groups: Groups) -> Value {
        match self.owners(Own::ExtraGravity) & groups {
            0 => FALSE,
            _ => self.own(SPRITE, Own::ExtraGravity).into(),
        }
    }

    /// Adds that to each velocity. The motion stage adds the rest.
    pub fn add_extra_gravity(&mut self) {
        let groups = self.owners(Own::ExtraGravity);
        self.for_each(groups, |compiler| {
            let (is_climbing, fall) = (compiler.is_climbing(SPRITE, groups), SPRITE.velocity(1));
            compiler.when(!is_climbing, |it| {
                it.code.set(fall, fall + it.extra_gravity(groups))
            });
        });
    }
}
