//! A map drawn as rows of text, with `[map.tiles]` as its legend.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;

use super::canvas::Canvas;
use super::{Level, MAX_TILE_ID, Object, SolidIds, Tileset, tile_size};
use crate::scene::kinds::{Declared, check_kind_name};
use crate::scene::store::Store;
use crate::scene::value::{Citation, Data, Table, Value};
use crate::scene::{MapCell, Picture, quantity};

/// What a character stands for.
struct Tile {
    /// With the name to blame it on.
    picture: Option<(Picture, String)>,
    cell: MapCell,
    /// The keys of a sprite that stands in the cell.
    sprite: Option<Vec<(String, Value)>>,
}

pub fn read(
    map: Table,
    folder: &Path,
    kinds: Option<&Declared>,
    store: &mut Store,
) -> Result<Level> {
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
    let mut canvas = Canvas::new(side, [columns.max(1), lines.len().max(1)], kinds.is_some())
        .map_err(|error| rows.error(error))?;
    let legend = legend(map, side, folder, kinds, &mut canvas, store)?;
    let mut objects = Vec::new();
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
            canvas.mark([column, row], tile.cell);
            let place_here = |keys| Object::in_cell([column, row], side, place, keys, folder);
            objects.extend(tile.sprite.clone().map(place_here));
        }
    }
    let map = canvas
        .finish()
        .map_err(|error| map.get("tiles").unwrap_or(rows).error(error))?;
    Ok(Level {
        map: Some(map),
        objects,
        ..Level::default()
    })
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
    kinds: Option<&Declared>,
    canvas: &mut Canvas,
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
        let tile = value.table_of(
            1 + usize::from(kinds.is_some()),
            &["color", "image", "tile", "flip", "solid"],
            &["kind", "sprite"],
        )?;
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
        let mut cell = MapCell {
            solid: id.is_some_and(|id| solid_ids.contains(id)),
            ..MapCell::default()
        };
        match tile.get("solid") {
            Some(
                word @ Value {
                    data: Data::Text(_),
                    ..
                },
            ) if kinds.is_some() => {
                (cell.solid, cell.ledge) = word.choice(&[("top", (false, true))])?;
            }
            Some(truth) => cell.solid = truth.truth()?,
            None => {}
        }
        cell.kind = tile.optional("kind", |kind| {
            let name = kind.text()?;
            check_kind_name(name, kind)?;
            if kinds.is_some_and(|kinds| kinds.names.iter().any(|known| known == name)) {
                return Err(kind.error(format!(
                    "`{name}` is a kind of sprite; write sprite = \"{name}\" to place one, or give the tile another name"
                )));
            }
            let picture = picture.as_ref().map(|(picture, _)| picture);
            canvas.kind(name, cell, picture).map_err(|error| kind.error(error))
        })?;
        let sprite = tile.optional("sprite", sprite_keys)?;
        legend.insert(
            symbol,
            Tile {
                picture,
                cell,
                sprite,
            },
        );
    }
    Ok(legend)
}

/// A kind's name, or a table of any keys but the position.
fn sprite_keys(sprite: &Value) -> Result<Vec<(String, Value)>> {
    if let Data::Text(_) = sprite.data {
        return Ok(vec![("kind".to_owned(), sprite.clone())]);
    }
    let keys = sprite.open_table()?;
    keys.forbid(&["position"], "its cell is its position; remove this")?;
    Ok(keys.entries.to_vec())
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
