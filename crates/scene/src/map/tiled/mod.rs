//! This module imports maps made in Tiled. It warns of each feature that the engine can only approximate.
//!
//! ```text
//! source ─► layers ─┬─► grid ────┬─► tile clips ─► stack ─┬─► compose
//!                   └─► objects ─┴─► outlines ───► walls ─┘
//! ```

mod atlas;
mod cells;
mod grid;
mod ground;
mod keys;
mod layers;
mod objects;
mod outline;
mod properties;
mod scenery;
pub mod source;
mod tile_clips;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::Result;

use super::compose::{CellSize, Pose, RgbaClips, Stack, Walls};
use super::{LoadContext, LoadedMap, MAX_TILE_ID, SolidIds};
use crate::value::{Location, Table, Value};
pub use keys::Known;
use layers::Setting;
pub use objects::ROLES;
pub use properties::{Likeness, recognise, solidity};
use source::{Content, Properties, Source};

const NO_SWITCH: &str = "it is neither true nor false";

/// This holds the state of a map's import, which goes through the layers from the bottom up.
struct Import<'a, 'scene> {
    context: &'a mut LoadContext<'scene>,
    source: &'a Source,
    path: &'a Path,
    /// This is where the scene names the map.
    location: &'a Location,
    solid_ids: SolidIds,
    /// These are the settings of the current layer.
    setting: Setting,
    rgba_clips: RgbaClips,
    /// This holds the RGBA clip of each pose that has been drawn.
    poses: HashMap<Pose, usize>,
    stack: Stack,
    walls: Walls,
    goals: Vec<Value>,
    /// A warning has said that a property of each of these names is ignored.
    ignored: HashSet<String>,
}

pub fn read(
    table: Table,
    file: &Value,
    path: &Path,
    context: &mut LoadContext,
) -> Result<LoadedMap> {
    table.forbid(
        &["tileset"],
        "a Tiled map names its own tilesets; remove this",
    )?;
    let mut source = source::read(path, context.store).map_err(|error| file.error(error))?;
    let in_map = |error: anyhow::Error| file.error(format!("{}: {error:#}", path.display()));
    let solid_ids = SolidIds::read(table, MAX_TILE_ID)?;
    let migration = context.store.migration;
    for warning in migration.tiled_map(&mut source, &solid_ids, &context.kinds.names) {
        context.warn(path, warning);
    }
    let exists = |id: usize, context: &mut LoadContext| {
        (source.tilesets.iter()).any(|it| atlas::check(it, id as u32, context.store).is_ok())
    };
    SolidIds::check(table, "any tileset of the map", exists, context)?;
    let cell_size = cells::read_size(table, &source, in_map)?;
    let import = Import {
        setting: Setting::new(&source),
        rgba_clips: RgbaClips::default(),
        poses: HashMap::new(),
        stack: Stack::default(),
        walls: Walls::new(cell_size.world, cell_size.side),
        goals: Vec::new(),
        ignored: HashSet::new(),
        context,
        source: &source,
        path,
        location: &file.location,
        solid_ids,
    };
    let mut loaded = import.run(cell_size).map_err(in_map)?;
    migration.tiled_sprites(&mut loaded.objects);
    Ok(loaded)
}

impl Import<'_, '_> {
    fn run(mut self, cell_size: CellSize) -> Result<LoadedMap> {
        if self.source.corner != [0; 2] {
            let [x, y] = self.setting.offset.map(|shift| -shift);
            self.warn(format!("the world starts where this infinite map does, at Tiled's ({x}, {y}). Positions in the scene count from there."));
        }
        let (mut flat, mut warnings) = (Vec::new(), Vec::new());
        layers::flatten(&self.source.layers, self.setting, &mut flat, &mut warnings)?;
        warnings.into_iter().for_each(|warning| self.warn(warning));
        for (layer, setting) in flat {
            self.setting = setting;
            self.stack
                .begin_layer(&layer.name, setting.parallax, setting.front);
            if setting.is_blended && setting.visible {
                self.warn(format!("layer {:?} has a blend mode, and is drawn as Normal. To keep its look, export it as an image.", layer.name));
            }
            let outcome = match &layer.content {
                Content::Tiles(tiles) => self.add_tiles(tiles),
                Content::Objects { objects, top_down } => self.add_objects(objects, *top_down),
                Content::Image {
                    image: Some(image),
                    repeats,
                } if setting.visible => self.add_image(image, *repeats),
                Content::Image { .. } | Content::Group(_) => Ok(()),
            };
            outcome.map_err(|error| error.context(format!("layer {:?}", layer.name)))?;
        }
        self.finish(cell_size)
    }

    fn warn(&mut self, warning: String) {
        self.context.warn(self.path, warning);
    }

    /// Warns that a property at `place` is ignored. Another engine's map has it all over, so once is enough.
    fn ignore(&mut self, place: &str, property: &str, reason: &str) {
        if self.ignored.insert(property.to_owned()) {
            let warning = format!("{place}: the property `{property}` is ignored: {reason}");
            let stop = if warning.ends_with('?') { "" } else { "." };
            self.context.store.warn(warning + stop);
        }
    }

    fn ignore_unread_switches(&mut self, place: impl Fn() -> String, all: &Properties) {
        properties::unread_switches(all).for_each(|name| self.ignore(&place(), name, NO_SWITCH));
    }
}
