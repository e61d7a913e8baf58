//! The tiles of a Tiled tileset: their pictures and their animations.

use anyhow::{Context, Result, bail, ensure};
use tiled::{ObjectTile, Tile, Tileset};

use crate::scene::animation::{MAX_FRAMES, MAX_PERIOD};
use crate::scene::look::Drawing;
use crate::scene::store::Store;
use crate::scene::{Animation, MAX_SPRITE_SIZE, Picture, Sheet};

const STEPS_A_SECOND: usize = 60;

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

/// The picture of a tile object, or the frames of its tile's animation.
pub fn drawing(placed: &ObjectTile, size: [f32; 2], store: &mut Store) -> Result<Drawing> {
    let tileset = placed.get_tileset();
    let (ids, period) = match find(tileset, placed.id())?.animation.as_deref() {
        Some(frames @ [first, ..]) => {
            let period = ((first.duration as usize * STEPS_A_SECOND + 500) / 1000).max(1);
            ensure!(
                frames.iter().all(|frame| frame.duration == first.duration),
                "frames of different durations are not supported; give them one duration, and repeat the long ones"
            );
            ensure!(
                frames.len() <= MAX_FRAMES && period <= MAX_PERIOD,
                "an animation has at most {MAX_FRAMES} frames of {} ms; shorten it",
                MAX_PERIOD * 1000 / STEPS_A_SECOND
            );
            (frames.iter().map(|frame| frame.tile_id).collect(), period)
        }
        _ => (vec![placed.id()], 1),
    };
    let mut sheet = Sheet {
        name: String::new(),
        frames: Vec::new(),
    };
    for id in ids {
        let (picture, name) = picture(tileset, id, store)?;
        let [width, height] = [picture.width, picture.height];
        ensure!(
            width.max(height) <= MAX_SPRITE_SIZE,
            "tile {id} is {width}×{height}, and a sprite is at most {MAX_SPRITE_SIZE} pixels a side; shrink it"
        );
        ensure!(
            size == [width as f32, height as f32],
            "scaled tiles are not supported; reset the object's size to {width}×{height}"
        );
        sheet.name = name;
        sheet.frames.push(picture);
    }
    let animations = vec![Animation::of_all(sheet.frames.len(), period)];
    Ok(Drawing { sheet, animations })
}
