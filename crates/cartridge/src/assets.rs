//! The assets are what the renderer draws with: images, colours, the tile map and text.

use super::collision_map::CollisionMapConfig;
use super::layers::LayerConfig;
use super::text::TextLayerConfig;
use crate::prelude::*;
use crate::{LineLimits, VideoMode};

#[derive(Clone)]
pub struct Assets {
    pub images: Contents<Quad>,
    /// These SPRAM banks hold the images. With `None`, the images are in block RAM.
    pub image_allocation: Option<BankAllocation>,
    /// A scanline can be so full that the blitter must overlap one row with the next. That costs logic.
    pub pipelined: bool,
    /// The blitter always finishes before horizontal blanking, which allows a smaller line buffer.
    pub is_uncrowded: bool,
    /// A sprite's colour indices have this many bits. They address the palette directly, with no offset.
    pub color_depth: usize,
    pub palette: Contents<Color>,
    /// The colour indices of `map` are ORed with this palette entry. Without `layers`, it is also the entry
    /// of the background colour.
    pub background: usize,
    /// A scene has either this small map, or both `layers` and `collision_map`, or none of them. A map that
    /// a host writes is the exception: it can also be drawn among layers.
    pub map: Option<MapConfig>,
    pub layers: Option<LayerConfig>,
    pub collision_map: Option<CollisionMapConfig>,
    /// These glyphs spell the message that is shown if loading from flash fails. An engine that uses SPRAM
    /// needs it, because it has nothing else to show until the flash has been read.
    pub load_failure: Option<Vec<[u8; 8]>>,
    pub text_layer: Option<TextLayerConfig>,
    /// A pixel of a sprite or tile is this many screen pixels wide and high. It is a power of two.
    pub scale: usize,
    pub view: Option<super::View>,
    /// A host's list of raster effects has this many entries. It is a power of two, or 0.
    pub line_changes: usize,
    pub effects: super::PictureEffects,
}

/// This describes a map that has walls for sprites to run into.
#[derive(Clone, Copy)]
pub struct Walls<'a> {
    pub tile_size: usize,
    /// A block that moves sprites keeps its own copy of this small map. With `None`, it asks the collision
    /// map.
    pub small: Option<&'a MapConfig>,
}

impl Assets {
    pub fn line_limits(&self, mode: VideoMode) -> LineLimits {
        match self.is_uncrowded {
            true => LineLimits::before_blanking(mode),
            false => LineLimits::of(mode, self.pipelined),
        }
    }

    pub fn walls(&self) -> Option<Walls<'_>> {
        let can_be_solid =
            |map: &&MapConfig| map.cells.writable || map.may_have(|cell| cell.solid || cell.ledge);
        let small = self.map.as_ref().filter(can_be_solid);
        let large = (self.collision_map.as_ref()).filter(|collision_map| {
            collision_map
                .attr_table
                .iter()
                .any(|tile_attrs| tile_attrs.solid || tile_attrs.ledge || tile_attrs.slope)
        });
        let tile_size = (small.map(|map| map.tile_size)).or(large.map(|it| it.tile_size))?;
        Some(Walls { tile_size, small })
    }

    /// Returns the bits per pixel of the images in SPRAM: 1, 2, 4 or 8.
    pub fn image_depth(&self) -> usize {
        let open = self.images.if_writable(Quad::mask(self.color_depth));
        let color_indices =
            (self.images.words.iter().chain([&open])).flat_map(|quad| quad.pixels());
        (color_indices.fold(1, u8::max).ilog2() as usize + 1).next_power_of_two()
    }
}

/// This holds a memory's words at power-on, and says whether they can be written.
#[derive(Clone)]
pub struct Contents<T> {
    pub words: Vec<T>,
    pub writable: bool,
}

impl<T> Contents<T> {
    /// Returns `bits` if the memory is writable, and otherwise no bits.
    pub fn if_writable<U: Default>(&self, bits: U) -> U {
        if self.writable { bits } else { U::default() }
    }
}

#[derive(Clone)]
pub struct MapConfig {
    pub tile_size: usize,
    /// The number of columns is a power of two, as is the number of rows.
    pub columns: usize,
    pub cells: Contents<Cell>,
    /// This mask has a 1 in each bit of a cell that the rules can change.
    pub repainted: Cell,
    /// This mask has a 1 in each bit of `ledge` and `kind` that a host can set.
    pub host_bits: Cell,
    /// Every tile is a single colour, and so takes only one word.
    pub plain: bool,
    pub tiles: Contents<Quad>,
}

impl MapConfig {
    pub fn rows(&self) -> usize {
        self.cells.words.len() / self.columns
    }

    pub fn may_have(&self, is_so: impl Fn(&Cell) -> bool) -> bool {
        is_so(&self.repainted) || is_so(&self.host_bits) || self.cells.words.iter().any(is_so)
    }
}

/// Returns an image's row stride in words. A word holds four pixels, and a row is padded to a power of two.
pub fn words_per_row(width: usize) -> usize {
    width.div_ceil(4).next_power_of_two()
}

/// Returns the stride in words from one frame of an image to the next.
pub fn words_per_frame(width: usize, height: usize) -> usize {
    words_per_row(width) * height
}
