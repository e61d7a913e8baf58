//! The tiles of a Tiled tileset: their pictures and their animations.

use anyhow::{Context, Result, bail, ensure};
use num_integer::gcd;
use tiled::{Frame, ObjectTile, Tile, Tileset};

use crate::scene::look::Drawing;
use crate::scene::store::Store;
use crate::scene::{MAX_FRAMES, MAX_PERIOD, MAX_SPRITE_SIZE, Picture, Reel};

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
fn picture(tileset: &Tileset, id: u32, store: &mut Store) -> Result<(Picture, String)> {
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
    let picture = image
        .cut(corner, size, key_of(source))
        .filter(|picture| !picture.pixels.is_empty());
    let picture =
        picture.with_context(|| format!("tile {id} lies outside {name}; repaint it in Tiled"))?;
    Ok((picture, name))
}

pub fn whole_image(source: &tiled::Image, store: &mut Store) -> Result<Picture> {
    let image = store.read_image(&source.source)?;
    (image.cut([0, 0], [image.width, image.height], key_of(source))).context("its image is empty")
}

fn key_of(source: &tiled::Image) -> Option<[u8; 3]> {
    (source.transparent_colour).map(|key| [key.red, key.green, key.blue])
}

/// A tile's picture or the frames of its animation, and the name of their image.
///
/// All frames of a reel last equally long, so a long one is repeated.
pub fn reel(tileset: &Tileset, id: u32, store: &mut Store) -> Result<(Reel, String)> {
    let steps = |frame: &Frame| ((frame.duration as usize * STEPS_A_SECOND + 500) / 1000).max(1);
    let timed: Vec<_> = match find(tileset, id)?.animation.as_deref() {
        Some(frames @ [_, ..]) => frames.iter().map(|it| (it.tile_id, steps(it))).collect(),
        _ => vec![(id, 1)],
    };
    let period = timed.iter().map(|(_, steps)| *steps).fold(0, gcd);
    let count: usize = timed.iter().map(|(_, steps)| steps / period).sum();
    ensure!(
        count <= MAX_FRAMES && period <= MAX_PERIOD,
        "an animation has at most {MAX_FRAMES} frames of {} ms, and that of tile {id} comes to {count} \
         of {} ms; shorten it, or give its frames one duration",
        MAX_PERIOD * 1000 / STEPS_A_SECOND,
        period * 1000 / STEPS_A_SECOND
    );
    let (mut frames, mut name): (Vec<Picture>, _) = Default::default();
    for (frame, steps) in timed {
        let own;
        (own, name) = picture(tileset, frame, store)?;
        ensure!(
            frames
                .iter()
                .all(|it| (it.width, it.height) == (own.width, own.height)),
            "the frames of tile {id} differ in size; give them one size"
        );
        frames.extend(vec![own; steps / period]);
    }
    Ok((Reel::new(frames, period), name))
}

/// What a tile object shows as a sprite.
pub fn drawing(placed: &ObjectTile, size: [f32; 2], store: &mut Store) -> Result<Drawing> {
    let look = reel(placed.get_tileset(), placed.id(), store)?;
    let [width, height] = look.0.size();
    ensure!(
        width.max(height) <= MAX_SPRITE_SIZE,
        "tile {} is {width}×{height}, and a sprite is at most {MAX_SPRITE_SIZE} pixels a side; shrink it",
        placed.id()
    );
    ensure!(
        size == [width as f32, height as f32],
        "scaled tiles are not supported as sprites; reset the object's size to {width}×{height}"
    );
    Ok(look.into())
}
