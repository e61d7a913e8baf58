//! Maps made in Tiled. Whatever the engine cannot show as Tiled does is refused by name.

mod layers;
mod objects;
mod prepare;
mod properties;
mod tags;
mod tiles;

use std::cell::RefCell;
use std::io::{self, Cursor};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use tiled::Loader;

use super::{Level, MAX_TILE_ID, Object, SolidIds, tile_size};
use crate::scene::image::nearest_color;
use crate::scene::kinds::Declared;
use crate::scene::store::Store;
use crate::scene::text;
use crate::scene::value::{Data, Table, Value};
use layers::{Placed, flatten, paint};
use objects::Objects;
use prepare::Prepared;

pub fn read(
    table: Table,
    file: &Value,
    path: &Path,
    kinds: Option<&Declared>,
    store: &mut Store,
) -> Result<Level> {
    table.forbid(
        &["tileset"],
        "a Tiled map names its own tilesets; remove this",
    )?;
    let solid_ids = SolidIds::read(table, MAX_TILE_ID)?;
    let prepared = fetch(path, store).map_err(|error| file.error(error))?;
    let in_map = |error: anyhow::Error| file.error(format!("{}: {error:#}", path.display()));
    let source = parse(path, &prepared, store).map_err(in_map)?;
    if let Some(size) = table.get("tile_size")
        && tile_size(table)? != source.tile_width as usize
    {
        return Err(size.error(format!(
            "the Tiled map has {}-pixel tiles; remove this",
            source.tile_width
        )));
    }

    let mut layers = Vec::new();
    flatten(source.layers(), true, None, &mut layers).map_err(in_map)?;
    let (map, placed) = paint(&source, &layers, &solid_ids, kinds, store).map_err(in_map)?;
    let side = map.tile_size;
    let object = |Placed {
                      cell,
                      kind,
                      drawing,
                  }| {
        let kind = Value {
            place: file.place.clone(),
            data: Data::Text(kind),
        };
        let keys = vec![("kind".to_owned(), kind)];
        Object {
            drawing,
            ..Object::in_cell(cell, side, &file.place, keys, path)
        }
    };
    let mut level = Level {
        map: Some(map),
        objects: placed.into_iter().map(object).collect(),
        background: source
            .background_color
            .map(|color| nearest_color([color.red, color.green, color.blue])),
        ..Level::default()
    };
    let objects = Objects {
        path,
        kinds,
        lines: &prepared.object_lines,
    };
    for flat in layers.iter().filter(|flat| flat.visible) {
        for object in flat
            .layer
            .as_object_layer()
            .iter()
            .flat_map(|layer| layer.objects())
        {
            objects.add(&object, &mut level, store)?;
        }
    }
    Ok(level)
}

fn fetch(path: &Path, store: &mut Store) -> Result<Prepared> {
    let bytes = store.read_asset(path)?;
    let xml = text::decode(&bytes).with_context(|| format!("cannot read {}", path.display()))?;
    prepare::prepare(&xml, path)
}

fn parse(path: &Path, map: &Prepared, store: &mut Store) -> Result<tiled::Map> {
    let store = RefCell::new(store);
    let reader = |wanted: &Path| {
        let xml = if wanted == path {
            Ok(map.xml.clone())
        } else {
            fetch(wanted, &mut store.borrow_mut()).map(|other| other.xml)
        };
        xml.map(Cursor::new)
            .map_err(|error| io::Error::other(format!("{error:#}")))
    };
    Loader::with_reader(reader)
        .load_tmx_map(path)
        .map_err(|error| match error {
            tiled::Error::ResourceLoadingError { err, .. } => anyhow!("{err}"),
            tiled::Error::InvalidTileFound => anyhow!(
                "a layer has fewer tiles than cells; {}",
                prepare::SAVE_AGAIN
            ),
            other => anyhow!("not a valid Tiled map ({other}); {}", prepare::SAVE_AGAIN),
        })
}
