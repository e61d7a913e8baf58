//! A raw NES nametable: a byte for each of 32×30 tiles, and perhaps 64 bytes of attributes.

use anyhow::Result;

use super::canvas::Canvas;
use super::{SolidIds, Studio, Tileset, tile_size};
use crate::scene::value::{Table, Value};
use crate::scene::{Map, MapCell};

const COLUMNS: usize = 32;
const ROWS: usize = 30;
const CELLS: usize = COLUMNS * ROWS;
/// These choose among the console's palettes. Here the tileset carries its own colours.
const ATTRIBUTE_BYTES: usize = 64;

pub fn read(map: Table, file: &Value, studio: &mut Studio) -> Result<Map> {
    let name = file.text()?;
    let bytes = studio
        .store
        .read_asset(&studio.folder.join(name))
        .map_err(|error| file.error(error))?;
    if ![CELLS, CELLS + ATTRIBUTE_BYTES].contains(&bytes.len()) {
        return Err(file.error(format!(
            "{name} has {} bytes, and an NES nametable has 960 or 1024; save one screen without \
             compression, or name a Tiled map that ends in .tmx",
            bytes.len()
        )));
    }
    let side = tile_size(map)?;
    let tileset = Tileset::read(map.required("tileset", "\"tiles.png\"")?, side, studio)?;
    let solid = SolidIds::read(map, u8::MAX.into())?;
    let mut canvas = Canvas::new(side, [COLUMNS, ROWS], studio)?;
    for (index, &id) in bytes[..CELLS].iter().enumerate() {
        let cell @ [column, row] = [index % COLUMNS, index / COLUMNS];
        let picture = tileset
            .tile(id.into())
            .map_err(|error| file.error(format!("{name}, column {column}, row {row}: {error}")))?;
        if let Some(reel) = studio.easel.add(picture.into()) {
            canvas.paint(cell, reel, tileset.name, &mut studio.easel)?;
        }
        let solid = solid.contains(id.into());
        canvas.mark(
            cell,
            MapCell {
                solid,
                ..MapCell::default()
            },
        );
    }
    canvas.finish(studio).map_err(|error| file.error(error))
}
