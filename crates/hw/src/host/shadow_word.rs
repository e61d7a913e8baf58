//! The host's shadow copy of a sprite is four words, which are laid out like the sprite's registers.

use super::port::Word;
use crate::parts::*;
use cartridge::register_map::{position, velocity};
use cartridge::{Editable, SpriteConfig, sprite_words};

/// A word's index is the sprite's index and two more bits, because a sprite has four words.
pub const WORD_INDEX_BITS: usize = INDEX_BITS + 2;
/// `POSITION` holds the low `NEAR_BITS` of a pixel coordinate. The `FAR_BITS` above them are stored apart.
pub const NEAR_BITS: usize = position::X.width - 4;
pub const FAR_BITS: usize = COORDINATE_BITS - NEAR_BITS;

#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct ShadowWord {
    pub value: Word,
    /// Bit 0 is for the low half (X) and bit 1 for the high half (Y). A set bit means that the host has
    /// written that half, and the engine has not yet seen it.
    pub dirty: Bits<2>,
    // These are the high bits of a position, which only a large world needs.
    pub far_x: Bits<FAR_BITS>,
    pub far_y: Bits<FAR_BITS>,
}

// The code relies on X being in the low half of its word, and Y in the high half.
const _: () = assert!(
    position::X.low == 0 && velocity::X.low == 0 && position::Y.low == 16 && velocity::Y.low == 16
);

/// Returns the four words of `sprite` as the scene first defines it.
pub fn words_of(sprite: &SpriteConfig, editable: Editable) -> [ShadowWord; 4] {
    let mut words = sprite_words::of(sprite, editable).map(|value| ShadowWord {
        value: bits_of(value),
        ..ShadowWord::default()
    });
    [words[0].far_x, words[0].far_y] =
        (sprite.position).map(|at| bits_of(at.pixel.index() >> NEAR_BITS));
    words
}
