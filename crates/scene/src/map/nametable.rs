//! This module reads NES nametables, as NEXXT and NES Screen Tool save them. They have one byte per tile, and
//! may have an attribute table.

use std::collections::hash_map::{Entry, HashMap};
use std::path::Path;

use anyhow::Result;

use super::builder::MapBuilder;
use super::{LoadContext, LoadedMap, SolidIds, Tileset, tile_size};
use crate::store::extension;
use crate::value::{Table, Value};
use crate::{MAX_CELLS, MapCell};

const SCREEN: [usize; 2] = [32, 30];
const SUBPALETTES: usize = 4;

struct Nametable {
    shape: [usize; 2],
    tiles: Vec<u8>,
    /// The attribute table has a byte for each 4×4 tiles, with two bits for each quarter. It may be empty.
    attributes: Vec<u8>,
}

pub fn is_one(bytes: &[u8]) -> bool {
    Nametable::of(bytes).is_some()
}

pub fn read(map: Table, file: &Value, context: &mut LoadContext) -> Result<LoadedMap> {
    let name = file.text()?;
    let bytes = (context.store.read_asset(&context.folder.join(name)))
        .map_err(|error| file.error(error))?;
    let is_packed = extension(Path::new(name)) == "rle";
    let unpacked = is_packed.then(|| unpack(&bytes).and_then(|it| Nametable::of(&it)));
    let Some(table) = unpacked.flatten().or_else(|| Nametable::of(&bytes)) else {
        return Err(file.error(match is_packed {
            true => format!("{name} does not unpack to an NES nametable; in NEXXT, save the screen as .nam or with neslib's RLE"),
            false => format!(
                "{name} has {} bytes, and an NES nametable has 960 or 1024; save it again in NEXXT",
                bytes.len()
            ),
        }));
    };
    let (side, images) = (tile_size(map)?, map.required("tileset", "\"tiles.chr\"")?);
    let solid = SolidIds::read(map, u8::MAX.into())?;
    let tilesets =
        (0..SUBPALETTES).map(|subpalette| Tileset::read(map, images, side, subpalette, context));
    let tilesets = tilesets.collect::<Result<Vec<_>>>()?;
    let mut builder =
        MapBuilder::new(side, table.shape, context).map_err(|error| file.error(error))?;
    let mut clips = HashMap::new();
    for (index, &id) in table.tiles.iter().enumerate() {
        let cell @ [column, row] = [index % table.shape[0], index / table.shape[0]];
        let subpalette = table.subpalette(cell);
        if let Entry::Vacant(new) = clips.entry((id, subpalette)) {
            let picture = (tilesets[subpalette].tile(id.into(), context)).map_err(|error| {
                file.error(format!("{name}, column {column}, row {row}: {error}"))
            })?;
            new.insert(context.tile_pool.add(picture.into()));
        }
        builder.mark(
            cell,
            MapCell {
                tile: clips[&(id, subpalette)],
                solid: solid.contains(id.into()),
                ..MapCell::default()
            },
        );
    }
    Ok(LoadedMap {
        background: tilesets[0]
            .art
            .palette
            .as_ref()
            .map(|palette| palette.background()),
        ..builder.map.into()
    })
}

impl Nametable {
    /// Parses either one screen, or a map of any size whose last four bytes give its columns and rows.
    fn of(bytes: &[u8]) -> Option<Self> {
        let sized = bytes.split_last_chunk::<4>().map(|(body, &[a, b, c, d])| {
            (
                body,
                [[a, b], [c, d]].map(|side| usize::from(u16::from_le_bytes(side))),
            )
        });
        [(bytes, SCREEN)]
            .into_iter()
            .chain(sized)
            .find_map(|(body, shape)| {
                let (tiles, attributes) = body.split_at_checked(shape[0] * shape[1])?;
                let is_whole =
                    [0, shape[0].div_ceil(4) * shape[1].div_ceil(4)].contains(&attributes.len());
                (is_whole && !tiles.is_empty()).then(|| Self {
                    shape,
                    tiles: tiles.to_vec(),
                    attributes: attributes.to_vec(),
                })
            })
    }

    fn subpalette(&self, [column, row]: [usize; 2]) -> usize {
        let byte = self
            .attributes
            .get(row / 4 * self.shape[0].div_ceil(4) + column / 4);
        usize::from(byte.unwrap_or(&0) >> ((column & 2) + 2 * (row & 2)) & 3)
    }
}

/// Expands neslib's run-length encoding. The first byte defines a tag. After that, the tag and a count repeat
/// the previous byte, and a count of 0 ends the data.
fn unpack(packed: &[u8]) -> Option<Vec<u8>> {
    let (mut packed, mut bytes) = (packed.iter().copied(), Vec::new());
    let tag = packed.next()?;
    while bytes.len() <= 2 * MAX_CELLS {
        match packed.next()? {
            byte if byte != tag => bytes.push(byte),
            _ => match packed.next()? {
                0 => return Some(bytes),
                count => bytes.resize(bytes.len() + usize::from(count), *bytes.last()?),
            },
        }
    }
    None
}
