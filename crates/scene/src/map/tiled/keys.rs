//! This module turns the properties of a Tiled object into the keys that a `[[sprite]]` would have. A property
//! that the sprite cannot take is someone else's, and is ignored with a warning.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use anyhow::Result;

use super::Import;
use super::objects::Part;
use super::properties::{self, Likeness, recognise};
use super::source::{Object, Property};
use crate::files::folder_of;
use crate::load_budget::Task;
use crate::map::object_keys::Keys;
use crate::quantity;
use crate::value::{Data, Location, Value};

/// All but the last four of these properties mean the same as the sprite keys of the same names. Of two that
/// contradict each other, the earlier is kept.
const NAMES: [&str; 13] = [
    "image",
    "color",
    "on_wall",
    "group",
    "immovable",
    "role",
    "gravity",
    "on_edge",
    "faces",
    "velocity",
    "vx",
    "vy",
    "speed",
];
const NUMBERS: [&str; 4] = ["vx", "vy", "speed", "gravity"];
/// Trying a property costs as much of the load budget as this many elements.
const ELEMENTS_A_TRIAL: usize = 32;

/// These are the properties of an object that the engine recognises. The object's own override its tile's.
#[derive(Default)]
pub struct Known {
    properties: BTreeMap<&'static str, Rc<Property>>,
    /// This is the first property that looks like a typo, with the name that it resembles.
    pub typo: Option<(Rc<Property>, &'static str)>,
}

impl Known {
    pub fn among<'a>(all: impl Iterator<Item = &'a Rc<Property>>) -> Self {
        let mut known = Self::default();
        for property in all {
            match recognise(&property.name, &NAMES) {
                Some(Likeness::Same(name)) => _ = known.properties.insert(name, property.clone()),
                Some(Likeness::Near(name)) => {
                    _ = known.typo.get_or_insert((property.clone(), name))
                }
                None => {}
            }
        }
        known
    }

    pub fn has(&self, name: &str) -> bool {
        self.properties.contains_key(name)
    }

    pub fn has_other_than(&self, names: &[&str]) -> bool {
        self.properties.keys().any(|name| !names.contains(name))
    }

    pub fn color(&self, location: &Location) -> Option<[u8; 3]> {
        let value = Value {
            location: location.clone(),
            data: self.data("color")?,
        };
        quantity::channels(&value).ok()
    }

    /// Returns the folder that the `image` path is relative to.
    pub fn folder<'a>(&'a self, map: &'a Path) -> &'a Path {
        let own = (self.properties.get("image")).and_then(|it| it.folder.as_deref());
        own.unwrap_or(folder_of(map))
    }

    /// Returns a property's value, and parses a string where the key needs a number or a Boolean. In Tiled, a
    /// new property is a string unless the user chooses its type.
    fn data(&self, key: &str) -> Option<Data> {
        let data = &self.properties.get(key)?.data;
        let Data::Text(text) = data else {
            return Some(data.clone());
        };
        Some(match (text.trim().parse(), text.parse()) {
            (Ok(number), _) if NUMBERS.contains(&key) => Data::Number(number),
            (_, Ok(truth)) if key == "immovable" => Data::Truth(truth),
            _ => data.clone(),
        })
    }

    /// Adds the keys that come from these properties, and from the object's part in the game.
    pub fn add_to(&self, keys: &mut Keys, part: Part) {
        if let Some(kind) = part.kind {
            keys.add_text("kind", kind);
        }
        match part.role {
            Some("player") => {
                keys.add_table("player", self.data("speed").map(|it| ("speed".into(), it)))
            }
            Some(role) if !self.has("role") => keys.add_text("role", role),
            _ => {}
        }
        let velocity = ["vx", "vy"].map(|axis| self.data(axis));
        if velocity.iter().any(Option::is_some) {
            keys.add_pair(
                "velocity",
                velocity.map(|speed| speed.unwrap_or(Data::Integer(0))),
            );
        }
        for key in &NAMES[..NAMES.len() - 4] {
            if let Some(data) = self.data(key) {
                keys.add(key, data);
            }
        }
    }
}

impl Import<'_, '_> {
    /// Returns those of an object's properties that its sprite can take, and warns of the others.
    pub(super) fn sift(&mut self, object: &Object, all: Known, part: Part) -> Result<Known> {
        let mut kept = Known {
            typo: (all.typo).filter(|(property, _)| !self.is_variable(property, part)),
            ..Known::default()
        };
        for name in NAMES {
            let Some(property) = all.properties.get(name) else {
                continue;
            };
            let reason = match name {
                "velocity" => "give a velocity as the properties `vx` and `vy`".to_owned(),
                "color" | "image" if object.tile.is_some() => {
                    "a tile object shows its tile".to_owned()
                }
                "speed" if part.role != Some("player") => {
                    let is_sprite = part.is_given() || kept.has_other_than(&[]);
                    if !is_sprite || self.is_variable(property, part) {
                        continue;
                    }
                    "it is for the class `player`; give other objects `vx` and `vy`".to_owned()
                }
                _ => {
                    (self.context.store.budget).spend(ELEMENTS_A_TRIAL, Task::Element)?;
                    kept.properties.insert(name, property.clone());
                    let Some(reason) = self.objection(object, &kept, part) else {
                        continue;
                    };
                    kept.properties.remove(name);
                    reason
                }
            };
            self.ignore(&object.location.file_and_line(), name, &reason);
        }
        Ok(kept)
    }

    /// Returns why no sprite can have these properties, if none can.
    fn objection(&mut self, object: &Object, known: &Known, part: Part) -> Option<String> {
        let mut keys = Keys::new(&object.location);
        known.add_to(&mut keys, part);
        let outcome = (self.context).try_sprite(&keys.into_value(), known.folder(self.path));
        let message = format!("{:#}", outcome.err()?);
        // The warning gives the place and the property already.
        let place = format!("{}: ", object.location.file_and_line());
        let rest = message
            .strip_prefix(&place)
            .and_then(|it| it.split_once(": "));
        Some(rest.map_or(&*message, |(_, reason)| reason).to_owned())
    }

    fn is_variable(&self, property: &Property, part: Part) -> bool {
        part.kind.is_some()
            && properties::number(property).is_some()
            && self.context.mentions.has(&property.name)
    }
}
