//! This crate defines a compiled scene: the engine's capabilities, its memories' contents and its
//! instructions.
//!
//! The compiler makes a [`Cartridge`], and the hardware is built from one. This crate is all that the two
//! share. Only the blocks that assemble other blocks see a whole cartridge. The rest are given just the
//! parts that they need, and each part says what can change while the engine runs.

mod assets;
mod behaviour;
mod capacity;
mod collision_map;
mod contacts;
mod encoding;
mod flash_image;
mod floor;
mod instruction;
mod layers;
mod line_limits;
mod music;
mod packed;
mod picture_effects;
mod placing;
mod pose;
mod precision;
mod program;
pub mod register_map;
pub mod signals;
mod spram;
mod sprite_pool;
pub mod sprite_words;
mod text;
pub mod timing;
mod video_mode;
mod view;
pub mod widths;

pub use assets::*;
pub use behaviour::*;
pub use capacity::Capacity;
pub use collision_map::*;
pub use contacts::*;
pub use encoding::*;
pub use flash_image::*;
pub use floor::*;
pub use instruction::*;
pub use layers::*;
pub use line_limits::{LineLimits, RowWidth};
pub use music::*;
pub use packed::*;
pub use picture_effects::*;
pub use placing::*;
pub use pose::*;
pub use precision::*;
pub use program::*;
pub use signals::*;
pub use spram::*;
pub use sprite_pool::*;
pub use text::*;
pub use video_mode::*;
pub use view::View;
pub use widths::*;

use prelude::*;

/// The files of this crate all import these names.
mod prelude {
    pub use macro_rules_attribute::macro_rules_derive;
    pub use rust_hdl::prelude::*;

    pub use crate::packed;
    pub use crate::packed::*;
    pub use crate::pose::*;
    pub use crate::precision::*;
    pub use crate::signals::*;
    pub use crate::spram::*;
    pub use crate::widths::*;
}

#[derive(Clone)]
pub struct Cartridge {
    pub mode: VideoMode,
    pub bounds: WorldBounds,
    pub pool: SpritePool,
    pub assets: Assets,
    pub contacts: Contacts,
    pub program: Option<Program>,
    pub placing: Option<Placing>,
    pub music: Option<Music>,
    /// If this is `Some`, the engine takes two whole pads, and not only four buttons.
    pub key_aliases: Option<Vec<KeyAlias>>,
    /// A host takes a turn between steps, and is told which tiles stop sprites.
    pub has_host: bool,
    /// The host's bus leaves out the features that need a block RAM of their own.
    pub is_frugal: bool,
    /// If any memory in SPRAM needs contents, the engine loads them from this image in flash.
    pub flash_image: Option<FlashImage>,
}

impl Cartridge {
    /// Returns whether the program keeps variables in the board's flash.
    pub fn saves(&self) -> bool {
        self.program
            .as_ref()
            .is_some_and(|it| it.save_area().is_some())
    }

    pub fn uses_flash(&self) -> bool {
        self.flash_image.is_some() || self.saves() || self.stream().is_some()
    }

    /// Returns the samples that are played from the flash, if there are any.
    pub fn stream(&self) -> Option<&Stream> {
        self.music.as_ref()?.stream.as_ref()
    }

    /// Returns an address, and all the bytes that the flash must hold from there on: the levels, and then the samples.
    pub fn flash_contents(&self) -> Option<(usize, Vec<u8>)> {
        let levels = self.flash_image.as_ref().map(FlashImage::image);
        let samples = self.stream().map(|it| (it.address, it.bytes.clone()));
        (levels.into_iter().chain(samples))
            .reduce(|(start, levels), (_, samples)| (start, [levels, samples].concat()))
    }

    /// Gives a host a turn between steps, and lets it edit every field of a sprite that is in the register
    /// map.
    pub fn admit_host(&mut self) {
        self.has_host = true;
        (self.assets.pipelined, self.assets.is_uncrowded) = (true, false);
        let shown = Attributes {
            absent: true,
            width: Bits::mask(),
            height: Bits::mask(),
            fill: index_bits(1 << self.assets.color_depth),
            flip_x: true,
            flip_y: true,
            slides: true,
            immovable: true,
            group: index_bits(self.contacts.responses.groups()),
            ..Attributes::default()
        };
        let steering = self.pool.steering.iter().map(|attrs| attrs.pack());
        let animations = self.pool.animations.len() * usize::from(self.key_aliases.is_some());
        self.pool.editable = Editable {
            motion: true,
            by_host: true,
            attrs: Attributes::unpack(steering.fold(shown.pack(), |bits, each| bits | each)),
            image: index_bits(self.assets.images.words.len()),
            anim_id: index_bits(animations + 1),
            ..self.pool.editable
        };
    }
}

/// While all the buttons of `chord` are down, those of `meaning` count as down too.
#[derive(Clone, Copy)]
pub struct KeyAlias {
    pub chord: Keys,
    pub meaning: Keys,
}

/// A sprite that can leave the world may be placed up to this many pixels before the origin. The last
/// coordinates below the wrap size stand for those negative positions.
pub const WORLD_MARGIN: usize = 128;

/// This describes the space that sprites move in.
#[derive(Clone, Copy)]
pub struct WorldBounds {
    /// Coordinates wrap at this size, which is a power of two from 1,024 to 32,768.
    pub size: usize,
    /// If the world's edges are solid, sprites are kept within this width and height.
    pub edges: Option<[usize; 2]>,
}
