//! This module reads a Tiled map into one form, whichever file format and version it was saved in.
//!
//! ```text
//! .tmx .tsx .tx ─► xml ──┐
//!                        ├─► node ─► layers ─► Source
//! .tmj .tsj .tj ─► json ─┘
//! ```

mod data;
mod json;
mod layers;
mod node;
mod numbering;
mod objects;
mod properties;
mod reader;
mod tilesets;
mod xml;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::image::Image;
use crate::map::compose::{Placed, Point};
use crate::value::{Data, Location};
pub use layers::read;

const SAVE_AGAIN: &str = "open it in Tiled and save it again";

pub struct Source {
    /// This is the size of a cell of the map's grid, in pixels.
    pub tile_size: [usize; 2],
    /// `corner` and `size` are in tiles. For an infinite map, they enclose everything that is painted.
    pub corner: [i32; 2],
    pub size: [usize; 2],
    pub background: Option<[u8; 4]>,
    /// This includes the tilesets of templates.
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
}

pub struct Layer {
    pub name: String,
    pub visible: bool,
    /// The layer's pixels are multiplied by this RGBA tint. Its alpha includes the layer's opacity.
    pub tint: [f64; 4],
    pub mode: Option<String>,
    pub offset: Point,
    pub parallax: Point,
    pub properties: Properties,
    pub content: Content,
}

pub enum Content {
    /// Each tile has its column and row. The tiles are in drawing order.
    Tiles(Vec<([i32; 2], Placed)>),
    Objects {
        objects: Vec<Object>,
        top_down: bool,
    },
    Image {
        image: Option<ImageFile>,
        repeats: [bool; 2],
    },
    Group(Vec<Layer>),
}

#[derive(Clone)]
pub struct Object {
    pub location: Location,
    pub name: Rc<str>,
    pub class: Rc<str>,
    pub position: Point,
    /// A side is zero if Tiled left it out.
    pub size: Point,
    /// The object is rotated clockwise about its position by this many degrees.
    pub rotation: f64,
    pub opacity: f64,
    pub visible: bool,
    pub shape: Shape,
    pub tile: Option<Placed>,
    pub properties: Properties,
}

#[derive(Clone, PartialEq)]
pub enum Shape {
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Text,
    Polygon(Rc<[Point]>),
    Polyline(Rc<[Point]>),
}

/// Later properties override earlier ones.
pub type Properties = Vec<Rc<Property>>;

pub struct Property {
    pub name: String,
    pub data: Data,
    /// If the property's type is `file`, its path is relative to this folder.
    pub folder: Option<Rc<Path>>,
}

pub struct Tileset {
    pub name: String,
    pub tile_size: [usize; 2],
    pub margin: usize,
    pub spacing: usize,
    /// `count` and `columns` are as the file states them, or 0 if it does not.
    pub count: usize,
    pub columns: usize,
    /// If this is set, `columns` is trusted while the image has its stated size. Tiled itself never trusts it.
    pub keeps_columns: bool,
    /// The tiles are drawn shifted by this offset.
    pub offset: Point,
    /// A tile object's position refers to this point of it, given in fractions of its size.
    pub anchor: Point,
    /// If this is set, the tiles are scaled to the map's grid.
    pub fits_grid: bool,
    pub keeps_aspect: bool,
    /// A tileset without an image is a collection, in which each tile has its own.
    pub image: Option<ImageFile>,
    /// Only the tiles that the file describes individually are listed.
    pub tiles: BTreeMap<u32, Tile>,
}

#[derive(Default)]
pub struct Tile {
    pub class: Rc<str>,
    pub properties: Properties,
    pub image: Option<ImageFile>,
    /// `corner` and `size` give the rectangle of the image that the tile shows. A side of 0
    /// means the whole side.
    pub corner: [usize; 2],
    pub size: [usize; 2],
    pub collision: Vec<Object>,
    /// Each frame is a tile's number and a duration in milliseconds.
    pub animation: Vec<(usize, u32)>,
}

pub struct ImageFile {
    /// This is the path of the image, or of the file that it is embedded in.
    pub path: PathBuf,
    pub embedded: Option<Rc<Image>>,
    /// The size is as the file states it, or 0 if it does not.
    pub size: [usize; 2],
    pub transparent: Option<[u8; 3]>,
}

impl Source {
    pub fn tileset(&self, placed: Placed) -> &Tileset {
        &self.tilesets[placed.tileset as usize]
    }

    pub fn tile(&self, placed: Placed) -> Option<&Tile> {
        self.tileset(placed).tiles.get(&placed.id)
    }
}

impl Shape {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Rectangle => "rectangle",
            Self::Ellipse => "ellipse",
            Self::Capsule => "capsule",
            Self::Point => "point",
            Self::Text => "text",
            Self::Polygon(_) => "polygon",
            Self::Polyline(_) => "polyline",
        }
    }
}
