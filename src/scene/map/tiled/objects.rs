//! Turns the objects of a Tiled map into the keys that a `[[sprite]]` or a `[goal]` would have.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use tiled::{ObjectAlignment, ObjectShape};

use super::properties::{known_properties, recognise};
use super::tiles;
use crate::scene::MAX_SPRITES;
use crate::scene::kinds::Declared;
use crate::scene::map::{Level, Object};
use crate::scene::store::{Store, folder_of};
use crate::scene::value::{Citation, Data, Value};

const CLASSES: [&str; 4] = ["player", "hazard", "pickup", "goal"];

pub struct Objects<'a> {
    pub path: &'a Path,
    pub kinds: Option<&'a Declared<'a>>,
    pub lines: &'a HashMap<u32, usize>,
}

impl Objects<'_> {
    pub fn add(&self, object: &tiled::Object, level: &mut Level, store: &mut Store) -> Result<()> {
        if !object.visible {
            return Ok(());
        }
        let place = Citation {
            file: self.path.to_string_lossy().into(),
            line: self.lines.get(&object.id()).copied().unwrap_or(1),
            key: "object".into(),
        };
        let mut keys = Keys {
            place: &place,
            entries: Vec::new(),
        };
        let convert = || {
            let written = class_of(object)?;
            let kinds = self.kinds.filter(|kinds| kinds.names.contains(&written));
            let class = match kinds {
                Some(_) => None,
                None => recognise("class", &written, &CLASSES)?,
            };
            let name = object.name.to_lowercase();
            ensure!(
                class.is_some()
                    || kinds.is_some()
                    || !object.properties.is_empty()
                    || !CLASSES.contains(&&*name),
                "it is named `{name}`, but only a class has an effect; set its class to `{name}`, or rename it"
            );
            let gives = |wanted: &[&str]| kinds.is_some_and(|kinds| kinds.gives(&written, wanted));
            let size = keys.add_geometry(object, kinds.is_some(), gives(&["size", "image"]))?;
            if class == Some("goal") {
                ensure!(
                    object.get_tile().is_none(),
                    "a goal is not drawn; make it a rectangle, over tiles that show it"
                );
                level.goals.push(keys.into_value());
                return Ok(());
            }
            ensure!(
                level.objects.len() < MAX_SPRITES,
                "a scene has at most {MAX_SPRITES} sprites; use fewer"
            );
            let shows_tile = !gives(&["image", "color"]);
            keys.add_behaviour(object, class, self.kinds.is_some(), kinds.is_some())?;
            if kinds.is_some() {
                keys.add("kind", Data::Text(written));
            }
            let drawing = object
                .get_tile()
                .filter(|_| shows_tile)
                .map(|tile| tiles::drawing(&tile, size, store))
                .transpose()?;
            let folder = folder_of(self.path).to_owned();
            level.objects.push(Object {
                keys: keys.into_value(),
                drawing,
                folder,
            });
            Ok(())
        };
        convert().map_err(|error: anyhow::Error| place.error(error))
    }
}

/// The object's, or else its tile's.
fn class_of(object: &tiled::Object) -> Result<String> {
    Ok(match object.get_tile() {
        Some(tile) if object.user_type.is_empty() => tiles::find(tile.get_tileset(), tile.id())?
            .user_type
            .clone(),
        _ => object.user_type.clone(),
    })
}

struct Keys<'a> {
    place: &'a Citation,
    entries: Vec<(String, Value)>,
}

impl Keys<'_> {
    fn value(&self, key: &str, data: Data) -> Value {
        Value {
            place: self.place.child(key),
            data,
        }
    }

    fn add(&mut self, key: &str, data: Data) {
        self.entries.push((key.to_owned(), self.value(key, data)));
    }

    fn add_list(&mut self, key: &str, items: impl IntoIterator<Item = Data>) {
        let items = items
            .into_iter()
            .map(|item| self.value(key, item))
            .collect();
        self.add(key, Data::List(items));
    }

    fn into_value(self) -> Value {
        Value {
            place: self.place.clone(),
            data: Data::Table(self.entries),
        }
    }

    /// Returns the size, which is zero where Tiled left it out.
    fn add_geometry(
        &mut self,
        object: &tiled::Object,
        has_kind: bool,
        kind_has_size: bool,
    ) -> Result<[f32; 2]> {
        ensure!(
            object.rotation == 0.0,
            "rotation is not supported; set it to 0"
        );
        ensure!(
            object.opacity == 1.0,
            "opacity is not supported; set it to 1"
        );
        let unsupported = |shape| {
            bail!("{shape} objects are not supported; use a rectangle or a tile, or hide it")
        };
        let mut size = match object.shape {
            ObjectShape::Rect { width, height } => [width, height],
            ObjectShape::Ellipse { .. } => return unsupported("ellipse"),
            ObjectShape::Capsule { .. } => return unsupported("capsule"),
            ObjectShape::Polyline { .. } => return unsupported("polyline"),
            ObjectShape::Polygon { .. } => return unsupported("polygon"),
            ObjectShape::Point(..) if has_kind => [0.0; 2],
            ObjectShape::Point(..) => return unsupported("point"),
            ObjectShape::Text { .. } => return unsupported("text"),
        };
        let mut corner = [object.x, object.y];
        if let Some(tile) = object.get_tile() {
            let tileset = tile.get_tileset();
            if size == [0.0; 2] {
                size = [tileset.tile_width as f32, tileset.tile_height as f32];
            }
            let anchor = anchor(tileset.object_alignment);
            corner = [0, 1].map(|axis| corner[axis] - anchor[axis] * size[axis]);
        }
        ensure!(
            corner.iter().chain(&size).all(|number| number.is_finite()),
            "its position and size must be numbers; set them again"
        );
        // A mouse leaves fractions that nobody meant.
        let whole = |number: f32| Data::Integer(number.round() as i128);
        self.add_list("position", corner.map(whole));
        if size != [0.0; 2] && !kind_has_size {
            self.add_list("size", size.map(whole));
        }
        Ok(size)
    }

    fn add_behaviour(
        &mut self,
        object: &tiled::Object,
        class: Option<&str>,
        is_newer: bool,
        has_kind: bool,
    ) -> Result<()> {
        let mut properties = known_properties(object, is_newer)?;
        ensure!(
            !object.properties.contains_key("flip"),
            "in Tiled, flip a tile object with the X and Y keys, not with a `flip` property"
        );
        if !object.name.is_empty() {
            self.add("name", Data::Text(object.name.clone()));
        }
        let speed = properties
            .remove("speed")
            .map(|speed| ("speed".to_owned(), self.value("speed", speed)));
        if class == Some("player") {
            self.add("player", Data::Table(speed.into_iter().collect()));
        } else {
            ensure!(
                speed.is_none(),
                "`speed` is for the class `player`; give other objects `vx` and `vy`"
            );
            if let Some(role) = class {
                properties
                    .entry("role")
                    .or_insert(Data::Text(role.to_owned()));
            }
        }
        ensure!(
            !properties.contains_key("velocity"),
            "in Tiled, give a velocity as the properties `vx` and `vy`"
        );
        let velocity = ["vx", "vy"].map(|axis| properties.remove(axis));
        if !has_kind || velocity.iter().any(Option::is_some) {
            self.add_list(
                "velocity",
                velocity.map(|speed| speed.unwrap_or(Data::Integer(0))),
            );
        }
        if let Some(tile) = object.get_tile() {
            ensure!(
                !tile.flip_d,
                "diagonal flips of objects are not supported; use a turned tile"
            );
            ensure!(
                !properties.contains_key("color") && !properties.contains_key("image"),
                "a tile object shows its tile; remove its `color` or `image`"
            );
            let flip = [("x", tile.flip_h), ("y", tile.flip_v)]
                .map(|(axis, on)| if on { axis } else { "" })
                .concat();
            if !flip.is_empty() {
                self.add("flip", Data::Text(flip));
            }
        }
        for (key, data) in properties {
            self.add(key, data);
        }
        Ok(())
    }
}

/// The point of a tile object that its coordinates give, as fractions of its size.
fn anchor(alignment: ObjectAlignment) -> [f32; 2] {
    match alignment {
        ObjectAlignment::TopLeft => [0.0, 0.0],
        ObjectAlignment::Top => [0.5, 0.0],
        ObjectAlignment::TopRight => [1.0, 0.0],
        ObjectAlignment::Left => [0.0, 0.5],
        ObjectAlignment::Center => [0.5, 0.5],
        ObjectAlignment::Right => [1.0, 0.5],
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => [0.0, 1.0],
        ObjectAlignment::Bottom => [0.5, 1.0],
        ObjectAlignment::BottomRight => [1.0, 1.0],
    }
}
