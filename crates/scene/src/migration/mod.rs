//! The migration lets a scene of format 1 keep its meaning, although the loader reads only today's format.
//!
//! Every key of format 1 still exists. What differs is a few defaults, and how much of an image or a Tiled map
//! is used. The loader hands each such input to the [`Migration`] before it reads it, and no other code knows
//! which format a file has. For a file of today's format, every method leaves its input as it is.

mod tiled;

use anyhow::{Error, Result};

use crate::image::Image;
use crate::value::Table;
use crate::{MAX_FRAMES, Map, Pads, SMALLEST_WRAP_SIZE, Scene, Sprite};

/// This is the newest `format` that this version reads.
const FORMAT: usize = 2;
const FOUR_DIRECTIONS: Pads = Pads(0b1111);

#[derive(Clone, Copy, Default)]
pub struct Migration {
    from_format_1: bool,
    // A file of format 1 may use today's keys. These two would be useless with the old meaning.
    has_kinds: bool,
    has_camera: bool,
}

impl Migration {
    /// Reads the scene's `format`. A file that states none has format 1, unless it names an LDtk project,
    /// which format 1 never could.
    pub fn of(top: Table) -> Result<Self> {
        let format = top.optional("format", |format| match format.number() {
            Ok(number @ (1.0 | 2.0)) => Ok(number as usize),
            Ok(number) if number > FORMAT as f64 => Err(format.error(format!(
                "format {format} is newer than this spritegate, which reads up to format {FORMAT}; upgrade spritegate"
            ))),
            _ => Err(format.expected("the number 1 or 2")),
        })?;
        let mut maps = ["map", "level", "layer"]
            .into_iter()
            .filter_map(|key| top.get(key));
        let names_ldtk = top.get("levels").is_some() || maps.any(|it| it.mentions(".ldtk"));
        Ok(Self {
            from_format_1: format.map_or(!names_ldtk, |format| format == 1),
            has_kinds: top.get("kind").is_some(),
            has_camera: ["camera", "level", "levels"]
                .iter()
                .any(|key| top.get(key).is_some()),
        })
    }

    /// In format 1 no pixel was blended, and a sprite played only its image's first tag.
    pub fn image(self, mut image: Image) -> Image {
        if self.from_format_1 {
            let pixels = image.frames.iter_mut().flat_map(|frame| &mut frame.rgba);
            pixels.for_each(|[.., alpha]| *alpha = if *alpha < 128 { 0 } else { 255 });
            if !self.has_kinds {
                image.tags.truncate(1);
                image.tags.iter_mut().for_each(|(name, _)| name.clear());
            }
        }
        image
    }

    /// Returns how many frames of an animated image a tile of a text map plays. In format 1 it stood still.
    pub fn tile_frames(self) -> usize {
        if self.from_format_1 { 1 } else { MAX_FRAMES }
    }

    /// Format 1 let `solid` name a tile that does not exist. Returns the error as a warning if so.
    pub fn missing_tile(self, error: Error) -> Result<String> {
        match self.from_format_1 {
            true => Ok(error.to_string()),
            false => Err(error),
        }
    }

    /// Returns whether the world grows to hold `map`. In format 1 the world was the screen, and a map could
    /// reach beyond it as far as the wrap size.
    pub fn world_holds(self, map: &Map) -> bool {
        let is_large = map.size().iter().any(|&side| side > SMALLEST_WRAP_SIZE);
        !self.from_format_1 || self.has_camera || is_large
    }

    /// In format 1 no player was guided into gaps.
    pub fn sprite(self, mut sprite: Sprite) -> Sprite {
        if let Some(player) = sprite.behaviour.player.as_mut() {
            player.may_miss_gaps = player.may_miss_gaps.map(|it| it && !self.from_format_1);
        }
        sprite
    }

    /// Returns whether the scene gets the extended ports and trace. One of format 1 does only if it needs them.
    pub fn is_extended(self, scene: &Scene) -> bool {
        let has_variables = (scene.script.variables.iter()).any(|it| it.declared.is_some());
        !self.from_format_1
            || self.has_kinds
            || has_variables
            || (scene.is_scripted && !scene.script.is_only_roles)
            || scene.extent.scrolls()
            || !scene.key_aliases.is_empty()
            || scene.used_buttons() | FOUR_DIRECTIONS != FOUR_DIRECTIONS
    }
}
