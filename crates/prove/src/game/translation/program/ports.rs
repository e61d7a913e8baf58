//! Says what loading from each port gives, and what storing to it does. A port that no rule needs is refused.

use anyhow::{Result, bail};

use super::{Runner, forget};
use crate::game::translation::calls::{Call, Caller};
use crate::game::translation::logic::Number;
use crate::game::translation::state::{Path, Register, Table};
use cartridge::{Instruction, Op, PORT_SHIFT, Port, PoseField};

const STYLES: usize = PoseField::Transparency as usize;

/// Returns the bits of an operand that are below the port's number, without the one that selects the pointer.
fn selection(instruction: Instruction) -> usize {
    instruction.operand % (1 << PORT_SHIFT) / 2
}

impl<'l> Runner<'_, 'l> {
    pub fn load_from_port(
        &self,
        instruction: Instruction,
        path: &mut Path<'l>,
    ) -> Result<Number<'l>> {
        let (world, a, axis) = (
            self.world,
            path[Register::Accumulator],
            selection(instruction) % 2,
        );
        let sprite = || self.sprite(instruction, path);
        let field = |table| world.read(path, table, sprite());
        Ok(match instruction.port {
            Some(Port::Position) => world.position(path, sprite(), axis),
            Some(Port::Velocity) => field(Table::Velocity(axis)),
            Some(port @ (Port::Near | Port::Far)) => {
                let corner = [Table::Position, Table::Start][selection(instruction) / 2 % 2];
                world.span(path, sprite(), corner, axis)[usize::from(port == Port::Far)]
            }
            Some(Port::Extent) => world.extent(path, sprite(), axis),
            Some(Port::Slot) => sprite(),
            Some(Port::Stop) => field(Table::Stop(axis)),
            Some(Port::ByTile) => field(Table::ByTile(axis)),
            Some(Port::SameStop) => field(Table::SameStop(axis)),
            Some(Port::Crushed) if axis == 0 => field(Table::Crushed),
            Some(Port::Absent) => field(Table::Absent),
            Some(Port::Gone) if axis == 0 => world.is_gone(path, sprite()).number(),
            Some(Port::FirstMove) if axis == 0 => field(Table::FirstMove),
            Some(Port::Flipped) => field(Table::Flipped(axis)),
            Some(Port::Hidden) => field(Table::Hidden),
            Some(Port::Image) => field(Table::Image),
            Some(Port::Pose) if selection(instruction) < STYLES => {
                field(Table::Style(selection(instruction)))
            }
            Some(Port::Slide) if instruction.op == Op::Load => {
                let arguments = [sprite(), a.floor()];
                world.call(Caller::Program, path, Call::Slide(axis), &arguments)?
            }
            Some(Port::Swap) => {
                let (sprites, was_swapped) = (
                    [0, 1].map(|it| path[Register::Pointer(it)]),
                    path[Register::IsSwapped],
                );
                (0..2).for_each(|it| path.set(Register::Pointer(it), sprites[1 - it]));
                path.set(Register::IsSwapped, world.logic.whole(1));
                (!was_swapped.is_true()).number()
            }
            Some(Port::Fresh) => world.flag(Port::Fresh, 0),
            Some(port @ (Port::Held | Port::Pressed | Port::Released)) => {
                world.flag(port, instruction.operand % (1 << PORT_SHIFT))
            }
            Some(Port::CellCorner) => world.hit_corner(path, axis),
            Some(Port::CellWall) => world.hit_wall(path),
            Some(Port::FirstCell) => {
                let ends = |axis| [Register::AreaStart(axis), Register::AreaEnd(axis)];
                let area = [0, 1].map(|axis| ends(axis).map(|it| path[it]));
                path.set(Register::Cursor, world.first_cell(area));
                world.logic.any_number()
            }
            Some(Port::NextCell) => world.next_cell(path),
            Some(Port::CellKind) => world.hit_tile(path),
            Some(Port::Point) => {
                let point = [path[Register::Probe], a];
                forget(
                    world,
                    path,
                    [
                        Register::Probe,
                        Register::LastCell(0),
                        Register::LastCell(1),
                    ],
                );
                world.is_solid(path, point)
            }
            Some(Port::Tile) => {
                let cell = [path[Register::Probe], a];
                forget(world, path, [Register::Probe]);
                (0..2).for_each(|axis| path.set(Register::LastCell(axis), cell[axis]));
                world.tile(path, cell)
            }
            Some(Port::Quotient) => path[Register::Quotient],
            Some(Port::Remainder) => path[Register::Remainder],
            _ => bail!("no rule needs {instruction:?}"),
        })
    }

    pub fn store_to_port(&self, instruction: Instruction, path: &mut Path<'l>) -> Result<()> {
        let (world, value) = (self.world, path[Register::Accumulator]);
        match instruction.port {
            Some(Port::Point | Port::Column) => path.set(Register::Probe, value),
            Some(Port::NewTile) => {
                world.set_tile(path, [0, 1].map(|it| path[Register::LastCell(it)]), value)
            }
            Some(Port::CellAttrs) => world.paint(path, value),
            Some(Port::Aim) => path.set(Register::Aim, value),
            Some(port @ (Port::Span | Port::Line)) => {
                let axis = selection(instruction) % 2;
                let length = match port {
                    Port::Span => world.length(path, self.sprite(instruction, path), axis),
                    _ => world.logic.whole(1),
                };
                path.set(Register::AreaStart(axis), value.floor());
                path.set(Register::AreaEnd(axis), value.floor() + length);
            }
            _ => return self.store_to_sprite(instruction, path),
        }
        Ok(())
    }

    fn store_to_sprite(&self, instruction: Instruction, path: &mut Path<'l>) -> Result<()> {
        let (world, slot, value) = (
            self.world,
            self.sprite(instruction, path),
            path[Register::Accumulator],
        );
        let (selected, [zero, one]) = (
            selection(instruction),
            [0, 1].map(|it| world.logic.whole(it)),
        );
        match instruction.port {
            Some(Port::Position) => world.set_position(path, slot, selected % 2, value),
            Some(Port::Velocity) => world.set_velocity(path, slot, selected % 2, value),
            Some(Port::Absent) => path.write(Table::Absent, slot, one),
            Some(Port::Gone) => path.write(Table::IsNew(selected % 2), slot, one),
            Some(Port::Placed) if selected == 0 => path.write(Table::IsPlaced, slot, one),
            Some(Port::FlipX) => path.write(Table::Flipped(0), slot, value.mask(1)),
            Some(Port::FlipY) => path.write(Table::Flipped(1), slot, value.mask(1)),
            Some(Port::Hidden) => path.write(Table::Hidden, slot, value.mask(1)),
            Some(Port::Image) => world.show(path, slot, 0, value),
            Some(Port::Pose) if selected < STYLES => {
                path.write(Table::Style(selected), slot, value)
            }
            Some(Port::Pose) if selected == STYLES => {
                path.write(Table::Transparency, slot, value.floor())
            }
            Some(port @ (Port::CopySlot | Port::CopyLook)) => {
                world.copy(path, slot, value.floor(), port == Port::CopySlot)
            }
            Some(Port::Place) => {
                let arguments = match selected % 2 {
                    1 => [slot, one, zero, zero],
                    _ => [slot, zero, path[Register::Aim].floor(), value.floor()],
                };
                world.call(Caller::Program, path, Call::Place, &arguments)?;
            }
            _ => bail!("no rule needs {instruction:?}"),
        }
        Ok(())
    }
}
