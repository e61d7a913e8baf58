//! A map drawn as rows of text, with `[map.tiles]` as its legend.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;

use super::canvas::Canvas;
use super::{MAX_TILE_ID, SolidIds, Tileset, tile_size};
use crate::scene::store::Store;
use crate::scene::value::{Citation, Data, Table, Value};
use crate::scene::{Map, Picture, quantity};

/// What a character stands for.
struct Tile {
    /// With the name to blame it on.
    picture: Option<(Picture, String)>,
    solid: bool,
}

pub fn read(map: Table, folder: &Path, store: &mut Store) -> Result<Map> {
    let Some(rows) = map.get("rows") else {
        return Err(map
            .place
            .error("a map needs rows = [\"..##\", …] or file = \"level.tmx\""));
    };
    let side = tile_size(map)?;
    let lines = lines_of(rows)?;
    let columns = lines
        .iter()
        .map(|(line, _)| line.chars().count())
        .max()
        .unwrap_or(0);
    let mut canvas =
        Canvas::new(side, columns.max(1), lines.len().max(1)).map_err(|error| rows.error(error))?;
    let legend = legend(map, side, folder, store)?;
    for (row, (line, place)) in lines.iter().enumerate() {
        for (column, symbol) in line.chars().enumerate() {
            let tile = match legend.get(&symbol) {
                Some(tile) => tile,
                None if symbol == ' ' => continue,
                None if symbol == '\t' => {
                    return Err(place.error(format!("row {row} has a tab in it; start each row at the margin, and use spaces for empty cells")));
                }
                None => {
                    return Err(place.error(format!(
                        "{symbol:?}, in column {column} of row {row}, is not in [map.tiles]; add \
                         {:?} = {{ color = \"#888\" }} there, or use a space for an empty cell",
                        symbol.to_string()
                    )));
                }
            };
            if let Some((picture, name)) = &tile.picture {
                canvas.paint([column, row], picture, name);
            }
            if tile.solid {
                canvas.make_solid([column, row]);
            }
        }
    }
    canvas
        .finish()
        .map_err(|error| map.get("tiles").unwrap_or(rows).error(error))
}

/// Rows are a list of strings, or one string of several lines.
fn lines_of(rows: &Value) -> Result<Vec<(&str, &Citation)>> {
    match &rows.data {
        Data::Text(text) => Ok(text.lines().map(|line| (line, &rows.place)).collect()),
        _ => rows
            .items()
            .iter()
            .map(|row| Ok((row.text()?, &row.place)))
            .collect(),
    }
}

fn legend(
    map: Table,
    side: usize,
    folder: &Path,
    store: &mut Store,
) -> Result<HashMap<char, Tile>> {
    let tileset = map.optional("tileset", |file| Tileset::read(file, side, folder, store))?;
    if tileset.is_none() {
        map.forbid(
            &["solid", "solid_from"],
            "these tiles have no numbers, as there is no `tileset`; give each wall in [map.tiles] solid = true",
        )?;
    }
    let solid_ids = SolidIds::read(map, MAX_TILE_ID)?;
    let entries = map
        .optional("tiles", Value::open_table)?
        .map_or(&[][..], |tiles| tiles.entries);
    let mut legend = HashMap::new();
    for (key, value) in entries {
        let Ok(symbol) = key.parse::<char>() else {
            return Err(
                value.error("a tile is named by the one character that stands for it in `rows`")
            );
        };
        let tile = value.table(&["color", "image", "tile", "flip", "solid"])?;
        let id = tile.optional("tile", |id| id.whole(0..=MAX_TILE_ID))?;
        let picture = match (tile.get("color"), tile.get("image"), id) {
            (None, None, None) => None,
            (Some(color), None, None) => {
                let color = quantity::color(color)?;
                Some((
                    Picture::from_fn([side; 2], |_, _| Some(color)),
                    format!("tile {key:?}"),
                ))
            }
            (None, Some(file), None) => Some(single_image(file, side, folder, store)?),
            (None, None, Some(id)) => {
                let Some(tileset) = &tileset else {
                    return Err(value.error("`tile` numbers a tile of the tileset; add tileset = \"tiles.png\" to [map]"));
                };
                Some((
                    tileset.tile(id).map_err(|error| value.error(error))?,
                    tileset.name.to_owned(),
                ))
            }
            _ => {
                return Err(
                    value.error("a tile has one of `color`, `image` and `tile`; remove the others")
                );
            }
        };
        let flip = tile.optional("flip", quantity::flip)?.unwrap_or_default();
        let picture = picture.map(|(picture, name)| (picture.mirrored(flip), name));
        let solid = tile.optional("solid", Value::truth)?;
        let solid = solid.unwrap_or(id.is_some_and(|id| solid_ids.contains(id)));
        legend.insert(symbol, Tile { picture, solid });
    }
    Ok(legend)
}

fn single_image(
    file: &Value,
    side: usize,
    folder: &Path,
    store: &mut Store,
) -> Result<(Picture, String)> {
    let name = file.text()?;
    let image = store
        .read_image(&folder.join(name))
        .map_err(|error| file.error(error))?;
    match image.cell(0, [side; 2]) {
        Some(picture) if [image.width, image.height] == [side; 2] => Ok((picture, name.to_owned())),
        _ => Err(file.error(format!(
            "{name} is {}×{}, but a tile is {side}×{side}; resize it, or correct `tile_size`",
            image.width, image.height
        ))),
    }
}
