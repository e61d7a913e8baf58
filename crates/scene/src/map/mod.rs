//! This module reads `[map]` and `[[layer]]`. A tile map comes from rows of text, Tiled, LDtk, or an NES nametable.

mod builder;
pub mod compose;
mod format;
pub mod ground;
mod layer;
mod ldtk;
mod mentions;
mod nametable;
mod nearby;
pub mod object_keys;
pub mod roles;
mod rows;
mod tile_pool;
pub mod tiled;
mod tileset;
mod trial;

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Result;

use super::art::Art;
use super::kinds::Declared;
use super::look::Drawing;
use super::store::Store;
use super::value::{Data, Location, Table, Value};
use super::{Extent, Layer, MAX_TILES, Map, Rgb};
use crate::Legend;
use crate::keys::map::MAP;
use format::Format;
pub use format::is_editors;
pub use layer::read_layer;
use mentions::Mentions;
use tile_pool::TilePool;
pub use tileset::SolidIds;
use tileset::Tileset;
use trial::Trials;

const SMALLEST_TILE: usize = 8;
pub const TILE_SIZES: RangeInclusive<usize> = SMALLEST_TILE..=64;
/// Tiled keeps the top four bits of a tile's number for flips.
pub const MAX_TILE_ID: usize = (1 << 28) - 1;

/// Past this many kinds of tile, only those that the scene names are added.
const MOST_UNNAMED_KINDS: usize = MAX_TILES * 3 / 4;

/// This holds the state that is shared while all of a scene's maps and layers are read.
pub struct LoadContext<'a> {
    /// This is the folder that holds the scene file.
    folder: &'a Path,
    /// These are the scene's kinds of sprite.
    kinds: &'a Declared<'a>,
    store: &'a mut Store,
    pub tile_pool: TilePool,
    pub legends: Vec<Legend>,
    /// This is the backdrop of the current level.
    pub backdrop: Backdrop,
    pub is_only_level: bool,
    /// This is set while a `[[layer]]` is read, which can place no sprites.
    pub is_only_picture: bool,
    /// This is the extent of a world that has no map.
    screen: Extent,
    solid_edges: bool,
    mentions: Mentions,
    /// These classes of tile are kinds, or will be once their map is composed.
    tile_classes: HashSet<String>,
    trials: Trials,
    ldtk_projects: HashMap<PathBuf, Rc<ldtk::Project>>,
}

/// The backdrop is what lies behind a map, and so shows through it.
#[derive(Default)]
pub struct Backdrop {
    /// This is the background colour, if the scene gives one.
    pub color: Option<Rgb>,
    /// This is set if no layer lies between the background and the map.
    pub is_bare: bool,
}

impl<'a> LoadContext<'a> {
    pub fn new(folder: &'a Path, kinds: &'a Declared<'a>, store: &'a mut Store) -> Self {
        Self {
            folder,
            kinds,
            store,
            tile_pool: TilePool::default(),
            legends: Vec::new(),
            backdrop: Backdrop::default(),
            is_only_level: true,
            is_only_picture: false,
            screen: Extent::new(1, [].iter(), true),
            solid_edges: true,
            mentions: Mentions::default(),
            tile_classes: HashSet::new(),
            trials: Trials::default(),
            ldtk_projects: HashMap::new(),
        }
    }

    /// Notes what an importer needs to know of the scene, whose settings have been checked.
    pub fn survey(&mut self, top: Table) -> Result<()> {
        self.solid_edges = top.optional("edges", Value::text)? != Some("wrap");
        let scale = top.optional("scale", |scale| scale.whole(1..=4))?;
        self.screen = Extent::new(scale.unwrap_or(1), [].iter(), self.solid_edges);
        self.mentions = Mentions::of(top);
        Ok(())
    }

    /// Returns whether an editor's class of tile becomes a kind. It does unless there are very many.
    fn keeps_tile_kind(&mut self, name: &str) -> bool {
        let is_wanted = self.mentions.has(name) || self.tile_classes.len() < MOST_UNNAMED_KINDS;
        if is_wanted {
            self.tile_classes.insert(name.to_owned());
        }
        self.tile_classes.contains(name)
    }

    fn warn(&mut self, map: &Path, warning: String) {
        self.store.warn(format!("{}: {warning}", map.display()));
    }

    fn art(&mut self, file: &Value) -> Result<Art> {
        Art::read(file, self.folder, self.store)
    }
}

/// This holds everything that a map contributes to its level.
#[derive(Default)]
pub struct LoadedMap {
    pub map: Option<Map>,
    /// The layers go from back to front. One of them shows the map.
    pub layers: Vec<Layer>,
    pub background: Option<Rgb>,
    pub objects: Vec<Object>,
    /// Each goal has the same keys as a scene's `[goal]`.
    pub goals: Vec<Value>,
}

impl From<Map> for LoadedMap {
    fn from(map: Map) -> Self {
        Self {
            map: Some(map),
            layers: vec![Layer::of_map()],
            ..Self::default()
        }
    }
}

/// An object is a sprite that a map places.
pub struct Object {
    /// The keys are the same as those of a scene's `[[sprite]]`.
    pub keys: Value,
    pub drawing: Option<Drawing>,
    /// Paths in the keys are relative to this folder.
    pub folder: PathBuf,
}

pub fn read(value: &Value, context: &mut LoadContext) -> Result<LoadedMap> {
    read_keys(value.table(MAP)?, context)
}

fn read_keys(table: Table, context: &mut LoadContext) -> Result<LoadedMap> {
    let Some(file) = table.get("file") else {
        return match table.get("level") {
            Some(_) => Err(no_levels(table)),
            None => rows::read(table, context),
        };
    };
    table.forbid(
        &["rows", "tiles"],
        "this map comes from its `file`; remove one or the other",
    )?;
    let (name, has_tileset) = (file.text()?, table.get("tileset").is_some());
    let path = context.folder.join(name);
    let format = match context.ldtk_projects.contains_key(&path) {
        true => Ok(Format::Ldtk),
        false => (context.store.peek(&path)).and_then(|it| Format::of(name, &it, has_tileset)),
    };
    match format.map_err(|error| file.error(error))? {
        Format::Ldtk => ldtk::read(table, file, &path, context),
        _ if table.get("level").is_some() => Err(no_levels(table)),
        Format::Tiled => tiled::read(table, file, &path, context),
        Format::Nametable => nametable::read(table, file, context),
    }
}

fn no_levels(map: Table) -> anyhow::Error {
    let location = map.get("level").map_or(map.location, |it| &it.location);
    location
        .error("this chooses a level of an LDtk project; add file = \"world.ldtk\", or remove this")
}

/// Returns the keys of a map for each level of the LDtk project that `file` names.
pub fn each_level(file: &Value, context: &mut LoadContext) -> Result<Vec<Value>> {
    let name = file.text()?;
    let path = context.folder.join(name);
    let format = (context.store.peek(&path)).and_then(|it| Format::of(name, &it, false));
    let Format::Ldtk = format.map_err(|error| file.error(error))? else {
        return Err(file.error(format!(
            "{name} is no LDtk project; give each level a [[level]] with its own map.file"
        )));
    };
    let count = ldtk::count_levels(&path, context).map_err(|error| file.error(error))?;
    let value = |data| Value {
        location: file.location.clone(),
        data,
    };
    let keys = |number| {
        let level = ("level".to_owned(), value(Data::Integer(number as i128)));
        value(Data::Table(vec![("file".to_owned(), file.clone()), level]))
    };
    Ok((1..=count).map(keys).collect())
}

impl Object {
    /// Makes an object at `corner`. `keys` holds all its keys except `position`.
    fn at(
        corner: [i32; 2],
        location: &Location,
        mut keys: Vec<(String, Value)>,
        folder: &Path,
    ) -> Self {
        let value = |data| Value {
            location: location.clone(),
            data,
        };
        let corner = corner.map(|at| value(Data::Integer(at.into())));
        keys.push(("position".to_owned(), value(Data::List(corner.into()))));
        Self {
            keys: value(Data::Table(keys)),
            drawing: None,
            folder: folder.to_owned(),
        }
    }
}

fn tile_size(map: Table) -> Result<usize> {
    let size = map.optional("tile_size", |size| size.whole(TILE_SIZES))?;
    Ok(size.unwrap_or(SMALLEST_TILE))
}

impl Map {
    /// Returns the column and row of the first solid cell under a box, which may wrap round the world.
    pub(super) fn wall_under(
        &self,
        pixel: [usize; 2],
        size: [usize; 2],
        wrap_size: usize,
    ) -> Option<[usize; 2]> {
        let cells = |axis: usize| {
            let span = (pixel[axis]..pixel[axis] + size[axis]).map(|at| at % wrap_size);
            let begins_a_cell =
                move |at: &usize| *at == pixel[axis] || at.is_multiple_of(self.tile_size);
            span.filter(begins_a_cell).map(|at| at / self.tile_size)
        };
        cells(1)
            .flat_map(|row| cells(0).map(move |column| [column, row]))
            .find(|&[column, row]| self.cell(column, row).solid)
    }
}
