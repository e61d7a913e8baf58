//! Says what it is to ask the map, the buttons and the random numbers, and to change the map and the sound.
//!
//! None is looked into. It is enough that the program asks what the rule does, and in the same order.

use super::logic::{Condition, Number, wholes};
use super::state::{Path, Register, Table};
use super::world::World;
use cartridge::Port;
use scene::MapCell;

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

    /// Returns the cursor at the first cell of an area. Each axis has its first pixel, and the first beyond it.
    pub fn first_cell(&self, area: [[Number<'l>; 2]; 2]) -> Number<'l> {
        let (name, any) = (("first cell", 0), self.logic.all_numbers());
        self.logic.apply(name, area.as_flattened(), any)
    }

    /// Moves the cursor on, and returns whether the area has another cell.
    pub fn next_cell(&self, path: &mut Path<'l>) -> Number<'l> {
        let cursor = [path[Register::Cursor]];
        self.advance(path, Register::Cursor, "next cell", &[]);
        self.logic.apply(("has next", 0), &cursor, wholes(0, 1))
    }

    /// Returns one more than the kind of the cell under the cursor, or 0 if it has none.
    pub fn hit_tile(&self, path: &Path<'l>) -> Number<'l> {
        let kinds = wholes(0, self.layout.scene.tile_kinds.len());
        let cell = [path[Register::Map], path[Register::Cursor]];
        self.logic.apply(("hit tile", 0), &cell, kinds)
    }

    /// Returns what [`Port::CellWall`] gives. A cell that has a kind is one that the scene places or that a rule can make.
    pub fn hit_wall(&self, path: &Path<'l>) -> Number<'l> {
        let cell = [path[Register::Map], path[Register::Cursor]];
        let wall = self.logic.apply(("hit wall", 0), &cell, wholes(0, 3));
        let is_known = self.is_among_cells([self.hit_tile(path), wall], |_| true);
        let fact = !self.hit_tile(path).is_true() | is_known;
        self.logic.assume_of(&[wall], fact);
        wall
    }

    /// Returns whether the cell under the cursor has a kind, and `is_so`.
    pub fn hit_cell_is(&self, path: &Path<'l>, is_so: impl Fn(MapCell) -> bool) -> Condition<'l> {
        self.is_among_cells([self.hit_tile(path), self.hit_wall(path)], is_so)
    }

    fn is_among_cells(
        &self,
        [tile, wall]: [Number<'l>; 2],
        is_so: impl Fn(MapCell) -> bool,
    ) -> Condition<'l> {
        let cells = self.layout.cells.iter().filter(|&&it| is_so(it));
        self.logic.any(cells.filter_map(|it| {
            let sorts = [it.solid, it.ledge, it.slope.is_some()];
            let code = sorts.iter().rposition(|&it| it).map_or(0, |it| it + 1);
            Some(tile.equals(it.kind? + 1) & wall.equals(code))
        }))
    }

    pub fn hit_corner(&self, path: &Path<'l>, axis: usize) -> Number<'l> {
        let (name, any) = (("hit corner", axis), self.range_of(Table::Position(axis)));
        self.logic
            .apply(name, &[path[Register::Cursor]], any)
            .floor()
    }

    pub fn paint(&self, path: &mut Path<'l>, value: Number<'l>) {
        let arguments = [path[Register::Cursor], value];
        self.advance(path, Register::Map, "paint", &arguments);
    }
}
