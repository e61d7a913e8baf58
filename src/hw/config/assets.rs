//! Images, colours, the tile map and text.

use super::lettering::Lettering;
use crate::hw::parts::*;

#[derive(Clone)]
pub struct Assets {
    pub images: Contents<Quad>,
    /// Entries 1 to 15 are the sprites' colours, 16 is the background, and 17 to 31 the tiles'.
    pub palette: Contents<Color>,
    pub map: Option<MapConfig>,
    pub labels: Vec<LabelConfig>,
    pub lettering: Option<Lettering>,
    /// Screen pixels to a pixel of sprites and tiles: a power of two.
    pub scale: usize,
    pub view: Option<super::View>,
}

impl Assets {
    /// The map, if a sprite can run into it.
    pub fn walls(&self) -> Option<&MapConfig> {
        let can_be_solid =
            |map: &&MapConfig| map.cells.writable || map.may_have(|cell| cell.solid || cell.ledge);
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
    /// A 1 in each bit of a cell that the rules can change.
    pub repainted: Cell,
    /// Every tile is one colour, and takes one word.
    pub plain: bool,
    pub tiles: Contents<Quad>,
}

impl MapConfig {
    pub fn rows(&self) -> usize {
        self.cells.words.len() / self.columns
    }

    pub fn may_have(&self, is_so: impl Fn(&Cell) -> bool) -> bool {
        is_so(&self.repainted) || self.cells.words.iter().any(is_so)
    }

    /// A memory of `part` of each cell, in which a host can change the bits in `writable`.
    pub fn ram<T: Packed>(&self, part: impl Fn(Cell) -> T, writable: T, by: Sharing) -> CellRam<T> {
        let writable = self.cells.if_writable(writable).pack() | part(self.repainted).pack();
        let contents = self.cells.words.iter().copied().map(part).collect();
        CellRam::new(contents, self.columns, T::unpack(writable), by)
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
