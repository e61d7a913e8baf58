//! Declares the keys of maps, tiles and layers.

use super::Shape::*;
use super::{Key, Shape, sprite};
use crate::map::{MAX_TILE_ID, TILE_SIZES};

pub(super) const TABLE: Shape = Table("map", &[MAP]);
pub(super) const LAYER_TABLE: Shape = Table("layer", &[LAYER, MAP]);

const TILE_NUMBER: Shape = Whole(0, MAX_TILE_ID);

keys! {
    MAP {
        /// The map as text, with a character for each cell. A space is empty.
        rows: List(&Text),
        /// What each character of `rows` stands for.
        tiles: Named(&Table("tile", &[TILE, GROUND])),
        /// Makes every tile of a kind a wall, a slope or a ladder.
        kinds: Named(&Table("ground", &[GROUND])),
        /// A Tiled map, an LDtk project or an NES nametable, in place of `rows`.
        file: File,
        /// The level of an LDtk project, by its name or its number. The default is the first.
        level: AnyOf(&[Text, Integer]),
        /// The side of a cell, in pixels. The default is 8.
        tile_size: Whole(*TILE_SIZES.start(), *TILE_SIZES.end()),
        /// An image of numbered tiles.
        tileset: sprite::PICTURE,
        /// The numbers of the tiles that are walls.
        solid: List(&TILE_NUMBER),
        /// Every tile from this number on is a wall.
        solid_from: TILE_NUMBER,
    }

    TILE {
        /// The tile is a plain square of this colour.
        color: Color,
        /// An image of exactly one tile.
        image: sprite::PICTURE,
        /// Its number in the map's `tileset`.
        tile: TILE_NUMBER,
        /// Mirrors the tile.
        flip: sprite::FLIP,
        /// A name by which rules hit, count and change it.
        kind: Text,
        /// A kind of sprite to place at the cell's corner, or a table of a sprite's keys.
        sprite: AnyOf(&[Kind, sprite::IN_CELL]),
        /// The image is a strip of frames, or the tile is the first of them.
        animation: Table("tile-animation", &[sprite::LOOP]),
    }

    GROUND {
        /// It is a wall. With "top" it is a ledge, which stops only what falls on to it.
        solid: sprite::SOLIDITY,
        /// A floor of these heights in pixels, at the tile's left and right sides.
        slope: Pair(&Whole(0, *TILE_SIZES.end())),
        /// A jumper climbs it with Up and Down.
        ladder: Truth,
    }

    LAYER {
        /// The layer's picture, in place of `rows` or `file`.
        image: sprite::PICTURE,
        /// It moves by the camera's position times this: from 0 to 4, or [x, y].
        parallax: AnyOf(&[Number, Pair(&Number)]),
        /// It repeats endlessly. A list of two sets X and Y separately.
        repeat: AnyOf(&[Truth, Pair(&Truth)]),
        /// It lies over the sprites.
        front: Truth,
        /// Where its corner is, with the camera at [0, 0].
        position: Pair(&Integer),
        /// Rules move it by this name, as in hills.x.
        name: Text,
        /// From 0 to 1, at the nearest quarter.
        opacity: Number,
        /// Degrees clockwise about the middle of the view.
        angle: Number,
        /// From 0.25 to 4, about the middle of the view.
        zoom: Number,
        /// From 0 to 85 degrees. The layer lies back, as a floor.
        tilt: Number,
    }
}
