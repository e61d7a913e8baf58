//! Compiles arithmetic on the map's grid. A tile size that is a power of two needs only a mask. For any other, the
//! tile unit divides.

use super::Compiler;
use super::codegen::Flow;
use super::division::divided;
use super::value::{Arithmetic, Field, Value};
use cartridge::{Op, Port};
use scene::{ONE, SIXTEENTH};

/// A reciprocal counts in parts of this size. That is twice the area of the largest tile.
const WHOLE: usize = 8192;

impl Compiler<'_> {
    pub fn tile_size(&self) -> usize {
        self.scene.tile_size().unwrap_or(1)
    }

    /// Returns the greatest number below `whole`.
    pub fn almost(&self, whole: usize) -> Value {
        Value::Number(whole as i32 * ONE - self.scene.resolution)
    }

    /// Returns how far a position is into its cell.
    pub fn inset(&self, position: impl Into<Value>) -> Value {
        match self.tile_size() {
            tile if tile.is_power_of_two() => position.into() & self.almost(tile),
            _ => (position.into()).apply(Op::Load, Field::peripheral(Port::CellInset, 0)),
        }
    }

    /// Returns the first pixel of the cell that a position is in.
    pub fn cell_start(&self, position: impl Into<Value>) -> Value {
        let position = position.into();
        match self.tile_size() {
            tile if tile.is_power_of_two() => position.floor_to(tile),
            _ => position.clone() - self.inset(position),
        }
    }

    /// Returns the first pixel of the cell after the one that begins at `start`.
    pub fn next_cell_start(&self, start: impl Into<Value>) -> Value {
        match self.tile_size() {
            tile if tile.is_power_of_two() => start.into() + tile,
            // The last cell before coordinates wrap is narrower.
            tile => self.cell_start(start.into() + tile),
        }
    }

    /// Divides a whole number by the tile size, and rounds down. Its size must be at most about a tile's area.
    pub fn in_tiles(&mut self, pixels: Value) -> Value {
        let tile = self.tile_size();
        if tile.is_power_of_two() {
            return divided(pixels.floor_to(tile), tile as i32 * ONE);
        }
        // Once the dividend is positive, multiplying by the reciprocal gives the quotient, or one less.
        let [dividend, quotient] = ["dividend", "quotient"].map(|it| self.scratch(it));
        self.code.set(dividend, pixels + tile * tile);
        let estimate = divided(
            dividend.times((WHOLE / tile) as i32 * SIXTEENTH),
            WHOLE as i32 * SIXTEENTH,
        );
        self.code.set(quotient, estimate.floor_to(1));
        let rest = dividend - quotient.times(tile as i32 * ONE);
        self.when(!rest.below(tile), |it| it.code.set(quotient, quotient + 1));
        quotient - tile
    }
}
