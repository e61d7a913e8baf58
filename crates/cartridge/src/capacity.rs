//! An engine's capacity says which parts of the register map it has, and how long its register arrays are.

use super::register_map::{cell, features, palette};
use crate::Cartridge;

#[derive(Clone, Copy)]
pub struct Capacity {
    pub sprites: usize,
    pub colors: usize,
    pub cells: usize,
    pub image_words: usize,
    pub tile_words: usize,
    pub events: usize,
    /// A host can tell this many groups to ignore each other. It is 0 if the engine has no such filter.
    pub groups: usize,
    pub variables: usize,
    pub characters: usize,
    pub line_changes: usize,
    pub has_pads: bool,
    pub has_camera: bool,
    pub has_sounds: bool,
    pub has_byte_pixels: bool,
    pub turns: bool,
    pub blends: bool,
}

impl Capacity {
    // No array is longer than its own offset, so the address decoder needs no subtraction.
    pub const MOST_CELLS: usize = cell::REGISTER.offset / 4;
    const MOST_COLORS: usize = palette::REGISTER.offset / 4;

    /// Returns how many events the queue holds in an engine with this many sprites.
    pub fn events_for(sprites: usize) -> usize {
        (2 * sprites).next_power_of_two().max(256)
    }

    pub fn of(config: &Cartridge) -> Self {
        let (sprites, assets) = (config.pool.count(), &config.assets);
        let map = assets.map.as_ref().filter(|map| map.cells.writable);
        Self {
            sprites,
            colors: assets.palette.words.len().min(Self::MOST_COLORS),
            cells: map.map_or(0, |map| map.cells.words.len()),
            image_words: assets.images.words.len().next_power_of_two(),
            tile_words: map.map_or(0, |map| map.tiles.words.len().next_power_of_two()),
            events: Self::events_for(sprites),
            groups: usize::from(config.contacts.has_filter) * config.contacts.responses.groups(),
            variables: config.program.as_ref().map_or(0, |it| it.shared_words),
            characters: (assets.text_layer.as_ref()).map_or(0, |it| it.characters.len()),
            line_changes: assets.line_changes,
            has_pads: config.key_aliases.is_some(),
            has_camera: assets.view.is_some(),
            has_sounds: config.music.is_some(),
            has_byte_pixels: assets.color_depth > 4,
            turns: config.pool.turns(),
            blends: config.pool.pose_mask().transparency.any(),
        }
    }

    /// Returns the bits of the `FEATURES` register that do not depend on the bus.
    pub fn features(self) -> usize {
        let all = [
            (features::EDGE_EVENTS, true),
            (features::IGNORE, self.groups > 0),
            (features::MAP, self.cells > 0),
            (features::PADS, self.has_pads),
            (features::CAMERA, self.has_camera),
            (features::SOUND, self.has_sounds),
            (features::TEXT, self.characters > 0),
            (features::VARIABLES, self.variables > 0),
            (features::LINE_CHANGES, self.line_changes > 0),
            (features::BYTE_PIXELS, self.has_byte_pixels),
            (features::TURNING, self.turns),
            (features::BLENDING, self.blends),
        ];
        (all.iter().map(|(bit, has)| bit.holding((*has).into()))).sum()
    }
}
