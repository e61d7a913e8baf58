//! `[map]` and `[[layer]]`: tile maps from rows of text, from Tiled, and from NES nametables.

mod canvas;
mod easel;
mod layer;
mod nametable;
mod rows;
mod tiled;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Result;

use super::image::Image;
use super::kinds::Declared;
use super::look::Drawing;
use super::store::Store;
use super::value::{Citation, Data, Table, Value};
use super::{LARGEST_WORLD, Layer, Map, Picture, Rgb};
use easel::Easel;
pub use layer::read_layer;

const TILE_SIZES: [usize; 3] = [8, 16, 32];
/// Tiled keeps the top four bits of a tile's number for flips.
const MAX_TILE_ID: usize = (1 << 28) - 1;

pub const KEYS: [&str; 7] = [
    "rows",
    "tiles",
    "file",
    "tile_size",
    "tileset",
    "solid",
    "solid_from",
];

/// What maps are read with.
pub struct Studio<'a> {
    /// The scene's own.
    folder: &'a Path,
    /// The scene's, from format 2 on.
    kinds: Option<&'a Declared<'a>>,
    store: &'a mut Store,
    pub easel: Easel,
    pub warnings: Vec<String>,
}

impl<'a> Studio<'a> {
    pub fn new(folder: &'a Path, kinds: Option<&'a Declared<'a>>, store: &'a mut Store) -> Self {
        Self {
            folder,
            kinds,
            store,
            easel: Easel::default(),
            warnings: Vec::new(),
        }
    }

    fn image(&mut self, file: &Value) -> Result<Rc<Image>> {
        let path = self.folder.join(file.text()?);
        self.store
            .read_image(&path)
            .map_err(|error| file.error(error))
    }
}

/// What a map gives to its level.
#[derive(Default)]
pub struct Chart {
    pub map: Option<Map>,
    /// From the back. One of them shows the map.
    pub layers: Vec<Layer>,
    pub background: Option<Rgb>,
    pub objects: Vec<Object>,
    /// Each like a scene's `[goal]`.
    pub goals: Vec<Value>,
}

impl From<Map> for Chart {
    fn from(map: Map) -> Self {
        Self {
            map: Some(map),
            layers: vec![Layer::of_map()],
            ..Self::default()
        }
    }
}

/// A sprite that was placed in a map editor.
pub struct Object {
    /// Like a scene's `[[sprite]]`.
    pub keys: Value,
    pub drawing: Option<Drawing>,
    /// Where its paths start from.
    pub folder: PathBuf,
}

pub fn read(value: &Value, studio: &mut Studio) -> Result<Chart> {
    read_keys(value.table(&KEYS)?, studio)
}

fn extension(file: &str) -> String {
    let extension = Path::new(file).extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

pub fn is_tiled(file: &str) -> bool {
    ["tmx", "xml"].contains(&&*extension(file))
}

fn read_keys(table: Table, studio: &mut Studio) -> Result<Chart> {
    let Some(file) = table.get("file") else {
        return rows::read(table, studio);
    };
    table.forbid(
        &["rows", "tiles"],
        "this map comes from its `file`; remove one or the other",
    )?;
    let name = file.text()?;
    match extension(name).as_str() {
        _ if is_tiled(name) => tiled::read(table, file, &studio.folder.join(name), studio),
        "tmj" | "json" => {
            Err(file.error("JSON maps are not supported; in Tiled, save the map as .tmx"))
        }
        "tsx" | "tsj" => Err(file.error("this is a Tiled tileset; name the .tmx map that uses it")),
        _ => nametable::read(table, file, studio).map(Chart::from),
    }
}

impl Object {
    /// A sprite at the corner of a cell. `keys` are its other keys.
    fn in_cell(
        cell: [usize; 2],
        side: usize,
        place: &Citation,
        mut keys: Vec<(String, Value)>,
        folder: &Path,
    ) -> Self {
        let value = |data| Value {
            place: place.clone(),
            data,
        };
        let corner = cell.map(|at| value(Data::Integer((at * side) as i128)));
        keys.push(("position".to_owned(), value(Data::List(corner.into()))));
        Self {
            keys: value(Data::Table(keys)),
            drawing: None,
            folder: folder.to_owned(),
        }
    }
}

fn tile_size(map: Table) -> Result<usize> {
    let size = map.optional("tile_size", |size| match size.whole(0..=LARGEST_WORLD) {
        Ok(size) if TILE_SIZES.contains(&size) => Ok(size),
        _ => Err(size.expected("8, 16 or 32")),
    })?;
    Ok(size.unwrap_or(TILE_SIZES[0]))
}

/// Which tile numbers are solid: those in `solid`, and all from `solid_from` on.
struct SolidIds {
    listed: HashSet<usize>,
    from: Option<usize>,
}

impl SolidIds {
    fn read(map: Table, last_id: usize) -> Result<Self> {
        let id = |id: &Value| id.whole(0..=last_id);
        Ok(Self {
            listed: map.each("solid").iter().map(id).collect::<Result<_>>()?,
            from: map.optional("solid_from", id)?,
        })
    }

    fn contains(&self, id: usize) -> bool {
        self.listed.contains(&id) || self.from.is_some_and(|first| id >= first)
    }
}

/// The map's `tileset`: one image of tiles, numbered from 0 in reading order.
struct Tileset<'a> {
    name: &'a str,
    image: Rc<Image>,
    side: usize,
}

impl<'a> Tileset<'a> {
    fn read(file: &'a Value, side: usize, studio: &mut Studio) -> Result<Self> {
        let name = file.text()?;
        let image = studio.image(file)?;
        if image.width % side != 0 || image.height % side != 0 {
            return Err(file.error(format!(
                "{name} is {}×{}, which is not a whole number of {side}×{side} tiles; \
                 remove any margin, or correct `tile_size`",
                image.width, image.height
            )));
        }
        Ok(Self { name, image, side })
    }

    fn tile(&self, id: usize) -> Result<Picture> {
        let size = [self.side; 2];
        self.image.cell(id, size).ok_or_else(|| {
            anyhow::anyhow!(
                "there is no tile {id} ({id:#04x}) in {}, which has tiles 0 to {}; use a tileset that has it",
                self.name,
                self.image.cell_count(size) - 1
            )
        })
    }
}

impl Map {
    /// The column and row of the first solid cell under a box, which may wrap round the world.
    pub(super) fn wall_under(
        &self,
        pixel: [usize; 2],
        size: [usize; 2],
        arena: usize,
    ) -> Option<[usize; 2]> {
        let cells = |axis: usize| {
            let span =
                pixel[axis] / self.tile_size..=(pixel[axis] + size[axis] - 1) / self.tile_size;
            span.map(|cell| cell % (arena / self.tile_size))
        };
        cells(1)
            .flat_map(|row| cells(0).map(move |column| [column, row]))
            .find(|&[column, row]| self.cell(column, row).solid)
    }
}
