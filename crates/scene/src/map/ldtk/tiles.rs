//! This module imports a layer's tiles, whether they were placed by hand or by its rules.

use std::collections::BTreeMap;

use anyhow::Result;

use super::Import;
use super::canvas::{Canvas, Part};
use super::entity_look::Look;
use super::ground::Ground;
use super::kinds::Meaning;
use super::source::{Layer, LayerDefinition, Tileset};
use super::stamps::{Source, Stamp};
use crate::load_budget::Task;

const UNTAGGED: Meaning = Meaning {
    ground: Ground::Open,
    tile_kind: None,
    sprite_kind: None,
};

impl Import<'_, '_> {
    /// Returns what each tagged tile means. Where a tile's tags disagree, the first wins.
    pub(super) fn tags(&mut self, tileset: &Tileset) -> Result<BTreeMap<u32, Meaning>> {
        let mut meanings = BTreeMap::new();
        for tag in &tileset.enum_tags {
            (self.context.store.budget).spend(8 + 2 * tag.tile_ids.len(), Task::Element)?;
            let name = &tag.enum_value_id.text;
            let ground = Ground::of_tag(name).unwrap_or(Ground::Open);
            let (tile_kind, sprite_kind) = (self.tile_kind(name)?, self.sprite_kind(name));
            for &id in &tag.tile_ids {
                let meaning = meanings.entry(id).or_insert(UNTAGGED);
                if meaning.ground == Ground::Open {
                    meaning.ground = ground;
                }
                meaning.tile_kind = meaning.tile_kind.take().or(tile_kind.clone());
                meaning.sprite_kind = meaning.sprite_kind.or(sprite_kind);
            }
        }
        Ok(meanings)
    }

    pub(super) fn add_tiles(
        &mut self,
        layer: &Layer,
        definition: &LayerDefinition,
        canvas: &mut Canvas,
    ) -> Result<()> {
        let mut tiles = layer
            .grid_tiles
            .iter()
            .chain(&layer.auto_layer_tiles)
            .peekable();
        let (Some(uid), Some(_)) = (layer.tileset, tiles.peek()) else {
            return Ok(());
        };
        let (tileset, setting) = (self.project.tileset(uid)?, canvas.setting);
        let (tags, side) = (self.tags(tileset)?, tileset.side() as usize);
        let has_ground = !Ground::is_scenery(&definition.identifier.text);
        let numbers_tiles = !self.project.has_int_grid();
        let pivot = [definition.tile_pivot_x.0, definition.tile_pivot_y.0];
        for tile in tiles {
            self.context.store.budget.spend(1, Task::Tile)?;
            let mut meaning = UNTAGGED;
            if let Some(id) = tile.id.filter(|_| setting.moves_with_map) {
                meaning = tags.get(&id).cloned().unwrap_or(UNTAGGED);
                meaning.follow(self.solid_ids.as_ref().filter(|_| numbers_tiles), id);
            }
            let (part, mirrors) = (
                self.part(&meaning)?,
                [1, 2].map(|bit| tile.flips & bit != 0),
            );
            // A tile of another size than the grid's keeps its pivot on the cell's.
            let in_layer = [0, 1].map(|axis| {
                let share = if mirrors[axis] {
                    1.0 - pivot[axis]
                } else {
                    pivot[axis]
                };
                tile.px[axis].0 + share * (setting.grid as f64 - side as f64)
            });
            let (corner, size) = setting.square(in_layer, side);
            let whole = Stamp {
                mirrors,
                ..Stamp::plain(Source::tile(tileset, tile.src), size)
            };
            if has_ground {
                if let Ground::Slope(_) = meaning.ground {
                    let stamp = self.stamp(whole)?;
                    self.context.store.budget.spend(2 * side, Task::Pixel)?;
                    meaning.ground = meaning.ground.as_drawn(self.stamps.get(stamp));
                }
                self.add_ground(
                    meaning.ground,
                    corner.map(f64::from),
                    size.map(|it| it as f64),
                )?;
            }
            let opacity = setting.opacity * tile.opacity.map_or(1.0, |it| it.0);
            let stamp = match part {
                Part::Sprite(kind) => {
                    let rgba_clip = self.rgba_clip_of(Look::of(whole))?;
                    self.place_sprite(canvas, kind, corner, rgba_clip, definition)?;
                    continue;
                }
                _ if opacity > 0.0 => whole.faded(opacity),
                Part::Tile(_) => Stamp::plain(Source::Nothing, size),
                Part::Scenery => continue,
            };
            let stamp = self.stamp(stamp)?;
            self.paint(canvas, stamp, corner, part)?;
        }
        Ok(())
    }
}
