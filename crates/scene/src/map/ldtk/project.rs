//! This module opens an LDtk project, and finds its levels and its definitions.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, ensure};
use serde::de::DeserializeOwned;

use super::SAVE_AGAIN;
use super::source::{EntityDefinition, LayerDefinition, Level, Name, Root, Tileset};
use crate::load_budget::Task;
use crate::map::object_keys;
use crate::store::Store;
use crate::text::{self, Lines, excerpt};
use crate::value::{Data, Location, Value};
use crate::{MAX_LEVELS, spelling};

const MOST_DEFINITIONS: usize = 256;

pub struct Project {
    pub file: File,
    /// Each level has the name of its world, if the project has several. They are in the order of the file.
    levels: Vec<(Option<Rc<str>>, Level)>,
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<Tileset>,
    pub entities: HashMap<i64, EntityDefinition>,
    /// This numbers the values of each enum from 0.
    pub enums: HashMap<String, HashMap<String, usize>>,
}

/// This finds the lines of a file that has been parsed.
pub struct File {
    name: Rc<str>,
    address: usize,
    lines: Lines,
}

impl File {
    pub fn parse<T: DeserializeOwned>(path: &Path, store: &mut Store) -> Result<(Self, T)> {
        let name: Rc<str> = path.to_string_lossy().into();
        let text = text::decode(&store.read_asset(path)?)
            .with_context(|| format!("cannot read {name}"))?;
        (store.budget).spend(text.matches('{').count(), Task::Element)?;
        let parsed = serde_json::from_str(&text).map_err(|error| {
            let what = match error.is_data() {
                true => "this is not as LDtk writes it",
                false => "not valid JSON",
            };
            let (line, problem) = (error.line(), error.to_string());
            let problem = problem
                .rsplit_once(" at line ")
                .map_or(&*problem, |it| it.0);
            anyhow!("{name}:{line}: {what} ({}); {SAVE_AGAIN}", excerpt(problem))
        })?;
        let (address, lines) = (text.as_ptr().addr(), Lines::of(&text));
        Ok((
            Self {
                name,
                address,
                lines,
            },
            parsed,
        ))
    }

    /// `name` must have been read from this file.
    pub fn location(&self, name: &Name) -> Location {
        object_keys::location(
            &self.name,
            self.lines.number_at(name.address - self.address),
        )
    }
}

impl Project {
    pub fn open(path: &Path, store: &mut Store) -> Result<Self> {
        let (file, root) = File::parse::<Root>(path, store)?;
        let mut levels: Vec<_> = root.levels.into_iter().map(|it| (None, it)).collect();
        for world in root.worlds {
            let name: Rc<str> = world.identifier.text.into();
            levels.extend(world.levels.into_iter().map(|it| (Some(name.clone()), it)));
        }
        ensure!(
            !levels.is_empty(),
            "{} has no levels; add one in LDtk",
            file.name
        );
        let defs = root.defs;
        ensure!(
            defs.layers.len().max(defs.tilesets.len()) <= MOST_DEFINITIONS,
            "{} has over {MOST_DEFINITIONS} layers or tilesets; remove some",
            file.name
        );
        let enums = defs.enums.into_iter().chain(defs.external_enums).map(|it| {
            let values = it.values.into_iter().map(|value| value.id.text);
            (it.identifier.text, values.zip(0..).collect())
        });
        Ok(Self {
            file,
            levels,
            layers: defs.layers,
            tilesets: defs.tilesets,
            entities: defs.entities.into_iter().map(|it| (it.uid, it)).collect(),
            enums: enums.collect(),
        })
    }

    pub fn count(&self) -> usize {
        self.levels.len()
    }

    /// Finds the level that a `level` key gives: by its name, by `WORLD/NAME`, or by its number from 1.
    pub fn level(&self, key: Option<&Value>) -> Result<&Level> {
        let Some(key) = key else {
            return Ok(&self.levels[0].1);
        };
        let Data::Text(wanted) = &key.data else {
            return Ok(&self.levels[key.whole(1..=self.count())? - 1].1);
        };
        let full_name = |(world, level): &(Option<Rc<str>>, Level)| match world {
            Some(world) => format!("{world}/{}", level.identifier.text),
            None => level.identifier.text.clone(),
        };
        let called = |is_same: fn(&str, &str) -> bool| -> Vec<_> {
            let is_it = |it: &&(_, Level)| {
                is_same(&it.1.identifier.text, wanted) || is_same(&full_name(it), wanted)
            };
            self.levels.iter().filter(is_it).collect()
        };
        let exact = Some(called(|a, b| a == b)).filter(|it| !it.is_empty());
        match exact.unwrap_or_else(|| called(str::eq_ignore_ascii_case))[..] {
            [(_, level)] => Ok(level),
            [first, second, ..] => Err(key.error(format!(
                "several levels have this name; write {:?} or {:?}",
                full_name(first),
                full_name(second)
            ))),
            [] => {
                let names: Vec<_> = self
                    .levels
                    .iter()
                    .map(|it| &*it.1.identifier.text)
                    .collect();
                let remedy = match spelling::closest(wanted, &names) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => spelling::remedy(wanted, &names[..names.len().min(MAX_LEVELS)]),
                };
                let (file, wanted) = (&self.file.name, excerpt(wanted));
                Err(key.error(format!("{file} has no level {wanted:?}; {remedy}")))
            }
        }
    }

    pub fn layer(&self, uid: i64) -> Result<&LayerDefinition> {
        let found = self.layers.iter().find(|it| it.uid == uid);
        found.with_context(|| {
            format!("it has a layer that the project does not define; {SAVE_AGAIN}")
        })
    }

    pub fn tileset(&self, uid: i64) -> Result<&Tileset> {
        let found = self.tilesets.iter().find(|it| it.uid == uid);
        found.with_context(|| {
            format!("it uses a tileset that the project does not define; {SAVE_AGAIN}")
        })
    }
}
