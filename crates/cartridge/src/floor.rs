//! These types configure the floor, which is the one layer that can be turned, zoomed and tilted.
//!
//! The pixel that a scanline starts on is at (U / W, V / W) in the layer, plus a centre. Each step to the right adds
//! (ΔU / W, ΔV / W). These five *terms* change by a constant from one line to the next.

use crate::TileAnim;
use crate::prelude::*;

/// A term, and a position in the layer, has this many bits in two's complement.
pub const FLOOR_BITS: usize = 28;
/// A position in the layer has this many bits of fraction.
pub const FLOOR_FRACTION_BITS: usize = 10;
/// W counts 65,536ths. A line whose W is less than this lies at the horizon or above it, and is blank.
pub const HORIZON: usize = 1024;

/// The terms are worked out in this order. All but W count 8,192ths of a pixel.
#[derive(Clone, Copy)]
pub enum FloorTerm {
    W,
    U,
    StepU,
    V,
    StepV,
}

/// Each term has these registers. A fourth holds its value on the current line.
#[derive(Clone, Copy)]
pub enum FloorWord {
    FirstLine,
    PerLine,
    /// This is added to the quotient.
    Centre,
}

impl FloorTerm {
    /// Returns the operand by which `Op::Effect` sets one of the term's registers.
    pub fn register(self, word: FloorWord) -> usize {
        4 * self as usize + word as usize
    }
}

#[derive(Clone)]
pub struct FloorConfig {
    /// A tile's side is a power of two, as are the numbers of columns and rows.
    pub tile_size: usize,
    pub shape: [usize; 2],
    /// Along each axis, the layer either repeats, or is transparent outside its cells.
    pub repeats: [bool; 2],
    pub levels: usize,
    /// This holds the cells of one level after another. A cell has a tile's index in its low `tile_bits`, and
    /// the number of a tile animation above them.
    pub cells: FloorMemory,
    pub tile_bits: usize,
    /// This holds the pixels of one tile after another, as colour indices. Tile 0 is blank.
    pub tiles: FloorMemory,
    pub tile_anims: Vec<TileAnim>,
    /// The colour indices are ORed with this palette entry.
    pub palette_base: usize,
}

#[derive(Clone)]
pub struct FloorMemory {
    /// Each value takes 1, 2 or 4 nibbles of `words`, lowest first.
    pub nibbles: usize,
    pub words: Vec<u16>,
    pub allocation: Option<BankAllocation>,
}
