//! Builds one image of the layer VRAM, which holds tiles, rows of cells, and lists of pointers to rows.

use std::collections::HashMap;

use cartridge::Quad;

use crate::nibbles::Nibbles;

/// A look is the tile and the tile animation that a cell shows.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Look {
    /// This is 0 if the cell is not animated.
    pub tile_anim: usize,
    /// Bit 0 mirrors the tile along X, and bit 1 along Y.
    pub flip: usize,
    pub tile: usize,
}

/// A format says how all of a scene's VRAM images are packed.
#[derive(Clone, Copy)]
pub struct Format {
    pub depth: usize,
    /// A cell has this many bits for the tile's index, and then `flip_bits` for its flips.
    pub tile_bits: usize,
    pub flip_bits: usize,
    pub cell_nibbles: usize,
    pub alignment: usize,
    /// The map window starts at cell `window`, and its rows are `stride` cells apart.
    pub window: usize,
    pub stride: usize,
}

impl Format {
    pub fn map_entry(self, look: Look) -> usize {
        (((look.tile_anim << self.flip_bits) | look.flip) << self.tile_bits) | look.tile
    }
}

pub enum Row {
    Stored(usize),
    InWindow(usize),
}

#[derive(Default)]
pub struct VramImage {
    /// Each tile is a list of colour indices in row-major order.
    pub tiles: Vec<Vec<u8>>,
    first_frames: HashMap<Vec<Vec<u8>>, usize>,
    rows: Vec<Vec<Look>>,
    row_numbers: HashMap<Vec<Look>, usize>,
    /// The row pointers of all planes are stored here, one plane after another.
    pub pointers: Vec<Row>,
}

impl VramImage {
    /// Stores the frames as consecutive tiles, unless they are stored already, and returns the first tile's number
    /// and the flip to show it with. With `mirrors`, a stored mirror image will do.
    pub fn add_frames(&mut self, frames: Vec<Vec<u8>>, mirrors: bool) -> (usize, usize) {
        let flipped = |flip: usize, tile: &Vec<u8>| {
            let side = tile.len().isqrt();
            let reversed = (flip % 2 + flip / 2 * side) * (side - 1);
            (0..tile.len()).map(|at| tile[at ^ reversed]).collect()
        };
        for flip in 0..if mirrors { 4 } else { 1 } {
            let wanted: Vec<_> = frames.iter().map(|tile| flipped(flip, tile)).collect();
            if let Some(&first) = self.first_frames.get(&wanted) {
                return (first, flip);
            }
        }
        let first = self.tiles.len();
        self.tiles.extend_from_slice(&frames);
        self.first_frames.insert(frames, first);
        (first, 0)
    }

    pub fn add_row(&mut self, row: Vec<Look>) {
        let number = *self.row_numbers.entry(row).or_insert_with_key(|row| {
            self.rows.push(row.clone());
            self.rows.len() - 1
        });
        self.pointers.push(Row::Stored(number));
    }

    /// Returns the image's words. The row pointers come last.
    pub fn pack(&self, format: Format) -> Vec<u16> {
        let mut memory = Nibbles::default();
        let rows = (self.tiles.iter()).flat_map(|tile| tile.chunks(tile.len().isqrt()));
        for pixels in rows.flat_map(|row| row.chunks(4)) {
            let padded = std::array::from_fn(|lane| pixels.get(lane).copied().unwrap_or(0));
            memory.push_quad(Quad::from_pixels(padded), format.depth);
        }
        let unit = format.alignment * format.cell_nibbles;
        let mut starts = Vec::new();
        for row in &self.rows {
            starts.push(memory.align(unit) / unit);
            (row.iter()).for_each(|&look| memory.push(format.map_entry(look), format.cell_nibbles));
        }
        memory.align(4);
        for row in &self.pointers {
            let pointer = match *row {
                Row::Stored(number) => starts[number],
                Row::InWindow(number) => {
                    (format.window + number * format.stride) / format.alignment
                }
            };
            memory.push(pointer, 4);
        }
        memory.words
    }
}
