//! This module gives the composer a Tiled map's cell size, and has it cut the map into cells.

use anyhow::{Error, Result};

use super::source::Source;
use super::{Import, atlas};
use crate::image::nearest_color;
use crate::map::compose::{CellSize, Composer, Placed, Pose, UNTINTED};
use crate::map::{LoadedMap, tile_size};
use crate::value::Table;
use crate::{MAX_TILES, MapCell};

pub fn read_size(
    table: Table,
    source: &Source,
    in_map: impl Fn(Error) -> Error,
) -> Result<CellSize> {
    let [width, height] = source.tile_size;
    let given = table.optional("tile_size", |key| match tile_size(table)? {
        side if CellSize::suits(side, source.tile_size) => Ok(side),
        _ => Err(key.error(format!(
            "the Tiled map has {width}×{height} tiles; remove this"
        ))),
    })?;
    CellSize::new(given, source.tile_size, source.size).map_err(in_map)
}

impl Import<'_, '_> {
    pub(super) fn finish(mut self, size: CellSize) -> Result<LoadedMap> {
        let composer = Composer {
            context: self.context,
            path: self.path,
            editor: "Tiled",
            rgba_clips: &mut self.rgba_clips,
            stack: &mut self.stack,
            walls: &mut self.walls,
        };
        let background = self
            .source
            .background
            .map(|[color @ .., _]| nearest_color(color));
        let mut loaded = composer.finish(size, background)?;
        if let Some(map) = &loaded.map {
            self.add_other_kinds(map.tile_size)?;
        }
        loaded.goals = self.goals;
        Ok(loaded)
    }

    /// Adds a kind of tile for each class that is not placed, so that rules can still turn a cell into one.
    fn add_other_kinds(&mut self, side: usize) -> Result<()> {
        for (number, tileset) in (0..).zip(&self.source.tilesets) {
            for (&id, tile) in tileset.tiles.iter().filter(|(_, it)| !it.class.is_empty()) {
                let (placed, known) = (Placed::plain(number, id), &self.context.tile_pool.kinds);
                if self.is_sprite_kind(&tile.class)
                    || known.len() == MAX_TILES
                    || known.iter().any(|it| it.name == *tile.class)
                    || !self.context.keeps_tile_kind(&tile.class)
                {
                    continue;
                }
                // A tile that cannot be shown in one cell is skipped. That is no error, since
                // it is not placed.
                let pose = Pose {
                    tile: placed,
                    size: [side; 2],
                    turn: 0,
                    tint: UNTINTED,
                };
                if atlas::size(tileset, id, self.context.store).is_ok_and(|size| size == pose.size)
                    && let Ok(rgba_clip) = self.rgba_clip_of(pose)
                {
                    let cell = MapCell {
                        tile: self.rgba_clips.clip(rgba_clip, self.context),
                        ..self.solidity_of(placed, None).into()
                    };
                    self.context.tile_pool.kind(&tile.class, cell)?;
                }
            }
        }
        Ok(())
    }
}
