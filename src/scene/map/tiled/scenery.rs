//! The objects of a Tiled map that are no sprites: scenery, walls, and markers.

use anyhow::{Result, ensure};
use tiled::{ObjectAlignment, ObjectShape};

use super::properties::wall_of;
use super::stack::Stack;
use super::tiles;
use crate::scene::map::Studio;
use crate::scene::value::Citation;
use crate::scene::{LARGEST_WORLD, MapCell, Patch, Picture};

/// Of one object, with all its frames.
const MOST_PIXELS: usize = 1 << 22;

pub fn add(
    object: &tiled::Object,
    place: &Citation,
    stack: &mut Stack,
    studio: &mut Studio,
) -> Result<()> {
    let tile = object.get_tile();
    let inherited = tile.as_ref().and_then(|tile| tile.get_tile());
    let inherited = inherited
        .map(|tile| wall_of(&tile.properties, true))
        .transpose()?
        .flatten();
    let setting = stack.setting;
    let of_layer = (setting.solid).map(|solid| MapCell {
        solid,
        ledge: setting.ledge,
        ..MapCell::default()
    });
    let wall = of_layer
        .or(wall_of(&object.properties, true)?)
        .or(inherited);
    let wall = wall.filter(|wall| (wall.solid || wall.ledge) && setting.moves_with_map());
    let tile = tile.filter(|_| object.visible && setting.visible);
    if wall.is_none() && tile.is_none() {
        return Ok(());
    }

    let ObjectShape::Rect { width, height } = object.shape else {
        anyhow::bail!(
            "only a rectangle can be `solid`; draw this wall with rectangles, or with tiles"
        );
    };
    let (corner, size) = bounds(object, [width, height])?;
    ensure!(
        corner
            .iter()
            .chain(&size)
            .all(|at| at.abs() <= LARGEST_WORLD as f32),
        "it lies beyond any world; move it, or resize it"
    );
    let (corner, size) = (
        corner.map(|at| at.round() as i32),
        size.map(|it| it.round() as usize),
    );
    if let Some(wall) = wall {
        let corner = [0, 1].map(|axis| corner[axis] + setting.offset[axis]);
        if !build_wall(stack, corner, size, wall) {
            studio.warnings.push(format!(
                "{}: this wall does not lie on the map's grid, and becomes the nearest whole cells. Turn on Snap to Grid, and move it.",
                place.file_and_line()
            ));
        }
    }
    if let Some(tile) = tile {
        ensure!(
            object.opacity == 1.0,
            "opacity is not supported; set it to 1"
        );
        let (reel, _) = tiles::reel(tile.get_tileset(), tile.id(), studio.store)?;
        ensure!(
            size[0] * size[1] * reel.frames.len() <= MOST_PIXELS,
            "it is stretched to over {MOST_PIXELS} pixels; make it smaller"
        );
        let reel =
            reel.changed(|frame| stretched(&frame.mirrored([tile.flip_h, tile.flip_v]), size));
        if let Some(reel) = studio.easel.add(reel) {
            stack.add_patch(Patch::new(corner, reel));
        }
    }
    Ok(())
}

/// Returns whether the rectangle is just those cells.
fn build_wall(stack: &mut Stack, corner: [i32; 2], size: [usize; 2], wall: MapCell) -> bool {
    let map = &stack.canvas.map;
    let side = map.tile_size as i32;
    let ends = [0, 1].map(|axis| [corner[axis], corner[axis] + size[axis] as i32]);
    let [columns, rows] = [(0, map.columns), (1, map.rows)].map(|(axis, cells)| {
        let [first, past] = ends[axis].map(|at| (at + side / 2).div_euclid(side));
        // Only the top of a ledge stops anything.
        let past = if axis == 1 && wall.ledge { first } else { past };
        let [first, past] =
            [first, past.max(first + 1)].map(|at| at.clamp(0, cells as i32) as usize);
        first..past
    });
    for row in rows {
        (columns.clone()).for_each(|column| stack.canvas.mark([column, row], wall));
    }
    let edges = &ends.as_flattened()[..4 - usize::from(wall.ledge)];
    edges.iter().all(|at| at % side == 0)
}

/// Each pixel is the one that lies under its centre.
fn stretched(picture: &Picture, [width, height]: [usize; 2]) -> Picture {
    Picture::from_fn([width, height], |x, y| {
        picture.at(
            (2 * x + 1) * picture.width / (2 * width),
            (2 * y + 1) * picture.height / (2 * height),
        )
    })
}

/// An object's top left corner and its size, given the size that it states.
pub fn bounds(object: &tiled::Object, mut size: [f32; 2]) -> Result<([f32; 2], [f32; 2])> {
    ensure!(
        object.rotation == 0.0,
        "rotation is not supported; set it to 0"
    );
    let mut corner = [object.x, object.y];
    if let Some(tile) = object.get_tile() {
        ensure!(
            !tile.flip_d,
            "diagonal flips of objects are not supported; use a turned tile"
        );
        let tileset = tile.get_tileset();
        if size == [0.0; 2] {
            size = [tileset.tile_width as f32, tileset.tile_height as f32];
        }
        let anchor = anchor(tileset.object_alignment);
        corner = [0, 1].map(|axis| corner[axis] - anchor[axis] * size[axis]);
    }
    ensure!(
        corner.iter().chain(&size).all(|number| number.is_finite()),
        "its position and size must be numbers; set them again"
    );
    Ok((corner, size))
}

/// The point of a tile object that its coordinates give, as fractions of its size.
fn anchor(alignment: ObjectAlignment) -> [f32; 2] {
    match alignment {
        ObjectAlignment::TopLeft => [0.0, 0.0],
        ObjectAlignment::Top => [0.5, 0.0],
        ObjectAlignment::TopRight => [1.0, 0.0],
        ObjectAlignment::Left => [0.0, 0.5],
        ObjectAlignment::Center => [0.5, 0.5],
        ObjectAlignment::Right => [1.0, 0.5],
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => [0.0, 1.0],
        ObjectAlignment::Bottom => [0.5, 1.0],
        ObjectAlignment::BottomRight => [1.0, 1.0],
    }
}
