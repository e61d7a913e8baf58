//! Maps made in Tiled. Whatever the engine cannot show as Tiled does is refused by name.

mod grid;
mod layers;
mod objects;
mod prepare;
mod properties;
mod scenery;
mod stack;
mod tags;
mod tiles;

use std::cell::RefCell;
use std::io::{self, Cursor};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use tiled::{LayerType, Loader};

use super::{Chart, MAX_TILE_ID, SolidIds, Studio, tile_size};
use crate::scene::image::nearest_color;
use crate::scene::store::Store;
use crate::scene::text;
use crate::scene::value::{Table, Value};
use grid::Grid;
use layers::{Setting, flatten};
use objects::Objects;
use prepare::Prepared;
use stack::Stack;

pub fn read(table: Table, file: &Value, path: &Path, studio: &mut Studio) -> Result<Chart> {
    table.forbid(
        &["tileset"],
        "a Tiled map names its own tilesets; remove this",
    )?;
    let solid_ids = SolidIds::read(table, MAX_TILE_ID)?;
    let prepared = fetch(path, studio.store).map_err(|error| file.error(error))?;
    let in_map = |error: anyhow::Error| file.error(format!("{}: {error:#}", path.display()));
    let source = parse(path, &prepared, studio.store).map_err(in_map)?;
    if let Some(size) = table.get("tile_size")
        && tile_size(table)? != source.tile_width as usize
    {
        return Err(size.error(format!(
            "the Tiled map has {}-pixel tiles; remove this",
            source.tile_width
        )));
    }

    let mut layers = Vec::new();
    flatten(
        source.layers(),
        Setting::new(studio.kinds.is_some()),
        &mut layers,
    )
    .map_err(in_map)?;
    let mut stack = Stack::new(&source, studio).map_err(in_map)?;
    let mut grid = Grid::new(&solid_ids, &file.place, path);
    let objects = Objects {
        path,
        lines: &prepared.object_lines,
    };
    for flat in &layers {
        let in_layer =
            |error: anyhow::Error| in_map(error.context(format!("layer {:?}", flat.layer.name)));
        stack.begin_layer(flat.setting);
        match flat.layer.layer_type() {
            LayerType::Tiles(tiles) => grid
                .paint(flat, &tiles, &mut stack, studio)
                .map_err(in_map)?,
            LayerType::Image(image) => stack.add_image(&image, studio).map_err(in_layer)?,
            LayerType::Objects(layer) => objects.add_all(&layer, &mut stack, studio)?,
            LayerType::Group(_) => {}
        }
    }
    grid.add_other_kinds(&source, studio).map_err(in_map)?;
    let background = source.background_color;
    Ok(Chart {
        background: background.map(|color| nearest_color([color.red, color.green, color.blue])),
        ..stack.finish(studio).map_err(in_map)?
    })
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
