//! These types configure the layer renderer, which draws planes of square cells that scroll independently.

use std::ops::Range;

use crate::prelude::*;

pub const MOST_PLANES: usize = 8;
pub const MOST_TILE_ANIMS: usize = (1 << TILE_ANIM_BITS) - 1;

/// All layers share one memory. It holds the tiles first, then the rows of cells, with each distinct row
/// stored once, and then for each plane a list of pointers to its rows.
#[derive(Clone)]
pub struct LayerConfig {
    /// A cell's side is from 8 to 64 pixels. Each row of a tile is padded to whole quads.
    pub cell_size: usize,
    /// A pixel has 1, 2, 4 or 8 bits.
    pub depth: usize,
    /// A cell has a tile index in this many low bits, and the number of a tile animation above them.
    pub tile_bits: usize,
    /// The top two of those bits are not part of the index. They mirror the tile along X and along Y.
    pub mirrors: bool,
    /// A cell takes 1, 2 or 4 nibbles.
    pub cell_nibbles: usize,
    /// A row starts at a multiple of this many cells. Row pointers count in the same unit.
    pub row_alignment: usize,
    /// No plane has more rows than this.
    pub most_rows: usize,
    /// This holds the memory's words: one list for all levels together, or one for each level if it is in
    /// SPRAM.
    pub contents: Vec<Vec<u16>>,
    /// If the rules change the map, the collision map keeps these cells up to date. They lie after
    /// `contents`.
    pub window: Range<usize>,
    pub levels: Vec<LevelLayers>,
    /// Tile animations are numbered from 1.
    pub tile_anims: Vec<TileAnim>,
    /// For each plane that the program scrolls, this gives the largest offset in pixels along X and Y.
    pub scrolls: Vec<[usize; 2]>,
    pub allocation: Option<BankAllocation>,
}

/// This describes the layers of one level.
#[derive(Clone)]
pub struct LevelLayers {
    /// The planes are listed from back to front. There is at least one.
    pub planes: Vec<Plane>,
    pub background: Entry,
}

#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Plane {
    /// Another plane lies in front of this one.
    pub is_covered: Bit,
    /// The plane is drawn in front of the sprites.
    pub front: Bit,
    // If neither of these two bits is set, the plane stands still or the program scrolls it.
    pub by_camera: Bit,
    /// The plane holds only the cells that are in view, so it scrolls by less than one cell.
    pub windowed: Bit,
    /// This is the address of the plane's list of rows, in 16-bit words.
    pub rows: Bits<20>,
    /// The plane's colour indices are ORed with this palette entry.
    pub palette_base: Entry,
    /// If the plane is translucent, this is one more than the number of the blender that lays it over the picture.
    pub overlay: Bits<3>,
}

/// An animated cell shows the tile whose index it holds, and then each of the following tiles, in a loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileAnim {
    pub frames: usize,
    /// Each frame lasts this many steps.
    pub period: usize,
}

impl LayerConfig {
    /// Returns the size of the whole memory in nibbles.
    pub fn nibbles(&self) -> usize {
        let words = self.contents.iter().map(Vec::len).max().unwrap_or(0);
        (4 * words).max(self.window.end * self.cell_nibbles)
    }
}

/// Returns the most cells that a line of `width` pixels can lie on.
pub fn cells_in_view(width: usize, cell_size: usize) -> usize {
    (width - 1).div_ceil(cell_size) + 1
}
