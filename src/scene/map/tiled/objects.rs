//! Turns the objects of a Tiled map into the keys that a `[[sprite]]` or a `[goal]` would have.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use tiled::{DrawOrder, ObjectLayer, ObjectShape};

use super::properties::{known_properties, makes_a_sprite, recognise};
use super::stack::Stack;
use super::{scenery, tiles};
use crate::scene::map::{Object, Studio};
use crate::scene::spelling;
use crate::scene::store::folder_of;
use crate::scene::value::{Citation, Data, Value};

const CLASSES: [&str; 4] = ["player", "hazard", "pickup", "goal"];

pub struct Objects<'a> {
    pub path: &'a Path,
    pub lines: &'a HashMap<u32, usize>,
}

impl Objects<'_> {
    pub fn add_all(
        &self,
        layer: &ObjectLayer,
        stack: &mut Stack,
        studio: &mut Studio,
    ) -> Result<()> {
        let mut objects: Vec<_> = layer.objects().collect();
        if studio.kinds.is_some() && layer.draw_order == DrawOrder::TopDown {
            objects.sort_by(|a, b| a.y.total_cmp(&b.y));
        }
        for object in objects {
            let place = Citation {
                file: self.path.to_string_lossy().into(),
                line: self.lines.get(&object.id()).copied().unwrap_or(1),
                key: "object".into(),
            };
            (self.add(&object, &place, stack, studio)).map_err(|error| place.error(error))?;
        }
        Ok(())
    }

    fn add(
        &self,
        object: &tiled::Object,
        place: &Citation,
        stack: &mut Stack,
        studio: &mut Studio,
    ) -> Result<()> {
        let is_newer = studio.kinds.is_some();
        if !object.visible || !stack.setting.visible {
            return if is_newer {
                scenery::add(object, place, stack, studio)
            } else {
                Ok(())
            };
        }
        let written = class_of(object)?;
        let kinds = studio.kinds.filter(|kinds| kinds.names.contains(&written));
        let class = match kinds {
            Some(_) => None,
            None => recognise("class", &written, &CLASSES)?,
        };
        let (name, has_part) = (
            object.name.to_lowercase(),
            class.is_some() || kinds.is_some(),
        );
        if is_newer && !has_part && !makes_a_sprite(object)? {
            let known = studio
                .kinds
                .iter()
                .flat_map(|kinds| kinds.names.iter().map(String::as_str));
            let known: Vec<_> = known.chain(CLASSES).collect();
            let meant =
                spelling::within(1, &written, &known).or(spelling::within(0, &name, &known));
            studio.warnings.extend(meant.map(|meant| {
                format!(
                    "{}: this object is no sprite. To make it one, set its class to `{meant}`.",
                    place.file_and_line()
                )
            }));
            return scenery::add(object, place, stack, studio);
        }
        ensure!(
            has_part || !object.properties.is_empty() || !CLASSES.contains(&&*name),
            "it is named `{name}`, but only a class has an effect; set its class to `{name}`, or rename it"
        );

        let mut keys = Keys {
            place,
            entries: Vec::new(),
        };
        let gives = |wanted: &[&str]| kinds.is_some_and(|kinds| kinds.gives(&written, wanted));
        let (corner, size) = geometry(object, kinds.is_some())?;
        // A mouse leaves fractions that nobody meant.
        let whole = |number: f32| Data::Integer(number.round() as i128);
        let offset = stack.setting.offset;
        keys.add_list(
            "position",
            [0, 1].map(|axis| whole(corner[axis] + offset[axis] as f32)),
        );
        if size != [0.0; 2] && !gives(&["size", "image"]) {
            keys.add_list("size", size.map(whole));
        }
        if class == Some("goal") {
            ensure!(
                object.get_tile().is_none(),
                "a goal is not drawn; make it a rectangle, over tiles that show it"
            );
            stack.goals.push(keys.into_value());
            return Ok(());
        }
        let tile = object.get_tile().filter(|_| !gives(&["image", "color"]));
        keys.add_behaviour(object, class, is_newer, kinds.is_some())?;
        if kinds.is_some() {
            keys.add("kind", Data::Text(written));
        }
        let drawing = tile.map(|tile| tiles::drawing(&tile, size, studio.store));
        stack.add_sprites(vec![Object {
            keys: keys.into_value(),
            drawing: drawing.transpose()?,
            folder: folder_of(self.path).to_owned(),
        }])
    }
}

/// A sprite's corner, and its size, which is zero where Tiled left it out.
fn geometry(object: &tiled::Object, has_kind: bool) -> Result<([f32; 2], [f32; 2])> {
    ensure!(
        object.opacity == 1.0,
        "opacity is not supported; set it to 1"
    );
    let shape = match object.shape {
        ObjectShape::Rect { width, height } => return scenery::bounds(object, [width, height]),
        ObjectShape::Point(..) if has_kind => return scenery::bounds(object, [0.0; 2]),
        ObjectShape::Point(..) => "point",
        ObjectShape::Ellipse { .. } => "ellipse",
        ObjectShape::Capsule { .. } => "capsule",
        ObjectShape::Polyline { .. } => "polyline",
        ObjectShape::Polygon { .. } => "polygon",
        ObjectShape::Text { .. } => "text",
    };
    bail!("{shape} objects are not supported as sprites; use a rectangle or a tile, or hide it")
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
