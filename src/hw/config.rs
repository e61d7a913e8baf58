//! Everything that an engine is built from: a scene, already laid out in memory words.

use rust_hdl::prelude::*;

use super::parts::{macro_rules_derive, packed};
use super::signals::*;
use super::video::VideoMode;

#[derive(Clone)]
pub struct EngineConfig {
    pub mode: VideoMode,
    /// At least one.
    pub sprites: Vec<SpriteConfig>,
    pub solid_edges: bool,
    pub pixel_exact: bool,
    /// The rule for each pair of groups: a symmetric square, a power of two a side.
    pub rules: Vec<Vec<Rule>>,
    pub images: Vec<Quad>,
    /// Entries 1 to 15 are the sprites' colours, 16 is the background, and 17 to 31 the tiles'.
    pub palette: [Color; 32],
    pub map: Option<MapConfig>,
    pub game: Option<GameConfig>,
    pub labels: Vec<LabelConfig>,
    /// Without one, every pair is tested.
    pub grid: Option<GridConfig>,
    /// Absent if no step can run out of time.
    pub work_limit: Option<WorkLimit>,
    /// A host may rewrite sprites, images, tiles, map and palette.
    pub hosted: bool,
}

impl EngineConfig {
    /// Whether any two groups have the response that `is_set` looks for.
    pub fn uses(&self, is_set: impl Fn(&Rule) -> bool) -> bool {
        self.rules.iter().flatten().any(is_set)
    }

    /// `mask` if a host may write, else no bits.
    pub fn if_hosted<T: Default>(&self, mask: T) -> T {
        if self.hosted { mask } else { T::default() }
    }

    /// The bits that can differ between the image addresses that sprites show.
    pub fn image_mask(&self) -> ImageAddress {
        if self.hosted {
            return (self.images.len().next_power_of_two() - 1).to_bits();
        }
        let frames = self.sprites.iter().flat_map(SpriteConfig::frames);
        frames.fold(0, |mask, address| mask | address).to_bits()
    }

    /// Whether a sprite can be missing from the picture and from collisions.
    pub fn has_absentees(&self) -> bool {
        self.hosted || self.sprites.iter().any(|sprite| sprite.traits.pickup)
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

#[derive(Clone)]
pub struct MapConfig {
    pub tile_size: usize,
    /// A power of two, as is the number of rows.
    pub columns: usize,
    pub cells: Vec<Cell>,
    /// Every tile is one colour, and takes one word.
    pub plain: bool,
    pub tiles: Vec<Quad>,
}

impl MapConfig {
    pub fn rows(&self) -> usize {
        self.cells.len() / self.columns
    }
}

#[derive(Clone)]
pub struct GameConfig {
    pub player: usize,
    /// Left, top, width and height.
    pub goal: Option<[usize; 4]>,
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

/// Bins that tile the plane and repeat every `side` cells.
#[derive(Clone, Copy)]
pub struct GridConfig {
    /// A power of two, no smaller than any sprite.
    pub cell_size: usize,
    /// A power of two from 4 to 32.
    pub side: usize,
}

/// The clocks that one step may spend on pairs, and what it is charged. Each candidate pair and
/// each pixel compared costs one more.
#[derive(Clone, Copy)]
pub struct WorkLimit {
    pub allowance: usize,
    pub per_search: usize,
    pub per_pair: usize,
}
