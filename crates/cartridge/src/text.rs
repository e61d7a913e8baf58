//! These types configure the text layer, which is drawn over the picture.

use crate::prelude::*;

/// The rows of a text begin this many characters apart.
pub const TEXT_ROW_STRIDE: usize = 64;

#[derive(Clone, Default)]
pub struct TextLayerConfig {
    /// Where two texts overlap, the later one covers the earlier.
    pub texts: Vec<TextConfig>,
    /// This lists the characters of all texts, one text after another.
    pub characters: Vec<Glyph>,
    /// The rules write some of the characters.
    pub is_dynamic: bool,
    /// A host can write any of the characters.
    pub writable: bool,
    /// Each glyph has eight rows, with the leftmost pixel in bit 0. The first glyph is blank. If the rules
    /// print numbers, the digits and the minus sign come next. For a host, the glyphs are in ASCII order.
    pub glyphs: Vec<[u8; 8]>,
}

/// This describes one text. Its position is in screen pixels.
#[derive(Clone, Copy)]
pub struct TextConfig {
    /// The rules show and hide the text by this number. A text without one is always shown.
    pub number: Option<usize>,
    pub position: [usize; 2],
    /// A font pixel is this many screen pixels wide and high. It is a power of two.
    pub scale: usize,
    pub start: usize,
    pub length: usize,
    pub rows: usize,
    pub foreground: Color,
    pub background: Option<Color>,
    /// The background is left out behind glyph 0, which fills the room that a number does not use.
    pub has_gaps: bool,
}
