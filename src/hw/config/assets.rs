//! Images, colours, the tile map and text.

use crate::hw::parts::*;

#[derive(Clone)]
pub struct Assets {
    pub images: Contents<Quad>,
    /// Entries 1 to 15 are the sprites' colours, 16 is the background, and 17 to 31 the tiles'.
    pub palette: Contents<Color>,
    pub map: Option<MapConfig>,
    pub labels: Vec<LabelConfig>,
}

impl Assets {
    /// The map, if a sprite can run into it.
    pub fn walls(&self) -> Option<&MapConfig> {
        let can_be_solid =
            |map: &&MapConfig| map.cells.writable || map.cells.words.iter().any(|cell| cell.solid);
        self.map.as_ref().filter(can_be_solid)
    }
}

/// A memory at power-on.
#[derive(Clone)]
pub struct Contents<T> {
    pub words: Vec<T>,
    pub writable: bool,
}

impl<T: Packed> Contents<T> {
    /// `bits` if it is writable, else none.
    pub fn if_writable<U: Default>(&self, bits: U) -> U {
        if self.writable { bits } else { U::default() }
    }

    pub fn ram<const A: usize>(&self) -> Ram<T, A> {
        Ram::new(self.words.clone(), self.if_writable(T::unpack(u128::MAX)))
    }
}

#[derive(Clone)]
pub struct MapConfig {
    pub tile_size: usize,
    /// A power of two, as is the number of rows.
    pub columns: usize,
    pub cells: Contents<Cell>,
    /// Every tile is one colour, and takes one word.
    pub plain: bool,
    pub tiles: Contents<Quad>,
}

impl MapConfig {
    pub fn rows(&self) -> usize {
        self.cells.words.len() / self.columns
    }

    /// A memory of `part` of each cell, in which a host can change the bits in `writable`.
    pub fn ram<T: Packed>(&self, part: impl Fn(Cell) -> T, writable: T, by: Sharing) -> CellRam<T> {
        let contents = self.cells.words.iter().copied().map(part).collect();
        CellRam::new(contents, self.columns, self.cells.if_writable(writable), by)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum LabelText {
    Deaths,
    Pickups,
    Win,
}

#[derive(Clone)]
pub struct LabelConfig {
    pub text: LabelText,
    pub position: [usize; 2],
    /// Screen pixels to a font pixel: a power of two.
    pub scale: usize,
    pub color: Color,
}
