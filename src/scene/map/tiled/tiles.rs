//! The tiles of a Tiled tileset: their pictures, and whether they are solid.

use anyhow::{Context, Result, bail, ensure};
use tiled::{Properties, PropertyValue, Tile, Tileset};

use crate::scene::Picture;
use crate::scene::store::Store;

pub fn find(tileset: &Tileset, id: u32) -> Result<Tile<'_>> {
    tileset.get_tile(id).with_context(|| {
        format!(
            "the tileset {:?} has no tile {id}; repaint it in Tiled",
            tileset.name
        )
    })
}

/// A tile's picture, and the name of the image that it is from.
pub fn picture(tileset: &Tileset, id: u32, store: &mut Store) -> Result<(Picture, String)> {
    ensure!(
        (tileset.offset_x, tileset.offset_y) == (0, 0),
        "the tileset {:?} has a drawing offset, which is not supported; set it to 0",
        tileset.name
    );
    let tile = find(tileset, id)?;
    let (source, corner, size) = match (&tileset.image, &tile.image, tile.image_rect) {
        (Some(sheet), ..) => {
            let size = [tileset.tile_width, tileset.tile_height].map(|side| side as usize);
            let columns = tileset.columns.max(1);
            let cell = [id % columns, id / columns];
            let corner = [0, 1].map(|axis| {
                tileset.margin as usize
                    + cell[axis] as usize * (size[axis] + tileset.spacing as usize)
            });
            (sheet, corner, size)
        }
        (None, Some(own), Some(part)) => (
            own,
            [part.x, part.y].map(|at| at as usize),
            [part.width, part.height].map(|side| side as usize),
        ),
        _ => bail!(
            "tile {id} of the tileset {:?} has no image; give it one",
            tileset.name
        ),
    };
    let name = source.source.display().to_string();
    let image = store.read_image(&source.source)?;
    ensure!(
        [image.width, image.height] == [source.width as usize, source.height as usize],
        "{name} is {}×{}, but the tileset {:?} was made when it was {}×{}; open the tileset in Tiled and save it again",
        image.width,
        image.height,
        tileset.name,
        source.width,
        source.height
    );
    let key = source
        .transparent_colour
        .map(|key| [key.red, key.green, key.blue]);
    let picture = image
        .cut(corner, size, key)
        .filter(|picture| !picture.pixels.is_empty());
    let picture =
        picture.with_context(|| format!("tile {id} lies outside {name}; repaint it in Tiled"))?;
    Ok((picture, name))
}

/// The `solid` property, whichever type it was given in Tiled.
pub fn solid_property(properties: &Properties) -> Result<Option<bool>> {
    let named = properties
        .iter()
        .filter(|(name, _)| name.trim().eq_ignore_ascii_case("solid"));
    let word = match named.max_by_key(|(name, _)| *name) {
        None => return Ok(None),
        Some((_, PropertyValue::BoolValue(solid))) => return Ok(Some(*solid)),
        Some((_, PropertyValue::IntValue(number))) => number.to_string(),
        Some((_, PropertyValue::StringValue(text))) => text.trim().to_lowercase(),
        Some(_) => String::new(),
    };
    match word.as_str() {
        "true" | "yes" | "1" => Ok(Some(true)),
        "false" | "no" | "0" => Ok(Some(false)),
        _ => bail!("the `solid` property is neither true nor false; make it a bool"),
    }
}
