//! Follows the size of the area, which is the rectangle of the map that the program examines.
//!
//! These are the meanings that `proofs/rules/area_waits.svh` proves. After `Through`, that gives the cells at the two ends of a
//! side, and `timing::grid_lines` says how far apart those can be.

use anyhow::{Context, Result};

use crate::game::arithmetic::{ONE, Value};
use crate::game::machine::Machine;
use crate::game::state::State;
use cartridge::{COORDINATE_BITS, Instruction, Port, timing};

/// Each field is `None` if nothing is known of it.
#[derive(Clone, Copy, Default)]
struct Side {
    start: Option<Value>,
    cells: Option<usize>,
}

#[derive(Clone, Copy, Default)]
pub struct Area([Side; 2]);

impl Area {
    pub fn cells(self) -> Result<usize> {
        let cells: Option<usize> = self.0.iter().map(|it| it.cells).product();
        cells.context("it may go through an area of any size")
    }

    pub fn joined(self, other: Self) -> Self {
        Self([0, 1].map(|axis| {
            let (own, other) = (self.0[axis], other.0[axis]);
            Side {
                start: own.start.filter(|_| own.start == other.start),
                cells: own.cells.zip(other.cells).map(|(a, b)| a.max(b)),
            }
        }))
    }
}

impl Machine<'_> {
    /// Executes a store of `position` to `Span`, `Line` or `Through`.
    pub(super) fn set_area(
        &mut self,
        instruction: Instruction,
        [position, sprite]: [Value; 2],
        state: &State,
        area: &mut Area,
    ) {
        let axis = instruction.operand / 2 % 2;
        let side = &mut area.0[axis];
        let reach = match instruction.port {
            Some(Port::Through) => side.start.and_then(|it| self.reach(it, position, state)),
            port => {
                side.start = Some(position);
                Some(usize::from(port == Some(Port::Span)) * (self.longest(sprite, axis) - 1))
            }
        };
        side.cells = reach.map(|it| timing::grid_lines(it, self.program.shadow_map.tile_size) + 1);
    }

    /// Returns the most pixels from `start` to `end`, unless `end` may come first.
    fn reach(&mut self, start: Value, end: Value, state: &State) -> Option<usize> {
        let [start, end] = [start, end].map(|it| self.math.quotient(it, ONE));
        let back = self.math.scaled(start, -1);
        let distance = self.math.sum(end, back);
        self.greatest(distance, 1 << COORDINATE_BITS, state)
    }

    /// Returns the greatest length that `sprite` can have along `axis`.
    fn longest(&self, sprite: Value, axis: usize) -> usize {
        let sprites = sprite
            .range
            .numbers()
            .map(|slot| self.pool.sprites.get(slot as usize));
        let lengths = sprites.flat_map(|it| {
            it.map_or(vec![0], |it| {
                it.forms()
                    .map(|form| [form.width, form.height][axis].index())
                    .collect()
            })
        });
        // The circuit takes a length of 0 for the greatest.
        lengths
            .map(|it| if it == 0 { cartridge::LARGEST_SIZE } else { it })
            .fold(1, usize::max)
    }
}
