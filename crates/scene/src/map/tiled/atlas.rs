//! This module finds a tile's pixels in the images of its tileset.

use std::rc::Rc;

use anyhow::{Context, Result, ensure};

use super::source::{ImageFile, Tileset};
use crate::image::{Image, Pixels};
use crate::load_budget::Task;
use crate::store::Store;

fn load(file: &ImageFile, store: &mut Store) -> Result<Rc<Image>> {
    file.embedded
        .clone()
        .map_or_else(|| store.read_image(&file.path), Ok)
}

/// Cuts a rectangle from an image, where a side of 0 means the image's whole side. As in Tiled, an animated
/// file gives its first frame.
fn cut(
    file: &ImageFile,
    corner: [usize; 2],
    size: [usize; 2],
    store: &mut Store,
) -> Result<Option<Pixels>> {
    let image = load(file, store)?;
    let size = [0, 1].map(|axis| {
        Some(size[axis])
            .filter(|&it| it > 0)
            .unwrap_or(image.size()[axis])
    });
    store.budget.spend(
        size[0].min(image.size()[0]) * size[1].min(image.size()[1]) / 4,
        Task::Pixel,
    )?;
    Ok(image.frames[0].cut(corner, size, file.transparent))
}

pub fn whole(file: &ImageFile, store: &mut Store) -> Result<Pixels> {
    cut(file, [0; 2], [0; 2], store)?.context("its image is empty")
}

/// Returns the columns and rows of tiles in a sheet. Tiled goes by the image's actual size, even if the
/// tileset states another.
fn shape(tileset: &Tileset, sheet: &ImageFile, store: &mut Store) -> Result<[usize; 2]> {
    let size = load(sheet, store)?.size();
    let along = |size: [usize; 2], axis: usize| {
        (size[axis] + tileset.spacing).saturating_sub(tileset.margin)
            / (tileset.tile_size[axis] + tileset.spacing)
    };
    if sheet.size[0] > 0 && along(sheet.size, 0) != along(size, 0) {
        store.warn(format!(
            "{} is {}×{}, but the tileset {:?} was made when it was {}×{}, so its tiles may have shifted. Open it in Tiled, and save it again.",
            sheet.path.display(), size[0], size[1], tileset.name, sheet.size[0], sheet.size[1]
        ));
    }
    let is_as_stated = tileset.keeps_columns && tileset.columns > 0 && sheet.size == size;
    Ok([
        if is_as_stated {
            tileset.columns
        } else {
            along(size, 0)
        },
        along(size, 1),
    ])
}

/// Fails unless the tile exists. No image is read if the tileset itself shows that it does.
pub fn check(tileset: &Tileset, id: u32, store: &mut Store) -> Result<()> {
    store.budget.spend(4, Task::Slot)?;
    let exists = match &tileset.image {
        _ if tileset.tiles.contains_key(&id) => true,
        Some(_) if (id as usize) < tileset.count => true,
        Some(sheet) => (id as usize) < shape(tileset, sheet, store)?.iter().product(),
        None => false,
    };
    ensure!(
        exists,
        "the tileset {:?} has no tile {id}; repaint it in Tiled",
        tileset.name
    );
    Ok(())
}

/// Returns a tile's pixels, and the file that they are from.
pub fn tile<'a>(
    tileset: &'a Tileset,
    id: u32,
    store: &mut Store,
) -> Result<(Pixels, &'a ImageFile)> {
    check(tileset, id, store)?;
    let (file, corner, size) = match (&tileset.image, tileset.tiles.get(&id)) {
        (Some(sheet), _) => {
            let (columns, size) = (shape(tileset, sheet, store)?[0].max(1), tileset.tile_size);
            let cell = [id as usize % columns, id as usize / columns];
            (
                sheet,
                [0, 1].map(|axis| tileset.margin + cell[axis] * (size[axis] + tileset.spacing)),
                size,
            )
        }
        (None, tile) => (tile.and_then(|it| Some((it.image.as_ref()?, it.corner, it.size))))
            .with_context(|| {
                format!(
                    "tile {id} of the tileset {:?} has no image; give it one",
                    tileset.name
                )
            })?,
    };
    let pixels = cut(file, corner, size, store)?.with_context(|| {
        format!(
            "tile {id} lies outside {}; repaint it in Tiled",
            file.path.display()
        )
    })?;
    Ok((pixels, file))
}

pub fn size(tileset: &Tileset, id: u32, store: &mut Store) -> Result<[usize; 2]> {
    check(tileset, id, store)?;
    let own = tileset.tiles.get(&id).filter(|_| tileset.image.is_none());
    let Some((file, size)) = own.and_then(|it| Some((it.image.as_ref()?, it.size))) else {
        return Ok(tileset.tile_size);
    };
    let whole = load(file, store)?.size();
    Ok([0, 1].map(|axis| Some(size[axis]).filter(|&it| it > 0).unwrap_or(whole[axis])))
}
