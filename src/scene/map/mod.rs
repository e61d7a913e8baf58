//! `[map]`: tile maps from rows of text, from Tiled, and from NES nametables.

mod canvas;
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
use super::{LARGEST_WORLD, Map, Picture, Rgb};

const TILE_SIZES: [usize; 3] = [8, 16, 32];
/// Tiled keeps the top four bits of a tile's number for flips.
const MAX_TILE_ID: usize = (1 << 28) - 1;

/// What a map gives to its scene.
#[derive(Default)]
pub struct Level {
    pub map: Option<Map>,
    pub background: Option<Rgb>,
    pub objects: Vec<Object>,
    /// Each like a scene's `[goal]`.
    pub goals: Vec<Value>,
}

/// A sprite that was placed in a map editor.
pub struct Object {
    /// Like a scene's `[[sprite]]`.
    pub keys: Value,
    pub drawing: Option<Drawing>,
    /// Where its paths start from.
    pub folder: PathBuf,
}

/// `kinds` are the scene's, from format 2 on.
pub fn read(
    value: &Value,
    folder: &Path,
    kinds: Option<&Declared>,
    store: &mut Store,
) -> Result<Level> {
    let table = value.table(&[
        "rows",
        "tiles",
        "file",
        "tile_size",
        "tileset",
        "solid",
        "solid_from",
    ])?;
    let Some(file) = table.get("file") else {
        return rows::read(table, folder, kinds, store);
    };
    table.forbid(
        &["rows", "tiles"],
        "this map comes from its `file`; remove one or the other",
    )?;
    let path = folder.join(file.text()?);
    let extension = path
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    match extension.as_str() {
        "tmx" | "xml" => tiled::read(table, file, &path, kinds, store),
        "tmj" | "json" => {
            Err(file.error("JSON maps are not supported; in Tiled, save the map as .tmx"))
        }
        "tsx" | "tsj" => Err(file.error("this is a Tiled tileset; name the .tmx map that uses it")),
        _ => nametable::read(table, file, folder, store).map(|map| Level {
            map: Some(map),
            ..Level::default()
        }),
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
    fn read(file: &'a Value, side: usize, folder: &Path, store: &mut Store) -> Result<Self> {
        let name = file.text()?;
        let image = store
            .read_image(&folder.join(name))
            .map_err(|error| file.error(error))?;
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
