//! This module reads each `[[level]]`: its map, layers and camera. A scene with none is itself
//! a single level.
//!
//! Whatever is written at the top of the scene either appears in every level or is a default for each level.

use std::collections::BTreeSet;

use anyhow::Result;

use super::map::{self, Backdrop, LoadContext, LoadedMap, ground};
use super::value::{Data, Location, Table, Value};
use super::{Extent, Layer, Level, MAX_LEVELS, MAX_MOTIONS, Map, camera, quantity};
use crate::keys::{map::MAP, top::LEVEL};

/// A draft is a level whose map and layers have been read, but whose sprites have not.
pub struct Draft<'a> {
    /// The scene's top table comes first, and then the level's own table if it has one.
    tables: Vec<Table<'a>>,
    /// This is the value of `map.kinds`.
    tile_kinds: Option<Value>,
    pub loaded: LoadedMap,
}

pub fn read<'a>(top: Table<'a>, context: &mut LoadContext) -> Result<Vec<Draft<'a>>> {
    if let Some(extra) = top.each("level").get(MAX_LEVELS) {
        return Err(extra.error(format!(
            "a scene has at most {MAX_LEVELS} levels; remove this one"
        )));
    }
    context.survey(top)?;
    let mut drafts = Vec::new();
    if let Some(file) = top.get("levels") {
        let maps = maps_of_project(top, file, context)?;
        context.is_only_level = maps.len() == 1;
        for map in &maps {
            let keys = map_over(top.get("map"), Some(map))?;
            drafts.push(Draft::read(vec![top], keys, context)?);
        }
    }
    context.is_only_level = top.each("level").len() <= 1;
    for level in top.each("level") {
        let own = level.table(LEVEL)?;
        let keys = map_over(top.get("map"), own.get("map"))?;
        drafts.push(Draft::read(vec![top, own], keys, context)?);
    }
    if drafts.is_empty() {
        drafts.push(Draft::read(vec![top], top.get("map").cloned(), context)?);
    }
    // This waits for all the levels, because a kind of tile may first appear in a later one.
    for draft in &mut drafts {
        if let Some(map) = &mut draft.loaded.map {
            if let Some(kinds) = &draft.tile_kinds {
                ground::apply_kinds(kinds, map, &mut context.tile_pool)?;
            }
            ground::join(map);
        }
    }

    let Some(size) = drafts
        .iter()
        .find_map(|it| Some(it.loaded.map.as_ref()?.tile_size))
    else {
        return Ok(drafts);
    };
    for draft in &mut drafts {
        let own = draft
            .loaded
            .map
            .get_or_insert_with(|| Map::empty(size, [1, 1]))
            .tile_size;
        if own != size {
            return Err(draft.location().error(format!(
                "this level has {own}-pixel tiles, and an earlier one has {size}; give all maps one `tile_size`"
            )));
        }
    }
    Ok(drafts)
}

/// Reads `levels`, which stands for a `[[level]]` for each level of an LDtk project.
fn maps_of_project(top: Table, file: &Value, context: &mut LoadContext) -> Result<Vec<Value>> {
    if let Data::List(_) | Data::Table(_) = file.data {
        return Err(file.error(
            "this names an LDtk project, as in levels = \"world.ldtk\"; to list levels, write [[level]]",
        ));
    }
    let reason = "`levels` gives every level its map; remove one or the other";
    top.forbid(&["level"], reason)?;
    if let Some(shared) = top.optional("map", Value::open_table)? {
        shared.forbid(&["file", "rows", "level"], reason)?;
    }
    let maps = map::each_level(file, context)?;
    if maps.len() > MAX_LEVELS {
        return Err(file.error(format!(
            "the project has {} levels, and a scene has at most {MAX_LEVELS}; choose some, each with [[level]] map.level = \"NAME\"",
            maps.len()
        )));
    }
    Ok(maps)
}

impl<'a> Draft<'a> {
    /// `keys` are those of the level's map, with any that it inherits.
    fn read(
        tables: Vec<Table<'a>>,
        keys: Option<Value>,
        context: &mut LoadContext,
    ) -> Result<Self> {
        let mut draft = Self {
            tables,
            tile_kinds: None,
            loaded: LoadedMap::default(),
        };
        let is_front = |layer: &Value| {
            let front = layer.open_table().ok().and_then(|keys| keys.get("front"));
            front.is_some_and(|it| matches!(it.data, Data::Truth(true)))
        };
        context.backdrop = Backdrop {
            color: draft.get("background").map(quantity::color).transpose()?,
            is_bare: draft.each("layer").all(is_front),
        };
        if let Some(keys) = keys {
            draft.loaded = map::read(&keys, context)?;
            draft.tile_kinds = keys.open_table()?.get("kinds").cloned();
        }
        let mut layers = Vec::new();
        context.is_only_picture = true;
        for layer in draft.each("layer") {
            layers.extend(map::read_layer(layer, context)?);
        }
        context.is_only_picture = false;
        let (front, back): (Vec<_>, _) = layers.into_iter().partition(|layer| layer.front);
        draft.loaded.layers = [back, std::mem::take(&mut draft.loaded.layers), front].concat();
        // The sort is stable, so the back layers keep their order, and so do the front layers.
        draft.loaded.layers.sort_by_key(|layer| layer.front);

        let is_seen = |layer: &&Layer| layer.shows_map || !layer.patches.is_empty();
        let seen = draft.loaded.layers.iter().filter(is_seen);
        let motions = seen
            .map(|layer| layer.parallax)
            .collect::<BTreeSet<_>>()
            .len();
        if motions > MAX_MOTIONS {
            let blamed = draft.each("layer").last().or(draft.get("map"));
            return Err(blamed.map_or(draft.location(), |it| &it.location).error(format!(
                "the map and the layers scroll at {motions} different speeds, and the limit is {MAX_MOTIONS}; give two of them one `parallax`"
            )));
        }
        Ok(draft)
    }

    pub fn location(&self) -> &'a Location {
        self.tables[self.tables.len() - 1].location
    }

    fn get(&self, key: &str) -> Option<&'a Value> {
        self.tables.iter().rev().find_map(|table| table.get(key))
    }

    /// Returns the scene's `[[key]]` tables, and then the level's.
    pub fn each(&self, key: &'a str) -> impl Iterator<Item = &'a Value> + use<'a> {
        (self.tables.clone().into_iter()).flat_map(move |table| table.each(key))
    }

    /// Builds the level, without any sprites yet.
    pub fn level(&self, extent: Extent, kinds: &[String]) -> Result<Level> {
        let cameras = self.tables.iter().filter_map(|table| table.get("camera"));
        let background = self.get("background").map(quantity::color).transpose()?;
        Ok(Level {
            map: self.loaded.map.clone(),
            layers: self.loaded.layers.clone(),
            floor: Vec::new(),
            extent,
            camera: camera::read(cameras, kinds, extent)?,
            background: background.or(self.loaded.background).unwrap_or(0),
            starts: Vec::new(),
            names: Vec::new(),
        })
    }
}

/// Returns a level's `map` table, merged with the keys that it inherits from the scene's.
fn map_over(shared: Option<&Value>, own: Option<&Value>) -> Result<Option<Value>> {
    let Some(shared) = shared else {
        return Ok(own.cloned());
    };
    let defaults = shared.table(MAP)?;
    let Some(own) = own else {
        let is_whole = defaults.get("rows").or(defaults.get("file")).is_some();
        return Ok(is_whole.then(|| shared.clone()));
    };
    let keys = own.open_table()?;
    let not_taken: &[&str] = match keys.get("file").map(Value::text).transpose()? {
        Some(file) if map::is_editors(file) => &["rows", "file", "level", "tiles", "tileset"],
        Some(_) => &["rows", "file", "level", "tiles"],
        None if keys.get("level").is_some() => &["rows", "tiles", "tileset"],
        None => &["file", "level"],
    };
    let mut merged = over(keys, defaults, not_taken);
    for key in ["tiles", "kinds"] {
        if let (Some(own), Some(shared)) = (keys.get(key), defaults.get(key)) {
            let data = Data::Table(over(own.open_table()?, shared.open_table()?, &[]));
            merged.retain(|(known, _)| known != key);
            merged.push((
                key.to_owned(),
                Value {
                    data,
                    ..own.clone()
                },
            ));
        }
    }
    Ok(Some(Value {
        location: own.location.clone(),
        data: Data::Table(merged),
    }))
}

fn over(own: Table, shared: Table, not_taken: &[&str]) -> Vec<(String, Value)> {
    let is_taken =
        |(key, _): &&(String, Value)| own.get(key).is_none() && !not_taken.contains(&&**key);
    (shared
        .entries
        .iter()
        .filter(is_taken)
        .chain(own.entries)
        .cloned())
    .collect()
}
