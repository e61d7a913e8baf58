//! This module imports entities. One that is named as a kind is a sprite, and any other is a marker.

use anyhow::{Context, Result, ensure};

use super::entity_look::Look;
use super::ground::Ground;
use super::layers::Setting;
use super::source::{Entity, EntityDefinition, Fit, Layer, point};
use super::stamps::{Source, Stamp};
use super::{Import, SAVE_AGAIN};
use crate::load_budget::Task;
use crate::map::Object;
use crate::map::compose::{Rectangle, whole};
use crate::map::object_keys::Keys;
use crate::{MAX_SPRITE_SIZE, spelling};

impl Import<'_, '_> {
    pub(super) fn add_entities(&mut self, layer: &Layer, setting: Setting) -> Result<()> {
        for entity in &layer.entity_instances {
            (self.context.store.budget)
                .spend(16 + 4 * entity.field_instances.len(), Task::Element)?;
            let (name, location) = (
                &entity.identifier.text,
                self.file.location(&entity.identifier),
            );
            let definition = self.project.entities.get(&entity.def_uid);
            let definition =
                definition.with_context(|| format!("the project does not define it; {SAVE_AGAIN}"));
            let outcome = definition.and_then(|definition| match self.sprite_kind(name) {
                Some(kind) => self.add_sprite(entity, definition, kind, setting),
                None => self.add_marker(entity, definition, setting),
            });
            outcome
                .with_context(|| format!("{}: the entity {name:?}", location.file_and_line()))?;
        }
        Ok(())
    }

    fn add_marker(
        &mut self,
        entity: &Entity,
        definition: &EntityDefinition,
        setting: Setting,
    ) -> Result<()> {
        let name = &entity.identifier.text;
        let kinds: Vec<_> = self
            .context
            .kinds
            .names
            .iter()
            .map(String::as_str)
            .collect();
        let may_be_typo = name.len() > 3 && !self.context.is_only_picture;
        if let Some(meant) = spelling::within(1, name, &kinds).filter(|_| may_be_typo) {
            self.warn(format!(
                "the entity {name:?} is no sprite. To make it one, give it and the kind `{meant}` one name."
            ));
        }
        if Ground::of_tag(name) == Some(Ground::Ladder) && setting.moves_with_map {
            let size = entity.size(definition);
            let corner = entity.corner(size, setting).map(f64::from);
            self.add_ground(Ground::Ladder, corner, size.map(|side| side as f64))?;
        }
        Ok(())
    }

    fn add_sprite(
        &mut self,
        entity: &Entity,
        definition: &EntityDefinition,
        kind: usize,
        setting: Setting,
    ) -> Result<()> {
        let (kinds, location) = (self.context.kinds, self.file.location(&entity.identifier));
        let gives = |keys: &[&str]| kinds.gives(&kinds.names[kind], keys);
        let of_kind = || {
            let mut keys = Keys::new(&location);
            keys.add_text("kind", &kinds.names[kind]);
            keys
        };
        let color = entity.color.unwrap_or(definition.color).0;
        let tile = match self.icon(entity.tile, color) {
            source @ Source::Tile { area, .. } if !gives(&["image", "color"]) => {
                Some(Stamp::plain(source, area[1].map(|side| side as usize)))
            }
            _ => None,
        };
        let has_size = gives(&["size", "image"]);
        let size @ [width, height] = match tile {
            _ if has_size => (self.context)
                .try_sprite(&of_kind().into_value(), self.context.folder)?
                .drawn_size(),
            Some(tile) if definition.tile_render_mode == Fit::FullSizeUncropped => tile.size,
            _ => entity.size(definition),
        };
        ensure!(
            size.iter().all(|side| (1..=MAX_SPRITE_SIZE).contains(side)),
            "it is {width}×{height}, and a sprite is from 1 to {MAX_SPRITE_SIZE} pixels a side; resize it, or give its kind a `size`"
        );

        let (mut keys, corner, mut drawing) = (of_kind(), entity.corner(size, setting), None);
        keys.add_text("name", &entity.identifier.text);
        keys.add_pixels("position", corner);
        // Hiding a layer of entities only tidies the editor.
        if setting.opacity > 0.0 {
            keys.add_opacity(setting.opacity);
        }
        if !has_size {
            keys.add_pixels("size", size.map(|side| side as i32));
        }
        if let Some(tile) = tile {
            let rgba_clip =
                self.rgba_clip_of(Look::of(tile).fitted(size, point(entity.pivot), definition))?;
            drawing = Some(self.rgba_clips.drawing(rgba_clip)?);
        } else if !gives(&["image", "color"]) {
            let [red, green, blue] = color;
            keys.add_text("color", &format!("#{red:02x}{green:02x}{blue:02x}"));
        }
        self.add_fields(entity, kind, setting, &mut keys)?;
        let object = Object {
            keys: keys.into_value(),
            drawing,
            folder: self.context.folder.to_owned(),
        };
        (self.stack).add_sprites(vec![(object, Rectangle { corner, size })])
    }
}

impl Entity {
    fn size(&self, definition: &EntityDefinition) -> [usize; 2] {
        let [width, height] = [
            self.width.unwrap_or(definition.width),
            self.height.unwrap_or(definition.height),
        ];
        [width as usize, height as usize]
    }

    /// Returns the corner of a box of `size` that has its pivot where the entity's is. So a sprite of another
    /// size than its entity still stands on the same floor.
    fn corner(&self, size: [usize; 2], setting: Setting) -> [i32; 2] {
        let anchor = setting.place(point(self.px));
        whole([0, 1].map(|axis| anchor[axis] - self.pivot[axis].0 * size[axis] as f64))
    }
}
