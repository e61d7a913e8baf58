//! This module gives the width in bits of each kind of number.
//!
//! The widths are the most that any scene can need. A block masks its counters and sums to what its own
//! scene needs, and synthesis then removes the bits above.

use rust_hdl::prelude::Bits;

pub const INDEX_BITS: usize = 13;
/// The largest world takes 14 bits, and the positions just outside it take one more.
pub const COORDINATE_BITS: usize = 15;
pub const SCREEN_BITS: usize = 10;
pub const SIZE_BITS: usize = 7;
pub const SPAN_BITS: usize = 9;
pub const FRACTION_BITS: usize = 8;
pub const VELOCITY_BITS: usize = 7 + FRACTION_BITS;
/// A cell index is three bits shorter than a coordinate, because the smallest tiles are 8 pixels a side.
pub const CELL_BITS: usize = COORDINATE_BITS - 3;
/// An inset is how far a pixel is into its cell of the map.
pub const INSET_BITS: usize = 6;
pub const TILE_BITS: usize = 10;
pub const ADDRESS_BITS: usize = 16;
pub const GROUP_BITS: usize = 6;
pub const ANIM_ID_BITS: usize = 12;
pub const NUMBER_BITS: usize = 24 + FRACTION_BITS;
/// This is the width of an instruction's operand, and so also of an address in the program.
pub const OPERAND_BITS: usize = 14;
pub const DATA_BITS: usize = OPERAND_BITS - 1;
pub const CHARACTER_BITS: usize = 12;
pub const SOUND_BITS: usize = 5;
pub const SAMPLE_BITS: usize = 11;
pub const COLOR_INDEX_BITS: usize = 8;
pub const PALETTE_BITS: usize = 11;
pub const LEVEL_BITS: usize = 5;
/// A scroll offset has two bits more than a coordinate, because a layer may move four times as fast as the
/// camera.
pub const SCROLL_BITS: usize = COORDINATE_BITS + 2;
pub const NIBBLE_BITS: usize = 22;
/// The whole part of a number has at most this many decimal digits.
pub const DIGITS: usize = 7;
pub const TILE_ANIM_BITS: usize = 4;
/// This is the width of an address among the cells that are in view.
pub const WINDOW_BITS: usize = 14;
/// The shallowest block RAM has this many words.
pub const BLOCK_RAM_WORDS: usize = 256;

pub type SpriteIndex = Bits<INDEX_BITS>;
/// A coordinate counts whole pixels of the world, modulo the wrap size.
pub type Coordinate = Bits<COORDINATE_BITS>;
/// This counts pixels of the picture and its blanking. It wraps, so a sprite can hang over the left or the
/// top.
pub type ScreenCoordinate = Bits<SCREEN_BITS>;
/// This is a sprite's width or height, up to 64 pixels.
pub type Size = Bits<SIZE_BITS>;
/// This is the width or the height of the box round a turned sprite.
pub type Span = Bits<SPAN_BITS>;
pub type Inset = Bits<INSET_BITS>;
/// This is the index of a column or a row of the tile map.
pub type CellIndex = Bits<CELL_BITS>;
/// This is the part of a position below a whole pixel, in 256ths.
pub type Fraction = Bits<FRACTION_BITS>;
/// A velocity counts 256ths of a pixel per frame, in two's complement, up to 32 pixels either way.
pub type Velocity = Bits<VELOCITY_BITS>;
/// This counts the whole pixels that one move takes a sprite along an axis, in two's complement.
pub type Travel = Bits<7>;
/// This is the address of a word of image memory.
pub type ImageAddress = Bits<ADDRESS_BITS>;
/// This is a pixel of an image, as an index into that image's part of the palette. 0 is transparent.
pub type ColorIndex = Bits<COLOR_INDEX_BITS>;
/// This is an index into the whole palette.
pub type Entry = Bits<PALETTE_BITS>;
/// This is a palette entry, with one bit above it that says whether the pixel hides sprites.
pub type LayerPixel = Bits<12>;
/// Levels are numbered from 0.
pub type LevelIndex = Bits<LEVEL_BITS>;
/// This address counts nibbles. Its memory holds values of several sizes, each aligned to its own size.
pub type NibbleAddress = Bits<NIBBLE_BITS>;
pub type Group = Bits<GROUP_BITS>;
/// This set has one bit for each group.
pub type GroupSet = Bits<64>;
/// This is the number of an animation. 0 means a still image.
pub type AnimId = Bits<ANIM_ID_BITS>;
/// The rules compute with this fixed-point type, which counts 256ths in two's complement.
pub type Number = Bits<NUMBER_BITS>;
/// This is a character's index in the scene's font.
pub type Glyph = Bits<7>;
/// This is an audio sample, in two's complement.
pub type Sample = Bits<SAMPLE_BITS>;
/// The buttons are up, down, left, right, A, B, Start and Select from bit 0. A second pad's start at bit 8.
pub type Keys = Bits<16>;
/// This counts the pixels by which two sprites closed before they met, on both axes together. It saturates.
pub type Distance = Bits<6>;
