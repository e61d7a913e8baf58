//! This module reads a map that is drawn as rows of text, with `[map.tiles]` as its legend.

use std::collections::HashMap;

use anyhow::Result;

use super::builder::MapBuilder;
use super::ground::Ground;
use super::{LoadContext, LoadedMap, MAX_TILE_ID, Object, SolidIds, Tileset, tile_size};
use crate::art::Art;
use crate::keys::{
    map::{GROUND, TILE},
    sprite::LOOP,
};
use crate::kinds::check_kind_name;
use crate::value::{Data, Location, Table, Value};
use crate::{Clip, MAX_SPRITES, MapCell, Picture, animation, quantity};
use crate::{Legend, Symbol};

/// This is an entry of the legend, which says what one character stands for.
struct Tile {
    cell: MapCell,
    /// These are the keys of a sprite to place in the cell, if there is one.
    sprite: Option<Vec<(String, Value)>>,
}

impl Tile {
    fn symbol(&self, character: char) -> Symbol {
        let key = |name| self.sprite.iter().flatten().find(|(key, _)| key == name);
        Symbol {
            character,
            clip: self.cell.tile,
            sprite: key("kind").and_then(|(_, name)| Some(name.text().ok()?.to_owned())),
            color: key("color").and_then(|(_, color)| quantity::color(color).ok()),
        }
    }
}

pub fn read(map: Table, context: &mut LoadContext) -> Result<LoadedMap> {
    let Some(rows) = map.get("rows") else {
        return Err(map
            .location
            .error("a map needs rows = [\"..##\", …] or file = \"level.tmx\""));
    };
    let side = tile_size(map)?;
    let lines = lines_of(rows)?;
    let columns = lines
        .iter()
        .map(|(line, _)| line.chars().count())
        .max()
        .unwrap_or(0);
    let mut builder = MapBuilder::new(side, [columns.max(1), lines.len().max(1)], context)
        .map_err(|error| rows.error(error))?;
    let tiles = legend(map, side, context)?;
    context.legends.push(Legend {
        line: rows.location.line,
        tile_size: side,
        symbols: tiles.iter().map(|(it, tile)| tile.symbol(*it)).collect(),
    });
    let legend: HashMap<_, _> = tiles.into_iter().collect();
    let mut objects = Vec::new();
    for (row, (line, location)) in lines.iter().enumerate() {
        for (column, symbol) in line.chars().enumerate() {
            let tile = match legend.get(&symbol) {
                Some(tile) => tile,
                None if symbol == ' ' => continue,
                None if symbol == '\t' => {
                    return Err(location.error(format!("row {row} has a tab in it; start each row at the margin, and use spaces for empty cells")));
                }
                None => {
                    return Err(location.error(format!(
                        "{symbol:?}, in column {column} of row {row}, is not in [map.tiles]; add \
                         {:?} = {{ color = \"#888\" }} there, or use a space for an empty cell",
                        symbol.to_string()
                    )));
                }
            };
            builder.mark([column, row], tile.cell);
            let place_here = |keys| {
                Object::at(
                    [column, row].map(|at| (at * side) as i32),
                    location,
                    keys,
                    context.folder,
                )
            };
            objects.extend(tile.sprite.clone().map(place_here));
            if objects.len() > MAX_SPRITES {
                return Err(location.error(format!(
                    "this makes {} sprites, and the limit is {MAX_SPRITES}; use fewer",
                    objects.len()
                )));
            }
        }
    }
    let map = builder.map;
    Ok(LoadedMap {
        objects,
        ..map.into()
    })
}

/// Returns the rows, which are written as a list of strings or as one string of several lines.
fn lines_of(rows: &Value) -> Result<Vec<(&str, &Location)>> {
    match &rows.data {
        Data::Text(text) => Ok(text.lines().map(|line| (line, &rows.location)).collect()),
        _ => rows
            .items()
            .iter()
            .map(|row| Ok((row.text()?, &row.location)))
            .collect(),
    }
}

fn legend(map: Table, side: usize, context: &mut LoadContext) -> Result<Vec<(char, Tile)>> {
    let tileset = map.optional("tileset", |file| Tileset::read(map, file, side, 0, context))?;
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
    let mut legend = Vec::new();
    for (key, value) in entries {
        let Ok(symbol) = key.parse::<char>() else {
            return Err(
                value.error("a tile is named by the one character that stands for it in `rows`")
            );
        };
        let tile = value.table(&[TILE, GROUND].concat())?;
        let id = tile.optional("tile", |id| id.whole(0..=MAX_TILE_ID))?;
        let clip = look(tile, id, tileset.as_ref(), side, context)?;
        let flip = tile.optional("flip", quantity::flip)?.unwrap_or_default();
        let clip = clip.map(|clip| clip.changed(|frame| frame.mirrored(flip)));
        let mut cell = MapCell {
            tile: clip.and_then(|clip| context.tile_pool.add(clip)),
            solid: id.is_some_and(|id| solid_ids.contains(id)),
            ..MapCell::default()
        };
        Ground::read(tile, side)?.apply(&mut cell);
        cell.kind = tile.optional("kind", |kind| {
            let name = kind.text()?;
            check_kind_name(name, kind)?;
            if context.kinds.names.iter().any(|known| known == name) {
                return Err(kind.error(format!(
                    "`{name}` is a kind of sprite; write sprite = \"{name}\" to place one, or give the tile another name"
                )));
            }
            context.tile_pool.kind(name, cell).map_err(|error| kind.error(error))
        })?;
        let sprite = tile.optional("sprite", sprite_keys)?;
        legend.push((symbol, Tile { cell, sprite }));
    }
    Ok(legend)
}

/// Reads a tile's `sprite`, which is either a kind's name or a table of any sprite keys except `position`.
fn sprite_keys(sprite: &Value) -> Result<Vec<(String, Value)>> {
    if let Data::Text(_) = sprite.data {
        return Ok(vec![("kind".to_owned(), sprite.clone())]);
    }
    let keys = sprite.open_table()?;
    keys.forbid(&["position"], "its cell is its position; remove this")?;
    Ok(keys.entries.to_vec())
}

/// Returns the clip that a tile shows. `id` is the tile's number in the tileset.
fn look(
    tile: Table,
    id: Option<usize>,
    tileset: Option<&Tileset>,
    side: usize,
    context: &mut LoadContext,
) -> Result<Option<Clip>> {
    let animation = tile.optional("animation", |keys| {
        let keys = keys.table(LOOP)?;
        keys.required("frames", "4")?;
        animation::animation("", keys)
    })?;
    let (count, period) = animation
        .as_ref()
        .map_or((1, 1), |it| (it.frames, it.period));
    if tile.get("image").is_none() && id.is_none() {
        tile.forbid(
            &["animation"],
            "an animation needs frames; give the tile an `image` or a `tile`",
        )?;
    }
    let frames = match (tile.get("color"), tile.get("image"), id) {
        (None, None, None) => return Ok(None),
        (Some(color), None, None) => {
            let color = quantity::color(color)?;
            vec![Picture::from_fn([side; 2], |_, _| Some(color))]
        }
        (None, Some(file), None) => {
            let art = context.art(file)?;
            if animation.is_none() && art.size() == [side; 2] {
                let (cells, period) = art.timeline(0..art.image.frames.len(), context.store)?;
                let cells = (cells.into_iter()).take(context.store.migration.tile_frames());
                let frames = art.cut_all(cells, [side; 2], context.store)?;
                return Ok(Some(Clip::new(frames, period)));
            }
            strip(file, &art, side, count, context)?
        }
        (None, None, Some(id)) => {
            let Some(tileset) = tileset else {
                return Err(tile.location.error(
                    "`tile` numbers a tile of the tileset; add tileset = \"tiles.png\" to [map]",
                ));
            };
            let frames: Result<_> = (id..id + count)
                .map(|id| tileset.tile(id, context))
                .collect();
            frames.map_err(|error| tile.location.error(error))?
        }
        _ => {
            return Err(tile
                .location
                .error("a tile has one of `color`, `image` and `tile`; remove the others"));
        }
    };
    Ok(Some(Clip::new(frames, period)))
}

/// Cuts an image into frames. The image must hold exactly `count` tiles.
fn strip(
    file: &Value,
    art: &Art,
    side: usize,
    count: usize,
    context: &mut LoadContext,
) -> Result<Vec<Picture>> {
    if art.is_filled_by([side; 2]) && art.cell_count([side; 2]) == count {
        return art.cut_all(0..count, [side; 2], context.store);
    }
    let wanted = match count {
        1 => format!("a tile is {side}×{side}"),
        _ => format!("{count} frames side by side are {}×{side}", count * side),
    };
    let [width, height] = art.size();
    Err(file.error(format!(
        "{} is {width}×{height}, but {wanted}; resize it, `crop` it, or correct `tile_size`",
        art.name
    )))
}
