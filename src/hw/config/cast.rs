//! The sprites at power-on, and what can change about them.

use crate::hw::parts::*;

pub const LARGEST_SIZE: usize = 64;

#[derive(Clone)]
pub struct Cast {
    /// At least one.
    pub sprites: Vec<SpriteConfig>,
    pub editable: Editable,
}

/// What the rules or a host may write. Whatever else all sprites share is not stored.
#[derive(Clone, Copy, Default)]
pub struct Editable {
    /// Places and velocities can take any value.
    pub motion: bool,
    /// A 1 in each bit that can change.
    pub traits: Traits,
    pub image: ImageAddress,
}

impl Cast {
    pub fn count(&self) -> usize {
        self.sprites.len()
    }

    pub fn traits(&self) -> impl ExactSizeIterator<Item = Traits> {
        self.sprites.iter().map(|sprite| sprite.traits)
    }

    /// Whether any sprite has a trait, or could be given it.
    pub fn may_be(&self, has: impl Fn(Traits) -> bool) -> bool {
        has(self.editable.traits) || self.traits().any(has)
    }

    pub fn can_be_resized(&self) -> bool {
        self.editable.traits.width.any()
    }

    /// The largest width or height that any sprite can have.
    pub fn largest_side(&self) -> usize {
        if self.can_be_resized() {
            return LARGEST_SIZE;
        }
        let sides = self.traits().map(|traits| traits.width.max(traits.height));
        sides.max().map_or(0, |side| side.index())
    }

    /// The most sprites from the first immovable one to the last.
    pub fn immovable_span(&self) -> usize {
        let is_fixed =
            |index: &usize| self.editable.traits.immovable || self.sprites[*index].traits.immovable;
        let fixed: Vec<_> = (0..self.count()).filter(is_fixed).collect();
        fixed.last().map_or(0, |last| last + 1 - fixed[0])
    }

    /// The bits that every sprite's traits always have. A register starts at 0, so one that holds
    /// a size is a constant to synthesis only if these are put back in after it.
    pub fn shared_traits(&self) -> Traits {
        let fixed = !self.editable.traits.pack();
        Traits::unpack(self.traits().fold(fixed, |bits, each| bits & each.pack()))
    }

    /// The bits that can differ between the image addresses that sprites show.
    pub fn image_mask(&self) -> ImageAddress {
        let frames = self.sprites.iter().flat_map(SpriteConfig::frames);
        frames.fold(self.editable.image, |mask, frame| mask | bits_of(frame))
    }
}

#[derive(Clone, Default)]
pub struct SpriteConfig {
    /// X, then Y.
    pub place: [Place; 2],
    pub velocity: [Velocity; 2],
    pub traits: Traits,
    pub image: ImageAddress,
    pub animation: Animation,
}

impl SpriteConfig {
    /// An empty place in the cast.
    pub fn spare() -> Self {
        let mut spare = Self::default();
        spare.traits.absent = true;
        spare
    }

    fn frames(&self) -> impl Iterator<Item = usize> {
        let last = self.animation.last.index().max(self.image.index());
        (self.image.index()..=last).step_by(self.animation.stride.index().max(1))
    }
}

/// A loop of frames that lie one after another in image memory. All zeros for a still image.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Animation {
    pub plays: Bit,
    pub first: ImageAddress,
    pub last: ImageAddress,
    pub stride: ImageAddress,
    /// Steps for which each frame stays, less one.
    pub last_tick: Bits<8>,
}
