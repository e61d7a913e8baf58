//! The host's copy of a sprite: four words, as its registers show them.

use super::port::Word;
use super::register_map::{image, position, shape, velocity};
use crate::hw::config::{Editable, SpriteConfig};
use crate::hw::parts::*;

/// A sprite has four words.
pub const WORD_INDEX_BITS: usize = INDEX_BITS + 2;
/// The bits of a pixel that `POSITION` has, and those above them.
pub const NEAR_BITS: usize = position::X.width - 4;
pub const FAR_BITS: usize = COORDINATE_BITS - NEAR_BITS;

#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Staged {
    pub value: Word,
    /// For each half, X and then Y: the host has written it, and the engine has not yet seen it.
    pub dirty: Bits<2>,
    // Of a position in a large world.
    pub far_x: Bits<FAR_BITS>,
    pub far_y: Bits<FAR_BITS>,
}

// Each axis has a half of its word.
const _: () = assert!(
    position::X.low == 0 && velocity::X.low == 0 && position::Y.low == 16 && velocity::Y.low == 16
);

/// The words of `sprite` as the scene has it.
pub fn words_of(sprite: &SpriteConfig, editable: Editable) -> [Staged; 4] {
    let [x, y] = (sprite.place).map(|place| 16 * place.pixel.index() + place.fraction.index());
    let [vx, vy] = sprite.velocity.map(|velocity| velocity.index());
    let script = sprite.script & editable.script;
    let mut words = [
        position::X.holding(x) | position::Y.holding(y),
        velocity::X.holding(vx) | velocity::Y.holding(vy),
        usize::from(!sprite.traits.absent) * shape_of(sprite.traits),
        image::START.holding(sprite.image.index()) | image::ANIMATION.holding(script.index()),
    ]
    .map(|value| Staged {
        value: bits_of(value),
        ..Staged::default()
    });
    [words[0].far_x, words[0].far_y] = [x, y].map(|at| bits_of(at >> position::X.width));
    words
}

pub fn shape_of(traits: Traits) -> usize {
    let (fill, group) = (traits.fill.index(), traits.group.index());
    shape::WIDTH.holding(traits.width.index())
        | shape::HEIGHT.holding(traits.height.index())
        | shape::FILL.holding(fill)
        | shape::FILL_HIGH.holding(fill >> 4)
        | shape::GROUP.holding(group)
        | shape::GROUP_16.holding(group >> 4)
        | shape::GROUP_32.holding(group >> 5)
        | shape::FLIP_X.holding(traits.flip_x.into())
        | shape::FLIP_Y.holding(traits.flip_y.into())
        | shape::SLIDES.holding(traits.slides.into())
        | shape::IMMOVABLE.holding(traits.immovable.into())
}

/// The bits that each of the four words can have.
pub fn writable_bits(editable: Editable) -> [usize; 4] {
    [
        position::REGISTER.mask(),
        velocity::REGISTER.mask(),
        shape_of(editable.traits),
        image::START.holding(editable.image.index())
            | image::ANIMATION.holding(editable.script.index()),
    ]
}
