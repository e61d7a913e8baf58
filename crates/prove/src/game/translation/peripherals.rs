//! Says what it is to ask the map, the buttons and the random numbers, and to change the map and the sound.
//!
//! None is looked into. It is enough that the program asks what the rule does, and in the same order.

use super::logic::{Number, wholes};
use super::state::{Path, Register};
use super::world::World;
use cartridge::Port;

impl<'l> World<'l> {
    /// Returns a flag that stays the same throughout a rule, such as whether a button is held.
    pub fn flag(&self, port: Port, bit: usize) -> Number<'l> {
        self.logic.apply(
            ("flag", port as usize),
            &[self.logic.whole(bit)],
            wholes(0, 1),
        )
    }

    pub fn random(&self, path: &mut Path<'l>, limit: Number<'l>) -> Number<'l> {
        let number = self.logic.apply(
            ("drawn", 0),
            &[path[Register::Random], limit],
            self.logic.all_numbers(),
        );
        self.advance(path, Register::Random, "draw", &[]);
        number
    }

    /// Adds a command to all that one of the peripherals has been given.
    pub fn advance(
        &self,
        path: &mut Path<'l>,
        peripheral: Register,
        command: &'static str,
        arguments: &[Number<'l>],
    ) {
        let arguments = [&[path[peripheral]], arguments].concat();
        path.set(
            peripheral,
            self.logic
                .apply((command, 0), &arguments, self.logic.all_numbers()),
        );
    }

    pub fn is_solid(&self, path: &Path<'l>, [x, y]: [Number<'l>; 2]) -> Number<'l> {
        self.logic.apply(
            ("solid", 0),
            &[path[Register::Map], x.floor(), y.floor()],
            wholes(0, 1),
        )
    }

    pub fn tile(&self, path: &Path<'l>, [column, row]: [Number<'l>; 2]) -> Number<'l> {
        let kinds = wholes(-1, self.layout.scene.tile_kinds.len());
        self.logic.apply(
            ("tile", 0),
            &[path[Register::Map], column.floor(), row.floor()],
            kinds,
        )
    }

    pub fn set_tile(&self, path: &mut Path<'l>, [column, row]: [Number<'l>; 2], value: Number<'l>) {
        self.advance(
            path,
            Register::Map,
            "set tile",
            &[column, row, value].map(Number::floor),
        );
    }

    /// These three are about the tile that the rule's sprite has hit.
    pub fn hit_tile(&self, path: &Path<'l>) -> Number<'l> {
        let kinds = wholes(0, self.layout.scene.tile_kinds.len());
        self.logic
            .apply(("hit tile", 0), &[path[Register::Map]], kinds)
    }

    pub fn hit_corner(&self, axis: usize) -> Number<'l> {
        self.logic
            .apply(("hit corner", axis), &[], self.logic.all_numbers())
    }

    pub fn paint(&self, path: &mut Path<'l>, value: Number<'l>) {
        self.advance(path, Register::Map, "paint", &[value]);
    }
}
