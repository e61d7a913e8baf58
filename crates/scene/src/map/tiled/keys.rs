//! This module turns the properties of a Tiled object into the keys that a `[[sprite]]` would have.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Result, ensure};

use super::properties::recognise;
use super::source::{Object, Property};
use crate::value::{Data, Location, Value};

/// All but the last three of these properties mean the same as the sprite keys of the same names.
const NAMES: [&str; 13] = [
    "color",
    "image",
    "on_wall",
    "group",
    "immovable",
    "role",
    "velocity",
    "gravity",
    "on_edge",
    "faces",
    "vx",
    "vy",
    "speed",
];
const NUMBERS: [&str; 4] = ["vx", "vy", "speed", "gravity"];

/// These are the properties of an object that the engine recognises. The object's own override its tile's.
#[derive(Default)]
pub struct Known {
    properties: BTreeMap<&'static str, Rc<Property>>,
    /// This is the error for the first property that looks like a typo of a known one.
    pub typo: Option<anyhow::Error>,
}

impl Known {
    pub fn among<'a>(all: impl Iterator<Item = &'a Rc<Property>>) -> Self {
        let mut known = Self::default();
        for property in all {
            match recognise("property", &property.name, &NAMES) {
                Ok(name) => known
                    .properties
                    .extend(name.map(|name| (name, property.clone()))),
                Err(typo) => _ = known.typo.get_or_insert(typo),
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

    pub fn value(&self, name: &str, location: &Location) -> Option<Value> {
        Some(Value {
            location: location.child(name),
            data: data_of(name, self.properties.get(name)?),
        })
    }

    /// Returns the folder that the `image` path is relative to, if the property has one.
    /// Otherwise the map's applies.
    pub fn folder(&self) -> Option<&Path> {
        self.properties.get("image")?.folder.as_deref()
    }

    fn take(&mut self, name: &str) -> Option<Data> {
        self.properties
            .remove(name)
            .map(|property| data_of(name, &property))
    }
}

/// Returns a property's value, and parses a string where the key needs a number or a Boolean. In Tiled, a new
/// property is a string unless the user chooses its type.
fn data_of(key: &str, property: &Property) -> Data {
    let Data::Text(text) = &property.data else {
        return property.data.clone();
    };
    match (text.trim().parse(), text.parse()) {
        (Ok(number), _) if NUMBERS.contains(&key) => Data::Number(number),
        (_, Ok(truth)) if key == "immovable" => Data::Truth(truth),
        _ => property.data.clone(),
    }
}

pub struct Keys<'a> {
    location: &'a Location,
    entries: Vec<(String, Value)>,
}

impl<'a> Keys<'a> {
    pub fn new(location: &'a Location) -> Self {
        Self {
            location,
            entries: Vec::new(),
        }
    }

    fn value(&self, key: &str, data: Data) -> Value {
        Value {
            location: self.location.child(key),
            data,
        }
    }

    pub fn add(&mut self, key: &str, data: Data) {
        self.entries.push((key.to_owned(), self.value(key, data)));
    }

    fn add_pair(&mut self, key: &str, pair: [Data; 2]) {
        self.add(
            key,
            Data::List(pair.map(|item| self.value(key, item)).into()),
        );
    }

    pub fn add_pixels(&mut self, key: &str, pair: [i32; 2]) {
        self.add_pair(key, pair.map(|pixels| Data::Integer(pixels.into())));
    }

    pub fn into_value(self) -> Value {
        Value {
            location: self.location.clone(),
            data: Data::Table(self.entries),
        }
    }

    /// Adds the keys that come from an object's name and properties. `role` is its class, if that is a role.
    pub fn add_behaviour(
        &mut self,
        object: &Object,
        mut known: Known,
        role: Option<&str>,
        has_kind: bool,
    ) -> Result<()> {
        ensure!(
            object.properties.iter().all(|it| it.name != "flip"),
            "in Tiled, flip a tile object with the X and Y keys, not with a `flip` property"
        );
        ensure!(
            !known.has("velocity"),
            "in Tiled, give a velocity as the properties `vx` and `vy`"
        );
        ensure!(
            object.tile.is_none() || !(known.has("color") || known.has("image")),
            "a tile object shows its tile; remove its `color` or `image`"
        );
        if !object.name.is_empty() {
            self.add("name", Data::Text(object.name.to_string()));
        }
        let speed = known
            .take("speed")
            .map(|speed| ("speed".to_owned(), self.value("speed", speed)));
        if role == Some("player") {
            self.add("player", Data::Table(speed.into_iter().collect()));
        } else {
            ensure!(
                speed.is_none(),
                "`speed` is for the class `player`; give other objects `vx` and `vy`"
            );
            if let Some(role) = role.filter(|_| !known.has("role")) {
                self.add("role", Data::Text(role.to_owned()));
            }
        }
        let velocity = ["vx", "vy"].map(|axis| known.take(axis));
        if !has_kind || velocity.iter().any(Option::is_some) {
            self.add_pair(
                "velocity",
                velocity.map(|speed| speed.unwrap_or(Data::Integer(0))),
            );
        }
        for (key, property) in known.properties {
            self.add(key, data_of(key, &property));
        }
        Ok(())
    }
}
