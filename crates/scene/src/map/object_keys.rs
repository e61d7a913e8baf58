//! This module writes out an editor's object as the keys that a `[[sprite]]` would have.

use std::rc::Rc;

use super::LoadContext;
use crate::value::{Data, Location, Value};
use crate::{ONE, kinds};

/// Errors call an editor's object by this key.
const OBJECT: &str = "object";

/// Returns the location of an object on a line of an editor's file.
pub fn location(file: &Rc<str>, line: usize) -> Location {
    Location {
        text_lines: None,
        file: file.clone(),
        line,
        key: OBJECT.into(),
    }
}

/// Returns whether the sprite or the goal at `location` is an editor's object, and is not written in the scene.
pub fn is_object(location: &Location) -> bool {
    &*location.key == OBJECT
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

    pub fn add_text(&mut self, key: &str, text: &str) {
        self.add(key, Data::Text(text.to_owned()));
    }

    pub fn add_pair(&mut self, key: &str, pair: [Data; 2]) {
        self.add(
            key,
            Data::List(pair.map(|item| self.value(key, item)).into()),
        );
    }

    pub fn add_pixels(&mut self, key: &str, pair: [i32; 2]) {
        self.add_pair(key, pair.map(|pixels| Data::Integer(pixels.into())));
    }

    /// Gives the sprite the nearest opacity that it can have, unless that is 1, which leaves it its kind's.
    pub fn add_opacity(&mut self, opacity: f64) {
        if opacity < 1.0 {
            self.add("opacity", Data::Number((4.0 * opacity).round() / 4.0));
        }
    }

    pub fn add_table(&mut self, key: &str, entries: impl IntoIterator<Item = (String, Data)>) {
        let entry = |(name, data): (String, Data)| {
            let value = self.value(&name, data);
            (name, value)
        };
        self.add(key, Data::Table(entries.into_iter().map(entry).collect()));
    }

    /// Gives the sprite those of an object's numbers that the scene names, as its `variables`.
    pub fn add_variables(
        &mut self,
        numbers: impl IntoIterator<Item = (String, f64)>,
        context: &mut LoadContext,
    ) {
        let (mut entries, step) = (Vec::new(), f64::from(ONE));
        for (name, number) in numbers {
            if !context.mentions.has(&name) || kinds::FIELDS.contains(&&*name.to_lowercase()) {
                continue;
            }
            let largest = f64::from(i32::MAX / ONE);
            if number.abs() > largest {
                context.store.warn(format!(
                    "{}: `{name}` is cut to ±{largest}, which is the most that a variable holds.",
                    self.location.file_and_line()
                ));
            }
            let rounded = (number.clamp(-largest, largest) * step).round() / step;
            entries.push((name, Data::Number(rounded)));
        }
        self.add_table("variables", entries);
    }

    pub fn into_value(self) -> Value {
        Value {
            location: self.location.clone(),
            data: Data::Table(self.entries),
        }
    }
}
